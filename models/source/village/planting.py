"""The cottages and trees that the village has from the start. All are of blocks that cost nothing."""

import numpy as np

from blockwell.valley import landscape, stamps
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.noise import Field
from village.masonry import Masonry
from village.plan import SEED

COTTAGES = ((7, 30, 0), (24, 31, 90), (118, 40, 90), (101, 33, 0), (121, 87, 0), (37, 98, 90))
"""The middle of each cottage, and its heading. At 0 its door faces lower z."""
TREES = (
    (82, 72, Block.BLOSSOM, False),
    (21, 121, Block.AUTUMN, True),
    (26, 119, Block.BLOSSOM, True),
    (43, 119, Block.PINE, True),
    (99, 119, Block.PINE, True),
    (104, 122, Block.PINE, True),
    (116, 98, Block.BLOSSOM, True),
    (4, 61, Block.LEAF, True),
    (113, 72, Block.AUTUMN, False),
)
"""Trees that were put where they set a landmark off: x, z, the leaves, and whether it is large."""
CLEARINGS = (np.s_[0:50, 38:128], np.s_[76:128, 48:128])
"""No wild tree grows here, where it would hide a landmark."""


def cottage() -> Masonry:
    house = Masonry()
    house.fill((-2, 2), (-3, -1), (-2, 2), Block.STONE)
    house.walls((-2, 2), (0, 2), (-2, 2), Block.WALL, corners=Block.TRUNK)
    roof = Masonry()
    roof.gable((-2, 2), 2, (-2, 2), Block.ROOF, Block.WALL)
    house.add(roof, heading=90)
    house.fill(0, (0, 1), -2, Block.AIR)
    for x, y, z in ((-2, 1, 0), (2, 1, 0), (0, 1, 2), (0, 3, -2), (0, 3, 2)):
        house.fill(x, y, z, Block.PANE)
    house.fill(1, (4, 6), 1, Block.STONE)
    return house


def plant(land: Volume, heights: Field, bare: Field) -> None:
    """Add the cottages and the trees. No wild tree grows in a column that is `bare`."""
    taken = bare.copy()
    for x, z, heading in COTTAGES:
        floor, house = int(heights[x, z]), Masonry()
        house.add(cottage(), (x, floor, z), heading)
        land[x - 3 : x + 4, floor:, z - 3 : z + 4] = Block.AIR
        for cell, block in house.cells.items():
            land[cell] = block
        taken[max(x - 6, 0) : x + 7, z - 7 : z + 7] = True
    for clearing in CLEARINGS:
        taken[clearing] = True
    wild = zip(*landscape.trees((0, 0), landscape.SIZE[0], SEED), strict=True)
    kept = [(x, z, Block(leaves), bool(large)) for x, _, z, leaves, large in wild if not taken[x, z]]
    for x, z, leaves, large in (*TREES, *kept):
        stamps.press(land, stamps.tree(leaves, large), x, heights[x, z], z)
