"""The strip that says what the tool in hand does, what it would cost, and which keys go with it."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.formats.colour import Colour
from blockwell.ui.kit.fonts import KEY_CAP, SMALL, Style
from blockwell.ui.kit.key_help import Hint, caps_width, key_caps
from blockwell.ui.kit.panels import cube
from blockwell.ui.kit.sheet import LEFT, Sheet

LINE_HEIGHT, GAP, MARGIN = 28, 14, 12
TITLE = Style("Bold", 17)


class Words(NamedTuple):
    text: str
    is_strong: bool = False
    warns: bool = False
    cube: Colour | None = None
    """The colour of a block that stands before the words."""


Item = Words | Hint


def draw_strip(sheet: Sheet, page: tuple[float, float], foot: float, items: Sequence[Item]) -> float:
    """Draw the items in centred lines that end at `foot`, and return the y of their top."""
    room = page[0] - 4 * MARGIN
    lines: list[list[Item]] = []
    for item in items:
        parts: list[Item] = [item]
        if isinstance(item, Words):
            parts = [
                item._replace(text=text) for text in sheet.fonts.wrapped(item.text, _style(item), room, 4)
            ]
        for part in parts:
            if not lines or _line_width(sheet, [*lines[-1], part]) > room:
                lines.append([])
            lines[-1].append(part)
    top = foot - len(lines) * LINE_HEIGHT
    for number, line in enumerate(lines):
        width, y = _line_width(sheet, line), top + number * LINE_HEIGHT
        x = round(-width / 2)
        sheet.plate(x - MARGIN, y, width + 2 * MARGIN, LINE_HEIGHT, sheet.colours.panel, 0.9, cut=4)
        for item in line:
            _draw(sheet, item, x, y + LINE_HEIGHT / 2)
            x += round(_width(sheet, item)) + GAP
    return top


def draw_name(sheet: Sheet, page: tuple[float, float], name: str, action: str) -> None:
    """Draw the valley's name in the top left corner."""
    left, top = MARGIN - page[0] / 2, MARGIN - page[1] / 2
    width = min(sheet.fonts.width(name, TITLE), page[0] - 4 * MARGIN)
    sheet.plate(left, top, width + 2 * MARGIN, 30, sheet.colours.accent, cut=4)
    sheet.text(name, left + MARGIN, top + 15, TITLE, sheet.colours.on_accent, LEFT, width)
    sheet.button(left, top, width + 2 * MARGIN, 30, action)


def draw_sight(sheet: Sheet) -> None:
    """Draw the cross that a pad aims with, round the sheet's origin."""
    for colour, thick in ((sheet.colours.panel, 4), (sheet.colours.text, 2)):
        sheet.plate(-7 - thick / 2, -thick / 2, 14 + thick, thick, colour)
        sheet.plate(-thick / 2, -7 - thick / 2, thick, 14 + thick, colour)


def _style(words: Words) -> Style:
    return KEY_CAP if words.is_strong or words.cube else SMALL


def _width(sheet: Sheet, item: Item) -> float:
    if isinstance(item, Words):
        return sheet.fonts.width(item.text, _style(item)) + (20 if item.cube else 0)
    return caps_width(sheet, item.caps) + 6 + sheet.fonts.width(item.does, SMALL)


def _line_width(sheet: Sheet, line: Sequence[Item]) -> float:
    return sum(_width(sheet, item) + GAP for item in line) - GAP


def _draw(sheet: Sheet, item: Item, x: float, y: float) -> None:
    colours = sheet.colours
    if isinstance(item, Hint):
        key_caps(sheet, item.caps, x, y - 1)
        sheet.text(item.does, x + caps_width(sheet, item.caps) + 6, y, SMALL, colours.text, LEFT)
        if item.action:
            sheet.button(x - 4, y - LINE_HEIGHT / 2, _width(sheet, item) + 8, LINE_HEIGHT, item.action)
        return
    if item.cube:
        cube(sheet, x + 7, y, 7, item.cube)
        x += 20
    ink = colours.accent if item.is_strong else colours.text
    sheet.text(
        item.text, x, y, _style(item), colours.threat.towards(colours.text, 0.25) if item.warns else ink, LEFT
    )
