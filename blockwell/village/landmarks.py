"""A landmark as plain data, which a script in models/source makes. A unit is a block, and y is height."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.boxes import Box
from blockwell.valley.faces import Faces
from blockwell.valley.noise import Field
from blockwell.valley.picking import Vector
from blockwell.village.figures import Figure


class Lookout(NamedTuple):
    """A camera that looks at `target`. With a heading of 0 it looks along z, and above 0 it stands right."""

    target: Vector
    heading: float
    pitch: float
    distance: float
    span: float
    """How many blocks a square picture must cover at the target, to hold the whole landmark."""


@dataclass(frozen=True, eq=False)
class Landmark:
    key: str
    corner: Cell
    """The valley's cell in which the first cell of `blocks` lies."""
    blocks: Volume
    """All that is built, at rest. Where it is air, the land stays as it is."""
    loose: Field
    """Which of those cells leave their place once it is finished, since a figure stands in for them."""
    trim: Faces
    """Small things that never move, such as rails and barrels. They come when it is finished."""
    scaffold: Faces
    """What stands at the site only while it is being built."""
    figures: tuple[Figure, ...]
    """All that moves once it is finished."""
    lookout: Lookout
    stop: Vector
    """Where its marker stands on the Journey's map."""
    way_there: tuple[Vector, ...] = ()
    """The bends of the map's path between the stop before and this one."""

    @property
    def box(self) -> Box:
        return Box.at(self.corner, self.blocks.shape)

    @cached_property
    def order(self) -> Field:
        """The cells of `blocks`, a row of x, y and z for each, in the order that they are laid."""
        y, z, x = np.nonzero(self.blocks.transpose(1, 2, 0))
        return np.stack([x, y, z], axis=1)

    def laid(self, count: int) -> Volume:
        """Return the blocks with only the first so many laid."""
        blocks = self.blocks.copy()
        blocks[tuple(self.order[count:].T)] = Block.AIR
        return blocks
