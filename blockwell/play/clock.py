"""Turns the time between frames into whole ticks."""

from blockwell.rules.units import TICKS_PER_SECOND

MAX_TICKS_A_FRAME = 6


class TickClock:
    """Tells the app, once in each frame, how many ticks to play. What is left of a tick is carried over."""

    def __init__(self, now: float) -> None:
        self._then = now
        # Half a tick in hand keeps 60 slightly uneven frames a second at one tick each.
        self._owed = 0.5
        self.dropped = 0
        """How many ticks were due in the last frame and were not played."""

    def ticks_due(self, now: float, key_went_down: bool = False) -> int:
        """Of a stall only 0.1 s is played, so the piece is never fast-forwarded."""
        self._owed += (now - self._then) * TICKS_PER_SECOND
        self._then = now
        due = int(self._owed)
        self._owed -= due
        # A key may have gone down at a stall's very end: charging it would turn a tap into a slide.
        played = due
        if due > MAX_TICKS_A_FRAME:
            played = 1 if key_went_down else MAX_TICKS_A_FRAME
        self.dropped = due - played
        return played
