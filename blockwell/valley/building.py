"""Editing a valley with the player's stock, undo and redo."""

from collections import Counter

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block
from blockwell.valley.stock import Stock, difference
from blockwell.valley.strokes import Stroke, fill
from blockwell.valley.world import Valley


class Builder:
    """Makes strokes in one valley, and remembers them for undo and redo.

    The valley's screen and scripts call it. Every stroke, undo and redo changes the valley and the stock
    together, so a coloured block is always either standing or in stock. What the stock cannot pay for whole
    is not done at all: those methods return what is lacking, which is empty if all went well. Undo and redo
    pass over the cells that another window has changed since.
    """

    def __init__(self, valley: Valley, stock: Stock) -> None:
        self.valley, self.stock = valley, stock
        self._done: list[Stroke] = []
        self._undone: list[Stroke] = []

    def left(self, block: Block) -> int | None:
        """Return how many of this block can still be placed here, or None if it never runs out."""
        return None if self.valley.sign.free else self.stock.left(block)

    def cost(self, stroke: Stroke) -> Counter[Block]:
        return Counter() if self.valley.sign.free else stroke.cost()

    def lacking(self, stroke: Stroke) -> Counter[Block]:
        return self.stock.lacking(self.cost(stroke))

    def make(self, stroke: Stroke) -> Counter[Block]:
        stroke = stroke.still_open_in(self.valley)
        lacking = self.lacking(stroke)
        if stroke.cell_count and not lacking:
            self._write(stroke)
            self._count(stroke, 1)
            self._done.append(stroke)
            self._undone.clear()
        return lacking

    def edit(self, cell: Cell, block: Block) -> Counter[Block]:
        """Place one block, or dig one if the block is air."""
        return self.make(fill(self.valley, cell, cell, "box", block))

    def can_undo(self) -> bool:
        while self._done and not self._done[-1].backwards().still_open_in(self.valley).cell_count:
            self._done.pop()
        return bool(self._done)

    def can_redo(self) -> bool:
        while self._undone and not self._undone[-1].still_open_in(self.valley).cell_count:
            self._undone.pop()
        return bool(self._undone)

    def undo(self) -> Counter[Block]:
        if not self.can_undo():
            return Counter()
        back = self._done[-1].backwards().still_open_in(self.valley)
        lacking = self.lacking(back)
        if not lacking:
            self._write(back)
            self._count(back.backwards(), -1)
            self._done.pop()
            self._undone.append(back.backwards())
        return lacking

    def redo(self) -> Counter[Block]:
        if not self.can_redo():
            return Counter()
        again = self._undone[-1].still_open_in(self.valley)
        lacking = self.lacking(again)
        if not lacking:
            self._write(again)
            self._count(again, 1)
            self._undone.pop()
            self._done.append(again)
        return lacking

    def set_free(self, free: bool) -> Counter[Block]:
        """Make the valley free, which gives back what stands in it, or else pay for all of that."""
        cost = difference(self.valley.price(), Counter() if free else self.valley.worth())
        lacking = self.stock.lacking(cost)
        if not lacking:
            self.stock.pay(cost)
            self.valley.set_sign(self.valley.sign._replace(free=free))
        return lacking

    def _write(self, stroke: Stroke) -> None:
        self.stock.pay(self.cost(stroke))
        self.valley.write(stroke.box, stroke.after)

    def _count(self, stroke: Stroke, times: int) -> None:
        """Count a stroke's edits. A block that is repainted is both dug and placed."""
        valley, changed = self.valley, stroke.changed
        valley.dug = max(valley.dug + times * int(np.count_nonzero(stroke.before[changed])), 0)
        valley.placed = max(valley.placed + times * int(np.count_nonzero(stroke.after[changed])), 0)
