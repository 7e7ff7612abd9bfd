"""What is counted in a game."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum, auto
from operator import attrgetter

from blockwell.rules.events import Locked
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset


class Count(StrEnum):
    LINES = auto()
    RUBBLE = auto()
    """Cleared rows that held a grey block."""
    PIECES = auto()
    TICKS = auto()
    SCORE = auto()
    ATTACK = auto()
    """Rows that the clears were worth, before any were cancelled."""
    SENT = auto()
    """Rows that were left to send after cancelling."""
    SINGLES = auto()
    DOUBLES = auto()
    TRIPLES = auto()
    QUADS = auto()
    SPINS = auto()
    ALL_CLEARS = auto()
    FAULTS = auto()
    KEYS = auto()
    PAUSES = auto()


_PLAIN_CLEARS = (Count.SINGLES, Count.DOUBLES, Count.TRIPLES, Count.QUADS)
_KEPT_BY_THE_GAME: dict[Count, Callable[[Game], int]] = {
    Count.LINES: attrgetter("tally.lines"),
    Count.TICKS: attrgetter("ticks"),
    Count.PIECES: attrgetter("pieces"),
    Count.SCORE: attrgetter("tally.score"),
}


def clears_under(ruleset: Ruleset) -> list[Count]:
    """Return the kinds of clear that this ruleset's pieces can make."""
    facings = [facing for shape in ruleset.shapes.values() for facing in shape.facings]
    counts = list(_PLAIN_CLEARS[: max(facing.height for facing in facings)])
    if any(facing.spin_corners for facing in facings):
        counts.append(Count.SPINS)
    return [*counts, Count.ALL_CLEARS]


class Stats(Mapping[Count, int]):
    """The counts of one game, always up to date.

    Its `Session` adds to it. What the game counts for itself is read from the game, so the two never
    disagree.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._added = dict.fromkeys(Count, 0)

    def __getitem__(self, count: Count) -> int:
        read = _KEPT_BY_THE_GAME.get(count)
        return self._added[count] + (read(self.game) if read else 0)

    def __iter__(self) -> Iterator[Count]:
        return iter(Count)

    def __len__(self) -> int:
        return len(Count)

    def add(self, count: Count, amount: int = 1) -> None:
        self._added[count] += amount

    def add_clear(self, lock: Locked) -> None:
        """Count a lock that cleared rows or was a spin."""
        if lock.spin == "none":
            self.add(_PLAIN_CLEARS[min(lock.lines, len(_PLAIN_CLEARS)) - 1])
        else:
            self.add(Count.SPINS)
        if lock.all_clear:
            self.add(Count.ALL_CLEARS)

    def copy(self, game: Game) -> "Stats":
        """Return the same counts for a copy of the game."""
        twin = Stats(game)
        twin._added = self._added.copy()
        return twin
