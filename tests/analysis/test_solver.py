from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwell.analysis.bounds import Hope
from blockwell.analysis.solver import landings_for, search, within_seconds
from blockwell.play.session import Session
from blockwell.play.stats import Count
from tests.helpers import RULESETS, puzzle, ruleset
from tests.soak import sized

SLOT = "XXXX...... XXX...XXXX XXXX.XXXXX"
CLEAR = {"all_clears": 1}


def solve(setup, **more):
    """The answer, after its steps have been played in a new game."""
    answer = within_seconds(search(Session(setup), **more), 60)
    assert (played(setup, answer.steps).outcome == "goal") is bool(answer.solvable)
    return answer


def played(setup, steps):
    session = Session(setup)
    for step in steps:
        if isinstance(step, int):
            for _ in range(step):
                session.tick()
        else:
            session.apply(step)
    return session


def wins(stack, first, count, without):
    """Out of all orders of so many different pieces."""
    landings, total = None, 0
    for queue in permutations("IOTSZJL", count):
        session = Session(puzzle(stack, first + "".join(queue), CLEAR, without=["rotate_180", *without]))
        landings = landings or landings_for(session)
        total += within_seconds(search(session, landings), 60).solvable
    return total


# These counts are from the tests of knewjade's solution-finder.
@pytest.mark.parametrize(
    ("stack", "first", "count", "without", "published"),
    [
        ("XXXXX....X XXXXXX...X XXXXXXX..X XXXXXX...X", "", 4, [], 514),
        pytest.param("XXXXX..... XXXXXX.... XXXXXXX... XXXXXX....", "I", 4, [], 711, marks=pytest.mark.slow),
        pytest.param("XXXXXX.... " * 4, "T", 4, [], 744, marks=pytest.mark.slow),
        *sized(quick=[], full=[("X........X X........X XX......XX XXXXXX..XX", "", 6, ["hold"], 1439)]),
    ],
)
def test_it_wins_as_many_queues_as_has_been_published(stack, first, count, without, published):
    assert wins(stack, first, count, without) == published


@pytest.mark.parametrize(
    ("stack", "queue", "goal", "more", "solvable"),
    [
        (SLOT, "T", {"spin_doubles": 1}, {}, True),
        (SLOT, "T", {"doubles": 1}, {}, False),
        (SLOT, "OT", {"spin_doubles": 1}, {"limit": {"pieces": 1}}, True),
        (SLOT, "OT", {"spin_doubles": 1}, {"limit": {"pieces": 1}, "without": ["hold"]}, False),
        (SLOT, "OT", {"spin_doubles": 1}, {"limit": {"pieces": 1, "holds": 1}}, False),
        (SLOT, "T", {"attack": 4}, {"speed": "rising"}, True),
        (SLOT, "T", {"attack": 5}, {}, False),
        (SLOT, "T", {"score": 1200}, {}, True),
        (SLOT, "T", {"score": 100_000}, {}, None),
        (SLOT, "T", {"rubble": 2, "seconds": 3}, {}, True),
        ("XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX", "T", {"spin_triples": 1}, {}, True),
        (".XXXXXXXXX", "T", {"mini_spins": 1}, {}, True),
        (".XXXXXXXXX", "T", {"singles": 1}, {}, True),
        (".XXXXXXXXX", "T", {"spin_doubles": 1}, {}, False),
        ("XXX....... X....XXXXX", "I", {"lines": 1}, {}, False),
        ("XX........ X....XXXXX", "I", {"lines": 1}, {}, False),
        ("XX........ XX........ ....XXXXXX", "OO", {"lines": 1}, {}, False),
        ("XX........ .......... ....XXXXXX", "OO", {"lines": 1}, {}, True),
        (
            "XX........ .......... ....XXXXXX",
            "OO",
            {"lines": 1},
            {"without": ["soft_drop", "sonic_drop"]},
            False,
        ),
        (
            "XX........ .......... ....XXXXXX",
            "OO",
            {"lines": 1},
            {"speed": "rising", "pace": {"row_ms": [0]}},
            True,
        ),
        ("XXXXXX....", "O", CLEAR, {"hold": "I"}, True),
        ("XXXXXX....", "I", CLEAR, {"limit": {"faults": 1}}, True),
        ("XXXXXXXXX. " * 8, "IIO", {"back_to_backs": 1, "combo": 2}, {}, True),
        ("XXXXXXXXX. " * 8, "IOI", {"combo": 2}, {"without": ["hold"]}, False),
        ("", "OOOOO", CLEAR, {}, True),
        ("", "OOOOI", CLEAR, {}, False),
        ("", "TT", {"holds": 1, "pieces": 2}, {}, True),
    ],
)
def test_what_can_be_won(stack, queue, goal, more, solvable):
    assert solve(puzzle(stack, queue, goal, **more)).solvable is solvable


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("speed", ["still", "rising"])
def test_it_tucks_under_every_ruleset(rules, speed):
    width = ruleset(rules).size.width
    stack = " ".join(["XX".ljust(width, "."), "." * width, "....".ljust(width, "X")])
    assert solve(puzzle(stack, "OO", {"lines": 1}, rules, speed=speed)).solvable


def test_it_solves_a_pit():
    stack = "XXXXX/XXXXX/XX.XX/XXXXX/XXXXX " * 2 + "XXXXX/XXXXX/XX..X/XXXXX/XXXXX"
    assert solve(puzzle(stack, "I1 I3", CLEAR, "pit")).solvable
    assert solve(puzzle(stack, "O4 T4", CLEAR, "pit")).solvable is False


def test_it_does_not_say_no_where_rubble_is_still_to_come():
    assert solve(puzzle("", "O", {"lines": 3}, rubble={"rows": 30})).solvable is None


def test_tidy_keys_make_no_fault():
    setup = puzzle("", "OOOOO", CLEAR)
    assert played(setup, solve(setup).steps).stats[Count.FAULTS] > 0
    assert played(setup, solve(setup, tidy=True).steps).stats[Count.FAULTS] == 0


def test_a_search_that_runs_out_of_time_is_not_sure():
    assert within_seconds(search(Session(puzzle("", "OOOOI", CLEAR))), 0).solvable is None


@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(2, 4)), min_size=1, max_size=3),
    st.text("IOTSZJL", min_size=1, max_size=2),
    st.dictionaries(
        st.sampled_from(["lines", "all_clears", "combo", "doubles", "rubble"]),
        st.integers(1, 2),
        min_size=1,
        max_size=2,
    ),
)
def test_its_short_cuts_never_change_an_answer(gaps, queue, goal):
    stack = " ".join(("X" * at + "." * width).ljust(10, "X") for at, width in gaps)
    quick = solve(puzzle(stack, queue, goal)).solvable
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Hope, "remains", lambda self, bits: True)
        patch.setattr(Hope, "forbidden_cells", lambda self, bits: 0)
        assert solve(puzzle(stack, queue, goal)).solvable is quick is not None
