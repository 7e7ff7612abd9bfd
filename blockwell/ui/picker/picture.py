"""The picture on a mode's card: the tower, with a sketch of the mode's well drawn into it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from blockwell.formats.colour import WHITE, Colour
from blockwell.rules.shapes import Cell, Size
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.ornaments import block
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.widgets import arrow

WIDTH, HEIGHT, CELL = 206, 260, 8
FLOOR = 244
"""How far down the picture the well's floor lies."""
HOURS = (1, 5, 8, 12)
"""models/source/make_cards.py renders the tower at each of these."""
OPENING = (10 * CELL, 22 * CELL)
SHAFT = 150
SHRINKS_TO = 0.56
"""How wide a pit's floor looks from above, as a share of its rim."""


class Sketch(NamedTuple):
    """What a card shows of a game."""

    size: Size
    blocks: Mapping[Cell, Colour]
    piece: Mapping[Cell, Colour]
    plan: Mapping[Cell, Colour]
    has_a_finish_line: bool = False
    rises: bool = False
    fades: bool = False


def draw_picture(sheet: Sheet, sketch: Sketch | None, number: int, x: float, y: float) -> None:
    """`number` is the card's place in its row, which gives each card its own hour."""
    if sketch and sketch.size.is_pit:
        sheet.picture("valley", x, y, WIDTH, HEIGHT)
        _rim(sheet, _shaft(sheet, sketch, x + WIDTH / 2, y + HEIGHT / 2, SHAFT))
        return
    sheet.picture(f"tower-{HOURS[number % len(HOURS)]}", x, y, WIDTH, HEIGHT)
    left, floor = x + (WIDTH - OPENING[0]) / 2, y + FLOOR
    if sketch:
        _well(sheet, sketch, left + OPENING[0] / 2, floor)
    else:
        for width, height in ((40, 10), (10, 40)):
            middle = floor - OPENING[1] / 2
            sheet.plate(x + (WIDTH - width) / 2, middle - height / 2, width, height, sheet.navy.plan, cut=2)


def draw_thumbnail(sheet: Sheet, sketch: Sketch, box: Box) -> None:
    """Draw just the foot of the well, or a pit from above, on a dark ground that the caller has drawn."""
    if sketch.size.is_pit:
        _shaft(sheet, sketch, *box.middle, min(box.width, box.height))
        return
    tallest = max((row for _column, row, _depth in (*sketch.blocks, *sketch.plan)), default=0) + 1
    cell = min(box.width // sketch.size.width, CELL, max(box.height // tallest, 4))
    rows = int(box.height // cell)
    lowered_by = max((row for _column, row, _depth in sketch.piece), default=0) - rows + 1
    piece = {(column, row - lowered_by, 0): colour for (column, row, _depth), colour in sketch.piece.items()}
    shown = sketch._replace(
        blocks={at: colour for at, colour in sketch.blocks.items() if at[1] < rows},
        piece=piece if all(row > tallest for _column, row, _depth in piece) else {},
    )
    left, width = round(box.middle[0] - sketch.size.width * cell / 2), sketch.size.width * cell
    sheet.plate(left, box.y, width, box.height, sheet.navy.grid)
    _cells(sheet, shown, left, box.foot, cell)


def _well(sheet: Sheet, sketch: Sketch, middle: float, floor: float) -> None:
    size, colours = sketch.size, sheet.navy
    cell = min(OPENING[0] / size.width, OPENING[1] / (size.height + 2))
    _cells(sheet, sketch, middle - size.width * cell / 2, floor, cell)
    if sketch.has_a_finish_line:
        for square in range(20):
            sheet.plate(middle - 40 + square * 4, floor - 164 + square % 2 * 4, 4, 4, WHITE)
    if sketch.rises:
        for across in (-26, 0, 26):
            arrow(sheet, middle + across, floor - 8, 0, -1, colours.threat)


def _cells(sheet: Sheet, sketch: Sketch, left: float, floor: float, cell: float) -> None:
    colours = sheet.navy
    for (column, row, _depth), colour in sketch.plan.items():
        x, y = left + column * cell, floor - (row + 1) * cell
        sheet.plate(x, y, cell, cell, colours.plan, 0.3)
        sheet.plate(x + cell / 4, y + cell / 4, cell / 2, cell / 2, colour)
    tallest = max((row for _column, row, _depth in sketch.blocks), default=0) + 1
    for (column, row, _depth), colour in sketch.blocks.items():
        shown = colours.panel.towards(colour, ((row + 1) / tallest) ** 2) if sketch.fades else colour
        block(sheet, left + column * cell, floor - (row + 1) * cell, cell, shown)
    for (column, row, _depth), colour in sketch.piece.items():
        block(sheet, left + column * cell, floor - (row + 1) * cell, cell, colour)


def _shaft(sheet: Sheet, sketch: Sketch, x: float, y: float, wide: float) -> list[tuple[float, float]]:
    """Draw a pit from above, round this middle, and return the corners of its rim."""
    size, colours = sketch.size, sheet.navy
    cell = wide / max(size.width, size.depth)

    def at(column: float, level: float, row: float) -> tuple[float, float]:
        scale = cell / (1 + (1 / SHRINKS_TO - 1) * (1 - level / size.height))
        return x + (column - size.width / 2) * scale, y - (row - size.depth / 2) * scale

    def ring(level: float) -> list[tuple[float, float]]:
        return [
            at(0, level, 0),
            at(size.width, level, 0),
            at(size.width, level, size.depth),
            at(0, level, size.depth),
        ]

    for level in range(size.height, -1, -1):
        sheet.shape(ring(level), colours.rule if level % 2 else colours.grid, [1] * 4)
    sheet.shape(ring(0), colours.spawn_rows, [1] * 4)
    cubes = {**sketch.plan, **sketch.blocks, **sketch.piece}
    for (column, level, row), colour in sorted(cubes.items(), key=lambda cube: cube[0][1]):
        (left, top), (right, _foot) = at(column, level + 1, row + 1), at(column + 1, level + 1, row)
        block(sheet, left, top, right - left, colour)
    return ring(size.height)


def _rim(sheet: Sheet, corners: Sequence[tuple[float, float]]) -> None:
    (left, foot), _other, (right, top), _last = corners
    stone, wide = sheet.navy.grey_block.towards(WHITE, 0.35), 15
    sheet.plate(right + wide, top - wide + 6, 5, foot - top + 2 * wide, sheet.navy.shadow, 0.4)
    sheet.plate(left - wide + 5, foot + wide, right - left + 2 * wide - 5, 6, sheet.navy.shadow, 0.4)
    across, down = round((right - left) / wide) + 2, round((foot - top) / wide) + 2
    for column in range(across):
        for row in range(down):
            if column in (0, across - 1) or row in (0, down - 1):
                shade = 1 - (column * 7 + row * 3) % 4 * 0.06
                block(sheet, left + (column - 1) * wide, top + (row - 1) * wide, wide, stone.times(shade))
