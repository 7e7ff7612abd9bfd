"""A landmark in the making."""

import math
from collections.abc import Sequence

import numpy as np

from blockwell.valley.blocks import Block, Volume
from blockwell.valley.boxes import Box, cell_of
from blockwell.valley.landscape import WATER
from blockwell.valley.picking import Vector
from blockwell.village.figures import Figure, Motion
from blockwell.village.landmarks import Landmark, Lookout
from village.masonry import Masonry
from village.plan import PLOTS
from village.routes import Spot, stroll
from village.shapes import Shape

HALF_A_BODY = 0.25


class Site:
    """Gathers a landmark's blocks, trim, scaffold and figures.

    Everything is given from the plot's origin. A whole x or z is the middle of a cell, so that a building
    with an odd width is the same to both sides of 0. A whole y is the underside of a cell.
    """

    def __init__(self, key: str, land: Volume) -> None:
        self._key, self._land, self._plot = key, land, PLOTS[key]
        self.blocks, self.trim, self.scaffold = Masonry(), Shape(), Shape()
        self._loose = Masonry()
        self._figures: list[Figure] = []
        self.water = WATER - self._plot.origin[1]
        """The height of the lake."""

    def figure(
        self, name: str, shape: Shape, motion: Motion, at: Vector = (0, 0, 0), is_light: bool = False
    ) -> None:
        self._figures.append(Figure(shape.faces(), self._in_valley(at), is_light, motion, name))

    def loose(self, name: str, blocks: Masonry, shape: Shape, motion: Motion, pivot: Vector) -> None:
        """Add blocks that are built with the rest, and a shape that stands in the same place and moves."""
        self._loose.add(blocks)
        about_the_pivot = Shape()
        about_the_pivot.add(shape, (-pivot[0], -pivot[1], -pivot[2]))
        self._figures.append(
            Figure(about_the_pivot.faces(), self._in_valley(pivot), False, motion, name, is_built=True)
        )

    def walker(
        self, name: str, shape: Shape, spots: Sequence[Spot], pace: float = 0.9, rest: float = 2, y: int = 0
    ) -> None:
        """Add someone who walks round these spots, on the floor that is nearest to height `y`."""
        self.figure(name, shape, stroll(spots, lambda spot: self.ground(spot, y), pace, rest))

    def ground(self, spot: Spot, near: int = 0) -> float:
        """Return the height at which someone stands on a spot. It is at most one step above `near`."""
        heights = []
        for dx, dz in np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) * HALF_A_BODY:
            x, y, z = math.floor(spot[0] + dx + 0.5), near + 1, math.floor(spot[1] + dz + 0.5)
            while (x, y - 1, z) not in self.blocks.cells and not self._is_land((x, y - 1, z)):
                y -= 1
            heights.append(y)
        return max(heights)

    def finish(self, target: Vector, heading: float, pitch: float, distance: float, span: float) -> Landmark:
        """Return the landmark, with this lookout. Blocks that would lie inside the land are left out."""
        volume, loose = np.zeros_like(self._land), np.zeros(self._land.shape, bool)
        for cell, block in (self.blocks.cells | self._loose.cells).items():
            if not self._is_land(cell):
                there = cell_of(np.add(cell, self._plot.origin))
                volume[there], loose[there] = block, cell in self._loose.cells
        box, origin = Box.round(volume != Block.AIR), self._in_valley((0, 0, 0))
        return Landmark(
            key=self._key,
            corner=box.low,
            blocks=volume[box.slices].copy(),
            loose=loose[box.slices].copy(),
            trim=self.trim.faces(origin),
            scaffold=self.scaffold.faces(origin),
            figures=tuple(self._figures),
            lookout=Lookout(self._in_valley(target), heading, pitch, distance, span),
            stop=self._plot.stop,
            way_there=self._plot.way_there,
        )

    def _is_land(self, cell: Sequence[int]) -> bool:
        return bool(self._land[cell_of(np.add(cell, self._plot.origin))])

    def _in_valley(self, point: Vector) -> Vector:
        x, y, z = np.add(point, self._plot.origin).tolist()
        return round(x + 0.5, 3), round(float(y), 3), round(z + 0.5, 3)
