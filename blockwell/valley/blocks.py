"""The kinds of block that a valley is made of."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from blockwell.i18n import N_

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


BLOCK_NAMES = {
    Block.AIR: N_("air"),
    Block.GRASS: N_("grass"),
    Block.DIRT: N_("dirt"),
    Block.STONE: N_("stone"),
    Block.SAND: N_("sand"),
    Block.MEADOW: N_("meadow"),
    Block.MOSS: N_("moss"),
    Block.PATH: N_("path"),
    Block.SNOW: N_("snow"),
    Block.TRUNK: N_("trunk"),
    Block.LEAF: N_("leaf"),
    Block.PINE: N_("pine"),
    Block.AUTUMN: N_("autumn"),
    Block.BLOSSOM: N_("blossom"),
    Block.WALL: N_("wall"),
    Block.ROOF: N_("roof"),
    Block.WINDOW: N_("window"),
    Block.CLOUD: N_("cloud"),
    Block.EMBER: N_("ember"),
    Block.CORNFLOWER: N_("cornflower"),
    Block.HONEY: N_("honey"),
    Block.BERRY: N_("berry"),
    Block.ICE: N_("ice"),
    Block.BIRCH: N_("birch"),
    Block.JADE: N_("jade"),
    Block.GREY: N_("grey"),
}
"""Each block's name as it reads in a sentence. Pass it through `_` where it is shown."""

EARTH = (Block.DIRT, Block.STONE, Block.GRASS)
"""A player has as many of these as they like."""

EARNED = dict(zip("IOTSZJLX", map(Block, range(Block.EMBER, Block.GREY + 1)), strict=True))
"""The blocks that come only from the well, keyed by the letter of the piece whose colour they have."""
