from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from blockwell import load_ruleset
from blockwell.formats.ruleset import parse_ruleset
from blockwell.paths import resource
from blockwell.rules.events import Scored
from blockwell.scene.base.mesh import mesh_of
from blockwell.scene.well.piece import Form
from blockwell.ui.game.callout import words_for
from tests.helpers import RULESETS, game_with, play

FIVES = load_ruleset(Path(__file__).parents[3] / "docs" / "examples" / "fives.toml")
SIZES = [(400, 720), (800, 600), (1280, 720), (2560, 1080)]
FULL = ["IOTSZJLIO."] * 18
QUAD = ("x", *["arrow_right"] * 4, "space")
SMALL = (640, 400)


def is_lit(pixel):
    return pixel.max() > 110


def cell_colour(player, picture, column, row):
    return picture[player.pixel_of(column + 0.24, row + 0.72)]


def geoms(node):
    return [geom for path in node.find_all_matches("**/+GeomNode") for geom in path.node().get_geoms()]


def sized(width, height):
    text = resource("config", "rulesets", "modern.toml").read_text()
    return parse_ruleset(
        text.replace("width = 10", f"width = {width}").replace("height = 20", f"height = {height}"), ""
    )


def test_locked_blocks_have_their_colours(new_player):
    player = new_player(stack=["IOTSZJL#.."]).wait_for_play()
    picture, looks = player.picture(), player.app.assets.looks(player.game.ruleset)
    for column, letter in enumerate("IOTSZJLX"):
        expected = np.array(looks[letter].colour) * 0.92 * 255
        assert abs(cell_colour(player, picture, column, 0) - expected).max() < 12
    assert not is_lit(cell_colour(player, picture, 8, 0))


def test_the_piece_has_a_node_a_cell_and_the_stack_is_one_geom_rebuilt_only_at_a_lock(new_player):
    player = new_player(stack=FULL[:8]).wait_for_play()
    assert player.find("piece").get_num_children() == 4
    stack = player.find("stack").node().get_geom(0)
    player.tap("arrow_left", "x", "c").wait(70)
    assert list(player.find("stack").node().get_geoms()) == [stack]
    player.tap("space").frame()
    assert player.find("stack").node().get_num_geoms() == 1
    assert player.find("stack").node().get_geom(0) != stack


def test_nothing_is_rebuilt_in_a_frame_in_which_nothing_changed(player):
    before = geoms(player.tap("space").wait(20).window.stage.root)
    assert geoms(player.wait(20).window.stage.root) == before


@pytest.mark.parametrize("rules", ["modern", FIVES])
def test_a_busy_frame_draws_at_most_25_geoms(new_player, rules):
    row = "IIIII.".ljust(10 if rules == "modern" else 12, "I")
    player = (
        new_player(rules=rules, stack=[row] * 18, piece="I", hold="I", lines=9, scenery=True)
        .wait_for_play()
        .settle()
    )
    player.tap("r").wait_for_play().tap("x", "space", "m", "f2")
    assert player.seen["lines"] >= 13
    assert 15 < max(player.frame().window.stage.count_geoms() for _ in range(40)) <= 25


@pytest.mark.parametrize("rules", [*RULESETS, FIVES], ids=str)
@pytest.mark.parametrize("angled", [False, True])
def test_every_piece_is_fully_visible_as_it_spawns(new_player, rules, angled):
    player = new_player(rules=rules, size=SMALL).tap(*["f2"] * angled).wait_for_play()
    player.picture()
    for name in player.game.ruleset.shapes:
        player.session.game = game_with(rules=rules, piece=name)
        picture = player.picture(frames=1)
        looks = player.app.assets.looks(player.game.ruleset)[name]
        for x, y in player.seen["cells"]:
            expected = np.array(looks.colour) * 0.8 * 255 + 0.2 * 255
            assert abs(cell_colour(player, picture, x, y) - expected).max() < 70, (name, x, y)


@pytest.mark.parametrize(
    "rules", [*RULESETS, sized(4, 4), sized(40, 8), sized(4, 80)], ids=lambda rules: str(rules)
)
@pytest.mark.parametrize("angled", [False, True])
def test_the_well_and_every_board_fit_any_window(new_player, rules, angled):
    player = new_player(rules=rules).tap(*["f2"] * angled).wait_for_play()
    for width, height in SIZES:
        player.window.resize(width, height)
        layout = player.frame().app.screens[0].wells.first.layout
        points = [
            player.pixel_of(x, y) for x in (0, layout.opening.columns) for y in (0, layout.opening.rows)
        ]
        for board in layout.boards.values():
            left, bottom, right, top = board.rect
            points += [
                player.project(player.find("well"), (x, board.y, z))
                for x in (left, right)
                for z in (bottom, top)
            ]
        ys, xs = zip(*points, strict=True)
        assert min(xs) >= 0 and max(xs) < width and min(ys) >= 0 and max(ys) < height
        assert max(xs) - min(xs) > 0.7 * width or max(ys) - min(ys) > 0.65 * height


def test_straight_on_a_cell_is_27_pixels_square(player):
    assert player.pixel_of(0.01, 0.01) == (667, 505)
    assert player.pixel_of(9.99, 19.99) == (128, 774)


