"""Real key presses, a frame at a time. A number in a `key` command is a physical key."""

import json
import sys
import time

import pytest

from tests.window.desk import BLOCKWELL, until


@pytest.fixture
def stepped(desk):
    def open_game():
        game = desk.open(sys.executable, "-m", "tests.window.stepped")

        def frames(count, after=""):
            if after:
                desk.xdotool(after)
                time.sleep(0.05)  # for the server to pass it on
            print(count, file=game.stdin, flush=True)
            return json.loads(game.stdout.readline() or pytest.fail(game.stderr.read()))

        frames(8)
        frames.game = game
        return frames

    return open_game


def test_a_press_shows_in_the_first_frame_drawn_after_it(stepped):
    frames = stepped()
    assert frames(1)["lit_in_row_19"] == [4, 5]
    assert frames(1, after="key Left")["lit_in_row_19"] == [3, 4]


def test_no_press_is_lost_or_reordered_however_short(stepped):
    seen = stepped()(1, after="key --delay 0 Left x Left z Left space Right c Left space")
    assert (seen["stack"], seen["hold"], seen["held"]) == (
        ["...T......", "ZZTTT.....", ".ZZ......."],
        "I",
        [],
    )


def test_a_key_that_the_system_repeats_acts_once(stepped):
    frames = stepped()
    seen = frames(1, after="keydown space sleep 0.9 keyup space keydown x sleep 0.9")
    assert (seen["pieces"], seen["facing"]) == (1, 1)
    assert frames(1, after="keyup x")["held"] == []


def test_shift_is_a_key_like_any_other_and_caps_lock_changes_nothing(stepped):
    frames = stepped()
    seen = frames(1, after="keydown Shift_L keydown Left")
    assert (seen["hold"], seen["cells"][0], seen["held"]) == ("Z", [2, 19], ["hold", "left"])
    assert frames(1, after="keyup Shift_L keyup Left")["held"] == []
    assert frames(1, after="key Caps_Lock 53 Caps_Lock")["facing"] == 1


@pytest.mark.parametrize(
    ("layout", "printed"),
    [(["de"], "YX"), (["fr"], "WX"), (["us", "-variant", "dvorak"], ";Q"), (["ru"], "ЯЧ")],
)
def test_the_bottom_left_letter_keys_turn_and_are_named_as_printed(desk, stepped, layout, printed):
    desk.set_layout(*layout)
    frames = stepped()
    assert frames(1, after="key 52")["facing"] == 3
    seen = frames(1, after="key 53 53")
    assert (seen["facing"], seen["caps"]["Reverse turn"], seen["caps"]["Turn"]) == (
        1,
        [printed[0]],
        ["↑", printed[1]],
    )


@pytest.mark.parametrize("frames_while_away", [2, 0])
def test_keys_let_go_in_another_window_are_not_held_on_return(desk, stepped, frames_while_away):
    other = desk.open(*BLOCKWELL)
    frames = stepped()
    assert frames(1, after="keydown Left keydown Down")["held"] == ["left", "soft_drop"]
    desk.focus(other)
    frames(frames_while_away, after="keyup Left keyup Down")
    desk.focus(frames.game)
    seen = frames(2, after="sleep 0.1")
    assert (seen["screen"], seen["held"]) == ("pause", [])
    assert frames(50, after="key p")["cells"] == seen["cells"]


def test_the_window_can_be_given_any_size(stepped):
    frames = stepped()
    for width, height in ((400, 720), (500, 1), (1, 1), (1280, 720)):
        frames(1, after=f"windowsize {frames.game.window} {width} {height}")
        until(lambda size=[width, height]: frames(2)["size"] == size)
    assert frames(5)["lit_in_row_19"] == [4, 5]
