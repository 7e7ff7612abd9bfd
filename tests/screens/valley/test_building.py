import math
from collections import Counter

import numpy as np
import panda3d.core as p3d
import pytest

from blockwell.valley import designs
from blockwell.valley.blocks import EARNED, Block
from blockwell.valley.stock import price_of
from blockwell.valley.tools import Tool
from blockwell.valley.world import Sign, ValleyId
from tests.formats.test_models import SCENE
from tests.helpers import put
from tests.screens.test_gamepad import Port
from tests.screens.valley.test_valley import screen, valley

SIZE = (640, 360)
PLOT = (100, 96)


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path / "downloads")


@pytest.fixture
def builder(new_player):
    """In the default valley, with blocks to spend, looking at a plot on the shore."""
    player = new_player(valley=ValleyId(7), size=SIZE, scenery=True)
    player.valleys.earn(Counter(dict.fromkeys(EARNED.values(), 200)))
    orbit = screen(player).scene.orbit
    orbit.x, orbit.y, orbit.z, orbit.distance, orbit.pitch = PLOT[0], 5, PLOT[1] - 3, 34, 40
    return player.frame()


def pixel_of(player, x, y, z):
    row, column = player.project(player.find("in blocks"), (x, z, y))
    return column, row


def over(player, x, z):
    return player.point(*pixel_of(player, x + 0.5, valley(player).heights()[x, z] + 1, z + 0.5))


def draw(player, one, other, let_go=True):
    """Drag from the ground at one column to the same height at another."""
    level = valley(player).heights()[one] + 1
    over(player, *one).app.click("mouse1", True)
    player.point(*pixel_of(player, other[0] + 0.5, level, other[1] + 0.5))
    if let_go:
        player.app.click("mouse1", False)
    return player.frame()


def strip(player):
    return [
        item[0] if isinstance(item[0], str) else item.does for item in screen(player).overlay._shown_strip[0]
    ]


def test_a_drag_shows_its_size_and_cost_and_is_one_undo(builder):
    before = valley(builder).blocks.copy()
    draw(builder.tap("h", "0"), (98, 94), (102, 97), let_go=False).click("wheel_up")
    assert strip(builder)[:3] == ["Plaster", "5 by 4, 4 high", "56"] and valley(builder).revision == 0
    builder.app.click("mouse1", False)
    assert builder.valleys.stock.left(Block.BIRCH) == 200 - 56
    assert np.array_equal(valley(builder.tap("backspace")).blocks, before)


@pytest.mark.parametrize("giving_up", ["escape", "mouse3", "focus"])
def test_a_drag_can_be_given_up(builder, giving_up):
    draw(builder.tap("x", "3"), (98, 94), (102, 97), let_go=False)
    {"escape": builder.tap, "mouse3": builder.click, "focus": lambda _: builder.app.lose_focus()}[giving_up](
        giving_up
    )
    builder.app.click("mouse1", False)
    assert (valley(builder.frame()).revision, builder.app.running) == (0, True)


def test_a_held_undo_repeats(builder):
    for x in range(96, 102):
        over(builder.tap("3"), x, 94).click()
    assert valley(builder.down("lcontrol", "z").wait(10)).placed == 5
    assert valley(builder.wait(45)).placed == 0


def test_too_little_stock_shows_before_and_after_and_free_building_lifts_it(builder):
    draw(builder.tap("x", "5"), (94, 92), (106, 99), let_go=False)
    (cost,) = [int(text.split()[-1]) for text in strip(builder) if text.startswith("200 of ")]
    builder.app.click("mouse1", False)
    assert f"paid for with ember. You need {cost - 200} more ember blocks." in builder.app.notice.text
    assert valley(builder).revision == 0
    draw(builder.tap("tab").choose("Free building").tap("escape"), (94, 92), (106, 99))
    assert valley(builder).placed > 200 and builder.valleys.stock.left(Block.EMBER) == 200


def test_a_colours_key_goes_through_its_materials_and_a_pick_takes_what_is_there(builder):
    toolbox = screen(builder).work.toolbox
    assert [builder.tap("7") and toolbox.block for _ in range(3)] == [Block.TIMBER, Block.FENCE, Block.HONEY]
    over(builder, *PLOT).click("mouse2")
    assert toolbox.block is Block.GRASS
    over(builder.tap("1").click_on("pick"), *PLOT).click()
    assert (toolbox.block, valley(builder).revision) == (Block.GRASS, 0)


def test_a_cottage_is_copied_turned_kept_and_there_next_time(builder, new_player):
    over(builder.tap("t"), *PLOT).click()
    draw(builder.tap("c"), (103, 92), (97, 99)).down("lcontrol").tap("s").up("lcontrol")
    builder.tap(*"hut", "enter", "r")
    builder.tap("page_up").point(100, 150).click()
    assert price_of(valley(builder).blocks)[Block.CORNFLOWER] == 4
    again = new_player(valley=ValleyId(7), size=SIZE)
    (stamp,) = screen(again).work.own_stamps.values()
    assert stamp.title == "hut" and price_of(stamp.blocks) >= price_of(designs.cottage())
    again.tap("t").click_on("stamps").choose("Remove a stamp", "hut").tap("y")
    assert not again.valleys.stamps.load()


