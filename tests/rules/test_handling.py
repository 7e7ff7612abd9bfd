import pytest

from tests.helpers import column_of_blocks, corner, game_with, play


def columns(game, ticks):
    return [play(game, "1")["cells"][0][0] for _ in range(ticks)]


def test_a_held_key_shifts_once_then_waits_then_repeats():
    game = game_with(piece="O", at=(0, 10), handling={"das_ms": 67, "arr_ms": 25})
    play(game, "+right")
    assert columns(game, 10) == [1, 1, 1, 2, 2, 3, 4, 4, 5, 6]


def test_with_arr_0_a_charged_key_slides_before_a_drop():
    game = game_with(piece="O", queue="O", handling={"arr_ms": 0})
    assert play(game, "+right 9 hard_drop hard_drop")["filled"] == ["........##"] * 4


@pytest.mark.parametrize(
    ("held", "tapped", "wall", "off"), [("right", "left", 8, 7), ("left", "right", 0, 1)]
)
@pytest.mark.parametrize(("cancel_das", "ticks_off_the_wall"), [(False, 0), (True, 8)])
def test_after_a_tap_the_other_way_a_held_key_goes_back_to_the_wall(
    held, tapped, wall, off, cancel_das, ticks_off_the_wall
):
    game = game_with(piece="O", handling={"cancel_das": cancel_das})
    assert play(game, f"+{held} 30 {tapped}")["cells"][0][0] == off
    assert columns(game, 10) == [off] * ticks_off_the_wall + [wall] * (10 - ticks_off_the_wall)


@pytest.mark.parametrize("charge", [4, 30])
def test_with_dcd_a_new_piece_waits_whatever_the_charge(charge):
    game = game_with(piece="O", queue="O", handling={"dcd_ms": 133, "arr_ms": 0})
    play(game, f"+left {charge} hard_drop")
    assert columns(game, 8) == [4] * 7 + [0]


def test_a_blocked_shift_that_was_let_go_never_happens_later():
    game = game_with([".......#..", ".........."] + [".........."] * 8, piece="O", at=(5, 9))
    play(game, "+right 20 -right sonic_drop 20")
    assert corner(game) == (5, 0)


def test_the_drop_guard_swallows_a_late_hard_drop_even_if_it_stays_down():
    game = game_with(piece="O", at=(0, 0), handling={"drop_guard_ms": 100})
    assert play(game, "30 1 +hard_drop 20")["pieces"] == 1
    assert play(game, "-hard_drop hard_drop")["pieces"] == 2


def test_sliding_back_and_forth_over_a_ledge_locks_in_the_end():
    game = game_with(column_of_blocks(0, 6), piece="O", at=(0, 6))
    assert play(game, "right left 10 " * 20)["pieces"] >= 1


@pytest.mark.parametrize("piece", "IOTSZJL")
@pytest.mark.parametrize("turns", ["rotate_cw 5", "rotate_ccw 5", "rotate_180 5", "rotate_cw 1 rotate_ccw 4"])
def test_turning_on_the_floor_for_ever_locks(piece, turns):
    assert play(game_with(piece=piece, at=(4, 0)), f"{turns} " * 120)["pieces"] >= 1


def test_at_row_time_0_an_untouched_piece_locks_30_ticks_after_it_spawns():
    game = game_with(level=20)
    assert [play(game, step)["pieces"] for step in ("29", "1", "29", "1")] == [0, 1, 1, 2]


def test_at_row_time_0_a_slide_finds_the_hole():
    game = game_with(["######..##"], piece="O", at=(0, 1), level=20, handling={"arr_ms": 0})
    play(game, "+right 9")
    assert corner(game) == (6, 0)


@pytest.mark.parametrize("moves", ["hold 50 {} 9", "hold 50 {} 10", "hold sonic_drop 20 {} 10"])
def test_a_second_hold_does_nothing_to_the_timers_either(moves):
    assert play(game_with(), moves.format("hold")) == play(game_with(), moves.format(""))


@pytest.mark.parametrize("rules", ["modern", "arcade"])
@pytest.mark.parametrize(
    ("stack", "over"),
    [
        (column_of_blocks(0, 20), True),
        (column_of_blocks(0, 19), False),
        (["..########", *column_of_blocks(0, 20)], False),
    ],
    ids=["wholly above", "partly above", "above but clearing"],
)
def test_locking_above_the_well(rules, stack, over):
    assert play(game_with(stack, rules=rules, piece="O", at=(0, 25)), "hard_drop 30")["over"] is over


def test_in_retro_blocks_above_the_well_vanish_and_in_classic_they_stay():
    def top_rows(rules):
        return play(game_with(column_of_blocks(0, 19), rules=rules, piece="O", at=(0, 25)), "hard_drop")[
            "stack"
        ][:2]

    assert top_rows("retro") == ["OO........", "X........."]
    assert top_rows("classic") == ["OO........", "OO........"]


def test_nothing_changes_once_the_game_is_over():
    game = game_with()
    ended = play(game, "hard_drop*30")
    assert (ended["over"], ended["piece"], ended["facing"], ended["cells"]) == (True, None, None, [])
    assert play(game, "left hold hard_drop 100") == ended
