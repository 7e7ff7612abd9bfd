import pytest

from tests.helpers import column_of_blocks, corner, game_with, play, ruleset


@pytest.mark.parametrize(
    ("rules", "piece", "cells"),
    [
        ("modern", "Z", [[3, 20], [4, 19], [4, 20], [5, 19]]),
        ("classic", "O", [[4, 18], [4, 19], [5, 18], [5, 19]]),
        ("retro", "O", [[4, 18], [4, 19], [5, 18], [5, 19]]),
        ("retro", "Z", [[3, 19], [4, 18], [4, 19], [5, 18]]),
        ("arcade", "L", [[4, 20], [4, 21], [4, 22], [5, 20]]),
        ("arcade", "T", [[3, 20], [4, 20], [4, 21], [5, 20]]),
        ("wide", "T", [[8, 38], [9, 38], [9, 39], [10, 38]]),
    ],
)
def test_each_ruleset_spawns_in_its_own_place(rules, piece, cells):
    assert play(game_with(rules=rules, piece=piece), "")["cells"] == cells


def test_a_new_piece_stays_up_when_it_cannot_step_down():
    assert corner(game_with(column_of_blocks(4, 20), piece="O")) == (4, 20)


def test_walls_stop_a_piece():
    game = game_with(piece="O")
    play(game, "left*9")
    assert corner(game) == (0, 19)
    play(game, "right*20")
    assert corner(game) == (8, 19)


def test_a_t_on_the_floor_kicks_up_and_aside():
    game = game_with(piece="T", at=(4, 0))
    assert play(game, "rotate_cw")["cells"] == [[4, 0], [4, 1], [4, 2], [5, 1]]


def test_a_half_turn_lifts_a_t_off_the_floor_but_never_kicks_an_i():
    assert play(game_with(piece="T", at=(4, 0)), "rotate_180")["cells"] == [[4, 1], [5, 0], [5, 1], [6, 1]]
    assert play(game_with(piece="I", at=(4, 0)), "rotate_180")["facing"] == 0


def test_modern_kicks_of_a_turn_and_its_reverse_are_opposite():
    for shape in ruleset("modern").shapes.values():
        for facing in shape.facings:
            there = facing.turns["rotate_cw"]
            back = shape.facings[there.facing].turns["rotate_ccw"]
            assert [(kick.dx, kick.dy) for kick in there.kicks] == [
                (-kick.dx, -kick.dy) for kick in back.kicks
            ]


@pytest.mark.parametrize(("rules", "facing"), [("classic", 2), ("wide", 1)])
def test_an_upright_i_at_the_wall_turns_only_where_there_are_kicks(rules, facing):
    assert play(game_with(rules=rules, piece="I", facing=1, at=(0, 5)), "rotate_cw")["facing"] == facing


def test_the_retro_o_wobbles_round_its_pivot():
    game = game_with(rules="retro", piece="O", at=(4, 10))
    corners = []
    for _ in range(4):
        play(game, "rotate_cw")
        corners.append(corner(game))
    assert corners == [(3, 10), (3, 11), (4, 11), (4, 10)]


@pytest.mark.parametrize("action", ["hold", "rotate_ccw", "rotate_180", "sonic_drop"])
def test_an_action_that_the_ruleset_lacks_does_nothing(action):
    assert play(game_with(rules="classic"), action) == play(game_with(rules="classic"), "")


def test_hold_swaps_once_for_each_lock():
    game = game_with(piece="S", queue="ZJL")
    assert [play(game, step)["piece"] for step in ("hold", "hold", "hard_drop", "hold")] == list("ZZJS")


def test_keys_down_at_a_lock_hold_and_turn_the_next_piece_only_if_asked():
    moves = "+hold +rotate_ccw hard_drop"
    plain = play(game_with(piece="S", hold="O", queue="J"), moves)
    eager = play(game_with(piece="S", hold="O", queue="J", handling={"ihs": True, "irs": True}), moves)
    assert (plain["piece"], plain["facing"], plain["hold"]) == ("J", 0, "S")
    assert (eager["piece"], eager["facing"], eager["hold"]) == ("S", 3, "J")
