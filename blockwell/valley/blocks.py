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
    TRAIL = 7
    SNOW = 8
    TRUNK = 9
    LEAF = 10
    PINE = 11
    AUTUMN = 12
    BLOSSOM = 13
    WALL = 14
    ROOF = 15
    PANE = 16
    CLOUD = 17
    EMBER = 18
    CORNFLOWER = 19
    HONEY = 20
    BERRY = 21
    ICE = 22
    BIRCH = 23
    JADE = 24
    GREY = 25
    TIMBER = 26
    PLASTER = 27
    ROOF_TILE = 28
    LEAVES = 29
    PATH = 30
    WINDOW = 31
    DOOR = 32
    LANTERN = 33
    FENCE = 34

    @property
    def word(self) -> str:
        """The block's key in files. To show its name to a player, use `BLOCK_NAMES`."""
        return self.name.lower()


BLOCK_NAMES = {
    Block.GRASS: N_("grass"),
    Block.DIRT: N_("dirt"),
    Block.STONE: N_("stone"),
    Block.EMBER: N_("ember"),
    Block.CORNFLOWER: N_("cornflower"),
    Block.HONEY: N_("honey"),
    Block.BERRY: N_("berry"),
    Block.ICE: N_("ice"),
    Block.BIRCH: N_("birch"),
    Block.JADE: N_("jade"),
    Block.GREY: N_("grey"),
    Block.TIMBER: N_("timber"),
    Block.PLASTER: N_("plaster"),
    Block.ROOF_TILE: N_("roof tile"),
    Block.LEAVES: N_("leaves"),
    Block.PATH: N_("path"),
    Block.WINDOW: N_("window"),
    Block.DOOR: N_("door"),
    Block.LANTERN: N_("lantern"),
    Block.FENCE: N_("fence"),
}
"""The name of each block that a player can place. Pass it through `_` where it is shown."""

EARTH = (Block.DIRT, Block.STONE, Block.GRASS)
"""A player has as many of these as they like."""

EARNED = dict(zip("IOTSZJLX", map(Block, range(Block.EMBER, Block.GREY + 1)), strict=True))
"""The colours that come only from the well, keyed by the letter of the piece that has them."""

PAID_FROM = {
    Block.ROOF_TILE: Block.EMBER,
    Block.DOOR: Block.CORNFLOWER,
    Block.TIMBER: Block.HONEY,
    Block.FENCE: Block.HONEY,
    Block.LANTERN: Block.BERRY,
    Block.WINDOW: Block.ICE,
    Block.PLASTER: Block.BIRCH,
    Block.LEAVES: Block.JADE,
    Block.PATH: Block.GREY,
} | {colour: colour for colour in EARNED.values()}
"""The colour of the stock from which one of each block is paid.

The blocks that grow with a valley are kinds of their own, so that digging up a house earns nothing.
"""

PLACEABLE = (*EARTH, *PAID_FROM)

FITTINGS = (Block.DOOR, Block.LANTERN, Block.FENCE)
"""These do not fill their cells, and hide nothing behind them."""

_LOOKALIKES = {
    Block.SAND: Block.DIRT,
    Block.MEADOW: Block.GRASS,
    Block.MOSS: Block.GRASS,
    Block.TRAIL: Block.PATH,
    Block.SNOW: Block.PLASTER,
    Block.TRUNK: Block.TIMBER,
    Block.LEAF: Block.LEAVES,
    Block.PINE: Block.LEAVES,
    Block.AUTUMN: Block.LEAVES,
    Block.BLOSSOM: Block.LEAVES,
    Block.WALL: Block.PLASTER,
    Block.ROOF: Block.ROOF_TILE,
    Block.PANE: Block.WINDOW,
    Block.CLOUD: Block.PLASTER,
}
AS_PLACEABLE: Volume = np.array([_LOOKALIKES.get(block, block) for block in Block], np.uint8)
"""Indexed by a block, the one that a player gets by picking or copying it."""


def table_of(*blocks: Block) -> NDArray[np.bool_]:
    """Return a table which, indexed by a block or a whole volume, says whether it is one of these."""
    return np.isin(np.arange(len(Block)), blocks)


IS_CUBE = ~table_of(Block.AIR, *FITTINGS)
IS_GROUND = table_of(*EARTH, Block.SAND, Block.MEADOW, Block.MOSS, Block.TRAIL, Block.SNOW)
IS_TREE = table_of(Block.TRUNK, Block.LEAF, Block.PINE, Block.AUTUMN, Block.BLOSSOM, Block.LEAVES)
IS_LAMP = table_of(Block.PANE, Block.WINDOW, Block.LANTERN)
