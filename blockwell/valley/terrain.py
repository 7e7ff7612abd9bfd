"""The blocks of a new valley."""

import numpy as np

from blockwell.valley import landscape, stamps
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.noise import Field, noise

PLAIN_SIZE = (32, 16, 32)


def ground_heights(seed: int, plain: bool, size: tuple[int, int, int]) -> Field:
    """Return how many blocks of land each column has, without its trees and houses."""
    x, z = np.indices((size[0], size[2]))
    if not plain:
        return landscape.heights(x, z, seed)
    # docs/valley.md gives this formula, so it must never change.
    top = np.floor(2 + 5 * noise(x / 6, z / 6, seed) + abs(x % 32 - 15.5) / 3)
    return np.asarray(top.astype(np.int64) + 1)


def plain_terrain(seed: int, size: tuple[int, int, int] = PLAIN_SIZE) -> Volume:
    """Return the blocks of a plain valley. A larger one repeats the same trough."""
    heights = ground_heights(seed, True, size)
    return _columns(heights, np.full(heights.shape, Block.GRASS), size[1])


def wild_terrain(seed: int) -> Volume:
    width, height, depth = landscape.SIZE
    x, z = np.indices((width, depth))
    heights = landscape.heights(x, z, seed)
    volume = _columns(heights, landscape.cover(x, z, heights, seed), height)
    for house_x, floor, house_z in landscape.houses(seed):
        if 3 <= house_x < width - 3 and 3 <= house_z < depth - 3:
            plot = volume[house_x - 3 : house_x + 4, :, house_z - 3 : house_z + 4]
            plot[:, :floor][plot[:, :floor] == Block.AIR] = Block.STONE
            plot[:, floor:] = Block.AIR
            stamps.press(volume, stamps.house(), house_x, floor, house_z)
    for tree_x, tree_y, tree_z, leaves, large in zip(*landscape.trees((0, 0), width, seed), strict=True):
        stamps.press(volume, stamps.tree(Block(leaves), bool(large)), tree_x, tree_y, tree_z)
    island_x, island_z = landscape.TOWER[0] + landscape.ISLAND[0], landscape.TOWER[2] + landscape.ISLAND[1]
    stamps.press(volume, stamps.tree(Block.BLOSSOM, True), island_x, heights[island_x, island_z], island_z)
    return volume


def _columns(heights: Field, tops: Field, height: int) -> Volume:
    """Return columns of these heights, each with its top block, two of dirt, and stone below."""
    below_top = (heights[:, None, :] - 1).astype(np.int8) - np.arange(height, dtype=np.int8)[:, None]
    volume: Volume = np.array([Block.AIR, Block.AIR, Block.DIRT, Block.DIRT, Block.STONE], np.uint8)[
        below_top.clip(-1, 3) + 1
    ]
    np.copyto(volume, tops.astype(np.uint8)[:, None, :], where=below_top == 0)
    return volume
