"""A replay that plays beside a live game."""

from bisect import bisect_left

from blockwell.play.marks import counted_in
from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.play.timeline import Moment, Timeline


def can_be_raced(setup: MatchSetup) -> bool:
    return len(setup.seats) == 1 and not setup.is_practice and setup.mode.ranking != "none"


class Pacer:
    """Keeps a recorded game at the same time as a live one, and says how far ahead the live one is.

    It only reads the recording. It has no seat, so nothing that it does reaches the player's game.
    """

    def __init__(self, recorded: Timeline) -> None:
        self.recorded = recorded
        self.timeline = recorded.standing_at(Moment(0, 0))
        mode = self.timeline.session.mode
        self.is_timed = counted_in(mode) is not Count.SCORE and bool(mode.goals)
        """Whether the gap is in ticks. Otherwise it is in points."""
        self._count = mode.goals[0].count if self.is_timed else Count.SCORE
        self._done: list[int] = []
        self._done_at: list[int] = []
        for session in recorded.visit([*(start.moment for start in recorded.starts), recorded.end]):
            if self._progress(session) > max(self._done[-1:], default=0):
                self._done.append(self._progress(session))
                self._done_at.append(session.ticks)
        self._reached = (0, 0)
        """The live game's progress, and the time at which it got there."""

    def keep_up_with(self, live: Session) -> None:
        # The recording's own countdowns take none of its time, so they are run through at once.
        timeline = self.timeline
        while timeline.session.ticks < live.ticks and timeline.now != timeline.end:
            timeline.play(1)
        if self._progress(live) > self._reached[0]:
            self._reached = (self._progress(live), live.ticks)

    def lead(self, live: Session) -> int | None:
        """Return how far ahead the live game is, or below 0 if behind, or None if nothing tells."""
        if not self.is_timed:
            return live.stats[Count.SCORE] - self.timeline.session.stats[Count.SCORE]
        done, at = self._reached
        place = bisect_left(self._done, done)
        return self._done_at[place] - at if done and place < len(self._done) else None

    def _progress(self, session: Session) -> int:
        progress = session.mode.progress(session.stats) if self.is_timed else None
        return progress.done if progress else session.stats[self._count]
