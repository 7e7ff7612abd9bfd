"""Finds the move at which a game that could be won was lost."""

from collections.abc import Generator

from blockwell.analysis.solver import Answer, landings_for, search
from blockwell.play.timeline import Moment, Timeline

MOST_STEPS = 20_000
"""The solver's work for one review. It is counted in steps, so that every machine gives the same review."""


def last_chance(
    timeline: Timeline, moments: list[Moment]
) -> Generator[None, None, tuple[int, Answer] | None]:
    """Return the place of the last of these moments from which the game could be won, and the way to win.

    Return None if there is no such moment, or if the solver cannot be sure which it is.
    """
    landings = landings_for(timeline.session)
    steps = iter(range(MOST_STEPS))
    # The latest positions have the fewest pieces left, so they are the quickest to settle.
    for place in reversed(range(len(moments))):
        work = search(timeline.standing_at(moments[place]).session, landings)
        try:
            for _step in steps:
                next(work)
                yield
            return None
        except StopIteration as end:
            answer: Answer = end.value
        if answer.solvable is None:
            return None
        if answer.solvable:
            return place, answer
    return None
