"""Grey rows: the rubble of a dig, and what an opponent sends."""

from collections.abc import Iterable
from copy import copy

from blockwell.rules.dealing import Mulberry32
from blockwell.rules.shapes import Size
from blockwell.rules.well import EMPTY, GREY

MOST_SHOWN = 10
MOST_WAITING = 200


class Garbage:
    def __init__(self, rubble: int, size: Size, seed: int) -> None:
        self.cleared = 0
        self.waiting: tuple[int, ...] = ()
        """The hole of each row that has been sent and has not yet risen, oldest first."""
        self._rubble, self._risen, self._width = rubble, 0, size.width
        self._most_shown = min(MOST_SHOWN, size.height // 2)
        self._chance = Mulberry32(seed + 1)  # its own, so that the deal is the same in every mode
        self._hole = self._chance.below(size.width) if rubble else 0

    def copy(self) -> "Garbage":
        twin = copy(self)
        twin._chance = copy(self._chance)
        return twin

    def count(self, cleared: Iterable[str]) -> None:
        self.cleared += sum(GREY in layer for layer in cleared)

    def top_up(self) -> list[str]:
        """The rubble to put under the stack, from the floor up. No hole lies straight under the last."""
        rows = []
        while self._risen < min(self._rubble, self.cleared + self._most_shown):
            self._hole = (self._hole + 1 + self._chance.below(self._width - 1)) % self._width
            rows.append(self._row(self._hole))
            self._risen += 1
        return rows[::-1]

    def receive(self, rows: int) -> None:
        self.waiting = (self.waiting + (self._chance.below(self._width),) * rows)[:MOST_WAITING]

    def cancel(self, rows: int) -> int:
        """Returns how many are left to send."""
        left, self.waiting = max(rows - len(self.waiting), 0), self.waiting[rows:]
        return left

    def rise(self, most: int) -> list[str]:
        """From the floor up."""
        holes, self.waiting = self.waiting[:most], self.waiting[most:]
        return [self._row(hole) for hole in reversed(holes)]

    def _row(self, hole: int) -> str:
        return GREY * hole + EMPTY + GREY * (self._width - 1 - hole)