@pytest.mark.parametrize("way", ["arrow_left", "arrow_up"])
def test_circling_keeps_what_was_just_built_in_its_place(builder, way):
    over(builder.tap("3"), PLOT[0] + 7, PLOT[1]).click()
    subject = screen(builder).work.subject
    before = pixel_of(builder, *subject)
    for _ in range(4):
        assert math.dist(pixel_of(builder.hold(way, 14).frame(), *subject), before) < 12


def test_the_wheel_zooms_towards_the_pointer(builder):
    spot = (106.5, valley(builder).heights()[106, 94] + 1, 94.5)
    before = over(builder, 106, 94).app.pointer
    for _ in range(5):
        builder.click("wheel_up")
    assert math.dist(pixel_of(builder, *spot), before) < 5


def test_the_marked_ground_is_in_view_at_first_and_what_stands_on_it_shows_in_play(new_player):
    player = new_player(valley=ValleyId(7), size=SIZE, scenery=True)
    marked = screen(player).scene._marked
    places = np.array([pixel_of(player, x, 4, z) for x, z in np.argwhere(marked)[::9].tolist()])
    assert ((places > 0) & (places < SIZE)).all(axis=1).mean() > 0.9
    before = player.tap("v").wait(2).picture()

    def changes_with_a_post_at(x, z):
        for y in range(4, 8):
            put(valley(player), (x, y, z), Block.BERRY)
        return np.count_nonzero(abs(player.picture() - before).max(axis=2) > 40)

    assert (marked[64, 70], marked[96, 70]) == (False, True)
    assert changes_with_a_post_at(64, 70) == 0 and changes_with_a_post_at(96, 70) > 100
    assert player.tap("escape").frame().screen == "valley"


def test_windows_glow_at_night_and_a_room_is_shaded_but_not_black(builder):
    over(builder.tap("t"), *PLOT).click().click_on("walk")
    walker = screen(builder).scene.walker
    builder.hold("w", 70)
    assert 95 <= walker.feet[2] < 98
    assert 170 > builder.picture(frames=9)[60:300].mean() > 90
    red, green, blue = builder.tap("n").picture(frames=2)[150:200, 290:350].max(axis=(0, 1))
    assert red > 245 and green > 200 and blue < 180


def test_a_stall_does_not_carry_a_walker_through_a_wall(builder):
    for x, y in np.ndindex(30, 12):
        put(valley(builder), (85 + x, 3 + y, 97), Block.STONE)
    builder.tap("g").down("w", "space")
    screen(builder).scene.walker.feet[:] = [100.5, 12.0, 94.5]
    screen(builder).scene.walker.heading = 0
    for _ in range(30):
        builder.frame(2.0)
    assert 96 < screen(builder).scene.walker.feet[2] < 97


def test_a_photo_is_of_the_valley_alone_at_the_hour_that_was_set(builder):
    def photo(number):
        builder.tap("space")
        while len(list(builder.profile.photos.glob("*.png"))) < number:
            builder.frame()
        texture = p3d.Texture()
        texture.read(max(builder.profile.photos.glob("*.png"), key=lambda path: len(path.name)))
        return np.frombuffer(bytes(texture.get_ram_image_as("RGB")), np.uint8).reshape(*SIZE[::-1], 3)[::-1]

    builder.tap("o")
    day = photo(1)
    builder.frame(9).frame(9)
    assert abs(builder.picture(frames=2) - day).max() <= 1
    builder.tap("n")
    assert photo(2).mean() < day.mean() * 0.7


def test_a_valley_is_named_sent_and_opened_as_a_free_one(builder):
    over(builder.tap("t"), *PLOT).click().tap("tab").choose("Name this valley").tap(*"bay", "enter")
    mine = valley(builder.choose("Send or export", "Save it for a friend"))
    builder.profile.exports.rename(builder.profile.imports)
    theirs = valley(builder.tap("escape").frame().choose("Open a file", "valley-bay.valley"))
    assert (mine.sign, theirs.sign) == (Sign("bay"), Sign("bay", free=True))
    assert np.array_equal(mine.blocks, theirs.blocks)


def test_a_model_comes_in_as_a_stamp_and_a_broken_one_changes_nothing(builder, tmp_path):
    (tmp_path / "downloads").mkdir()
    (tmp_path / "downloads" / "bars.vox").write_bytes(SCENE)
    (tmp_path / "downloads" / "cut.vox").write_bytes(SCENE[:50])
    builder.tap("tab").choose("Open a file", "cut.vox")
    assert "cut.vox: is cut short" in builder.app.notice.text and not builder.valleys.stamps.load()
    over(builder.choose("bars.vox"), *PLOT).tap("page_up").click()
    assert valley(builder).placed == 6


def test_a_pad_alone_draws_walls_copies_them_and_walks(builder):
    port, work = Port(builder), screen(builder).work
    port.buttons("dpad_right dpad_right dpad_right dpad_up +face_a")
    builder.down("pad_stick_right", "pad_stick_up").wait(20).up("pad_stick_right", "pad_stick_up")
    port.buttons("-face_a")
    walls = valley(builder).placed
    assert (work.toolbox.tool, work.toolbox.height, walls > 30) == (Tool.WALLS, 4, True)
    port.buttons("dpad_right dpad_right dpad_right +face_a")
    builder.down("pad_stick_left", "pad_stick_down").wait(22).up("pad_stick_left", "pad_stick_down")
    port.buttons("-face_a rstick dpad_up face_a")
    assert valley(builder).placed > walls
    port.buttons("start dpad_down dpad_down dpad_down face_a")
    assert builder.screen == "walk"
