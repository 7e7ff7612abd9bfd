"""What is counted in a game."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum, auto
from operator import attrgetter

from blockwell.play.attack import Attack
from blockwell.rules.events import Locked
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.scoring import Tally
from blockwell.rules.units import TICKS_PER_SECOND


class Count(StrEnum):
    LINES = auto()
    PIECES = auto()
    SCORE = auto()
    SECONDS = auto()
    SINGLES = auto()
    DOUBLES = auto()
    TRIPLES = auto()
    QUADS = auto()
    SPIN_SINGLES = auto()
    SPIN_DOUBLES = auto()
    SPIN_TRIPLES = auto()
    MINI_SPINS = auto()
    ALL_CLEARS = auto()
    COMBO = auto()
    """The longest run of locks that cleared."""
    BACK_TO_BACKS = auto()
    ATTACK = auto()
    """Rows that the clears were worth, before any were cancelled."""
    RUBBLE = auto()
    """Cleared rows that held a grey block."""
    FAULTS = auto()
    HOLDS = auto()
    OUTLINED = auto()
    """Pieces that locked on their outline."""
    MISSES = auto()
    """Pieces that locked anywhere else while there was an outline."""
    NO_CLEARS = auto()
    """Locks that cleared nothing."""
    TICKS = auto()
    SENT = auto()
    """Rows that were left to send after cancelling."""
    SPINS = auto()
    """Spins of any kind, whether or not they cleared."""
    KEYS = auto()
    PAUSES = auto()
    HINTS = auto()
    CHAIN = auto()
    """The longest run of clears that were each back to back."""


_FOR_THE_GAMES_OWN_USE = (
    Count.TICKS,
    Count.SENT,
    Count.SPINS,
    Count.KEYS,
    Count.PAUSES,
    Count.HINTS,
    Count.CHAIN,
)
PUBLIC_COUNTS = tuple(count for count in Count if count not in _FOR_THE_GAMES_OWN_USE)
"""The counts that mode files and observations name. They are promised to stay."""
PLAIN_CLEARS = (Count.SINGLES, Count.DOUBLES, Count.TRIPLES, Count.QUADS)
SPIN_CLEARS = (Count.SPIN_SINGLES, Count.SPIN_DOUBLES, Count.SPIN_TRIPLES)
_KEPT_BY_THE_GAME: dict[Count, Callable[[Game], int]] = {
    Count.LINES: attrgetter("tally.lines"),
    Count.TICKS: attrgetter("ticks"),
    Count.PIECES: attrgetter("pieces"),
    Count.SCORE: attrgetter("tally.score"),
}


def counts_of_clear(lock: Locked, tally: Tally, attack: Attack) -> dict[Count, int]:
    """Return what a lock that cleared rows adds to the counts. The tally must have counted it already."""
    if lock.spin == "mini":
        kind = Count.MINI_SPINS
    else:
        kinds = PLAIN_CLEARS if lock.spin == "none" else SPIN_CLEARS
        kind = kinds[min(lock.lines, len(kinds)) - 1]
    return {
        kind: 1,
        Count.ALL_CLEARS: int(lock.all_clear),
        Count.BACK_TO_BACKS: int(tally.last_was_back_to_back),
        Count.ATTACK: attack.rows_for(lock, tally.last_was_back_to_back, tally.clears_in_a_row - 1),
    }


def clears_under(ruleset: Ruleset) -> list[Count]:
    """Return the kinds of clear that this ruleset's pieces can make."""
    facings = [facing for shape in ruleset.shapes.values() for facing in shape.facings]
    counts = list(PLAIN_CLEARS[: max(facing.height for facing in facings)])
    if ruleset.points.all_spins != "none" or any(facing.spin_corners for facing in facings):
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
        if count is Count.SECONDS:
            return self[Count.TICKS] // TICKS_PER_SECOND
        read = _KEPT_BY_THE_GAME.get(count)
        return self._added[count] + (read(self.game) if read else 0)

    def __iter__(self) -> Iterator[Count]:
        return iter(Count)

    def __len__(self) -> int:
        return len(Count)

    def add(self, count: Count, amount: int = 1) -> None:
        self._added[count] += amount

    def raise_to(self, count: Count, amount: int) -> None:
        self._added[count] = max(self._added[count], amount)

    def copy(self, game: Game) -> "Stats":
        """Return the same counts for a copy of the game."""
        twin = Stats(game)
        twin._added = self._added.copy()
        return twin
