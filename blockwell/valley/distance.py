"""What lies beyond the valley and cannot be edited: coarser hills, peaks and clouds."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from blockwell.valley import landscape, stamps
from blockwell.valley.blocks import Block
from blockwell.valley.faces import CORNERS, NORMALS, UP, Faces, boxes, faces_of, tint, together
from blockwell.valley.noise import Field

TILE = 64
REACH = 470
MIDDLE = (landscape.TOWER[0], landscape.TOWER[2] + 50)
HIGHEST = 90
CLOUDS = (
    (-17, 300, 73),
    (-27, 330, 80),
    (21, 290, 76),
    (11, 360, 88),
    (50, 280, 66),
    (-55, 300, 70),
    (36, 380, 64),
)
"""Each cloud's bearing in degrees, its distance and its height."""


class Tile(NamedTuple):
    x: int
    z: int

    @property
    def distance(self) -> float:
        return math.hypot(self.x + TILE / 2 - MIDDLE[0], self.z + TILE / 2 - MIDDLE[1])


@cache
def tiles() -> tuple[Tile, ...]:
    """Return the tiles round the valley, the nearest first. The valley's own ground is left out."""
    width, _, depth = landscape.SIZE
    starts = range(-8 * TILE, 10 * TILE, TILE)
    outside = [Tile(x, z) for x in starts for z in starts if not (0 <= x < width and 0 <= z < depth)]
    return tuple(sorted((tile for tile in outside if tile.distance < REACH), key=lambda tile: tile.distance))


def tile_faces(tile: Tile, seed: int, fine: bool) -> Faces:
    """Return the faces of a tile's ground, trees and houses.

    `fine` is for a picture that is drawn once. Without it, they are few enough to draw in every frame.
    """
    if fine:
        step = 2 if tile.distance < 230 else 4
    elif tile.distance < 115:
        step = 4
    elif tile.distance < 170:
        step = 8
    else:
        step = 16
    parts = [_ground(tile, seed, step)]
    woods_reach = 290 if fine else 125
    if tile.distance < woods_reach:
        parts += [_woods(landscape.trees(tile, TILE, seed), simple=not fine), *_houses(tile, seed)]
    return together(parts)


def cloud_faces(number: int, seed: int) -> Faces:
    bearing, distance, height = CLOUDS[number]
    angle = math.radians(bearing)
    at = (landscape.TOWER[0] + distance * math.sin(angle) - 29, height, distance * math.cos(angle))
    faces = faces_of(np.pad(stamps.cloud(seed + number), 1)).placed(at, 2)
    return faces._replace(shades=0.7 + 0.3 * faces.shades)


def _ground(tile: Tile, seed: int, step: int) -> Faces:
    """Return a top face for each column, and one wall down to each lower neighbour."""
    count = TILE // step
    x, z = np.indices((count + 2, count + 2)) * step - step + np.array(tile)[:, None, None]
    height = landscape.heights(x + step // 2, z + step // 2, seed)
    inner = (slice(1, -1), slice(1, -1))
    top, x, z = height[inner], x[inner], z[inner]
    blocks, shade = landscape.cover(x, z, top, seed), tint(x, z)

    def beside(dx: int, dz: int) -> Field:
        return height[1 + dx : 1 + dx + count, 1 + dz : 1 + dz + count]

    def quads(normal: int, where: Field, foot: Field, shades: Field) -> Faces:
        low = np.stack([x[where], foot[where], z[where]], axis=1)
        size = np.stack([np.full(len(low), step), (top - foot)[where], np.full(len(low), step)], axis=1)
        corners = low[:, None] + size[:, None] * CORNERS[normal]
        return Faces(corners, np.full(len(low), normal), blocks[where], (shades * shade[..., None])[where])

    ways = (CORNERS[UP, :, ::2] * 2 - 1).astype(int)
    crowded = np.stack([(beside(dx, 0) > top) | (beside(0, dz) > top) for dx, dz in ways], axis=-1)
    parts = [quads(UP, top > 0, top, 1 - 0.25 * crowded)]
    # The outer walls go down to 0, which hides any gap beside a coarser or finer tile.
    height[[0, -1]] = height[:, [0, -1]] = 0
    for normal, (dx, dy, dz) in enumerate(NORMALS):
        if not dy:
            parts.append(
                quads(normal, beside(dx, dz) < top, beside(dx, dz), 0.7 + 0.3 * CORNERS[normal, :, 1])
            )
    return together(parts)


def _woods(trees: landscape.Trees, simple: bool) -> Faces:
    """Return the trees as a few boxes each. Each box is given by its width, its foot and its top."""
    pine = np.array([(3.8, 0.2, 2.6), (2.5, 2.6, 4.8), (1.1, 4.8, 7)])
    crown = np.array([(0.9, -1, 1.6), (4, 1.5, 4), (2.6, 4, 5)])
    tiers = (
        np.where((trees.leaves == Block.PINE)[:, None, None], pine, crown)
        * (0.8 + 0.3 * trees.large)[:, None, None]
    )
    blocks = np.repeat(trees.leaves[:, None], 3, axis=1)
    blocks[trees.leaves != Block.PINE, 0] = Block.TRUNK
    if simple:
        tiers, blocks = tiers[:, 1:2] * (1, 0, 1.1), blocks[:, 1:2]
    width, foot, top = np.moveaxis(tiers, 2, 0)
    lows = np.stack(
        [trees.x[:, None] - width / 2, trees.y[:, None] + foot, trees.z[:, None] - width / 2], axis=-1
    )
    sizes = np.stack([width, top - foot, width], axis=-1)
    shades = np.repeat(tint(trees.x, trees.z) ** 2, tiers.shape[1])
    return boxes(lows.reshape(-1, 3), sizes.reshape(-1, 3), blocks.ravel(), shades)


def _houses(tile: Tile, seed: int) -> Iterator[Faces]:
    for x, y, z in landscape.houses(seed):
        if 0 <= x - tile.x < TILE and 0 <= z - tile.z < TILE:
            yield faces_of(np.pad(stamps.house(), 1), (x - 3, y, z - 3))
            yield boxes(
                np.array([(x - 3, 0, z - 3)]), np.array([(7, y, 7)]), np.array([Block.STONE]), np.ones(1)
            )
