"""The lie of the land round the tower, inside the valley and far beyond it.

Every seed has the same plan: a knoll, a lake behind it, wooded hills, and then peaks.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blockwell.valley.blocks import Block
from blockwell.valley.noise import Field, chance, noise, ramp

SIZE = (128, 32, 128)
TOWER = (64, 14, 18)
"""The corner between cells on which the middle of the well's front stands."""
WATER = 3.8
TREE_SPACING = 5
HOUSES = ((-41, 80), (-58, 101), (-31, 97), (-76, 150), (44, 82), (40, 103), (58, 100), (70, 138), (-24, 126))
"""Each house's offset from the tower in x and z, before the seed moves it a little."""
ISLAND = (-25, 52)


class Trees(NamedTuple):
    x: Field
    y: Field
    z: Field
    leaves: Field
    large: Field


def _from_oval(u: Field, v: Field, middle: tuple[float, float], radii: tuple[float, float]) -> Field:
    """Return roughly how far each point is outside the oval. It is negative for a point inside."""
    across, along = (u - middle[0]) / radii[0], (v - middle[1]) / radii[1]
    return np.asarray((np.sqrt(across * across + along * along) - 1) * min(radii))


def _rough(u: Field, v: Field, size: float, seed: int) -> Field:
    return np.asarray(
        noise(u / size, v / size, seed) * 0.7 + noise(u * 2.7 / size, v * 2.7 / size, seed + 1) * 0.3
    )


def heights(x: Field, z: Field, seed: int) -> Field:
    """Return how many blocks of ground stand in each column."""
    u, v = x - TOWER[0] + 0.5, z - TOWER[2] + 0.5
    ovals = (((-18, 40), (28, 33)), ((18, 44), (30, 30)), ((0, 112), (19, 66)))
    shore = (
        np.minimum.reduce([_from_oval(u, v, *oval) for oval in ovals]) + (_rough(u, v, 20, seed) - 0.5) * 13
    )
    shore = np.maximum(shore, -1.4 * _from_oval(u, v, ISLAND, (4.5, 4)))
    hills = _rough(u, v, 42, seed + 2)
    height = 3.9 + np.clip(shore * 0.45, -2.5, 1.2) + ramp(shore, 3, 70) * (2 + 19 * hills) * ramp(v, -60, 90)

    far = _from_oval(u, v, (0, 50), (1, 1))
    if far.max() > 130:
        ridges = 1 - abs(2 * _rough(u, v, 95, seed + 4) - 1)
        pass_for_the_sun = np.where(v > 0, 0.12 + 0.88 * ramp(abs(u - 22), 10, 110), 1)
        height += ramp(far, 130, 220) * ramp(shore, 0, 60) * 9 * hills
        height += ramp(far, 230, 370) * (10 + 40 * ridges * ridges) * pass_for_the_sun

    edge = _from_oval(u, v, (0, -2), (19, 8.5)) + (noise(u / 4.5, v / 4.5, seed + 6) - 0.5) * 2.6
    knoll = TOWER[1] - ramp(edge, -2.5, 1) * 1.3 - np.maximum(edge, 0) * (0.6 + 0.5 * ramp(v, -4, 6))
    knoll = np.where((abs(u) < 10) & (abs(v - 1) < 3), TOWER[1], knoll)
    return np.asarray(np.floor(np.maximum(height, knoll) + 0.5), np.int64)


def cover(x: Field, z: Field, height: Field, seed: int) -> Field:
    """Return the top block of each column."""
    patch = noise(x / 9, z / 9, seed + 8)
    top = np.select([patch > 0.62, patch < 0.3], [Block.MEADOW, Block.MOSS], Block.GRASS)
    top[height <= 4] = Block.SAND
    top[height > 27 + patch * 5] = Block.PINE
    top[height > 33 + patch * 6] = Block.STONE
    top[height > 51 + patch * 9] = Block.SNOW
    bend = abs((z - TOWER[2]) % 12 - 6) / 3 - 2
    top[(abs(x + 0.5 - TOWER[0] - bend) < 1.1) & (z < TOWER[2]) & (height > 4)] = Block.TRAIL
    return top


@lru_cache(8)
def houses(seed: int) -> tuple[tuple[int, int, int], ...]:
    """Return the middle of each house's floor."""
    number = np.arange(len(HOUSES))
    nudges = np.stack([chance(number, number * 0 + axis, seed + 9) for axis in (0, 1)], axis=1) * 5 - 2.5
    x, z = (np.array(HOUSES) + nudges + (TOWER[0], TOWER[2])).astype(np.int64).T
    return tuple(zip(x.tolist(), np.maximum(heights(x, z - 2, seed), 5).tolist(), z.tolist(), strict=True))


def trees(corner: tuple[int, int], side: int, seed: int) -> Trees:
    """Return the trees that are rooted in a square. Each plot of a grid holds at most one."""
    plots = [np.arange(start // TREE_SPACING, (start + side) // TREE_SPACING + 1) for start in corner]
    i, j = (axis.ravel() for axis in np.meshgrid(*plots))
    x = i * TREE_SPACING + (chance(i, j, seed + 10) * 4).astype(np.int64)
    z = j * TREE_SPACING + (chance(i, j, seed + 11) * 4).astype(np.int64)
    y = heights(x, z, seed)
    u, v = x - TOWER[0], z - TOWER[2]
    grows = chance(i, j, seed + 12) < 0.1 + 0.85 * ramp(noise(x / 26, z / 26, seed + 13) + y / 70, 0.55, 0.8)
    grows &= (
        (y > 4)
        & (y < 31)
        & (x >= corner[0])
        & (x < corner[0] + side)
        & (z >= corner[1])
        & (z < corner[1] + side)
    )
    grows &= (abs(u + 6) > 28) | (v > 62)  # This keeps the view from the front open.
    for house_u, house_v in HOUSES:
        grows &= (abs(u - house_u * 0.94) > 9) | (abs(v - house_v + 5) > 13)
    luck = chance(i, j, seed + 14)
    kinds = [y + luck * 14 > 21, luck < 0.12, luck < 0.22, luck > 0.82]
    leaves = np.select(kinds, [Block.PINE, Block.AUTUMN, Block.BLOSSOM, Block.PINE], Block.LEAF)
    return Trees(x[grows], y[grows], z[grows], leaves[grows], chance(i, j, seed + 15)[grows] > 0.55)
