import time

import pytest

from blockwell.store.valleys import ValleyStore
from blockwell.valley.world import ValleyId
from tests.window.desk import BLOCKWELL, until


def enter(desk, *flags):
    game = desk.open(*BLOCKWELL, "valley", "--trace", str(desk.folder / "trace.jsonl"), *flags)
    until(desk.trace)
    desk.xdotool(f"sleep 1 mousemove --window {game.window} 640 360 sleep 0.3")
    return game


@pytest.mark.parametrize("way_out", ["key Escape", "key Tab q", "key alt+F4", "terminate", "kill"])
def test_what_was_dug_and_built_outlasts_any_way_out(desk, player_folder, way_out):
    game = enter(desk, "--plain", "--seed", "3")
    desk.xdotool("click 1 sleep 0.1 key 3 click 1 sleep 0.1 click 3")
    last = desk.sees(dug=1, placed=2)
    if way_out.startswith("key"):
        desk.xdotool(way_out)
    else:
        time.sleep(3 * (way_out == "kill"))
        getattr(game, way_out)()
    assert game.wait(20) == 0 or way_out == "kill"
    assert ValleyStore(player_folder).visit(ValleyId(3, plain=True)).observe() == last


def test_a_drag_edits_nothing_and_undo_is_the_z_that_is_printed(desk):
    desk.set_layout("de")
    enter(desk, "--plain")
    # A drag that fell within one slow frame would be a click, so each step is given time.
    desk.xdotool("sleep 1 mousedown 1 sleep 1 mousemove_relative 60 0 sleep 1 mouseup 1 sleep 0.5 click 1")
    desk.sees(dug=1)
    desk.xdotool("keydown Control_L key 29 keyup Control_L")
    until(lambda: len(desk.trace()) == 3)
    assert [line["dug"] for line in desk.trace()] == [0, 1, 0]


def test_a_real_mouse_draws_a_box_and_is_held_only_during_a_walk(desk):
    game = enter(desk, "--plain")

    def pointer_after_a_long_move():
        desk.xdotool("sleep 0.5 mousemove_relative 300 0 sleep 0.5")
        seen = dict(line.split("=") for line in desk.xdotool("getmouselocation --shell").split())
        return int(seen["X"])

    desk.xdotool("key x 3 sleep 0.2 mousedown 1 sleep 0.2 mousemove_relative 90 -40 sleep 0.3 mouseup 1")
    until(lambda: len(desk.trace()) == 2)
    assert desk.trace()[-1]["placed"] > 9
    desk.xdotool(f"mousemove --window {game.window} 640 360 key g")
    held = pointer_after_a_long_move()
    desk.xdotool("key Escape")
    assert pointer_after_a_long_move() == held + 300 and held < 800


def test_a_click_counts_with_ctrl_still_down_from_an_undo(desk):
    enter(desk, "--plain")
    desk.xdotool("keydown Control_L sleep 0.2 click 1 sleep 0.2 keyup Control_L")
    desk.sees(dug=1)
