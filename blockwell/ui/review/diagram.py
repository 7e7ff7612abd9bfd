"""A stack with a move or a line drawn onto it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from blockwell.formats.colour import WHITE, Colour
from blockwell.i18n import _
from blockwell.rules.shapes import Cell, Size
from blockwell.ui.kit.fonts import KEY_CAP, SMALL
from blockwell.ui.kit.ornaments import block
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.review.graph import Box
from blockwell.ui.review.marks import cross

LARGEST_CELL = 26
LAYER_LABEL, NOTE_LINE = 20, 17
TALL_ENOUGH_FOR_NOTES = 200


class Added(NamedTuple):
    cells: Sequence[Cell]
    colour: Colour


class Diagram(NamedTuple):
    """No row is taken out of it, so a later piece may lie on both sides of a row that has gone by then."""

    size: Size
    layers: range
    """The part of the well that is shown."""
    blocks: Mapping[Cell, Colour]
    added: Sequence[Added]
    cleared: Collection[int]
    holes: Collection[Cell] = ()
    waiting: int = 0
    """The rows of garbage that wait."""
    notes: Sequence[str] = ()


def draw_diagram(sheet: Sheet, diagram: Diagram, box: Box) -> None:
    x, y, width, height = box
    sheet.plate(x, y, width, height, sheet.navy.panel, cut=6)
    # In a small picture the notes would leave no room for the stack.
    for note in diagram.notes if height >= TALL_ENOUGH_FOR_NOTES else ():
        sheet.text(note, x + width / 2, y + NOTE_LINE, SMALL, sheet.navy.text, room=width - 16)
        y, height = y + NOTE_LINE, height - NOTE_LINE
    if diagram.size.is_pit:
        _pit(sheet, diagram, (x + 8, y + 6, width - 16, height - 14))
    else:
        _well(sheet, diagram, (x + 14, y + 8, width - 28, height - 16))


def _well(sheet: Sheet, diagram: Diagram, box: Box) -> None:
    x, y, width, height = box
    columns, layers = diagram.size.width, diagram.layers
    side = max(int(min(width / columns, height / len(layers), LARGEST_CELL)), 2)
    left, foot = round(x + (width - columns * side) / 2), y + height
    rows = range(layers.start, layers.start + int(height // side))
    places = {
        (column, row, 0): (left + column * side, foot - (row - rows.start + 1) * side)
        for column in range(columns)
        for row in rows
    }
    for row in diagram.cleared:
        if row in rows:
            top = places[0, row, 0][1]
            sheet.plate(left - 8, top + 2, columns * side + 16, side - 4, sheet.navy.accent, cut=2)
    _cells(sheet, diagram, places, side)
    for row in range(min(diagram.waiting, len(rows))):
        sheet.plate(left - 13, foot - (row + 1) * side + 1, 4, side - 2, sheet.navy.threat)
    # Only the top of a high stack is shown, so these say whereabouts in the well that is.
    if diagram.size.height in rows:
        sheet.plate(
            left, places[0, diagram.size.height, 0][1] + side - 1, columns * side, 2, sheet.navy.threat
        )
    if rows.start:
        fading = [(left, foot - 2 * side), (left + columns * side, foot - 2 * side)]
        sheet.shape([*fading, (left + columns * side, foot), (left, foot)], sheet.navy.panel, [0, 0, 1, 1])


def _pit(sheet: Sheet, diagram: Diagram, box: Box) -> None:
    """Draw each layer from above, side by side, since any one view of a pit hides most of it."""
    x, y, width, height = box
    size, layers = diagram.size, diagram.layers
    across = 1 if len(layers) == 1 else 2 if len(layers) <= 4 else 3
    wide, tall = width / across, height / -(-len(layers) // across)
    side = max(int(min((wide - 12) / size.width, (tall - LAYER_LABEL - 6) / size.depth, LARGEST_CELL)), 2)
    places = {}
    for place, layer in enumerate(layers):
        line, column = divmod(place, across)
        middle = x + (column + 0.5) * wide
        top = y + line * tall + (tall - size.depth * side + LAYER_LABEL) / 2
        left = round(middle - size.width * side / 2)
        words = _("Layer {number}").format(number=layer + 1)
        sheet.text(words, middle, top - 12, SMALL, sheet.navy.label, room=wide - 6)
        if layer in diagram.cleared:
            sheet.plate(
                left - 3, top - 3, size.width * side + 6, size.depth * side + 6, sheet.navy.accent, cut=2
            )
        for index in range(size.area):
            cell_x, _floor, z = size.cell(index)
            places[cell_x, layer, z] = (left + cell_x * side, top + (size.depth - 1 - z) * side)
    _cells(sheet, diagram, places, side)


def _cells(sheet: Sheet, diagram: Diagram, places: Mapping[Cell, tuple[float, float]], side: float) -> None:
    navy = sheet.navy
    for cell, (x, y) in places.items():
        if cell in diagram.blocks:
            # The stack is dimmed, so that the pieces in question stand out from it.
            block(sheet, x, y, side, navy.grey_block.towards(diagram.blocks[cell], 0.22).times(0.78))
        else:
            sheet.plate(x + 1, y + 1, side - 1, side - 1, navy.grid)
        if cell in diagram.holes:
            cross(sheet, x + side / 2, y + side / 2, side * 0.24, navy.threat)
    for number, (cells, colour) in reversed(list(enumerate(diagram.added, 1))):
        shown = [places[cell] for cell in cells if cell in places]
        for x, y in shown if number == 1 else ():
            sheet.plate(x - 2, y - 2, side + 4, side + 4, WHITE, cut=1)
        for x, y in shown:
            block(sheet, x, y, side, colour)
        if len(diagram.added) > 1:
            ink = navy.on_accent if sum(colour[:3]) > 1.55 else WHITE
            for x, y in shown:
                sheet.text(str(number), x + side / 2 - 0.5, y + side / 2 - 0.5, KEY_CAP, ink, room=side * 0.6)


def draw_small_piece(sheet: Sheet, piece: Added, x: float, y: float, room: float) -> None:
    """Draw a flat piece round this middle."""
    wide, tall = (max(cell[axis] for cell in piece.cells) + 1 for axis in (0, 1))
    side = max(int(min(8, room / wide, 24 / tall)), 2)
    for column, row, _depth in piece.cells:
        left, top = x + (column - wide / 2) * side, y + (tall / 2 - row - 1) * side
        sheet.plate(round(left) - 1, round(top) - 1, side + 1, side + 1, piece.colour.times(0.45))
        sheet.plate(round(left), round(top), side - 1, side - 1, piece.colour)
