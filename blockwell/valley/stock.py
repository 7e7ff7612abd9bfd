"""The coloured blocks that a player has to build with."""

from collections import Counter

import numpy as np

from blockwell.valley.blocks import EARNED, Block, Volume


class Stock:
    """What was ever earned, less what stands in the valleys.

    No block moves from one file to another, so a kill between two saves can neither lose one nor make one.
    """

    def __init__(self, earned: Counter[Block], standing: Counter[Block]) -> None:
        self.earned, self.standing = earned, standing

    def left(self, block: Block) -> int | None:
        """None for a block that never runs out."""
        return max(self.earned[block] - self.standing[block], 0) if block in EARNED.values() else None

    def exchange(self, gone: Block, come: Block) -> None:
        self.standing[gone] -= 1
        self.standing[come] += 1


def standing_in(blocks: Volume) -> Counter[Block]:
    return Counter({block: int(np.count_nonzero(blocks == block.value)) for block in EARNED.values()})
