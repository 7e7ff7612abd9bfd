"""What the players of a match choose beyond its mode, and how a match of several rounds stands."""

from typing import Annotated

from msgspec import Meta, Struct

from blockwell.play.garbage import RubbleTimer
from blockwell.rules.units import MILLISECOND

MOST_WINS = 15

Wins = Annotated[int, Meta(ge=1, le=MOST_WINS)]
Travel = Annotated[int, Meta(ge=0, le=10_000)]
Raggedness = Annotated[int, Meta(ge=0, le=100)]
Patience = Annotated[int, Meta(ge=0, le=3600)]
AttackPercent = Annotated[int, Meta(ge=10, le=400)]

FIRST_GAP_MS, FASTER_MS, LEAST_GAP_MS = 5000, 125, 100
"""Rubble that ends a match comes slowly at first. After 100 s it comes faster than anyone can clear it."""


class MatchOptions(Struct, frozen=True, omit_defaults=True):
    """The defaults are the first release's match."""

    first_to: Wins = 1
    travel_ms: Travel = 0
    """How long an attack is on its way. It can be cancelled meanwhile, but cannot rise."""
    ragged_percent: Raggedness = 0
    """The chance that a row of an attack has its hole somewhere new."""
    rubble_after_seconds: Patience = 0
    """When rubble begins to rise in every well. With 0 it never does."""

    @property
    def rubble_timer(self) -> RubbleTimer | None:
        if not self.rubble_after_seconds:
            return None
        times = (FIRST_GAP_MS, FASTER_MS, LEAST_GAP_MS, self.rubble_after_seconds * 1000 - FIRST_GAP_MS)
        return RubbleTimer(*(ms * MILLISECOND for ms in times))
