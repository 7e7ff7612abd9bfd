"""The shapes of doors, lanterns, fences and window frames, each a few small boxes in its cell."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import IS_CUBE, Block, Volume
from blockwell.valley.faces import CORNERS, Faces
from blockwell.valley.noise import Field


class Part(NamedTuple):
    """A box within a cell. A shape is given as it lies along x, and is turned to lie along z."""

    low: tuple[float, float, float]
    size: tuple[float, float, float]
    block: Block
    shade: float = 1


WINDOW_FRAME = (
    *(Part((-0.03, y, -0.03), (1.06, 0.1, 1.06), Block.TRUNK) for y in (-0.01, 0.91)),
    Part((-0.02, 0.47, -0.02), (1.04, 0.06, 1.04), Block.TRUNK),
    Part((0.47, 0, -0.02), (0.06, 1, 1.04), Block.TRUNK),
    Part((-0.02, 0, 0.47), (1.04, 1, 0.06), Block.TRUNK),
    *(Part((x, 0, z), (0.1, 1, 0.1), Block.TRUNK) for x in (-0.025, 0.925) for z in (-0.025, 0.925)),
)
SHUT_DOOR = tuple(
    Part((plank / 4, 0, 0.42), (0.25, 1, 0.16), Block.DOOR, 0.8 if plank % 2 else 1) for plank in range(4)
)
OPEN_DOOR = (Part((0, 0, 0.02), (0.1, 1, 0.96), Block.DOOR),)
DOOR_KNOB = (Part((0.76, 0.84, 0.34), (0.12, 0.12, 0.32), Block.HONEY),)
LANTERN = (
    Part((0.42, 0, 0.42), (0.16, 0.2, 0.16), Block.TRUNK),
    Part((0.24, 0.2, 0.24), (0.52, 0.07, 0.52), Block.TRUNK),
    Part((0.28, 0.27, 0.28), (0.44, 0.47, 0.44), Block.LANTERN),
    Part((0.2, 0.74, 0.2), (0.6, 0.1, 0.6), Block.ROOF),
    Part((0.4, 0.84, 0.4), (0.2, 0.16, 0.2), Block.ROOF),
)
FENCE_POST = (Part((0.39, 0, 0.39), (0.22, 1, 0.22), Block.FENCE, 0.85),)
FENCE_RAILS = {
    way: tuple(Part((start, y, 0.45), (0.5, 0.14, 0.1), Block.FENCE) for y in (0.3, 0.7))
    for way, start in ((-1, 0), (1, 0.5))
}
"""The rails from a post to the side of its cell, towards lower and towards higher numbers."""


def without_fittings(blocks: Volume) -> Volume:
    """Return the blocks that fill their cells, for `faces_of`."""
    return np.asarray(blocks * IS_CUBE.take(blocks))


def fitting_faces(padded: Volume, origin: Cell, open_doors: Collection[Cell] = ()) -> Iterator[Faces]:
    """Yield the faces of the fittings in a volume. Its outermost cells count only as neighbours."""
    inner = padded[1:-1, 1:-1, 1:-1]
    if inner.max(initial=0) < Block.WINDOW:  # Most chunks have none.
        return
    for cells, parts, along_z in _shapes(padded, origin, open_doors):
        if len(cells):
            yield _faces(cells + origin, parts, along_z)


def _shapes(
    padded: Volume, origin: Cell, open_doors: Collection[Cell]
) -> Iterator[tuple[Field, tuple[Part, ...], bool]]:
    """Yield some cells, the parts that stand in each of them, and whether those are turned."""

    def cells_of(block: Block) -> Field:
        return np.argwhere(padded[1:-1, 1:-1, 1:-1] == block.value)

    def beside(cells: Field, step: Field | Cell) -> Field:
        return np.asarray(padded[tuple((cells + step + 1).T)])

    def neighbours(cells: Field, step: Field) -> Field:
        return np.asarray(np.sign(beside(cells, step)) + np.sign(beside(cells, -step)))

    x, y, z = np.eye(3, dtype=int)
    yield cells_of(Block.WINDOW), WINDOW_FRAME, False
    yield cells_of(Block.LANTERN), LANTERN, False

    doors = cells_of(Block.DOOR)
    is_turned = neighbours(doors, z) > neighbours(doors, x)
    is_open = np.array([tuple(cell) in open_doors for cell in (doors + origin).tolist()], bool)
    is_foot = beside(doors, -y) != Block.DOOR
    for along_z in (False, True):
        these = is_turned == along_z
        yield doors[these & is_open], OPEN_DOOR, along_z
        yield doors[these & ~is_open], SHUT_DOOR, along_z
        yield doors[these & ~is_open & is_foot], DOOR_KNOB, along_z

    posts = cells_of(Block.FENCE)
    yield posts, FENCE_POST, False
    for along_z, axis in ((False, x), (True, z)):
        for way, rails in FENCE_RAILS.items():
            # A fence goes on up and down a slope, and ends in a wall.
            joins = IS_CUBE[beside(posts, way * axis)]
            for rise in (-y, 0 * y, y):
                joins |= beside(posts, way * axis + rise) == Block.FENCE
            yield posts[joins], rails, along_z


def _faces(cells: Field, parts: tuple[Part, ...], along_z: bool) -> Faces:
    axes = [2, 1, 0] if along_z else [0, 1, 2]
    lows = np.array([part.low for part in parts], np.float32)[:, axes]
    sizes = np.array([part.size for part in parts], np.float32)[:, axes]
    shape = (lows[:, None, None] + sizes[:, None, None] * CORNERS).reshape(-1, 4, 3)
    corners = (cells.astype(np.float32)[:, None, None] + shape).reshape(-1, 4, 3)
    blocks = np.array([part.block for part in parts], np.uint8).repeat(6)
    shades = np.array([part.shade for part in parts], np.float32).repeat(6 * 4)
    return Faces(
        corners,
        np.tile(np.arange(6), len(parts) * len(cells)),
        np.tile(blocks, len(cells)),
        np.tile(shades, len(cells)).reshape(-1, 4),
    )
