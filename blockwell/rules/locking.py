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
        """False if there was none left."""
        if not self.resets:
            return False
        self.resets -= 1
        self.rested = 0
        return True

    def reach(self, row: int) -> None:
        """Only a row lower than ever gives the resets back, so no piece stays up for ever."""
        if row < self._lowest:
            self._lowest = row
            self.rested = 0
            self.resets = self._all_resets


def spin_of(piece: Piece, last_kick: Kick | None, well: Well) -> Spin:
    """`last_kick` is None unless the last thing that moved the piece was a turn."""
    if last_kick is None:
        return "none"
    solid = [well.is_solid(piece.x + x, piece.y + y, piece.z) for x, y in piece.facing.spin_corners]
    if sum(solid) < 3:
        return "none"
    return "full" if (solid[0] and solid[1]) or last_kick.makes_full_spin else "mini"
