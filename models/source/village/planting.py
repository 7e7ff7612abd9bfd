"""The cottages and trees that the village has from the start. All are of blocks that cost nothing."""

import numpy as np

from blockwell.valley import landscape, stamps
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.noise import Field, chance
from village.masonry import Masonry
from village.plan import PLOTS, SEED

COTTAGES = (
    (6, 35, 90, Block.ROOF),
    (9, 22, 90, Block.AUTUMN),
    (31, 89, 0, Block.ROOF),
    (39, 97, 0, Block.AUTUMN),
    (89, 98, 0, Block.ROOF),
    (122, 86, 0, Block.ROOF),
    (119, 40, 270, Block.AUTUMN),
    (116, 27, 0, Block.ROOF),
)
"""The middle of each cottage, its heading and its roof. At a heading of 0 its door faces lower z."""
LARGE_TREES = {
    Block.BLOSSOM: ((83, 72), (24, 118), (114, 102), (30, 103), (3, 43)),
    Block.AUTUMN: ((19, 123), (106, 113), (2, 60)),
    Block.LEAF: ((2, 88), (20, 109), (95, 103), (125, 48)),
    Block.PINE: (
        (42, 121),
        (36, 124),
        (29, 123),
        (84, 123),
        (98, 119),
        (103, 122),
        (106, 118),
        (2, 98),
        (100, 106),
    ),
}
SMALL_TREES = {
    Block.BLOSSOM: ((125, 70),),
    Block.AUTUMN: ((114, 83), (84, 101)),
    Block.LEAF: ((105, 70), (125, 94), (19, 61)),
    Block.PINE: ((38, 105), (46, 105), (82, 104), (92, 124), (110, 104), (125, 102)),
}
"""The trees that were put where they set a landmark off, and hide none."""
CLEARINGS = (np.s_[0:50, 38:128], np.s_[76:128, 48:128], np.s_[10:32, 24:38], np.s_[96:116, 26:48])
"""No wild tree grows here, where it would hide a landmark."""
BUSHES = 0.012
"""The share of the open grass on which a bush or a boulder stands."""


def cottage(roofing: Block) -> Masonry:
    house, roof = Masonry(), Masonry()
    house.fill((-2, 2), (-3, -1), (-2, 2), Block.STONE)
    house.walls((-2, 2), (0, 3), (-2, 2), Block.WALL)
    roof.gable((-2, 2), 3, (-2, 2), roofing, Block.WALL)
    house.add(roof, heading=90)
    house.fill(-1, (0, 1), -2, Block.AIR)
    for x, y, z in ((1, 1, -2), (-2, 1, 0), (2, 1, 0), (0, 1, 2), (0, 4, -2), (0, 4, 2)):
        house.fill(x, y, z, Block.PANE)
    house.fill((-2, 2), 3, -2, Block.TRUNK)
    house.fill(1, (5, 7), 1, Block.STONE)
    return house


def plant(land: Volume, heights: Field, bare: Field) -> None:
    """Add the cottages and the trees. No wild tree grows in a column that is `bare`."""
    taken = bare.copy()
    for x, z, heading, roofing in COTTAGES:
        floor, house = int(heights[x, z]), Masonry()
        house.add(cottage(roofing), (x, floor, z), heading)
        land[x - 3 : x + 4, floor:, z - 3 : z + 4] = Block.AIR
        for cell, block in house.cells.items():
            land[cell] = block
        taken[max(x - 6, 0) : x + 7, z - 7 : z + 7] = True
    _scatter_bushes(land, heights, ~taken)
    for clearing in CLEARINGS:
        taken[clearing] = True
    for large, trees in ((True, LARGE_TREES), (False, SMALL_TREES)):
        for leaves, places in trees.items():
            for x, z in places:
                stamps.press(land, stamps.tree(leaves, large), x, heights[x, z], z)
    for x, _, z, kind, large in zip(*landscape.trees((0, 0), landscape.SIZE[0], SEED), strict=True):
        if not taken[x, z]:
            stamps.press(land, stamps.tree(Block(kind), bool(large)), x, heights[x, z], z)


def _scatter_bushes(land: Volume, heights: Field, is_free: Field) -> None:
    x, z = np.mgrid[: heights.shape[0], : heights.shape[1]]
    luck = chance(x, z, SEED + 2) / BUSHES
    grows = is_free & (luck < 1) & (heights > 4)
    for plot in PLOTS.values():  # People and animals need room to walk.
        grows &= (abs(x - plot.origin[0]) > 12) | (abs(z - plot.origin[2]) > 14)
    kinds = (Block.LEAF, Block.LEAF, Block.PINE, Block.BLOSSOM, Block.STONE)
    for i, j in np.argwhere(grows[2:-2, 2:-2]) + 2:
        share = luck[i, j] * len(kinds)
        clump = ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 0))[: 2 + int(share % 1 * 4)]
        for dx, dz in clump:
            if is_free[i + dx, j + dz] and heights[i + dx, j + dz] == heights[i, j]:
                land[i + dx, heights[i, j], j + dz] = kinds[int(share)]
        if len(clump) > 3:
            land[i, heights[i, j] + 1, j] = kinds[int(share)]
