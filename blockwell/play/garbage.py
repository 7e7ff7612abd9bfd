"""Grey rows: the rubble of a dig, and what an opponent sends."""

from copy import copy

from blockwell.rules.dealing import Mulberry32
from blockwell.rules.shapes import Size
from blockwell.rules.well import EMPTY, GREY

MOST_SHOWN = 10
MOST_WAITING = 200


class Garbage:
    """The grey rows of one session. Their holes depend only on the seed and on the order of the attacks."""

    def __init__(self, rubble: int, size: Size, seed: int) -> None:
        self.waiting: tuple[int, ...] = ()
        """The hole of each row that has been sent and has not yet risen, oldest first."""
        self._rubble = rubble
        self._risen = 0
        self._width = size.width
        self._most_shown = min(MOST_SHOWN, size.height // 2)
        # It has a generator of its own, so that the deal is the same in every mode.
        self._chance = Mulberry32(seed + 1)
        self._hole = self._chance.below(size.width) if rubble else 0

    def copy(self) -> "Garbage":
        twin = copy(self)
        twin._chance = copy(self._chance)
        return twin

    def top_up(self, cleared: int = 0) -> list[str]:
        """Return the rubble that rises once so many rows of it have been cleared, from the floor up.

        No row has its hole straight under the hole of the row before.
        """
        rows = []
        while self._risen < min(self._rubble, cleared + self._most_shown):
            self._hole = (self._hole + 1 + self._chance.below(self._width - 1)) % self._width
            rows.append(self._row(self._hole))
            self._risen += 1
        return rows[::-1]

    def receive(self, rows: int) -> None:
        self.waiting = (self.waiting + (self._chance.below(self._width),) * rows)[:MOST_WAITING]

    def cancel(self, rows: int) -> int:
        """Set an attack against the rows that wait, and return how many of its rows are left to send."""
        left, self.waiting = max(rows - len(self.waiting), 0), self.waiting[rows:]
        return left

    def rise(self, most: int) -> list[str]:
        """Take up to so many of the waiting rows, and return them from the floor up."""
        holes, self.waiting = self.waiting[:most], self.waiting[most:]
        return [self._row(hole) for hole in reversed(holes)]

    def _row(self, hole: int) -> str:
        return GREY * hole + EMPTY + GREY * (self._width - 1 - hole)
