"""Shapes that are finer than blocks, for trim, scaffolds and figures. A unit is a block, and y is height."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from blockwell.valley.blocks import Block
from blockwell.valley.faces import CORNERS, DOWN, NORMALS, Faces
from blockwell.valley.noise import Field
from blockwell.valley.picking import Vector

Paint = Block | tuple[Block, float]
"""The colour of a block, alone or with a shade that darkens it."""

IRON: Paint = (Block.GREY, 0.22)
ROPE: Paint = (Block.TRAIL, 0.7)
GRID = 512
"""Corners are rounded to this many parts of a block, so that every machine writes the same file."""


def rotation(heading: float = 0, pitch: float = 0, roll: float = 0) -> Field:
    """Return the matrix that turns rows of points as these angles turn a figure."""
    matrix = np.eye(3)
    for degrees, start, towards in ((roll, 1, 0), (pitch, 2, 1), (heading, 0, 2)):
        sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        step = np.eye(3)
        step[start, start] = step[towards, towards] = cosine
        step[start, towards], step[towards, start] = sine, -sine
        matrix = matrix @ step
    return matrix


def on_circle(radius: float, degrees: float, y: float = 0) -> Vector:
    """Return a point on a level circle. At 0 degrees it lies towards higher x, and at 90 towards higher z."""
    return radius * math.cos(math.radians(degrees)), y, radius * math.sin(math.radians(degrees))


class Shape:
    """A heap of four-cornered faces."""

    def __init__(self) -> None:
        self._corners: list[Field] = []
        self._blocks: list[Block] = []
        self._shades: list[Field] = []

    def face(self, corners: ArrayLike, paint: Paint, shades: ArrayLike = 1) -> None:
        """Add a face that shows from the side on which its corners run anticlockwise."""
        block, shade = paint if isinstance(paint, tuple) else (paint, 1)
        self._corners.append(np.array(corners, float))
        self._blocks.append(block)
        self._shades.append(np.ones(4) * shade * np.asarray(shades))

    def sheet(self, corners: Sequence[Vector], paint: Paint) -> None:
        """Add a flat thing of three or four corners that shows from both sides, such as a flag."""
        four = [*corners, corners[-1]][:4]
        self.face(four, paint)
        self.face(four[::-1], paint)

    def panel(self, middle: Vector, width: float, height: float, paint: Paint, heading: float = 0) -> None:
        """Add a patch of colour for a wall. At a heading of 0 it faces lower z, and at 90 higher x."""
        corners = (CORNERS[5] - (0.5, 0.5, 0)) * (width, height, 0)
        self.face(corners @ rotation(heading) + middle, paint)

    def box(self, foot: Vector, size: Vector, paint: Paint, underside: bool = False) -> None:
        """Add a box, given the middle of its underside. It is a little darker towards its foot."""
        for side in range(6):
            if underside or side != DOWN:
                corners = (CORNERS[side] - (0.5, 0, 0.5)) * size + foot
                self.face(corners, paint, 0.8 + 0.2 * CORNERS[side, :, 1])

    def beam(self, start: Vector, end: Vector, thickness: float, paint: Paint, ends: bool = False) -> None:
        """Add a square bar that may lean any way."""
        along = np.subtract(end, start)
        way = along / np.linalg.norm(along)
        across = np.cross((0, 1, 0), way) if abs(way[1]) < 0.999 else np.array([1.0, 0, 0])
        across *= thickness / np.linalg.norm(across)
        axes = np.array([across, np.cross(way, across), along])
        for side in range(6 if ends else 4):
            self.face((CORNERS[side] - (0.5, 0.5, 0)) @ axes + start, paint)

    def line(self, points: Sequence[Vector], thickness: float, paint: Paint) -> None:
        for start, end in pairwise(points):
            self.beam(start, end, thickness, paint)

    def disc(self, middle: Vector, radius: float, paint: Paint, sides: int = 8) -> None:
        """Add a round patch that faces lower z. It has an even number of sides."""
        angles = (np.arange(sides + 1) + 0.5) * math.tau / sides
        rim = np.stack([np.cos(angles), np.sin(angles), angles * 0], axis=1) * radius + middle
        for at in range(0, sides, 2):
            self.face([middle, *rim[at : at + 3]], paint)

    def add(self, other: "Shape", at: Vector = (0, 0, 0), turn: Vector | float = 0, scale: float = 1) -> None:
        """Add a copy of a shape. `turn` is a heading, or a heading, a pitch and a roll."""
        matrix = (rotation(*turn) if isinstance(turn, tuple) else rotation(turn)) * scale
        self._corners += [corners @ matrix + at for corners in other._corners]
        self._blocks += other._blocks
        self._shades += other._shades

    def faces(self, at: Vector = (0, 0, 0)) -> Faces:
        """Return the faces. The land's shader knows six directions, so a slanted face takes the nearest."""
        corners = np.round((np.reshape(self._corners, (-1, 4, 3)) + at) * GRID + 1e-6) / GRID
        outwards = np.cross(corners[:, 3] - corners[:, 1], corners[:, 2] - corners[:, 0])
        # No sun reaches a face that counts as an underside, so one that merely leans out counts as a side.
        favour = np.where(np.arange(6) == DOWN, 0.5, 1)
        return Faces(
            corners.astype(np.float32),
            (outwards @ NORMALS.T * favour + 1e-9).round(6).argmax(axis=1).astype(np.uint8),
            np.array(self._blocks, np.uint8),
            np.reshape(self._shades, (-1, 4)).round(4).astype(np.float32),
        )
