"""Draws a result: its stars and verdict, the main figure, the blocks earned, and what to do next."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.formats.colour import Colour
from blockwell.i18n import _
from blockwell.ui.kit.fonts import BODY, KEY_CAP, LABEL, SMALL, Style
from blockwell.ui.kit.ornaments import RIBBON_HEIGHT, badge, ribbon, star
from blockwell.ui.kit.panels import TOTAL, cube
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.timber import hanging_board
from blockwell.ui.kit.widgets import WELL_CLEARANCE, Row, big_button
from blockwell.ui.result.standings import Standings

FIGURE, FIRST_BUTTON, BUTTON = Style("Bold", 24), Style("Bold", 21), Style("Bold", 15)
EARNED = Style("ExtraBold", 32)
NARROWEST, WIDEST, MARGIN = 420, 540, 20
COLUMNS = 2
BUTTON_STEP = 44
STARS = {1: [(0, 46, 0)], 2: [(-46, 40, -8), (46, 40, 8)], 3: [(-92, 37, -12), (0, 48, 0), (92, 37, 12)]}
"""The x, radius and tilt of each star, for as many stars as a mode has."""


class Summary(NamedTuple):
    """What a result says before its details are asked for. Its words are already translated."""

    verdict: str
    why: str
    is_a_loss: bool
    mode: str
    headline: str
    figures: Sequence[tuple[str, str]]
    blocks: Sequence[tuple[Colour, int]] = ()
    badge: str = ""
    stars: int = 0
    most_stars: int = 0
    notes: Sequence[str] = ()
    """Up to three short lines beside the headline. The first is their heading."""
    blocks_are_for: str = ""
    star_pay: int = 0
    standings: Standings | None = None
    """A match has these in place of the headline and the figures."""
    footnote: str = ""


class Span(NamedTuple):
    left: float
    width: float

    @property
    def right(self) -> float:
        return self.left + self.width


def board_beside_the_well(page: tuple[float, float], centred: bool) -> Span:
    """Unless it is `centred`, the board hangs to the left of the well if the window has room for that."""
    beside = page[0] / 2 - WELL_CLEARANCE - 44
    if centred or beside < NARROWEST:
        width = min(page[0] - 36, 540)
        return Span(-width / 2, width)
    return Span(-WELL_CLEARANCE - min(beside, WIDEST), min(beside, WIDEST))


def board_beside_a_view(page: tuple[float, float]) -> Span | None:
    """Return where the board leaves the right half of the window clear, or None if that is too narrow."""
    width = min(page[0] // 2 - 56, WIDEST)
    return Span(max(44 - page[0] // 2, -width - 140), width) if width >= NARROWEST else None


def draw_result(
    sheet: Sheet, page: tuple[float, float], summary: Summary, rows: Sequence[Row], chosen: int, place: Span
) -> None:
    left, width = place
    x, room = left + MARGIN, width - 2 * MARGIN
    why = sheet.fonts.wrapped(summary.why, BODY, room, 6)
    line = sheet.fonts.line_height(BODY)
    lines_of_buttons = -(-(len(rows) - 1) // COLUMNS)
    under_the_stars = 32 if summary.most_stars else 14
    height = (
        under_the_stars
        + RIBBON_HEIGHT
        + 16
        + len(why) * line
        + (summary.standings.height(sheet.fonts, room) if summary.standings else 80 + 62)
        + (18 if summary.footnote else 0)
        + 58
        + lines_of_buttons * BUTTON_STEP
        + 12
    )
    height += 84 if summary.blocks or summary.star_pay else 0
    top = round(max(-height / 2, 62 - page[1] / 2) if summary.most_stars else -height / 2 - 10)
    with sheet.on_paper():
        colours = sheet.colours
        hanging_board(sheet, left, top, width, height, -page[1] / 2)
        y: float = top + under_the_stars
        colour = sheet.navy.rule if summary.is_a_loss else colours.ribbon
        ribbon(sheet, summary.verdict, left - 14, y, width + 28, colour, tails=20)
        for number, (across, radius, tilt) in enumerate(STARS.get(summary.most_stars, ())):
            star(
                sheet,
                left + width / 2 + across,
                top + 28 - radius * 0.85,
                radius,
                number < summary.stars,
                tilt,
            )
        y += RIBBON_HEIGHT + 16
        for words in why:
            sheet.text(words, x + room / 2, y + line / 2, BODY, colours.text)
            y += line
        if summary.standings:
            summary.standings.draw(sheet, x, y, room)
            y += summary.standings.height(sheet.fonts, room)
        else:
            _headline(sheet, summary, x, y + 8, room)
            y += 80
        if summary.blocks or summary.star_pay:
            _blocks(sheet, summary, x, y, room)
            y += 84
        if not summary.standings:
            _figures(sheet, summary.figures, x, y, room)
            y += 62
        _buttons(sheet, rows, chosen, x, y, room)
        sheet.text(summary.footnote, x + room / 2, top + height - 17, SMALL, colours.label, room=room)


def _headline(sheet: Sheet, summary: Summary, x: float, y: float, room: float) -> None:
    colours = sheet.colours
    taken = 0.0
    for place, words in enumerate(summary.notes):
        style, ink = (SMALL, colours.label) if place else (KEY_CAP, colours.text)
        middle = y + 34 + (place - (len(summary.notes) - 1) / 2) * 20
        taken = max(taken, sheet.text(words, x + room, middle, style, ink, RIGHT, room * 0.45) + 12)
    sheet.text(summary.mode.upper(), x, y + 10, LABEL, colours.label, LEFT, room - taken)
    used = sheet.text(
        summary.headline,
        x,
        y + 43,
        TOTAL,
        colours.text,
        LEFT,
        (room - taken) * (0.58 if summary.badge else 1),
    )
    if summary.badge:
        badge(sheet, summary.badge, x + used + 8, y + 43, room - taken - used - 8)


def _blocks(sheet: Sheet, summary: Summary, x: float, y: float, room: float) -> None:
    colours, blocks = sheet.colours, summary.blocks
    sheet.plate(x, y, room, 76, colours.grid, cut=6)
    total = sum(count for _colour, count in blocks) + summary.star_pay
    sheet.text(f"+{total:,}", x + 12, y + 27, EARNED, colours.done, LEFT, 92)
    sheet.text(
        summary.blocks_are_for or _("for your valley"), x + 12, y + 58, SMALL, colours.label, LEFT, 104
    )
    if summary.star_pay:
        star(sheet, x + room - 26, y + 28, 15, True)
        sheet.text(f"{summary.star_pay:,}", x + room - 26, y + 59, KEY_CAP, colours.text, room=40)
        room -= 42
    step = min(50, (room - 126) / max(len(blocks), 1))
    for place, (colour, count) in enumerate(blocks):
        middle = x + room - 6 - (len(blocks) - place - 0.5) * step
        cube(sheet, middle, y + 28, min(15, step * 0.4), colour)
        sheet.text(f"{count:,}", middle, y + 59, KEY_CAP, colours.text, room=step - 3)


def _figures(sheet: Sheet, figures: Sequence[tuple[str, str]], x: float, y: float, room: float) -> None:
    step = room / len(figures)
    for place, (label, value) in enumerate(figures):
        if place:
            sheet.plate(x + place * step, y + 4, 1, 44, sheet.colours.rule)
        middle = x + (place + 0.5) * step
        sheet.text(value, middle, y + 15, FIGURE, sheet.colours.text, room=step - 10)
        sheet.text(label, middle, y + 41, SMALL, sheet.colours.label, room=step - 8)


def _buttons(sheet: Sheet, rows: Sequence[Row], chosen: int, x: float, y: float, room: float) -> None:
    big_button(sheet, rows[0], 0, (x, y, room, 48), chosen == 0, FIRST_BUTTON)
    step = (room + 8) / COLUMNS
    for place, row in enumerate(rows[1:]):
        line, column = divmod(place, COLUMNS)
        is_alone = place == len(rows) - 2 and column == 0
        box = (
            x + column * step,
            y + 58 + line * BUTTON_STEP,
            room if is_alone else step - 8,
            BUTTON_STEP - 8,
        )
        big_button(sheet, row, place + 1, box, chosen == place + 1, BUTTON)


def neighbour(chosen: int, count: int, action: str) -> int:
    """Return the button that an arrow leads to. The first has a line of its own."""
    if action in ("less", "more"):
        return (chosen + (1 if action == "more" else -1)) % count
    if action == "down":
        if chosen == 0:
            return 1
        is_on_the_last_line = (chosen - 1) // COLUMNS == (count - 2) // COLUMNS
        return 0 if is_on_the_last_line else min(chosen + COLUMNS, count - 1)
    return count - 1 if chosen == 0 else max(chosen - COLUMNS, 0)
