"""Stars, badges, ribbons and small blocks."""

import math

from blockwell.formats.colour import WHITE, Colour
from blockwell.ui.kit.fonts import Style
from blockwell.ui.kit.sheet import Sheet

BADGE = Style("Bold", 13, 1.2)
VERDICT = Style("ExtraBold", 44)
RIBBON_HEIGHT = 68


def star(sheet: Sheet, x: float, y: float, radius: float, is_lit: bool, tilt: float = 0) -> None:
    """Draw a star. A lit one has facets, so the two kinds differ in more than colour."""
    colours = sheet.colours
    if is_lit:
        rim = colours.accent_shade
        faces = colours.accent.towards(WHITE, 0.15), colours.accent.towards(colours.accent_shade, 0.18)
    else:
        rim = colours.rule if radius < 20 else colours.label
        faces = colours.empty_star, colours.empty_star
    _star_shape(sheet, x, y, radius + (1 if is_lit else -1), tilt, rim, rim)
    _star_shape(sheet, x, y, radius - max(1, radius * 0.12) - (0 if is_lit else 1.5), tilt, *faces)


def _star_shape(
    sheet: Sheet, x: float, y: float, radius: float, tilt: float, light: Colour, dark: Colour
) -> None:
    def corner(number: int) -> tuple[float, float]:
        angle = math.radians(tilt + number * 36)
        reach = radius * (0.5 if number % 2 else 1)
        return x + reach * math.sin(angle), y - reach * math.cos(angle)

    for number in range(10):
        sheet.shape(
            [(x, y), corner(number), corner(number + 1), (x, y)], light if number % 2 else dark, [1] * 4
        )


def disc(sheet: Sheet, x: float, y: float, radius: float, colour: Colour) -> None:
    rim = [
        (x + radius * math.sin(step * math.pi / 10), y + radius * math.cos(step * math.pi / 10))
        for step in range(21)
    ]
    for step in range(0, 20, 2):
        sheet.shape([(x, y), *rim[step : step + 3]], colour, [1] * 4)


def star_row(sheet: Sheet, right: float, y: float, lit: int, most: int, radius: float = 10) -> float:
    """Draw small stars that end at `right`, and return their width."""
    step = 2 * radius
    for place in range(most):
        star(sheet, right - (most - place - 0.5) * step, y, radius, place < lit)
    return most * step


def badge(sheet: Sheet, words: str, x: float, y: float, room: float) -> float:
    """Draw words on a green plate that begins at `x`, and return its width."""
    width = min(sheet.fonts.width(words.upper(), BADGE) + 18, room)
    sheet.plate(x, y - 13, width, 26, sheet.colours.done, cut=4)
    sheet.text(words.upper(), x + width / 2, y, BADGE, sheet.colours.cap, room=width - 10)
    return width


def ribbon(sheet: Sheet, words: str, x: float, y: float, width: float, colour: Colour, tails: float) -> None:
    """Draw a ribbon across a board. Its folded ends stand out by `tails`."""
    top, foot, middle = y + 10, y + RIBBON_HEIGHT + 10, y + 10 + RIBBON_HEIGHT / 2
    for inner, way in ((x + 12, -1), (x + width - 12, 1)):
        tip, notch = inner + way * (12 + tails), inner + way * (12 + tails * 0.45)
        for edge in (top, foot):
            sheet.shape(
                [(inner, edge), (tip, edge), (notch, middle), (inner, middle)], colour.times(0.7), [1] * 4
            )
    sheet.plate(x, y + 4, width, RIBBON_HEIGHT, colour.times(0.6))
    sheet.plate(x, y, width, RIBBON_HEIGHT, colour)
    sheet.plate(x, y, width, 2, colour.towards(WHITE, 0.25))
    for down, ink in ((3, colour.times(0.55)), (0, sheet.colours.cap)):
        sheet.text(words, x + width / 2, y + RIBBON_HEIGHT / 2 + down, VERDICT, ink, room=width - 40)


def block(sheet: Sheet, x: float, y: float, size: float, colour: Colour, alpha: float = 1) -> None:
    """Draw a block from the front, with its top left corner here."""
    edge = max(size / 9, 1)
    sheet.plate(x, y, size, size, colour.times(0.62), alpha)
    sheet.plate(x, y, size - edge, size - edge, colour.towards(WHITE, 0.3), alpha)
    sheet.plate(x + edge, y + edge, size - 2 * edge, size - 2 * edge, colour, alpha)
