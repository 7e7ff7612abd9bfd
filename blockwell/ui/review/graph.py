"""The graph of how a game went, with its mistakes marked along the foot."""

import statistics
from collections.abc import Sequence
from itertools import pairwise

from blockwell.analysis.review.findings import Kind, Mistake, Point
from blockwell.i18n import _
from blockwell.ui.kit.fonts import SMALL
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.review.marks import draw_mark, stroke

Box = tuple[float, float, float, float]
"""The x, y, width and height of an area."""

LEGEND, TRACK, KEYS_TRACK = 22, 22, 12
INSET = 10
NARROWEST_STEP = 4
SMOOTHING = 2
"""The line of accuracy is the mean of each move and so many on either side of it."""
MARK = 7


def draw_graph(
    sheet: Sheet, box: Box, points: Sequence[Point], rows: int, mistakes: Sequence[Mistake], chosen: int
) -> None:
    """`rows` is the height of the well. The mistakes come worst first, and a click on one selects it."""
    colours = sheet.colours
    x, y, width, height = box
    _legend(sheet, x, y + LEGEND / 2 - 2, width, len(points))
    top, tall = y + LEGEND, height - LEGEND - TRACK - KEYS_TRACK
    sheet.plate(x, top, width, height - LEGEND, colours.grid, cut=5)
    left, room, foot = x + INSET, width - 2 * INSET, top + tall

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

    taken: set[tuple[bool, int]] = set()
    for place in [chosen, *range(len(mistakes))] if mistakes else ():
        mistake = mistakes[place]
        is_finesse = mistake.reason.kind is Kind.FINESSE
        at, wide = x_of(mistake), 2 if is_finesse else 6
        # Where marks would pile up, the chosen one and then the worst are the ones that show.
        if (is_finesse, round(at)) not in taken:
            taken.update((is_finesse, round(at) + near) for near in range(-2 * wide, 2 * wide + 1))
            if is_finesse:
                draw_mark(sheet, Kind.FINESSE, at, foot + TRACK + KEYS_TRACK / 2 - 1, MARK - 2)
                sheet.button(at - 3, foot + TRACK, 6, KEYS_TRACK, f"select {place}")
            else:
                draw_mark(sheet, mistake.reason.kind, at, foot + TRACK / 2 + 2, MARK)
                sheet.button(at - wide, top, 2 * wide, tall + TRACK, f"select {place}")


def _legend(sheet: Sheet, x: float, y: float, width: float, pieces: int) -> None:
    colours = sheet.colours
    right = x + width
    sheet.plate(x, y - 1, 18, 3, colours.text)
    x += 24
    x += sheet.text(_("Accuracy"), x, y, SMALL, colours.label, LEFT, width / 4) + 16
    sheet.plate(x, y - 6, 12, 12, colours.timber, 0.6)
    x += 18
    x += sheet.text(_("Stack height"), x, y, SMALL, colours.label, LEFT, width / 4) + 16
    sheet.text(_("Moves 1 to {last:,}").format(last=pieces), right, y, SMALL, colours.label, RIGHT, right - x)
