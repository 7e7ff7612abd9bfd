import math
from collections import Counter

import numpy as np
import pytest

from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.landscape import TOWER
from blockwell.valley.strokes import fill
from blockwell.valley.world import MASONRY, ValleyId
from tests.helpers import put
from tests.screens.game.test_flow import QUAD, lose
from tests.screens.game.test_picture import FIVES, SMALL, geoms

MIDDLE = (320, 180)


@pytest.fixture
def builder(new_player):
    """In the plain valley, pointing at the middle of it."""
    return new_player(valley=ValleyId(7, plain=True), size=SMALL).point(*MIDDLE)


def screen(player):
    return player.app.screens[0]


def valley(player):
    return screen(player).work.valley


@pytest.mark.parametrize(
    ("key", "button", "block"),
    [
        ("1", "mouse1", Block.AIR),
        ("2", "mouse1", Block.DIRT),
        ("3", "mouse1", Block.STONE),
        ("4", "mouse1", Block.GRASS),
        ("1", "mouse3", Block.DIRT),
        ("3", "mouse3", Block.STONE),
    ],
)
def test_a_click_changes_the_outlined_cell_on_release(builder, key, button, block):
    builder.tap(key).app.click(button, True)
    hit = screen(builder.frame()).work.gesture.hit
    cell = hit.block if block is Block.AIR else hit.space
    assert valley(builder).at(cell) is not block
    builder.app.click(button, False)
    assert (valley(builder).at(cell), valley(builder).revision) == (block, 1)


def test_the_outline_is_under_the_pointer(builder):
    for point in ((250, 150), (400, 220)):
        x, y, z = screen(builder.point(*point)).work.cage.low
        row, column = builder.project(builder.find("in blocks"), (x + 0.5, z + 0.5, y + 0.5))
        assert math.dist(point, (column, row)) < 9


@pytest.mark.parametrize(("path", "edits"), [([(6, 0)], 1), ([(7, 0)], 0), ([(40, 0), (0, 0)], 0)])
def test_beyond_six_pixels_a_press_is_a_drag(builder, path, edits):
    builder.app.click("mouse1", True)
    for dx, dy in path:
        builder.point(MIDDLE[0] + dx, MIDDLE[1] + dy)
    builder.app.click("mouse1", False)
    assert valley(builder).revision == edits


def test_drags_the_wheel_and_keys_alone_all_move_the_camera(builder):
    orbit = screen(builder).scene.orbit

    def changes(do):
        heading, distance, target = orbit.heading, orbit.distance, orbit.target
        do()
        if orbit.heading != heading:
            return ["orbit"]
        if orbit.distance != distance:
            return ["zoom"]
        return ["pan"] if orbit.target != target else []

    assert (
        changes(lambda: builder.drag("mouse1", 30))
        == changes(lambda: builder.drag("mouse3", -30))
        == changes(lambda: builder.hold("arrow_left"))
        == ["orbit"]
    )
    assert changes(lambda: builder.drag("mouse2", 30)) == changes(lambda: builder.hold("a")) == ["pan"]
    assert changes(lambda: builder.down("lshift").drag("mouse1", 30).up("lshift")) == ["pan"]
    assert changes(lambda: builder.click("wheel_up")) == changes(lambda: builder.hold("q")) == ["zoom"]


def test_the_camera_stays_out_of_the_ground(new_player):
    player = new_player(valley=ValleyId(7), size=(160, 100))
    orbit, chance = screen(player).scene.orbit, np.random.default_rng(1)
    for _ in range(300):
        orbit.turn(*chance.uniform(-90, 30, 2))
        orbit.pan(*chance.uniform(-1, 1, 2))
        orbit.zoom(chance.uniform(0.5, 2.2))
        orbit.y = 0
        x, y, z = map(math.floor, orbit.eye())
        assert (
            not valley(player).blocks[max(x - 1, 0) : max(x + 2, 0), y:, max(z - 1, 0) : max(z + 2, 0)].any()
        )
        assert not MASONRY.holds((x, y, z))


def test_zooming_in_on_the_tower_stops_in_front_of_it(new_player):
    player = new_player(valley=ValleyId(7), size=(160, 100))
    orbit = screen(player).scene.orbit
    orbit.x, orbit.y, orbit.z, orbit.heading, orbit.pitch = TOWER[0], TOWER[1] + 3, TOWER[2] + 4, 0, 13
    heights = [orbit.eye()[1] for _ in range(30) if player.click("wheel_up")]
    assert heights == sorted(heights, reverse=True)
    assert orbit.eye()[2] < MASONRY.low[2]


def test_an_edit_rebuilds_only_its_chunk_and_shows_in_the_next_frame(builder):
    before, picture = geoms(screen(builder).scene.land), builder.point(None).picture(frames=2)
    assert len(before) == 4
    put(valley(builder), (8, 12, 8), Block.STONE)
    assert not np.array_equal(builder.picture(frames=1), picture)
    assert sum(geom not in before for geom in geoms(screen(builder).scene.land)) == 1


