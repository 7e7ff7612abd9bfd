import numpy as np
import pytest

from blockwell.formats.ruleset import resized
from blockwell.rules.shapes import Size
from blockwell.ui.game.pit_layout import lay_out_pit
from blockwell.ui.kit import panels
from blockwell.valley.blocks import Block
from tests.helpers import ruleset
from tests.screens.game.test_picture import SMALL

CUBE = {"rules": "pit", "cells": [[2, 6, 2]], "size": SMALL}
GAP = {"rules": "pit", "stack": ["#####/#####/##.##/#####/#####"], "cells": [[2, 6, 2]], "size": SMALL}


def on_screen(player):
    """The middle of the piece, as (down, across)."""
    x, y, z = np.mean(player.seen["cells"], axis=0) + 0.5
    return np.array(player.frame().project(player.find("cells"), (x, z, y)))


@pytest.mark.parametrize("camera", ["shaft", "side"])
def test_the_arrows_mean_the_same_on_the_screen_whichever_way_the_camera_faces(new_player, camera):
    player = new_player(**CUBE).wait_for_play()
    player.app.change("video", "pit_camera", camera)
    for _ in range(4):
        start = on_screen(player.tap(".").wait(40))
        down, across = on_screen(player.tap("arrow_right")) - start
        assert across > 2 * abs(down)
        assert on_screen(player.tap("arrow_left", "arrow_up"))[0] < start[0]
        player.tap("arrow_down")


def test_a_key_held_while_the_camera_goes_round_is_let_go(new_player):
    player = new_player(**CUBE).wait_for_play().down("arrow_left").tap(".").up("arrow_left")
    assert not player.game.keys.down
    assert player.down("arrow_left").tap(".", "arrow_up").game.keys.down


def test_a_turn_is_animated_but_the_rules_do_not_wait(new_player):
    player = new_player(rules="pit", cells=[[1, 6, 2], [2, 6, 2], [3, 6, 2]], size=SMALL).wait_for_play()
    assert player.tap("w").seen["cells"] == [[2, 5, 2], [2, 6, 2], [2, 7, 2]]
    piece = player.frame().find("piece")
    low, high = piece.get_tight_bounds(player.find("cells"))
    assert tuple(high - low) == pytest.approx((3, 1, 1), abs=0.01)
    low, high = player.wait(10).find("piece").get_tight_bounds(player.find("cells"))
    assert (*low, *high) == pytest.approx((2, 2, 5, 3, 3, 8), abs=0.01)
    assert piece.find_all_matches("**/cell").get_num_paths() == 3


def test_layers_are_coloured_by_height_and_covered_holes_show_while_the_key_is_held(new_player):
    stack = ["#..../...../...../...../.....", ".####/#####/#####/#####/#####"]
    player = new_player(rules="pit", stack=stack, cells=[[4, 1, 4]]).wait_for_play()
    picture, cells = player.picture(), player.find("cells")
    low, high = (picture[player.project(cells, at)] for at in ((2.22, 2.5, 1), (0.22, 0.5, 2)))
    assert (low.argmax(), high.argmax()) == (2, 1)
    assert player.find("stack").node().get_num_geoms() == 1
    assert player.down("z").picture()[player.project(cells, (0.22, 0.5, 1))].argmax() == 2
    assert player.up("z").frame().find("holes/glass").node().get_num_geoms() == 0


def test_a_gap_that_the_piece_would_cover_is_marked(new_player):
    player = new_player(
        rules="pit", stack=["...../...../..#../...../....."], cells=[[2, 6, 2], [3, 6, 2]]
    ).wait_for_play()
    picture, cells = player.picture(), player.find("cells")
    y, x = player.project(cells, (3.5, 2.5, 0.7))
    assert picture[y, x].max() < 10 and picture[y, x : x + 14].min(axis=1).max() > 200
    assert player.tap("arrow_up").frame().find("gaps/glass").node().get_num_geoms() == 0


def test_the_side_view_cuts_away_the_near_walls(new_player):
    player = (
        new_player(rules="pit", stack=["#####/#####/#####/#####/####."]).wait_for_play().tap("f2").wait(40)
    )
    for near in (0, 5):
        red, _, blue = player.picture()[player.project(player.find("cells"), (2.5, near, 0.5))]
        assert blue > 140 and red < 90
        player.tap(".", ".").wait(40)


def test_restart_must_be_held(new_player):
    player = new_player(**CUBE).wait_for_play().tap("space")
    assert player.tap("r").wait(60).game.pieces == 1
    assert player.hold("r", 45).game.pieces == 0


def test_a_sprint_ends_at_ten_layers_with_a_record_sound_and_stock(new_player):
    player = new_player(mode="sprint", lines=9, **GAP).wait_for_play().tap("space")
    assert (player.screen, player.session.outcome, len(player.profile.records.records)) == (
        "result",
        "goal",
        1,
    )
    assert player.valleys.stock.earned == {Block.CORNFLOWER: 25} and ("all_clear", 0) in player.heard


