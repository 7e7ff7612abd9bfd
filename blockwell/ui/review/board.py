"""Lays a review out on one board: the accuracy, the worst moves, one of them in full, and the graph."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.analysis.review.findings import Kind, Mistake, Point
from blockwell.i18n import _
from blockwell.ui.kit.fonts import BODY, HEADING, KEY_CAP, LABEL, SMALL, Style
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.timber import POST, hanging_board, plank
from blockwell.ui.kit.widgets import Row, arrow, big_button, button_plate, footer
from blockwell.ui.review.diagram import Added, Diagram, draw_diagram, draw_small_piece
from blockwell.ui.review.graph import Box, draw_graph
from blockwell.ui.review.marks import draw_mark

Page = tuple[float, float]

ACCURACY, TITLE = Style("ExtraBold", 54), Style("Bold", 19)
WIDEST, TALLEST, TALLEST_IN_ONE_COLUMN = 1060, 676, 940
TWO_COLUMNS_FROM, SIDE = 800, 330
PIECES_BESIDE_THE_BUTTON = 560
MARGIN, GAP = 20, 24
TITLE_HEIGHT, FOOTER_HEIGHT, GRAPH_HEIGHT, ROW_STEP = 54, 36, 122, 34


class Overview(NamedTuple):
    """Its words are already translated."""

    title: str
    accuracy: float | None
    verdict: str
    aim: str
    counts: Sequence[tuple[Kind, str, int]]
    points: Sequence[Point]
    rows: int
    mistakes: Sequence[Mistake]
    """The worst comes first."""
    names: dict[Kind, str]


class Detail(NamedTuple):
    """The chosen mistake."""

    when: str
    why: str
    played_says: str
    played: Diagram
    better_says: str
    better: Diagram | None
    hold: Added | None
    coming: Sequence[Added]
    """The piece in play, and then the previews."""


def draw_progress(
    sheet: Sheet, page: Page, title: str, words: str, done: float, hints: Sequence[Hint]
) -> None:
    with sheet.on_paper():
        colours = sheet.colours
        x, y, room, _height = _board(sheet, page, title, min(440, page[0] - 36), 190)
        sheet.text(words, 0, y + 22, BODY, colours.text, room=room)
        sheet.plate(x, y + 50, room, 22, colours.label, cut=4)
        sheet.plate(x + 2, y + 52, room - 4, 18, colours.grid, cut=3)
        sheet.plate(x + 2, y + 52, max((room - 4) * done, 6), 18, colours.done, cut=3)
        footer(sheet, hints, x, y + 110, room)


def draw_review(
    sheet: Sheet,
    page: Page,
    overview: Overview,
    detail: Detail | None,
    chosen: int,
    button: Row,
    hints: Sequence[Hint],
) -> None:
    width = min(page[0] - 36, WIDEST)
    is_wide = width >= TWO_COLUMNS_FROM
    height = min(page[1] - 44, TALLEST if is_wide else TALLEST_IN_ONE_COLUMN)
    with sheet.on_paper():
        x, y, room, tall = _board(sheet, page, overview.title, width, height)
        footer(sheet, hints, x, y + tall - FOOTER_HEIGHT / 2, room)
        foot = y + tall - FOOTER_HEIGHT - GRAPH_HEIGHT
        draw_graph(
            sheet, (x, foot, room, GRAPH_HEIGHT), overview.points, overview.rows, overview.mistakes, chosen
        )
        if is_wide:
            under = _accuracy(sheet, overview, x, y, SIDE)
            _worst_moves(sheet, overview, chosen, (x, under, SIDE, foot - under - 4))
            sheet.plate(x + SIDE + GAP / 2, y + 4, 1, foot - y - 14, sheet.colours.rule)
            box = (x + SIDE + GAP, y, room - SIDE - GAP, foot - y - 10)
        else:
            # A narrow window needs the room of this sentence for the diagrams.
            under = _accuracy(sheet, overview._replace(aim=""), x, y, room)
            sheet.plate(x, under - 4, room, 1, sheet.colours.rule)
            box = (x, under, room, foot - under - 10)
        if detail:
            _detail(sheet, overview, detail, chosen, button, box)
        else:
            words = (
                _("No mistakes were found.")
                if overview.accuracy is not None
                else _("No move could be judged.")
            )
            sheet.text(
                words, box[0] + box[2] / 2, box[1] + box[3] / 2 - 40, TITLE, sheet.colours.text, room=box[2]
            )
            big_button(sheet, button, 0, (box[0] + box[2] / 2 - 110, box[1] + box[3] / 2, 220, 42), True)


def _board(sheet: Sheet, page: Page, title: str, width: float, height: float) -> Box:
    """Draw the board and its title, and return the room that is left on it."""
    left, top = -width // 2, -height // 2
    hanging_board(sheet, left, top, width, height, -page[1] / 2)
    plank(sheet, left - POST - 4, top - 12, width + 2 * POST + 8, 52, sheet.colours.dark_timber)
    sheet.text(title, 0, top + 14, HEADING, sheet.colours.cap, room=width - 2 * MARGIN)
    return left + MARGIN, top + TITLE_HEIGHT, width - 2 * MARGIN, height - TITLE_HEIGHT


def _accuracy(sheet: Sheet, overview: Overview, x: float, y: float, room: float) -> float:
    """Draw the figure, what it was judged for, and the count of each mark. Return the y below them."""
    colours = sheet.colours
    figure = "-" if overview.accuracy is None else f"{overview.accuracy:.0f}"
    used = sheet.text(figure, x, y + 28, ACCURACY, colours.text, LEFT) + 14
    sheet.text(_("Accuracy, out of 100"), x + used, y + 14, SMALL, colours.label, LEFT, room - used)
    sheet.text(overview.verdict, x + used, y + 39, TITLE, colours.text, LEFT, room - used)
    sheet.plate(x, y + 58, room, 8, colours.rule, cut=2)
    sheet.plate(x, y + 58, max(room * (overview.accuracy or 0) / 100, 4), 8, colours.done, cut=2)
    y += 72
    line = sheet.fonts.line_height(SMALL)
    for words in sheet.fonts.wrapped(overview.aim, SMALL, room, 3) if overview.aim else ():
        sheet.text(words, x, y + line / 2, SMALL, colours.label, LEFT)
        y += line
    y += 4
    for place, (kind, name, count) in enumerate(overview.counts):
        row, column = divmod(place, 2)
        left, middle = x + column * (room / 2 + 6), y + row * 22 + 11
        draw_mark(sheet, kind, left + 8, middle, 7)
        taken = sheet.text(f"{count:,}", left + room / 2 - 8, middle, KEY_CAP, colours.text, RIGHT)
        sheet.text(name, left + 22, middle, SMALL, colours.text, LEFT, room / 2 - 36 - taken)
    return y + -(-len(overview.counts) // 2) * 22 + 10


def _worst_moves(sheet: Sheet, overview: Overview, chosen: int, box: Box) -> None:
    colours, mistakes = sheet.colours, overview.mistakes
    x, y, room, tall = box
    shown = int((tall - 24) // ROW_STEP)
    if not mistakes or shown < 1:
        return
    sheet.text(_("Worst moves").upper(), x, y + 8, LABEL, colours.label, LEFT, room)
    first = chosen // shown * shown
    for row, mistake in enumerate(mistakes[first : first + shown]):
        top, place = y + 24 + row * ROW_STEP, first + row
        ink = button_plate(sheet, x, top, room, ROW_STEP - 7, place == chosen)
        sheet.button(x, top - 3, room, ROW_STEP, f"select {place}")
        middle = top + (ROW_STEP - 7) / 2
        draw_mark(sheet, mistake.reason.kind, x + 18, middle, 7)
        number = _("Move {number:,}").format(number=mistake.move.number)
        taken = sheet.text(number, x + room - 10, middle, SMALL, ink, RIGHT)
        sheet.text(overview.names[mistake.reason.kind], x + 36, middle, BODY, ink, LEFT, room - 54 - taken)


def _detail(sheet: Sheet, overview: Overview, detail: Detail, chosen: int, button: Row, box: Box) -> None:
    colours = sheet.colours
    x, y, room, tall = box
    kind = overview.mistakes[chosen].reason.kind
    taken = _stepper(sheet, chosen, len(overview.mistakes), x + room, y + 13)
    draw_mark(sheet, kind, x + 10, y + 13, 9)
    used = 28 + sheet.text(
        overview.names[kind], x + 28, y + 13, TITLE, colours.text, LEFT, (room - taken) * 0.55
    )
    if sheet.fonts.width(detail.when, SMALL) <= room - taken - used - 18:
        sheet.text(detail.when, x + used + 12, y + 15, SMALL, colours.label, LEFT)
    line = sheet.fonts.line_height(BODY)
    why = sheet.fonts.wrapped(detail.why, BODY, room, 4)
    for place, words in enumerate(why):
        sheet.text(words, x, y + 40 + place * line, BODY, colours.text, LEFT)

    has_two_lines = room < PIECES_BESIDE_THE_BUTTON
    top = y + 36 + max(len(why), 2) * line
    foot = y + tall - 48 - (26 if has_two_lines and detail.coming else 0)
    pictures = [(detail.played_says, detail.played, colours.strong)]
    if detail.better:
        pictures.append((detail.better_says, detail.better, colours.done))
    wide = (room - 12) / 2
    for place, (says, diagram, colour) in enumerate(pictures):
        left = x + place * (wide + 12) if detail.better else x + (room - wide) / 2
        draw_diagram(sheet, diagram, (left, top + 18, wide, foot - top - 18))
        sheet.plate(left, top, wide, 24, colour, cut=4)
        sheet.text(says, left + wide / 2, top + 12, KEY_CAP, colours.cap, room=wide - 12)
    wide = room if has_two_lines else 220
    big_button(sheet, button, chosen, (x + room - wide, y + tall - 38, wide, 36), True)
    if has_two_lines:
        _pieces(sheet, detail, x, foot + 17, room)
    else:
        _pieces(sheet, detail, x, foot + 28, room - wide - 14)


def _stepper(sheet: Sheet, chosen: int, count: int, right: float, y: float) -> float:
    """Draw the place of the chosen mistake between two arrows, and return the width of that."""
    words = _("{number:,} of {count:,}").format(number=chosen + 1, count=count)
    wide = sheet.text(words, right - 24, y, SMALL, sheet.colours.label, RIGHT)
    for action, at, way in (("up", right - 38 - wide, -1), ("down", right - 10, 1)):
        arrow(sheet, at, y, 0, way, sheet.colours.text)
        sheet.button(at - 16, y - 16, 32, 32, action)
    return wide + 50


def _pieces(sheet: Sheet, detail: Detail, x: float, y: float, room: float) -> None:
    """Draw the pieces that the player could see."""
    groups = [(_("Hold"), [detail.hold])] if detail.hold else []
    if detail.coming:
        groups.append((_("Pieces"), list(detail.coming)))
    words = sum(sheet.fonts.width(says, SMALL) + 12 for says, _shown in groups)
    step = min(40, (room - words) / max(sum(len(shown) for _says, shown in groups), 1))
    for says, shown in groups:
        x += sheet.text(says, x, y, SMALL, sheet.colours.label, LEFT) + 4
        for piece in shown:
            draw_small_piece(sheet, piece, x + step / 2, y, step - 4)
            x += step
        x += 8
