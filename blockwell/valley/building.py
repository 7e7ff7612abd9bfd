"""Editing a valley with the player's stock, undo and redo."""

from typing import NamedTuple

from blockwell.i18n import _
from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import BLOCK_NAMES, Block
from blockwell.valley.stock import Stock
from blockwell.valley.world import Valley


class Edit(NamedTuple):
    cell: Cell
    before: Block
    after: Block


class Builder:
    """Makes a player's edits to one valley, and remembers them for undo and redo.

    The valley screen calls it. Every edit, undo and redo changes the valley and the stock together, so a
    coloured block is always either standing or in stock. A refused edit changes nothing. Undo and redo pass
    over an edit whose cell another window has changed since.
    """

    def __init__(self, valley: Valley, stock: Stock) -> None:
        self.valley, self.stock = valley, stock
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def refusal(self, cell: Cell, block: Block) -> str | None:
        """Return a sentence that says why this edit cannot be made, or None if it can."""
        if self.stock.left(block) == 0:
            message = _("You have no {colour} blocks. Clear rows in the well to earn some.")
            return message.format(colour=_(BLOCK_NAMES[block]))
        return self.valley.refusal(cell, block)

    def edit(self, cell: Cell, block: Block) -> str | None:
        """Place a block, or dig if it is air. Return the reason if that is refused, and otherwise None."""
        refusal = self.refusal(cell, block)
        if refusal is None:
            self._apply(Edit(cell, self.valley.at(cell), block))
            self.undone.clear()
        return refusal

    def undo(self) -> bool:
        while self.done:
            edit = self.done.pop()
            if self.valley.at(edit.cell) is edit.after:
                self.valley.take_back(edit.cell, edit.before)
                self.stock.exchange(edit.after, edit.before)
                self.undone.append(edit)
                return True
        return False

    def redo(self) -> bool:
        while self.undone:
            edit = self.undone.pop()
            if self.valley.at(edit.cell) is edit.before and not self.refusal(edit.cell, edit.after):
                self._apply(edit)
                return True
        return False

    def _apply(self, edit: Edit) -> None:
        self.valley.edit(edit.cell, edit.after)
        self.stock.exchange(edit.before, edit.after)
        self.done.append(edit)
