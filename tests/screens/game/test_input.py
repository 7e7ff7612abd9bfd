import json

import pytest

from blockwell.store.trace import Trace
from tests.helpers import corner


@pytest.mark.parametrize(
    ("key", "changed", "value"),
    [
        *[("arrow_up", "facing", 1), ("x", "facing", 1), ("z", "facing", 3), ("a", "facing", 2)],
        *[("space", "pieces", 1), ("c", "hold", "Z"), ("arrow_down", "score", 1)],
        ("v", "cells", [[3, 1], [4, 0], [4, 1], [5, 0]]),
    ],
)
def test_the_default_keys(player, key, changed, value):
    assert player.tap(key).seen[changed] == value


def test_the_same_stamped_input_is_the_same_game_at_any_frame_rate(new_player):
    stamped = {
        20: ("down", "arrow_left"),
        44: ("tap", "x", "space"),
        50: ("up", "arrow_left"),
        70: ("down", "arrow_down", "arrow_right"),
        200: ("tap", "c", "z"),
    }

    def play_at(rate):
        player, waiting = new_player(seed=5), dict(stamped)
        while player.game.ticks < 300:
            if entry := waiting.pop(player.game.ticks, None):
                getattr(player, entry[0])(*entry[1:])
            player.frame(1 / rate)
        assert not waiting
        return player.seen

    assert play_at(30) == play_at(60) == play_at(144)
    assert play_at(60)["pieces"] >= 3


def test_a_long_stall_does_not_fast_forward_the_piece(player):
    assert corner(player.frame(20).game) == (3, 19)


@pytest.mark.parametrize("let_go_in_the_stall", [True, False])
def test_a_tap_and_a_slow_frame_is_one_column(new_player, let_go_in_the_stall):
    player = new_player(handling={"das_ms": 83, "arr_ms": 0}).wait_for_play().down("arrow_left")
    if let_go_in_the_stall:
        player.frame().up("arrow_left").frame(0.3)
    else:
        player.frame(0.3).up("arrow_left")
    assert corner(player.frame().game) == (2, 19)


def test_presses_within_one_frame_all_count_in_order(new_player):
    player = new_player(piece="O", queue="O").wait_for_play()
    player.tap("arrow_left", "arrow_left", "space", "arrow_right", "space")
    assert player.seen["filled"] == ["..##.##..."] * 2


def test_the_system_repeating_a_key_is_still_one_turn_one_drop_one_hold(player):
    seen = player.down(*["c"] * 3, *["space"] * 3, *["c"] * 3, *["x"] * 3).seen
    assert (seen["hold"], seen["pieces"], seen["facing"]) == ("Z", 1, 1)


def test_two_keys_on_one_action(new_player):
    player = new_player(keys={"j": "left", "k": "hard_drop"}, piece="O", queue="TT").wait_for_play()
    assert corner(player.down("j", "arrow_left").game) == (3, 19)
    assert corner(player.up("j").wait(20).game) == (0, 19)
    assert player.up("arrow_left").down("space", "k").seen["pieces"] == 2
    assert player.down("x", "arrow_up").wait(20).seen["facing"] == 2
    assert corner(player.game)[0] == 3


def test_the_countdown_swallows_a_drop_and_charges_a_direction(new_player):
    player = new_player(handling={"arr_ms": 0}).down("arrow_left", "space").wait_for_play()
    assert (player.seen["pieces"], corner(player.game)) == (0, (3, 19))
    assert corner(player.frame().game) == (0, 19)
    assert player.up("space").tap("space").seen["pieces"] == 1


def test_losing_focus_pauses_and_lets_go_of_everything(player):
    player.down("arrow_left", "arrow_down").app.lose_focus()
    assert player.screen == "pause"
    place = corner(player.game)
    assert corner(player.tap("p").wait_for_play().wait(30).game) == place
    assert corner(player.tap("arrow_left").game)[0] == place[0] - 1


def test_a_key_let_go_during_a_pause_does_not_stick(player):
    player.down("arrow_right").tap("p").up("arrow_right").tap("p").wait_for_play().wait(30)
    assert corner(player.game) == (4, 19)


def test_the_trace_has_the_start_and_every_change_but_the_tick(new_player, tmp_path):
    with Trace(tmp_path / "trace.jsonl") as trace:
        new_player(trace=trace).wait_for_play().wait(10).tap("arrow_left", "arrow_right", "f2").wait(70)
        lines = [json.loads(line) for line in (tmp_path / "trace.jsonl").read_text().splitlines()]
    assert [(line["tick"], line["cells"][0]) for line in lines] == [
        (0, [3, 20]),
        (10, [2, 20]),
        (10, [3, 20]),
        (60, [3, 19]),
    ]
