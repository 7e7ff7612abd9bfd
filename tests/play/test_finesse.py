import pytest

from blockwell.play.finesse import Finesse
from blockwell.play.stats import Count
from blockwell.rules.shapes import Piece
from tests.helpers import enter, ruleset, timeline_of


def words_for(keys):
    return " ".join(f"+{key.action} 45 -{key.action}" if key.held else key.action for key in keys)


@pytest.mark.parametrize(("rules", "arr_ms"), [("modern", 0), ("modern", 33), ("classic", 33)])
def test_the_shortest_keys_count_no_fault_and_one_more_tap_counts_one(rules, arr_ms):
    finesse = Finesse(ruleset(rules))
    for name, shape in ruleset(rules).shapes.items():
        for piece in (
            Piece(shape, facing, x, 0, 0) for facing in shape.facings for x in range(facing.max_x + 1)
        ):
            timeline = timeline_of(rules=rules, piece=name, handling={"arr_ms": arr_ms})
            enter(timeline, f"{words_for(finesse.shortest(piece))} hard_drop")
            assert (timeline.session.game.last_lock.piece.cells(), timeline.session.stats[Count.FAULTS]) == (
                piece.cells(),
                0,
            )
            if piece.x == 0:
                timeline = timeline_of(rules=rules, piece=name, handling={"arr_ms": arr_ms})
                enter(timeline, f"{words_for(finesse.shortest(piece))} left hard_drop")
                assert timeline.session.stats[Count.FAULTS] == 1


def test_no_modern_place_takes_more_than_three_keys_and_the_o_needs_no_turn():
    finesse, shapes = Finesse(ruleset("modern")), ruleset("modern").shapes
    places = [Piece(s, f, x, 0, 0) for s in shapes.values() for f in s.facings for x in range(f.max_x + 1)]
    assert max(len(finesse.shortest(piece)) for piece in places) == 3
    assert [len(finesse.shortest(piece)) for piece in places if piece.shape.name == "O"][:9] == [
        1,
        2,
        2,
        1,
        0,
        1,
        2,
        2,
        1,
    ]


def test_tapping_to_the_wall_is_a_fault_but_a_tuck_and_keys_before_a_hold_are_not():
    for stack, words, faults in (
        ([], "left*4 hard_drop", 3),
        (["XX........", "..........", ".........."], "sonic_drop left*4 hard_drop", 0),
        ([], "left right hold hard_drop", 0),
    ):
        timeline = timeline_of(stack=stack, piece="O")
        assert (enter(timeline, words)["pieces"], timeline.session.stats[Count.FAULTS]) == (1, faults)
