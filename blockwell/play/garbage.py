"""Grey rows: the rubble of a dig, rubble on a timer, and what an opponent sends."""

from bisect import bisect_right
from copy import copy
from typing import NamedTuple

from blockwell.rules.dealing import Mulberry32
from blockwell.rules.shapes import Size
from blockwell.rules.units import TICK
from blockwell.rules.well import EMPTY, GREY

MOST_SHOWN = 10
MOST_WAITING = 200


class RubbleTimer(NamedTuple):
    """The times between rows of rubble, in 1/3000 s. Each is `faster` than the last, down to `least`."""

    first: int
    faster: int
    least: int
    delay: int = 0
    """How much later than that the first row comes."""


class Garbage:
    """The grey rows of one session. Their holes depend only on the seed and on the order of the attacks."""

    def __init__(
        self,
        rubble: int,
        size: Size,
        seed: int,
        timer: RubbleTimer | None = None,
        travel_ticks: int = 0,
        ragged_percent: int = 0,
    ) -> None:
        self.waiting: tuple[int, ...] = ()
        """The hole of each row that has been sent and has not yet risen, oldest first."""
        self._ready_at: tuple[int, ...] = ()
        """The tick from which each of those rows may rise."""
        self._travel_ticks = travel_ticks
        self._ragged_percent = ragged_percent
        self._rubble = rubble
        self._risen = 0
        self._area = size.area
        self._most_shown = min(MOST_SHOWN, size.height // 2)
        # It has a generator of its own, so that the deal is the same in every mode.
        self._chance = Mulberry32(seed + 1)
        self._hole = self._chance.below(size.area) if rubble else 0
        self._timer = timer
        self._gap = timer.first if timer else 0
        self._next_row_at = timer.first + timer.delay if timer else 0

    def copy(self) -> "Garbage":
        twin = copy(self)
        twin._chance = copy(self._chance)
        return twin

    @property
    def has_more_to_come(self) -> bool:
        return bool(self.waiting or self._timer) or self._risen < self._rubble

    def top_up(self, cleared: int = 0) -> list[str]:
        """Return the rubble that rises once so many rows of it have been cleared, from the floor up.

        No row has its hole straight under the hole of the row before.
        """
        rows = []
        while self._risen < min(self._rubble, cleared + self._most_shown):
            self._hole = self._other_than(self._hole)
            rows.append(self._row(self._hole))
            self._risen += 1
        return rows[::-1]

    def follow_the_timer(self, ticks: int) -> None:
        """Let a row wait, as an attack does, if one is due after so many ticks of play."""
        if self._timer and ticks * TICK >= self._next_row_at:
            self.receive(1, ticks)
            self._gap = max(self._gap - self._timer.faster, self._timer.least)
            self._next_row_at += self._gap

    def receive(self, rows: int, ticks: int) -> None:
        """Let an attack wait, which has come after so many ticks of play."""
        holes = [self._chance.below(self._area)]
        while len(holes) < rows:
            if self._ragged_percent and self._chance.below(100) < self._ragged_percent:
                holes.append(self._other_than(holes[-1]))
            else:
                holes.append(holes[-1])
        self.waiting = (*self.waiting, *holes[:rows])[:MOST_WAITING]
        self._ready_at = (self._ready_at + (ticks + self._travel_ticks,) * rows)[:MOST_WAITING]

    def ready(self, ticks: int) -> int:
        """Return how many of the waiting rows have finished travelling."""
        return bisect_right(self._ready_at, ticks)

    def cancel(self, rows: int) -> int:
        """Set an attack against the rows that wait, and return how many of its rows are left to send."""
        return rows - len(self._take(rows))

    def rise(self, most: int, ticks: int) -> list[str]:
        """Take up to so many of the rows that are ready, and return them from the floor up."""
        return [self._row(hole) for hole in reversed(self._take(min(most, self.ready(ticks))))]

    def _take(self, rows: int) -> tuple[int, ...]:
        holes, self.waiting, self._ready_at = self.waiting[:rows], self.waiting[rows:], self._ready_at[rows:]
        return holes

    def _other_than(self, hole: int) -> int:
        return (hole + 1 + self._chance.below(self._area - 1)) % self._area

    def _row(self, hole: int) -> str:
        return GREY * hole + EMPTY + GREY * (self._area - 1 - hole)
