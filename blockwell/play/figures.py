"""The figures that competitive players go by."""

from typing import NamedTuple, Self

from blockwell.play.session import Session
from blockwell.play.stats import Count
from blockwell.rules.units import TICKS_PER_SECOND


class Figures(NamedTuple):
    pieces_a_second: float
    attack_a_minute: float
    attack_a_piece: float
    dug: int
    chain: int
    combo: int
    """How many clears followed the first of a run, as the callout counts them."""

    @classmethod
    def so_far(cls, session: Session) -> Self:
        """Return the rates at the last lock, so that they do not flicker, and the present runs."""
        return cls._of(session, session.last_lock_time, session.chain, session.game.tally.clears_in_a_row)

    @classmethod
    def overall(cls, session: Session) -> Self:
        """Return the rates of the whole game, and its longest runs."""
        return cls._of(session, session.ticks, session.stats[Count.CHAIN], session.stats[Count.COMBO])

    @classmethod
    def _of(cls, session: Session, ticks: int, chain: int, clears_in_a_row: int) -> Self:
        pieces, attack = session.game.pieces, session.stats[Count.ATTACK]
        per_second = TICKS_PER_SECOND / ticks if ticks else 0
        return cls(
            pieces * per_second,
            attack * per_second * 60,
            attack / max(pieces, 1),
            session.stats[Count.RUBBLE],
            chain,
            max(clears_in_a_row - 1, 0),
        )
