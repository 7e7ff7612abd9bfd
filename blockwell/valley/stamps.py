"""Trees, houses and clouds, as small volumes whose middle column stands on the ground."""

from functools import cache

import numpy as np

from blockwell.valley.blocks import Block, Volume
from blockwell.valley.noise import chance


@cache
def tree(leaves: Block, large: bool) -> Volume:
    # Each number is the square of a layer's radius, from the ground up.
    layers: tuple[int, ...]
    if leaves is Block.PINE:
        layers = (0, 5, 2, 4, 1, 1, 0, 0) if large else (0, 4, 2, 1, 1, 0)
    else:
        layers = (0, 0, 4, 5, 5, 1) if large else (0, 1, 4, 2, 1)
    x, z = np.ogrid[-2:3, -2:3]
    volume = np.stack([(x * x + z * z <= reach) * np.uint8(leaves) for reach in layers], axis=1)
    volume[2, : 2 if large and leaves is not Block.PINE else 1, 2] = Block.TRUNK
    return volume


@cache
def house() -> Volume:
    volume = np.zeros((7, 6, 7), np.uint8)
    volume[1:6, :3, 1:6] = Block.WALL
    for step in range(4):
        volume[step + 1 : 6 - step, 2 + step, 1:6] = Block.WALL
        volume[[step, 6 - step], 2 + step, :] = Block.ROOF
    volume[[2, 4], 1, 1] = volume[[1, 5], 1, 3] = Block.PANE
    volume[3, 0, 1] = Block.TRUNK
    return volume


def cloud(seed: int) -> Volume:
    x, y, z = np.ogrid[-14:15, 0:6, -6:7]
    volume = np.zeros((29, 6, 13), np.uint8)
    for middle, luck in zip((-9, -4, 0, 5, 9), chance(np.arange(5), np.zeros(5), seed), strict=True):
        radius = (5.4 - abs(middle) * 0.24) * (0.75 + 0.4 * luck)
        volume[((x - middle) / 1.25) ** 2 + (y * 1.3) ** 2 + z * z < radius * radius] = Block.CLOUD
    return volume


def press(volume: Volume, stamp: Volume, x: int, y: int, z: int) -> None:
    """Copy the stamp into the air cells of the volume. A stamp that would stick out is left out."""
    x, z = x - stamp.shape[0] // 2, z - stamp.shape[2] // 2
    region = volume[max(x, 0) : x + stamp.shape[0], y : y + stamp.shape[1], max(z, 0) : z + stamp.shape[2]]
    if region.shape == stamp.shape:
        np.copyto(region, stamp, where=region == Block.AIR)
