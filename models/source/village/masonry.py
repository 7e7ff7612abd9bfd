"""Blocks laid in walls, towers and roofs. The cell (0, 0, 0) stands on the point (0, 0, 0) of a `Shape`."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block
from blockwell.valley.faces import CORNERS, NORMALS
from blockwell.valley.noise import chance
from village.shapes import Shape

Span = int | tuple[int, int]
"""One cell along an axis, or the first and the last of a run of them."""
Column = tuple[int, int]

STAIR_RING = ((1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1))
"""The steps of a winding stair round its post, from the first."""


def cells_in(span: Span) -> range:
    first, last = sorted(span) if isinstance(span, tuple) else (span, span)
    return range(first, last + 1)


def circle(radius: float) -> set[Column]:
    reach = cells_in((-int(radius), int(radius)))
    return {(x, z) for x, z in product(reach, reach) if x * x + z * z <= radius * radius}


class Masonry:
    """A block for each cell that has one. Laying air takes a block away."""

    def __init__(self) -> None:
        self.cells: dict[Cell, Block] = {}

    def fill(self, x: Span, y: Span, z: Span, block: Block) -> None:
        for cell in product(cells_in(x), cells_in(y), cells_in(z)):
            if block is Block.AIR:
                self.cells.pop(cell, None)
            else:
                self.cells[cell] = block

    def walls(self, x: Column, y: Span, z: Column, block: Block, corners: Block | None = None) -> None:
        for side in (0, 1):
            self.fill(x[side], y, z, block)
            self.fill(x, y, z[side], block)
        for i, j in product(x, z):
            self.fill(i, y, j, block if corners is None else corners)

    def disc(self, radius: float, y: Span, block: Block, middle: Column = (0, 0)) -> None:
        for x, z in circle(radius):
            self.fill(middle[0] + x, y, middle[1] + z, block)

    def ring(self, radius: float, y: Span, block: Block, middle: Column = (0, 0)) -> None:
        """Lay a round wall, one block thick."""
        inside = circle(radius)
        for x, z in inside:
            if not {(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)} <= inside:
                self.fill(middle[0] + x, y, middle[1] + z, block)

    def spire(self, radii: tuple[float, ...], y: int, block: Block, middle: Column = (0, 0)) -> None:
        for course, radius in enumerate(radii):
            self.disc(radius, y + course, block, middle)

    def gable(self, x: Column, y: int, z: Column, roof: Block, wall: Block) -> None:
        """Roof walls that end at height `y`. The ridge runs along x, and the eaves hang over by a block."""
        for course in range((z[1] - z[0] + 4) // 2):
            near, far = z[0] - 1 + course, z[1] + 1 - course
            for end in x if course else ():
                self.fill(end, y + course, (near, far), wall)
            for side in (near, far):
                self.fill((x[0] - 1, x[1] + 1), y + course, side, roof)

    def winding_stair(self, top: int, block: Block, middle: Column = (0, 0)) -> None:
        """Lay steps round a post up to a floor at height `top`, and cut the headroom over them."""
        self.fill(middle[0], (0, top), middle[1], block)
        for y in range(top + 1):
            x, z = STAIR_RING[y % len(STAIR_RING)]
            self.fill(middle[0] + x, (y, min(y + 3, top)), middle[1] + z, Block.AIR)
            self.fill(middle[0] + x, y, middle[1] + z, block)

    def speckle(self, block: Block, other: Block, share: float) -> None:
        """Swap a share of one block for another, as in a wall that has been patched."""
        for (x, y, z), there in self.cells.items():
            if there is block and chance(np.array(x + 31 * y), np.array(z), 3)[0] < share:
                self.cells[x, y, z] = other

    def add(self, other: "Masonry", at: Cell = (0, 0, 0), heading: int = 0) -> None:
        """Add a copy of other blocks, turned by a multiple of 90 degrees."""
        for (x, y, z), block in other.cells.items():
            for _ in range(heading // 90 % 4):
                x, z = -z, x
            self.cells[at[0] + x, at[1] + y, at[2] + z] = block

    def shape(self) -> Shape:
        """Return the outside of the blocks. Like faces are joined, since a figure is drawn in every frame."""
        shape = Shape()
        for side, (dx, dy, dz) in enumerate(NORMALS.tolist()):
            showing = {
                (x, y, z): block
                for (x, y, z), block in self.cells.items()
                if (x + dx, y + dy, z + dz) not in self.cells
            }
            axes = [axis for axis in (1, 0, 2) if not NORMALS[side, axis]]
            for low, size, block in _rectangles(showing, axes):
                shade = 1 - 0.12 * chance(np.array(low[0] + 31 * low[1]), np.array(low[2]), side)[0]
                shape.face(CORNERS[side] * size + low - (0.5, 0, 0.5), (block, shade))
        return shape


def _rectangles(cells: dict[Cell, Block], axes: list[int]) -> Iterator[tuple[Cell, list[int], Block]]:
    """Use up the cells in rectangles of one block each, which grow along one axis and then the other."""

    def covered(low: Cell, size: list[int]) -> list[Cell]:
        return [(low[0] + x, low[1] + y, low[2] + z) for x, y, z in np.ndindex(*size)]

    while cells:
        low, size = min(cells), [1, 1, 1]
        block = cells[low]
        for axis in axes:
            while all(cells.get(cell) is block for cell in covered(low, size)):
                size[axis] += 1
            size[axis] -= 1
        for cell in covered(low, size):
            del cells[cell]
        yield low, size, block