def test_undo_and_redo_are_shortcuts_that_do_nothing_else(builder):
    builder.app.keymaps["valley"].update(z="stone", y="pan_left")
    place = screen(builder).scene.orbit.x
    assert valley(builder.click().down("lcontrol").tap("z")).dug == 0
    assert valley(builder.down("y").up("lcontrol").wait(5)).dug == 1
    assert (screen(builder).work.toolbox.block, screen(builder).scene.orbit.x) == (Block.AIR, place)


def test_a_click_on_the_bar_takes_a_block_and_edits_nothing(builder):
    builder.click_on("take grass")
    assert (screen(builder).work.toolbox.block, valley(builder).revision) == (Block.GRASS, 0)


def test_with_none_in_stock_the_player_is_told_how_to_earn_some(builder):
    assert "Clear rows" in builder.tap("5").click().app.notice.text
    builder.valleys.earn(Counter({Block.EMBER: 1}))
    assert (valley(builder.click()).placed, builder.valleys.stock.left(Block.EMBER)) == (1, 0)


def test_the_menu_starts_another_valley_and_goes_back_to_the_first(builder):
    new = valley(builder.click().tap("tab", "n")).name
    assert new.seed != 7 and builder.valleys.home.name == new
    assert valley(builder.tap("tab").choose("Go to another valley", "Plain valley 7")).dug == 1
    assert not builder.tap("escape").app.running


def test_cleared_blocks_go_into_stock_in_their_colours(new_player):
    player = new_player(stack=["TTTTTOOO#."] * 4, piece="I").wait_for_play()
    lose(player.tap(*QUAD))
    assert player.valleys.stock.earned == {
        Block.HONEY: 20,
        Block.CORNFLOWER: 12,
        Block.GREY: 4,
        Block.EMBER: 4,
    }
    assert player.wait(60).tap("b").screen == "valley"


def test_a_rulesets_own_colours_earn_the_nearest(new_player):
    player = new_player(rules=FIVES, stack=["UUUUUUVVVVVV"]).wait_for_play().tap("space")
    assert player.valleys.stock.earned == {Block.JADE: 6, Block.CORNFLOWER: 6}


def test_the_game_starts_over_the_plain_sky_and_the_valley_follows(new_player):
    player = new_player(scenery=True, size=SMALL)
    assert not any(part.is_ready for part in player.app.backdrop.scenery.chunks.values())
    red, green, blue = player.wait_for_play().picture()[200:240, :60].mean(axis=(0, 1))
    assert green > red and green > blue


def test_low_quality_takes_the_valley_away_at_once_and_medium_brings_it_back(new_player):
    def beside_the_tower(quality):
        player.app.change("video", "quality", quality)
        return player.picture()[:, :60]

    plain_sky = new_player(size=SMALL).wait_for_play().picture()[:, :60]
    player = new_player(size=SMALL).wait_for_play()
    with_the_valley = beside_the_tower("medium")
    assert abs(with_the_valley - plain_sky).mean() > 10
    assert abs(beside_the_tower("low") - plain_sky).mean() < 1
    assert abs(beside_the_tower("medium") - with_the_valley).mean() < 1


def test_night_falls_on_the_valley_but_not_on_the_well(new_player):
    def picture(lines):
        player = new_player(scenery=True, size=SMALL, stack=["IOTSZJL#.."] * 4, lines=lines)
        player.wait(140)
        player.tap("r").session.countdown = 10**6
        (top, left), (bottom, right) = player.pixel_of(0.2, 3.9), player.pixel_of(9.8, 1.2)
        whole = player.picture()
        return whole[top:bottom, left:right], whole[:, :100]

    (day_well, day), (night_well, night) = picture(0), picture(110)
    assert night.mean() < day.mean() / 2
    assert abs(night_well - day_well)[:, :90].max() <= 1


def test_what_is_built_shows_behind_the_game_unless_it_would_loom_over_the_well(new_player):
    player = new_player(scenery=True, size=SMALL, stack=["IOTSZJL#.."] * 4).tap("f2", "r").wait(40)
    player.session.countdown = 10**6
    before, home = player.frame(9).picture(), player.valleys.home
    home.sign = home.sign._replace(free=True)
    builder = Builder(home, player.valleys.stock)
    builder.make(fill(home, (40, TOWER[1], 0), (88, 31, 30), "box", Block.BERRY))
    assert abs(player.picture() - before).max() <= 1
    builder.make(fill(home, (0, 1, 40), (127, 31, 41), "box", Block.STONE))
    after = player.picture()
    (top, left), (bottom, right) = player.pixel_of(0.5, 18), player.pixel_of(9.5, 1)
    assert abs(after - before)[top:bottom, left:right].max() <= 1
    assert (after != before).any(axis=2).mean() > 0.25


def test_the_next_hour_is_ready_before_the_level_rises(new_player):
    player = new_player(
        scenery=True, size=(320, 200), stack=["#########."] * 4, piece="I", lines=9, handling={}
    )
    while not player.app.backdrop.is_idle or player.session.countdown:
        player.frame(1 / 60 if player.session.countdown or player.app.backdrop.is_fading else 0)
    assert player.tap(*QUAD).frame().app.backdrop.is_fading
