"""The valley's tools, the stock, and the help for its keys."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.formats.colour import Colour
from blockwell.ui.kit.fonts import BODY, KEY_CAP, SMALL, Style
from blockwell.ui.kit.key_help import Hint, cap_label, caps_width, key_caps
from blockwell.ui.kit.panels import cube
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.widgets import framed_board

SLOT_WIDTH, SLOT_HEIGHT = 54, 60
TITLE = Style("Bold", 19)
MARGIN, CHIP_HEIGHT = 12, 30


class Tool(NamedTuple):
    hint: Hint
    colour: Colour | None
    """The colour of the tool's block, or None for the spade."""
    left: int | None


def hotbar(sheet: Sheet, page: tuple[float, float], tools: Sequence[Tool], chosen: int) -> float:
    """Draw the tools along the bottom of the page, and return the height that they take."""
    colours = sheet.colours
    across = len(tools) if page[0] > len(tools) * SLOT_WIDTH + 40 else len(tools) // 2
    width, height = across * SLOT_WIDTH + 6, len(tools) // across * SLOT_HEIGHT + 6
    left, top = -width / 2, page[1] / 2 - height - 18
    framed_board(sheet, left, top, width, height)
    sheet.button(left - 7, top - 7, width + 14, height + 14, "")
    for place, tool in enumerate(tools):
        x, y = left + 3 + place % across * SLOT_WIDTH, top + 3 + place // across * SLOT_HEIGHT
        sheet.button(x, y, SLOT_WIDTH, SLOT_HEIGHT, tool.hint.action)
        if place == chosen:
            sheet.plate(x, y, SLOT_WIDTH, SLOT_HEIGHT, colours.accent, cut=5)
        sheet.plate(x + 3, y + 3, SLOT_WIDTH - 6, SLOT_HEIGHT - 6, colours.grid, cut=3)
        if tool.colour is None:
            _spade(sheet, x + 29, y + 31)
        else:
            faded = tool.colour.towards(colours.grid, 0.6 if tool.left == 0 else 0)
            cube(sheet, x + 30, y + (31 if tool.left is None else 26), 14, faded)
        for cap in tool.hint.caps:
            sheet.text(cap_label(sheet, cap), x + 7, y + 13, KEY_CAP, colours.label, LEFT)
        if tool.left is not None:
            ink = colours.text if tool.left else colours.label
            sheet.text(f"{tool.left:,}", x + SLOT_WIDTH - 7, y + 49, KEY_CAP, ink, RIGHT, SLOT_WIDTH - 12)
    name = tools[chosen].hint.does
    wide = sheet.fonts.width(name, BODY) + 26
    sheet.plate(-wide / 2, top - 40, wide, 27, colours.panel, 0.9, cut=5)
    sheet.text(name, 0, top - 26, BODY, colours.text)
    return page[1] / 2 - top + 40


def help_strip(sheet: Sheet, page: tuple[float, float], title: str, hints: Sequence[Hint]) -> None:
    """Draw the title and hints along the top, wrapped to the window. A hint with an action is a button."""
    colours = sheet.colours
    left, y = -page[0] / 2 + MARGIN, -page[1] / 2 + MARGIN
    x = left + sheet.fonts.width(title, TITLE) + 24
    sheet.plate(left, y, x - left, CHIP_HEIGHT, colours.accent, cut=4)
    sheet.text(title, left + 12, y + CHIP_HEIGHT / 2, TITLE, colours.panel, LEFT)
    for hint in hints:
        caps = caps_width(sheet, hint.caps)
        width = caps + sheet.fonts.width(hint.does, SMALL) + 19
        x += 4
        if x + width > page[0] / 2 - MARGIN:
            x, y = left, y + CHIP_HEIGHT + 4
        sheet.plate(x, y, width, CHIP_HEIGHT, colours.panel, 0.85, cut=4)
        key_caps(sheet, hint.caps, x + 4, y + CHIP_HEIGHT / 2 - 1)
        sheet.text(hint.does, x + caps + 11, y + CHIP_HEIGHT / 2, SMALL, colours.text, LEFT)
        sheet.button(x, y, width, CHIP_HEIGHT, hint.action)
        x += width


def _spade(sheet: Sheet, x: float, y: float) -> None:
    sheet.plate(x - 2, y - 16, 4, 18, sheet.colours.timber)
    sheet.plate(x - 7, y - 19, 14, 4, sheet.colours.timber, cut=1)
    sheet.plate(x - 9, y, 18, 11, sheet.colours.label)
    sheet.shape(
        [(x - 9, y + 11), (x + 9, y + 11), (x + 2, y + 19), (x - 2, y + 19)], sheet.colours.label, [1] * 4
    )
