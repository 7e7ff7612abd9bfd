"""A tap has a quick way, which must change nothing."""

from hypothesis import given
from hypothesis import strategies as st

from blockwell.rules.actions import Action
from blockwell.rules.game import Game
from blockwell.rules.handling import Handling
from blockwell.rules.observation import observe
from tests.helpers import PITS, RULESETS, ruleset

STEPS = st.tuples(st.sampled_from(["tap"] * 6 + ["press", "release", "tick"]), st.sampled_from(Action))
HANDLINGS = st.builds(Handling, arr_ms=st.sampled_from([0, 33]), irs=st.booleans(), ihs=st.booleans())


@given(st.sampled_from(RULESETS + PITS), HANDLINGS, st.lists(STEPS, min_size=30, max_size=80))
def test_a_tap_is_a_press_and_a_release(rules, handling, steps):
    quick, slow = (Game(ruleset(rules), 1, handling=handling) for _ in range(2))
    for kind, action in steps:
        arguments = () if kind == "tick" else (action,)
        getattr(quick, kind)(*arguments)
        for each in ("press", "release") if kind == "tap" else (kind,):
            getattr(slow, each)(*arguments)
        assert (observe(quick), quick.keys.down) == (observe(slow), slow.keys.down)
