"""The kinds of block that a valley is made of."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Volume = NDArray[np.uint8]
"""A Block for each cell."""


class Block(IntEnum):
    """A kind of block. The numbers are stored in saved valleys, so they must never change."""

    AIR = 0
    GRASS = 1
    DIRT = 2
    STONE = 3
    SAND = 4
    MEADOW = 5
    MOSS = 6
    PATH = 7
    SNOW = 8
    TRUNK = 9
    LEAF = 10
    PINE = 11
    AUTUMN = 12
    BLOSSOM = 13
    WALL = 14
    ROOF = 15
    WINDOW = 16
    CLOUD = 17
    EMBER = 18
    CORNFLOWER = 19
    HONEY = 20
    BERRY = 21
    ICE = 22
    BIRCH = 23
    JADE = 24
    GREY = 25

    @property
    def word(self) -> str:
        """The block's key in files. To show its name to a player, use `BLOCK_NAMES`."""
        return self.name.lower()


EARTH = (Block.DIRT, Block.STONE, Block.GRASS)
"""A player has as many of these as they like."""

EARNED = dict(zip("IOTSZJLX", map(Block, range(Block.EMBER, Block.GREY + 1)), strict=True))
"""The blocks that come only from the well, keyed by the letter of the piece whose colour they have."""
