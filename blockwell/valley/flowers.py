"""Flowers and tufts on the knoll. They are not blocks, and grow wherever its grass is bare."""

import numpy as np

from blockwell.valley.blocks import Block
from blockwell.valley.faces import Faces, boxes
from blockwell.valley.landscape import TOWER
from blockwell.valley.noise import chance
from blockwell.valley.world import FOOTING, Valley

COUNT = 480
PETALS = np.array([Block.BIRCH, Block.HONEY, Block.BLOSSOM])


def flower_faces(valley: Valley) -> Faces:
    number = np.arange(COUNT)
    across, along, luck = (chance(number, number * 0 + draw, valley.name.seed) for draw in range(3))
    x, z = TOWER[0] - 17 + across * 36, TOWER[2] - 11 + along * 18
    column = x.astype(int), z.astype(int)
    top = valley.heights()[column]
    grows = np.isin(valley.blocks[column[0], top, column[1]], (Block.GRASS, Block.MEADOW, Block.MOSS))
    grows &= (abs(x - TOWER[0]) > 5) | (z < FOOTING.low[2]) | (z > FOOTING.high[2])
    foot = np.stack([x, top + 1, z], axis=1)[grows]
    luck = luck[grows]
    tall = 0.13 + 0.16 * luck
    stems = np.stack([np.full_like(tall, 0.06), tall, np.full_like(tall, 0.06)], axis=1)
    flowers = luck > 0.5
    heads = (foot + stems * (0, 1, 0) - (0.04, 0, 0.04))[flowers]
    blocks = np.concatenate([np.full(len(foot), Block.LEAF), PETALS[(luck[flowers] * 60).astype(int) % 3]])
    sizes = np.concatenate([stems, np.full(heads.shape, (0.14, 0.1, 0.14))])
    return boxes(np.concatenate([foot, heads]), sizes, blocks, np.ones(len(blocks)))