def test_the_lesson_comes_first_teaches_each_move_and_leads_to_the_game(new_player):
    player = new_player(start=True, taught=False, size=SMALL).choose("The pit", "Marathon")
    said = [player.frame().app.notice.standing]
    for keys in (["arrow_left"], "qa", "ws", "ed", ["space"]):
        said.append(player.tap(*keys).frame().app.notice.standing)
    assert len(set(said)) == 6 and said[-1].startswith("Not quite")
    player.tap("d", "d", "d", "arrow_left", "arrow_left", "arrow_up", "space").wait(120)
    assert (player.session.mode.name, player.app.settings.game.pit_taught) == ("marathon", True)
    assert not player.profile.replays.listed() and not player.valleys.stock.earned


def test_the_lesson_can_be_skipped_and_the_chosen_size_is_played(new_player):
    player = new_player(start=True, taught=False, size=SMALL).choose("The pit").tap("tab")
    player.go_to("Depth").tap("arrow_right").go_to("Height").tap("arrow_left").choose("Start").tap("enter")
    assert player.game.ruleset.fingerprint == resized(ruleset("pit"), Size(5, 11, 6)).fingerprint
    assert new_player(start=True, size=SMALL).choose("The pit", "Marathon").session.mode.name == "marathon"


@pytest.mark.parametrize("pit", [Size(3, 18, 3), Size(7, 6, 3), Size(7, 18, 7)], ids=str)
def test_every_pit_fits_any_window_from_both_cameras(new_player, window, pit):
    player = new_player(rules=resized(ruleset("pit"), pit)).wait_for_play()
    corners = [(x, z, y) for x in (0, pit.width) for z in (0, pit.depth) for y in (0, pit.height + 1)]
    for keys in ([], ["f2"], ["."]):
        player.tap(*keys).wait(40)
        for size in ((400, 720), (960, 720), (2560, 1080), (1280, 720)):
            window.resize(*size)
            points = np.array([player.frame().project(player.find("cells"), corner) for corner in corners])
            assert points.min() >= 0 and (points.max(axis=0) < size[::-1]).all()


@pytest.mark.parametrize("height", [201, 202, 203])
def test_a_window_of_any_height_has_no_seam_across_it(new_player, height):
    edge = new_player(rules="pit", size=(600, height)).wait_for_play().picture()[:, 2]
    assert abs(np.diff(edge, axis=0)).max() < 10


@pytest.mark.parametrize("size", [(400, 720), (1280, 720), (2560, 1080)])
def test_advice_covers_no_board(new_player, size):
    player = new_player(rules="pit", size=size, taught=False).wait_for_play().frame()
    overlay = player.window.stage.overlay
    (left, _, bottom), (right, _, top) = overlay.find("notice/sheet/text").get_tight_bounds(overlay)
    boards = lay_out_pit(player.window.stage.page)
    for box in (boards.guide, boards.piece, boards.hold, boards.coming, boards.totals):
        assert right < box.x or left > box.x + box.width or -bottom < box.y or -top > box.y + box.height


@pytest.mark.parametrize(
    ("rules", "counts"), [("pit", []), ("pit-cubes", []), ("modern", ["Quads", "Spins"])]
)
def test_a_result_lists_only_the_clears_that_the_pieces_can_make(new_player, monkeypatch, rules, counts):
    shown = {}
    monkeypatch.setattr(
        panels, "figures", lambda pairs: shown.update(pairs) or panels.Panel(0, lambda *_: None)
    )
    new_player(rules=rules, size=SMALL).tap("escape", "q", "y", "d")
    assert [name for name in shown if name in ("Triples", "Quads", "Spins")] == ["Triples", *counts]


def test_the_boards_show_the_piece_as_a_solid_and_the_layers_that_it_is_in(new_player):
    def accent_in(box):
        part = picture[round(box.y) + 360 :, round(box.x) + 640 :][: round(box.height), : round(box.width)]
        return abs(part - np.array(player.app.assets.colours.accent) * 255).max(axis=2) < 4

    areas = []
    for cells in ([[2, 4, 2], [2, 4, 3]], [[2, 4, 2], [2, 4, 3], [2, 5, 2], [2, 6, 2]]):
        player = new_player(rules="pit", cells=cells).wait_for_play()
        picture, layout = player.picture(), lay_out_pit((1280, 720))
        areas.append(accent_in(layout.piece))
        (outlined,) = accent_in(layout.gauge).any(axis=1).nonzero()
        bar = (layout.gauge.height - 38) / 12
        assert round((layout.gauge.height - outlined.max()) / bar) == 4
        assert round(np.ptp(outlined) / bar) == len({y for _, y, _ in cells})
    assert areas[0].any() and (areas[0] != areas[1]).sum() > 300


def test_the_pause_screen_lists_every_drop(new_player):
    listed = {hint.does for hint in new_player(**CUBE).top._pause_hints()}
    assert listed >= {"Soft drop", "Hard drop", "Sonic drop", "Camera"}
