"""How long a piece may rest before it locks, and whether it locks as a spin."""

from typing import Literal

from blockwell.rules.shapes import Kick, Piece
from blockwell.rules.well import Well

Spin = Literal["none", "mini", "full"]


class LockDelay:
    """One piece's ticks at rest, and the resets that it has left."""

    def __init__(self, resets: int, row: int) -> None:
        self.rested = 0
        self.resets = self._all_resets = resets
        self._lowest = row

    def spend_reset(self) -> bool:
        """Restart the delay at the cost of one reset. Return False if no reset was left."""
        if not self.resets:
            return False
        self.resets -= 1
        self.rested = 0
        return True

    def reach(self, row: int) -> None:
        """Note that the piece is on this row, and give its resets back if it has never been so low.

        Only a new lowest row counts, so that no piece can stay up for ever.
        """
        if row < self._lowest:
            self._lowest = row
            self.rested = 0
            self.resets = self._all_resets


def spin_of(piece: Piece, last_kick: Kick | None, well: Well, if_wedged: Spin = "none") -> Spin:
    """Return the kind of spin with which the piece locks.

    `last_kick` is None unless the last thing that moved the piece was a turn. A piece that makes no spin
    by its corners makes the one given as `if_wedged`, if it cannot move.
    """
    if last_kick is None:
        return "none"
    solid = [well.is_solid(piece.x + x, piece.y + y, piece.z) for x, y in piece.facing.spin_corners]
    if sum(solid) < 3:
        return if_wedged if if_wedged != "none" and _is_wedged(piece, well) else "none"
    return "full" if (solid[0] and solid[1]) or last_kick.makes_full_spin else "mini"


def _is_wedged(piece: Piece, well: Well) -> bool:
    """Say whether a resting piece could move neither sideways nor up."""
    ways = ((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0))
    return not any(well.fits(piece.facing, piece.x + x, piece.y + y, piece.z + z) for x, y, z in ways)
