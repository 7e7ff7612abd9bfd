"""Boxes of cells."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.noise import Field


def cell_of(numbers: Sequence[int] | Field) -> Cell:
    x, y, z = numbers
    return int(x), int(y), int(z)


def moved(cell: Cell, axis: int, steps: int) -> Cell:
    numbers = list(cell)
    numbers[axis] += steps
    return cell_of(numbers)


class Box(NamedTuple):
    low: Cell
    high: Cell
    """The corner opposite `low`. It lies just outside the box."""

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Box":
        """Return the box that has these two cells at opposite corners."""
        pairs = list(zip(one, other, strict=True))
        return cls(cell_of([min(pair) for pair in pairs]), cell_of([max(pair) + 1 for pair in pairs]))

    @classmethod
    def at(cls, low: Cell, size: Sequence[int]) -> "Box":
        return cls(low, cell_of([start + side for start, side in zip(low, size, strict=True)]))

    @classmethod
    def round(cls, mask: Field) -> "Box":
        """Return the smallest box that holds every true cell of a volume. It is empty if none is."""
        if not mask.any():
            return cls((0, 0, 0), (0, 0, 0))
        spans = [np.flatnonzero(mask.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
        return cls.between(cell_of([span[0] for span in spans]), cell_of([span[-1] for span in spans]))

    @property
    def size(self) -> Cell:
        return cell_of([high - low for low, high in zip(self.low, self.high, strict=True)])

    @property
    def slices(self) -> tuple[slice, ...]:
        return tuple(map(slice, self.low, self.high))

    def holds(self, cell: Cell) -> bool:
        return all(low <= at < high for low, at, high in zip(self.low, cell, self.high, strict=True))

    def within(self, bounds: "Box") -> "Box":
        """Return the part of this box that lies in another. It may be empty, and never leaves `bounds`."""

        def clamped(corner: Cell) -> Cell:
            limits = zip(corner, bounds.low, bounds.high, strict=True)
            return cell_of([min(max(at, low), high) for at, low, high in limits])

        return Box(clamped(self.low), clamped(self.high))

    def shifted(self, by: Cell) -> "Box":
        return Box.at(cell_of([at + step for at, step in zip(self.low, by, strict=True)]), self.size)

    def slices_in(self, outer: "Box") -> tuple[slice, ...]:
        """Return where this box lies in a volume that fills `outer`."""
        return self.within(outer).shifted(cell_of([-at for at in outer.low])).slices
