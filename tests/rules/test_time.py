import pytest

from tests.helpers import corner, game_with, play


@pytest.mark.parametrize(
    ("rules", "lines", "ticks"),
    [
        *[("modern", 0, 60), ("modern", 10, 48), ("modern", 40, 22)],
        *[("classic", 0, 48), ("classic", 20, 36), ("classic", 500, 6)],
        *[("retro", 0, 48), ("retro", 50, 27), ("retro", 500, 5)],
        *[("arcade", 10, 36), ("arcade", 500, 6), ("wide", 500, 60)],
    ],
)
def test_the_first_fall_comes_on_time(rules, lines, ticks):
    game = game_with(rules=rules, piece="O", at=(4, 10), lines=lines)
    play(game, str(ticks - 1))
    assert corner(game) == (4, 10)
    play(game, "1")
    assert corner(game) == (4, 9)


def test_remainders_of_row_time_are_carried():
    game = game_with(piece="O", at=(4, 18), lines=100)  # 43 ms a row
    play(game, "31")
    assert corner(game) == (4, 18 - 31_000 // 60 // 43)


@pytest.mark.parametrize(("rules", "rows"), [("classic", 1), ("retro", 0)])
def test_only_classic_keeps_its_timer_for_the_next_piece(rules, rows):
    game = game_with(rules=rules, piece="O", queue="O")
    play(game, "40 hard_drop 8")
    assert corner(game) == (4, 18 - rows)


@pytest.mark.parametrize(
    ("rules", "rows", "score"),
    [("modern", 5, 5), ("classic", 6, 0), ("retro", 1, 0), ("arcade", 6, 0), ("wide", 1, 0)],
)
def test_soft_drop_held_for_a_fifth_of_a_second(rules, rows, score):
    game = game_with(rules=rules, piece="O", at=(4, 15))
    assert play(game, "+soft_drop 12")["score"] == score
    assert corner(game) == (4, 15 - rows)


@pytest.mark.parametrize(("rules", "pieces"), [("modern", 0), ("retro", 0), ("arcade", 1), ("wide", 1)])
def test_soft_drop_on_the_floor_locks_only_in_some_rulesets(rules, pieces):
    assert play(game_with(rules=rules, piece="O", at=(4, 0)), "soft_drop")["pieces"] == pieces


def test_time_saved_up_is_worth_one_row_of_soft_drop():
    game = game_with(rules="classic", piece="O", at=(4, 15))
    play(game, "40 +soft_drop 1")
    assert corner(game) == (4, 14)


def test_sdf_0_drops_to_the_floor_without_locking():
    seen = play(game_with(piece="O", at=(4, 9), handling={"sdf": 0}), "soft_drop")
    assert (seen["cells"][0], seen["score"], seen["pieces"]) == ([4, 0], 9, 0)


def test_a_move_on_the_floor_puts_off_the_lock_fifteen_times():
    game = game_with(piece="O", at=(4, 0))
    assert play(game, "29 left 29 right " * 7 + "29 left 29")["pieces"] == 0
    assert play(game, "right 1")["pieces"] == 1


def test_a_new_lowest_row_gives_the_resets_back():
    game = game_with(["##........"], piece="O", at=(0, 1))
    assert play(game, "rotate_cw*15 right*2 sonic_drop 29 right 29")["pieces"] == 0


def test_with_no_resets_left_a_kick_cannot_lift():
    game = game_with(piece="T", at=(4, 0))
    assert play(game, "left right " * 7 + "left rotate_cw")["facing"] == 0


def test_arcade_marks_full_rows_for_half_a_row_time():
    game = game_with(["####..####"], rules="arcade", piece="O", lines=10)
    seen = play(game, "hard_drop 17")
    assert (seen["piece"], seen["lines"], seen["score"], seen["last_lock"]["lines"]) == (None, 10, 1, 1)
    seen = play(game, "1")
    assert (seen["lines"], seen["score"], seen["stack"]) == (11, 3, ["....OO...."])
    assert seen["piece"]
