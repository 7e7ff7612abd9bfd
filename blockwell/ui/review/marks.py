"""The mark for each kind of mistake. They differ in shape, and not only in colour."""

import math

from blockwell.analysis.review.findings import Kind
from blockwell.formats.colour import Colour
from blockwell.ui.kit.ornaments import star
from blockwell.ui.kit.sheet import Sheet

SPIN = Colour(0.52, 0.27, 0.72)


def draw_mark(sheet: Sheet, kind: Kind, x: float, y: float, radius: float) -> None:
    colours = sheet.colours
    if kind is Kind.MISSED_ALL_CLEAR:
        star(sheet, x, y, radius * 1.15, is_lit=True)
    elif kind is Kind.MISSED_SPIN:
        cell = radius * 0.7
        sheet.plate(x - 1.5 * cell, y - cell, 3 * cell, cell, SPIN)
        sheet.plate(x - cell / 2, y, cell, cell, SPIN)
    elif kind is Kind.HOLE:
        sheet.plate(x - radius * 0.85, y - radius * 0.85, radius * 1.7, radius * 1.7, colours.strong)
        sheet.plate(x - radius * 0.4, y - radius * 0.4, radius * 0.8, radius * 0.8, colours.panel)
    elif kind is Kind.FINESSE:
        sheet.plate(x - radius * 0.3, y - radius * 0.8, radius * 0.6, radius * 1.6, colours.done, cut=1)
    elif kind is Kind.LOST_THE_WIN:
        cross(sheet, x, y, radius * 0.8, colours.strong)
    else:
        tip = (x, y - radius * 0.7)
        corners = [tip, (x + radius * 0.8, y + radius * 0.7), (x - radius * 0.8, y + radius * 0.7), tip]
        sheet.shape(corners, colours.label, [1] * 4)


def cross(sheet: Sheet, x: float, y: float, radius: float, colour: Colour) -> None:
    for way in (-1, 1):
        stroke(sheet, (x - radius, y - way * radius), (x + radius, y + way * radius), radius * 0.6, colour)


def stroke(
    sheet: Sheet, start: tuple[float, float], end: tuple[float, float], width: float, colour: Colour
) -> None:
    """Draw a straight line."""
    (x0, y0), (x1, y1) = start, end
    scale = width / 2 / (math.dist(start, end) or 1)
    dx, dy = (y0 - y1) * scale, (x1 - x0) * scale
    sheet.shape(
        [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)], colour, [1] * 4
    )
