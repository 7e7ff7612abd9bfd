"""What a menu can show besides its rows. Each knows its height, and is drawn from a top left corner."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from blockwell.formats.colour import WHITE, Colour
from blockwell.formats.theme import Look
from blockwell.i18n import _
from blockwell.rules.game import Game
from blockwell.ui.kit.fonts import BODY, KEY_CAP, LABEL, SMALL, Fonts, Style
from blockwell.ui.kit.key_help import ROW_HEIGHT, Hint, key_list
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet

TOTAL = Style("ExtraBold", 40)
TYPED = Style("SemiBold", 20)
NARROWEST = 332
LINE = 23


class Panel(NamedTuple):
    height: float
    draw: Callable[[Sheet, float, float, float], None]


def words(text: str, fonts: Fonts, bright: bool = False) -> Panel:
    lines = fonts.wrapped(text, BODY, NARROWEST)

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        ink = sheet.colours.text if bright else sheet.colours.label
        for row, line in enumerate(lines):
            sheet.text(line, x + width / 2, y + 8 + row * LINE, BODY, ink, room=width)

    return Panel(len(lines) * LINE + 8, draw)


def total(label: str, value: str) -> Panel:
    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        sheet.text(label.upper(), x + width / 2, y + 8, LABEL, sheet.colours.label, room=width)
        sheet.text(value, x + width / 2, y + 40, TOTAL, sheet.colours.strong, room=width)

    return Panel(68, draw)


def typed(text: str, is_selected: bool) -> Panel:
    """Make a field that shows the end of a line of text. Text that `is_selected` is about to be replaced."""

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        colours, shown = sheet.colours, text
        while sheet.fonts.width(shown, TYPED) > width - 30:
            shown = shown[1:]
        wide = sheet.fonts.width(shown, TYPED)
        sheet.plate(x, y - 4, width, 44, colours.label, cut=4)
        sheet.plate(x + 2, y - 2, width - 4, 40, colours.cap, cut=3)
        if is_selected and text:
            sheet.plate(x + 10, y + 4, wide + 4, 28, colours.plan)
        sheet.text(shown, x + 12, y + 18, TYPED, colours.on_accent, LEFT)
        sheet.plate(x + 15 + wide, y + 4, 2, 28, colours.on_accent)

    return Panel(54, draw)


def answer(text: str, is_yes: bool | None) -> Panel:
    """Make a band that is green for a yes, red for a no, and plain while there is neither."""

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        colours = sheet.colours
        face = {True: colours.done, False: colours.ribbon, None: colours.grid}[is_yes]
        sheet.plate(x, y - 4, width, 32, face, cut=5)
        ink = colours.text if is_yes is None else colours.cap
        sheet.text(text, x + width / 2, y + 12, BODY, ink, room=width - 16)

    return Panel(38, draw)


def progress(text: str, share: float) -> Panel:
    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        sheet.text(text, x + width / 2, y + 8, BODY, sheet.colours.text, room=width)
        sheet.plate(x, y + 28, width, 14, sheet.colours.grid)
        sheet.plate(x, y + 28, width * share, 14, sheet.colours.done)

    return Panel(58, draw)


def figures(pairs: Sequence[tuple[str, str]], columns: int = 2) -> Panel:
    """Make a panel of names with their values."""

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        column = (width + 16) / columns - 16
        for place, (name, value) in enumerate(pairs):
            left, top = x + place % columns * (column + 16), y + place // columns * LINE
            sheet.plate(left, top, column, 1, sheet.colours.rule)
            used = sheet.text(
                value, left + column, top + LINE / 2, KEY_CAP, sheet.colours.text, RIGHT, column / 2
            )
            sheet.text(name, left, top + LINE / 2, SMALL, sheet.colours.label, LEFT, column - used - 6)

    return Panel(math.ceil(len(pairs) / columns) * LINE + 6, draw)


def table(rows: Sequence[Sequence[str]], rights: Sequence[float]) -> Panel:
    """Make a table whose first row is its heading. Columns end at `rights`, in fractions of the width."""

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        colours = sheet.colours
        for number, row in enumerate(rows):
            ink = colours.label if number == 0 else colours.text
            for cell, (left, right) in zip(row, pairwise((0, *rights)), strict=True):
                sheet.text(
                    cell,
                    x + right * width,
                    y + (number + 0.5) * LINE,
                    SMALL,
                    ink,
                    RIGHT,
                    (right - left) * width - 4,
                )

    return Panel(len(rows) * LINE + 8, draw)


def graph(
    title: str, values: Sequence[float], show: Callable[[float], str], from_zero: bool = False
) -> Panel:
    low, high = 0 if from_zero else min(values), max(values)

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        colours = sheet.colours
        top, tall = y + 22, 46
        span = _("{low} to {high}").format(low=show(low), high=show(high))
        used = sheet.text(span, x + width, y + 9, SMALL, colours.label, RIGHT)
        sheet.text(title, x, y + 9, SMALL, colours.label, LEFT, width - used - 10)
        sheet.plate(x, top - 3, width, tall + 6, colours.spawn_rows, cut=2)
        heights = [top + tall * (1 - (value - low) / (high - low) if high > low else 0.5) for value in values]
        points = [(x + width * place / (len(values) - 1), height) for place, height in enumerate(heights)]
        for (x0, y0), (x1, y1) in pairwise(points):
            sheet.shape(
                [(x0, y0), (x1, y1), (x1, top + tall), (x0, top + tall)],
                colours.strong,
                [0.3, 0.3, 0.04, 0.04],
            )
            thick = math.hypot(1, (y1 - y0) / (x1 - x0))
            sheet.shape(
                [(x0, y0 - thick), (x1, y1 - thick), (x1, y1 + thick), (x0, y0 + thick)],
                colours.strong,
                [1] * 4,
            )

    return Panel(80, draw)


def stock(blocks: Sequence[tuple[Colour, int]]) -> Panel:
    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        sheet.text(_("You earn"), x, y + 20, SMALL, sheet.colours.label, LEFT, 84)
        step = min(44, (width - 90) / len(blocks))
        for place, (colour, count) in enumerate(blocks):
            cube(sheet, x + 90 + (place + 0.5) * step, y + 11, 10, colour)
            sheet.text(
                f"+{count}", x + 90 + (place + 0.5) * step, y + 32, KEY_CAP, sheet.colours.text, room=step - 2
            )

    return Panel(48, draw)


def keys(hints: Sequence[Hint]) -> Panel:
    return Panel(len(hints) * ROW_HEIGHT + 4, lambda sheet, x, y, width: key_list(sheet, hints, x, y, width))


def small_well(game: Game, looks: Mapping[str, Look], cell: int) -> Panel:
    size = game.ruleset.size
    rows = size.height + 2

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        left = x + (width - size.width * cell) // 2
        colours = sheet.navy
        sheet.plate(left - 3, y - 3, size.width * cell + 5, rows * cell + 5, colours.panel, cut=2)
        letters = {
            (at, row): letter
            for row, layer in enumerate(game.well.layers())
            for at, letter in enumerate(layer)
        }
        if game.piece:
            letters |= {(at, row): game.piece.shape.name for at, row, _depth in game.piece.cells()}
        for row in range(rows):
            for at in range(size.width):
                look = looks.get(letters.get((at, row), ""))
                empty = colours.grid if row < size.height else colours.spawn_rows
                sheet.plate(
                    left + at * cell,
                    y + (rows - 1 - row) * cell,
                    cell - 1,
                    cell - 1,
                    look.colour if look else empty,
                )

    return Panel(rows * cell + 8, draw)


def cube(sheet: Sheet, x: float, y: float, size: float, colour: Colour) -> None:
    half, top = size / 2, colour.towards(WHITE, 0.25)
    # The dark edge keeps a pale cube from vanishing on paper.
    for side in (-size - 1, size + 1):
        edge = [
            (x, y - size - 1.2),
            (x + side, y - half - 0.6),
            (x + side, y + half + 0.6),
            (x, y + size + 1.2),
        ]
        sheet.shape(edge, colour.times(0.45), [1] * 4)
    sheet.shape([(x, y - size), (x + size, y - half), (x, y), (x - size, y - half)], top, [1] * 4)
    for side, shade in ((-size, 0.95), (size, 0.68)):
        sheet.shape(
            [(x, y), (x + side, y - half), (x + side, y + half), (x, y + size)], colour.times(shade), [1] * 4
        )
