"""The coloured blocks that a player has to build with."""

from collections import Counter

import numpy as np

from blockwell.valley.blocks import EARNED, Block, Volume


class Stock:
    """The blocks that a player has left: all that were ever earned, less those that stand in valleys.

    No block moves from one file to another, so a game that is killed between two saves can neither lose a
    block nor make one. If two windows spend the same last block, both stand, and the next one earned pays
    for it.
    """

    def __init__(self, earned: Counter[Block], standing: Counter[Block]) -> None:
        self.earned, self.standing = earned, standing

    def left(self, block: Block) -> int | None:
        """Return how many of this block the player can still place, or None if it never runs out."""
        return max(self.earned[block] - self.standing[block], 0) if block in EARNED.values() else None

    def exchange(self, gone: Block, come: Block) -> None:
        """Note that a cell of a valley has changed from the block `gone` to the block `come`."""
        self.standing[gone] -= 1
        self.standing[come] += 1


def standing_in(blocks: Volume) -> Counter[Block]:
    return Counter({block: int(np.count_nonzero(blocks == block.value)) for block in EARNED.values()})
