import pytest

from blockwell.errors import InputError
from tests.helpers import game_with, play

SHAFT = "#########."
KEEP = "#........."
QUAD = "rotate_cw right*4 sonic_drop hard_drop "


def test_rows_that_are_not_neighbours_clear_together():
    game = game_with([SHAFT, "####.####.", SHAFT], piece="I")
    assert play(game, QUAD)["filled"] == [".........#", "####.#####"]


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("modern", [200, 600, 1000, 1600]),
        ("classic", [300, 900, 1500, 2400]),
        ("retro", [80, 200, 600, 2400]),
        ("arcade", [3, 9, 19, 33]),
        ("wide", [100, 300, 500, 800]),
    ],
)
def test_points_for_one_to_four_rows_at_19_lines(rules, points):
    width = 20 if rules == "wide" else 10
    scores = []
    for rows in range(1, 5):
        stack = [".#".ljust(width, "."), *[".".ljust(width, "#")] * rows]
        game = game_with(
            stack, rules=rules, piece="I", facing=0 if rules == "arcade" else 1, at=(0, 0), lines=19
        )
        scores.append(play(game, "hard_drop 20")["score"])
    assert scores == points


@pytest.mark.parametrize(
    ("rules", "score"), [("modern", 14), ("classic", 0), ("retro", 7), ("arcade", 1), ("wide", 0)]
)
def test_points_for_a_hard_drop_of_seven_rows(rules, score):
    assert play(game_with(rules=rules, piece="O", at=(0, 7)), "hard_drop")["score"] == score


def test_more_rows_than_the_table_lists_pay_its_last_entry():
    seen = play(game_with([KEEP, *["##########"] * 6], piece="O"), "sonic_drop hard_drop")
    assert (seen["lines"], seen["score"]) == (6, 800)


def test_a_second_quad_is_back_to_back_and_a_combo():
    game = game_with([KEEP, *[SHAFT] * 8], piece="I", queue="I")
    assert play(game, QUAD * 2)["score"] == 800 + 1200 + 50


def test_a_lock_that_clears_nothing_ends_a_combo_but_not_back_to_back():
    game = game_with([KEEP, *[SHAFT] * 8], piece="I", queue="OI")
    assert play(game, f"{QUAD} sonic_drop hard_drop {QUAD}")["score"] == 800 + 1200


def test_an_empty_well_pays_extra():
    seen = play(game_with([SHAFT] * 4, piece="I"), QUAD)
    assert (seen["score"], seen["last_lock"]["all_clear"]) == (2800, True)
    assert play(game_with([SHAFT] * 8, piece="I", queue="I"), QUAD * 2)["score"] == 800 + 1250 + 3200


T_SLOT = ["...#......", "###...####", "####.#####"]


def test_a_t_turned_into_its_slot_is_a_full_spin():
    seen = play(game_with(T_SLOT, piece="T", facing=1, at=(4, 0)), "rotate_cw hard_drop")
    assert (seen["last_lock"]["spin"], seen["lines"], seen["score"]) == ("full", 2, 1200)


def test_a_t_that_was_not_turned_last_is_no_spin_and_nor_is_any_in_classic():
    assert play(game_with(T_SLOT, piece="T", facing=2, at=(3, 0)), "hard_drop")["last_lock"]["spin"] == "none"
    classic = game_with(T_SLOT, rules="classic", piece="T", facing=1, at=(4, 0))
    assert play(classic, "rotate_cw hard_drop")["last_lock"] == {
        "lines": 2,
        "spin": "none",
        "all_clear": False,
    }


def test_a_t_with_one_corner_beside_its_point_is_a_mini():
    seen = play(game_with([".#########"], piece="T", at=(0, 1)), "rotate_cw hard_drop")
    assert (seen["last_lock"]["spin"], seen["score"]) == ("mini", 200)


def test_the_last_kick_makes_a_spin_full():
    stack = ["##........", "#.........", "#.########", "#..#######", "#..#######"]
    seen = play(game_with(stack, piece="T", at=(1, 3)), "rotate_cw hard_drop")
    assert (seen["last_lock"]["spin"], seen["lines"]) == ("full", 2)


@pytest.mark.parametrize(("lines", "level"), [(0, 5), (49, 5), (50, 6)])
def test_a_start_level_holds_until_the_lines_earn_a_higher_one(lines, level):
    assert play(game_with(level=5, lines=lines), "")["level"] == level


def test_a_level_below_the_first_is_refused():
    with pytest.raises(InputError, match="level: must be from 1 to 999 in modern, not 0"):
        game_with(level=0)


def test_arcade_does_not_carry_surplus_lines_to_the_next_level():
    game = game_with([".#########"] * 4, rules="arcade", piece="I", at=(0, 0), lines=9)
    assert play(game, "hard_drop 24")["level"] == 2
    assert game.tally.progress() == 0


def test_progress_to_the_next_level():
    assert game_with(lines=16).tally.progress() == 0.6
    assert game_with(lines=15, level=3).tally.progress() == 0.5
    assert game_with(rules="wide").tally.progress() is None
