"""What a review finds, as plain data."""

from enum import StrEnum, auto
from typing import NamedTuple

from blockwell.play.controller import SeatView
from blockwell.play.timeline import Moment
from blockwell.rules.events import Locked
from blockwell.rules.shapes import Piece


class Kind(StrEnum):
    MISSED_SPIN = auto()
    MISSED_ALL_CLEAR = auto()
    HOLE = auto()
    FINESSE = auto()
    LOST_THE_WIN = auto()
    WEAK_MOVE = auto()


class Move(NamedTuple):
    """One piece of the game, and what the player could see as it came."""

    number: int
    """The first is 1."""
    moment: Moment
    view: SeatView
    lock: Locked


class Reason(NamedTuple):
    kind: Kind
    why: str
    """A sentence in the player's language."""
    better: tuple[Piece, ...]
    """The better line, as far as it must be shown. Each piece is on the stack that the one before it left."""


class Mistake(NamedTuple):
    move: Move
    reason: Reason
    cost: float
    """How much worse the move is than the best. One needless hole costs about 1, and a finesse fault 0."""


class Point(NamedTuple):
    """One move on the graph."""

    height: int
    accuracy: float | None
    """It is None for a move that was not judged."""
