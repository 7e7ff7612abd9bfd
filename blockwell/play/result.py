"""How a match ended."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from blockwell.play.modes import Outcome
from blockwell.play.stats import Count

Cause = Literal["full", "left", "dropped", "forfeit", "time", "limit", "beaten"]

_CAUSES: dict[Outcome, Cause] = {
    "no_room": "full",
    "locked_above": "full",
    "given_up": "left",
    "forfeit": "forfeit",
    "dropped": "dropped",
    "time_up": "time",
    "limit": "limit",
    "no_pieces": "limit",
    "beaten": "beaten",
}


class SeatResult(Struct, frozen=True):
    name: str
    place: int
    """The winner has place 1. Seats that went out on the same tick share a place."""
    outcome: Outcome
    stats: Mapping[Count, int]
    has_won: bool
    fault: str = ""
    """Why a bot program forfeited."""

    @property
    def cause(self) -> Cause | None:
        """Why the seat's game ended, or None if it won."""
        return None if self.has_won else _CAUSES.get(self.outcome, "beaten")


class Result(Struct, frozen=True):
    seats: tuple[SeatResult, ...]
    """In seating order."""

    @property
    def winner(self) -> int | None:
        """The seat that outlasted the others or reached the goal first. None after a draw or a game alone."""
        winners = [number for number, seat in enumerate(self.seats) if seat.has_won]
        return winners[0] if len(winners) == 1 and len(self.seats) > 1 else None
