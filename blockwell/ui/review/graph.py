"""The graph of how a game went, with its mistakes marked along the foot."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from blockwell.analysis.review.findings import Kind, Mistake, Point
from blockwell.i18n import _, ngettext
from blockwell.ui.kit.fonts import SMALL
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.review.marks import draw_mark, stroke

Box = tuple[float, float, float, float]
"""The x, y, width and height of an area."""

LEGEND, TRACK = 22, 40
SCALE, INSET = 32, 10
NARROWEST_STEP = 4
SMOOTHING = 2
"""The line of accuracy is the mean of each move and so many on either side of it."""
MAIN_LANE, LANES = (10, 7), {Kind.WEAK_MOVE: (24, 5), Kind.FINESSE: (34, 4)}
"""How far under the graph each kind of mark lies, and its radius."""


def draw_graph(
    sheet: Sheet, box: Box, points: Sequence[Point], rows: int, mistakes: Sequence[Mistake], chosen: int
) -> None:
    """`rows` is the height of the well. The mistakes come worst first, and a click on one selects it."""
    colours = sheet.colours
    x, y, width, height = box
    _legend(sheet, x, y + LEGEND / 2 - 2, width, len(points))
    top, tall = y + LEGEND, height - LEGEND - TRACK
    sheet.plate(x, top, width, height - LEGEND, colours.grid, cut=5)
    left, room, foot = x + SCALE, width - SCALE - INSET, top + tall

    def x_of(mistake: Mistake) -> float:
        return left + (mistake.move.number - 0.5) / len(points) * room

    # A long game has more moves than pixels, so each step of the graph may stand for several.
    steps = min(len(points), int(room / NARROWEST_STEP))
    line = []
    for step in range(steps):
        first, last = step * len(points) // steps, (step + 1) * len(points) // steps
        high = min(max(point.height for point in points[first:last]) / rows, 1) * (tall - 6)
        sheet.plate(left + step * room / steps, foot - high, room / steps, high, colours.timber, 0.45)
        reach = SMOOTHING if len(points) > 10 * SMOOTHING else 0
        near = points[max(first - reach, 0) : last + reach]
        if judged := [point.accuracy for point in near if point.accuracy is not None]:
            line.append(
                (left + (step + 0.5) * room / steps, foot - 2 - statistics.fmean(judged) / 100 * (tall - 10))
            )
    sheet.plate(x, foot, width, 1, colours.label)
    if mistakes:
        sheet.plate(x_of(mistakes[chosen]) - 9, top, 18, height - LEGEND, colours.accent, 0.75, cut=3)
    for start, end in pairwise(line):
        stroke(sheet, start, end, 2.5, colours.text)
    for point_x, point_y in line:
        sheet.plate(point_x - 1.25, point_y - 1.25, 2.5, 2.5, colours.text)

    for level, at in ((100, foot - tall + 8), (0, foot - 8)):
        sheet.text(str(level), x + SCALE - 4, at, SMALL, colours.label, RIGHT, SCALE - 6)
    _marks(sheet, [x_of(mistake) for mistake in mistakes], mistakes, chosen, top, foot)


def _marks(
    sheet: Sheet, xs: Sequence[float], mistakes: Sequence[Mistake], chosen: int, top: float, foot: float
) -> None:
    """The two commonest kinds have lanes of their own, so that they never hide the others."""
    drawn: set[tuple[Kind, int]] = set()
    # The worst and then the chosen are drawn last, so that they lie on top and take the click.
    for place in [*reversed(range(len(mistakes))), chosen] if mistakes else ():
        kind, x = mistakes[place].reason.kind, xs[place]
        down, radius = LANES.get(kind, MAIN_LANE)
        if (kind, round(x / 2)) not in drawn or place == chosen:
            drawn.add((kind, round(x / 2)))
            draw_mark(sheet, kind, x, foot + down, radius)
        sheet.button(x - 6, foot + down - radius - 1, 12, 2 * radius + 2, f"select {place}")
        if kind is not Kind.FINESSE:
            sheet.button(x - 5, top, 10, foot - top, f"select {place}")


def _legend(sheet: Sheet, x: float, y: float, width: float, pieces: int) -> None:
    colours = sheet.colours
    right = x + width
    sheet.plate(x, y - 1, 18, 3, colours.text)
    x += 24
    x += sheet.text(_("Running accuracy"), x, y, SMALL, colours.label, LEFT, width * 0.4) + 16
    sheet.plate(x, y - 6, 12, 12, colours.timber, 0.6)
    x += 18
    x += sheet.text(_("Stack height"), x, y, SMALL, colours.label, LEFT, width * 0.3) + 16
    words = ngettext("{count:,} move", "{count:,} moves", pieces).format(count=pieces)
    if sheet.fonts.width(words, SMALL) <= right - x:
        sheet.text(words, right, y, SMALL, colours.label, RIGHT)