def test_the_countdown_swings_in_and_f2_keeps_an_angle(new_player):
    player = new_player()
    camera = player.window.stage.camera
    assert camera.get_h() < -30
    assert player.wait_for_play().window.stage.camera.get_h() == 0
    player.tap("f2").wait(40).tap("r").wait(100)
    assert camera.get_h() == pytest.approx(-24)


@pytest.mark.parametrize("moment", ["countdown", "play", "pause"])
@pytest.mark.parametrize("size", [(400, 720), (900, 500)])
def test_a_resized_window_looks_like_one_that_began_at_that_size(new_player, moment, size):
    def at_the_moment(first_size):
        player = new_player(size=first_size, stack=FULL[:5], scenery=moment == "pause").wait(60)
        if moment != "countdown":
            player.wait_for_play().tap("space", "c").wait(30).tap(*["p"] * (moment == "pause"))
        return player

    frames = 60 if moment == "countdown" else None
    fresh = at_the_moment(size).picture(frames)
    resized = at_the_moment(SMALL)
    for on_the_way in ((300, 1), (1, 1), size):
        resized.window.resize(*on_the_way)
        resized.frame(0, draw=True)
    assert (
        abs(resized.picture(frames) - fresh).max() <= 1
    )  # a letter's place on its font page can tip a rounding


def test_a_window_of_height_0_does_not_crash(player, monkeypatch):
    stage = player.window.stage
    with monkeypatch.context() as patch:  # no real window or buffer can be given that size
        patch.setattr(stage, "output", SimpleNamespace(get_x_size=lambda: 300, get_y_size=lambda: 0))
        stage.measure()
    player.app.screens[0].lay_out()
    player.app.screens[0].draw(covered=False)
    assert stage.size == (300, 1)


def test_a_pause_hides_the_well_the_hold_and_the_queue(new_player):
    def paused(**state):
        return new_player(size=SMALL, **state).wait_for_play().tap("p", "q").picture()

    assert np.array_equal(paused(stack=FULL, piece="T", hold="I", queue="SSSSS"), paused(piece="O"))


@pytest.mark.parametrize("height", [0, 16])
@pytest.mark.parametrize("piece", "SOJ")
def test_the_ghost_is_plain_to_see_even_near_the_top(new_player, piece, height):
    player = new_player(stack=FULL[:height], piece=piece).wait_for_play()
    picture = player.picture()
    x = min(x for x, y in player.seen["cells"] if y == 19)
    edge, panel = (
        picture[player.pixel_of(x + 0.05, height + 0.5)],
        picture[player.pixel_of(1.5, height + 0.5)],
    )
    assert edge.sum() > 400 and panel.sum() < 130


def test_a_callout_comes_and_goes_and_never_covers_the_well(new_player):
    for size in SIZES[:3]:
        player = new_player(size=size, stack=["#########."] * 8, piece="I", queue="I").wait_for_play()
        callout = player.tap(*QUAD, *QUAD).wait(25).find("callout")
        with_it = player.picture()
        callout.hide()
        ys, xs = np.nonzero((player.picture(frames=1) != with_it).any(axis=2))
        floor, left = player.pixel_of(0, 0)
        assert xs.max() < left or ys.min() >= floor - 1
        assert xs.min() > 0 and ys.max() < size[1] - 1
        assert geoms(player.wait(60).find("callout")) == []


@pytest.mark.parametrize(
    ("state", "moves", "words"),
    [
        ({"stack": ["#.........", "###....###"], "piece": "I"}, "hard_drop", []),
        (
            {"stack": ["#########."] * 8, "piece": "I", "queue": "I"},
            "rotate_cw right*4 hard_drop " * 2,
            ["ALL CLEAR", "QUAD", "BACK TO BACK", "COMBO 1", "+4,450"],
        ),
        (
            {"stack": [".#########"], "piece": "T", "at": (0, 1)},
            "rotate_cw hard_drop",
            ["MINI T-SPIN SINGLE", "+200"],
        ),
    ],
)
def test_what_a_callout_says(state, moves, words):
    game, events = game_with(**state), []
    game.listener = events.append
    play(game, moves)
    assert words_for([event for event in events if isinstance(event, Scored)][-1]) == words


@pytest.mark.parametrize("drop", [2, 3, 9, 20])
def test_a_ghost_that_is_moved_into_place_is_the_one_that_would_be_made_there(new_player, drop):
    view = new_player().wait_for_play().frame().top.wells.first.scene._piece
    form = Form("T", ((0, 0, 0), (1, 0, 0), (2, 0, 0), (1, 1, 0)), 2, True)

    def corners(mesh):
        return sorted(np.round(mesh.rows["vertex"].astype(float), 3).tolist())

    assert corners(mesh_of(view._guides_for(form, drop))) == corners(view._guide_mesh(form, drop))


def test_at_night_the_lanterns_do_not_light_the_middle_of_the_roof(new_player):
    red = new_player(level=15).wait_for_play().picture()[4:40, :, 0]
    assert red[:, 630:650].max() <= red[:, 590:625].max() + 8
