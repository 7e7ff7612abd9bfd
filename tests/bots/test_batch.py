"""The batch search, against the real rules."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from blockwell.bots.batch.all_clears import nearness
from blockwell.bots.batch.columns import columns_of, full_rows, without_rows
from blockwell.bots.batch.features import shape_features
from blockwell.bots.batch.landings import Poses
from blockwell.bots.batch.search import BatchSearch
from blockwell.bots.batch.slots import slots_in
from blockwell.bots.reach import Moves, Reach
from blockwell.bots.strengths import Aims
from blockwell.errors import InputError
from blockwell.formats.typed import convert
from blockwell.play.controller import SeatView
from blockwell.play.entries import Incoming, Press, Put, Release
from blockwell.rules.actions import Action
from tests.helpers import CONFIG, game_with, ruleset, timeline_of

WEIGHTS = CONFIG.bot.batch_weights.attack
DOUBLE = "XXXX...... XXX...XXXX XXXX.XXXXX"
TRIPLE = "XXXX...... XXX....... XXX.XXXXXX XXX..XXXXX XXX.XXXXXX"


def stacks_of(*pictures):
    return np.hstack([columns_of(game_with(each.split(), piece="O").well.bits, 10) for each in pictures])


def rough_stack(chance):
    rows = ["".join(chance.choices("X.", (dense, 1), k=10)) for dense in (0.3, 0.6, 1, 2, 4, 6)]
    return [row if "." in row else "." + row[1:] for row in rows]


def best_plan(timeline, beam=30, weights=WEIGHTS):
    search = BatchSearch(Moves(timeline.setup.ruleset), weights, beam)
    *_earlier, (plan,) = search.plans(SeatView.of(timeline.session))
    return plan


@given(st.sampled_from(["modern", "classic", "retro"]), st.integers(0, 9999))
def test_it_plans_only_landings_that_the_keys_can_reach_and_has_every_straight_drop(name, seed):
    rules, chance = ruleset(name), Random(seed)
    poses, moves = Poses(rules), Moves(rules)
    wells = [game_with(rough_stack(chance), rules=rules).well for _ in range(3)]
    shapes = [chance.choice([2, chance.randrange(7)]) for _ in wells]
    found = poses.landings(np.hstack([columns_of(well.bits, 10) for well in wells]), np.array(shapes))
    for number, (well, shape) in enumerate(zip(wells, shapes, strict=True)):
        reach = Reach(moves, well.bits, poses.shapes[shape], instant=False)
        listed = []
        for _stack, pose, y, turned in zip(*found.picked(np.flatnonzero(found.stack == number)), strict=True):
            piece = poses.piece_at(int(pose), int(y))
            assert well.is_resting(piece) and reach.way_to(piece, by_a_turn=bool(turned)) is not None
            listed.append(tuple(piece.cells()))
        assert len(listed) == len(set(listed))
        for facing in reach.shape.facings:
            for x in range(facing.max_x + 1):
                above = moves.piece_at(reach.shape, facing.number, 100 + x)
                assert tuple(above.moved(0, -well.room_below(above), 0).cells()) in listed


@settings(max_examples=25)
@given(st.integers(0, 9999), st.sampled_from([None, "T", "I"]))
def test_the_whole_of_a_plan_can_be_played_and_clears_what_it_says(seed, hold):
    timeline = timeline_of("versus", seed=seed, stack=rough_stack(Random(seed)), hold=hold)
    game, moves = timeline.session.game, Moves(ruleset("modern"))
    plan = best_plan(timeline, beam=8)
    assert len(plan.locks) == (6 if hold else 5)
    assert plan.holds == (plan.locks[0].piece.shape is not game.piece.shape)
    for lock in plan.locks:
        if lock.piece.shape is not game.piece.shape:
            game.press(Action.HOLD), game.release(Action.HOLD)
        assert lock.piece.shape is game.piece.shape
        way = Reach(moves, game.well.bits, game.piece, False).way_to(lock.piece, lock.spin != "none")
        for action in (*(step.action for step in way), Action.HARD_DROP):
            timeline.add(Press(action)), timeline.add(Release(action))
        assert (game.last_lock.lines, game.last_lock.all_clear) == (lock.lines, lock.all_clear)
        assert lock.spin == "none" or game.last_lock.spin in (lock.spin, "full")


@given(st.lists(st.sampled_from(["XXXXXXXXXX", "X.XXXXXXXX", "..X....X.."]), max_size=12))
def test_rows_clear_as_they_do_in_a_well(rows):
    well = game_with(piece="O").well
    well.raise_on(rows)
    stacks = columns_of(well.bits, 10)
    well.remove(well.full_layers())
    assert without_rows(stacks, full_rows(stacks)).tolist() == columns_of(well.bits, 10).tolist()


def test_the_features_count_what_the_manual_says():
    picture = "XX........ XXX....... X.X.....X. XXXXX.XXXX .XXXX.XXXX XXXXX.XXXX"
    features = {name: int(amounts[0]) for name, amounts in shape_features(stacks_of(picture))}
    assert features == {
        **{"holes": 2, "rows_with_holes": 2, "cavities": 2, "hole_depth": 6, "top_hole_depth": 2},
        **{"overhangs": 0, "blocks": 34, "low_stack": 6, "row_transitions": 6},
        **{"ready_rows": 1, "deep_ready_rows": 1, "quad_ready": 0, "lane_depth": 3},
        **{"lane_0": 0, "lane_1": 0, "lane_2": 0, "lane_3": 0, "rims_0": 1, "rims_1": 0, "rims_2": 0},
        **{"bumps": 5, "steps_1": 4, "steps_2": 1, "steps_3": 0, "pits_2": 0, "pits_3": 0},
        **{"edges": -1, "bowl": 10, "parity": 0},
    }


def test_slots_are_found_facing_either_way_with_the_rows_that_they_would_clear():
    def mirrored(picture):
        return " ".join(row[::-1] for row in picture.split())

    unroofed, unfinished = "XXX...XXXX XXXX.XXXXX", DOUBLE.replace("XXXX.XXXXX", "XXXX.XXXX.")
    slots = slots_in(stacks_of(unroofed, DOUBLE, mirrored(DOUBLE), TRIPLE, mirrored(TRIPLE), unfinished))
    found = sorted(zip(slots.stack.tolist(), slots.is_triple.tolist(), slots.rows.tolist(), strict=True))
    assert found == [(1, False, 2), (2, False, 2), (3, True, 3), (4, True, 3), (5, False, 1)]


def test_an_all_clear_is_near_only_where_whole_pieces_could_fill_each_part():
    two_to_go, odd, split = (
        "XXXXXX.... XXXXXX....",
        "XXXXXXX... XXXXXX....",
        "...XXXXXX. ..XXXXXXX. ..XXXXXXXX ..XXXXXXX.",
    )
    assert nearness(stacks_of(two_to_go, odd, split, "XXXX......"), 4).tolist() == [5, 0, 0, 3]


@pytest.mark.parametrize(("stack", "rows"), [(DOUBLE, 2), (TRIPLE, 3)])
def test_it_plans_a_spin_for_a_t_that_has_not_come_yet(stack, rows):
    timeline = timeline_of("versus", stack=stack.split(), piece="O", queue="OTOOO", hold="O")
    assert ("full", rows) in [(lock.spin, lock.lines) for lock in best_plan(timeline).locks]


def test_it_finds_an_all_clear_five_pieces_away():
    stack = ["XXXXX.....", "XXXXX.....", "XXXXX.....", "XXXXX....."]
    assert best_plan(timeline_of("versus", stack=stack, piece="L", queue="LJJIS"), 60).locks[-1].all_clear


def test_it_clears_a_row_when_those_that_wait_would_fill_the_well():
    timeline = timeline_of(
        "versus", stack=["XXXXXXXX.."] + ["X.XXXXXXXX", "XXXXXXX.XX"] * 7, piece="O", hold="S"
    )
    weights = {"single": -5000, "height": -1}
    assert best_plan(timeline, weights=weights).locks[0].lines == 0
    timeline.add(Incoming(8))
    assert best_plan(timeline, weights=weights).locks[0].lines == 1


def test_a_move_that_is_compared_is_followed_up_however_bad_it_is():
    timeline = timeline_of("versus", stack=DOUBLE.split(), piece="T", queue="OOOOO")
    view = SeatView.of(timeline.session)
    timeline.add(Put(view.piece.moved(0, -timeline.session.game.well.room_below(view.piece), 0), "none"))
    played = timeline.session.game.last_lock
    *_earlier, (best, compared) = BatchSearch(Moves(ruleset("modern")), WEIGHTS, 4).plans(view, played)
    assert compared.locks[0] == played and len(compared.locks) == 5 and compared.score < best.score


def test_it_does_not_hold_twice():
    view = SeatView.of(timeline_of("versus", stack=DOUBLE.split(), piece="S", hold="T").session)
    search = BatchSearch(Moves(ruleset("modern")), {"spin_double": 100, "haste": 10}, 8)
    assert [
        list(search.plans(structs.replace(view, may_hold=may)))[-1][0].holds for may in (True, False)
    ] == [True, False]


def test_a_misspelt_weight_is_refused():
    with pytest.raises(InputError, match=r'attack.*"hoels".*"holes"'):
        convert({"attack": {"hoels": 1}, "rows": {}, "dig": {}}, Aims)
