"""Strokes: what one gesture, or one step of a script, would do to a valley."""

from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.boxes import Box, cell_of
from blockwell.valley.noise import Field
from blockwell.valley.stock import difference, price_of
from blockwell.valley.world import Valley

Shape = Literal["box", "walls", "line"]


class Stroke(NamedTuple):
    """A box of a valley, as it is and as it would be. Making one changes nothing."""

    box: Box
    before: Volume
    after: Volume

    @property
    def changed(self) -> Field:
        return np.asarray(self.before != self.after)

    @property
    def cell_count(self) -> int:
        return int(np.count_nonzero(self.changed))

    def cost(self) -> Counter[Block]:
        return difference(price_of(self.before), price_of(self.after))

    def backwards(self) -> "Stroke":
        return Stroke(self.box, self.after, self.before)

    def still_open_in(self, valley: Valley) -> "Stroke":
        """Return the stroke without the cells that have changed since it was made."""
        now = valley.blocks[self.box.slices].copy()
        return Stroke(self.box, now, np.where(now == self.before, self.after, now))


def stroke_of(valley: Valley, box: Box, blocks: Volume | Block, where: Field) -> Stroke:
    """Return the stroke that gives these cells of a box these blocks. Cells that are fixed are left out."""
    before = valley.blocks[box.slices].copy()
    after = np.where(where & ~valley.fixed_in(box), blocks, before).astype(np.uint8)
    return Stroke(box, before, after)


def fill(valley: Valley, one: Cell, other: Cell, shape: Shape, block: Block) -> Stroke:
    """Return the stroke that fills the air of a shape, or digs the shape out if the block is air.

    The two corners are included, and may come in any order. Whatever lies outside the valley is left out.
    """
    whole = Box.between(one, other)
    box = whole.within(valley.bounds)
    where = np.full(box.size, shape != "line")
    if shape == "line":
        for cell in line(one, other, box):
            where[Box.between(cell, cell).slices_in(box)] = True
    elif shape == "walls" and min(whole.size[0], whole.size[2]) > 2:
        (left, foot, near), (right, top, far) = whole
        where[Box((left + 1, foot, near + 1), (right - 1, top, far - 1)).slices_in(box)] = False
    if block is not Block.AIR:
        where &= valley.blocks[box.slices] == Block.AIR
    return stroke_of(valley, box, block, where)


def line(one: Cell, other: Cell, bounds: Box) -> list[Cell]:
    """Return a cell for each step of a line's longest axis, as far as the line lies within the bounds."""
    # With the ends in order, a line that passes midway between cells takes the same ones from either end.
    start, end = sorted((one, other))
    spans = [last - first for first, last in zip(start, end, strict=True)]
    axis = max(range(3), key=lambda each: abs(spans[each]))
    steps = abs(spans[axis])
    cells = []
    for place in range(bounds.low[axis], bounds.high[axis]):
        step = place - start[axis] if spans[axis] >= 0 else start[axis] - place
        if 0 <= step <= steps:
            offsets = [(2 * span * step + steps) // (2 * steps or 1) for span in spans]
            cells.append(cell_of([at + offset for at, offset in zip(start, offsets, strict=True)]))
    return [cell for cell in cells if bounds.holds(cell)]


def paste(valley: Valley, low: Cell, blocks: Volume) -> Stroke:
    """Return the stroke that puts some blocks into the air, with their lowest corner in a cell."""
    whole = Box.at(low, blocks.shape)
    box = whole.within(valley.bounds)
    return stroke_of(valley, box, blocks[box.slices_in(whole)], valley.blocks[box.slices] == Block.AIR)
