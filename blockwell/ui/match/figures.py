"""A competitor's figures, in words, and the boards that show them in play."""

from collections.abc import Sequence

from blockwell.i18n import N_, _, ngettext, pgettext
from blockwell.play.figures import Figures
from blockwell.play.session import ROWS_A_SPLIT
from blockwell.play.stats import Count
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import BODY, KEY_CAP, SMALL, Style
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet

VALUE = Style("Bold", 17)
COLUMN_WIDTH, STRIP = 176, (380, 40)
LINE, SPLITS_SHOWN = 25, 4
NAMES = (
    N_("Pieces a second"),
    N_("Attack a minute"),
    N_("Attack a piece"),
    N_("Rows dug"),
    N_("Back to back"),
    N_("Combo"),
)


def short_names() -> list[str]:
    return [
        pgettext("pieces a second", "PPS"),
        pgettext("attack a minute", "APM"),
        pgettext("attack a piece", "APP"),
        pgettext("rows", "Dug"),
        pgettext("back to back", "B2B"),
        _("Combo"),
    ]


def values_of(figures: Figures) -> list[str]:
    speed, attack, efficiency, *counts = figures
    return [f"{min(speed, 99):.2f}", f"{min(attack, 999):.1f}", f"{efficiency:.2f}", *map(str, counts)]


def gap_face(ticks: int) -> str:
    """Return a gap as a race clock shows it: below 0 is faster."""
    return f"{ticks / TICKS_PER_SECOND:+.2f}"


def lead_words(lead: int, count: Count) -> str:
    """Return how far ahead or behind a game is, in ticks, pieces or points."""
    amount = abs(lead)
    if not lead:
        return pgettext("race", "Level")
    if count is Count.TICKS:
        words = _("{seconds:.2f} s ahead") if lead > 0 else _("{seconds:.2f} s behind")
        return words.format(seconds=amount / TICKS_PER_SECOND)
    if count is Count.PIECES and lead > 0:
        words = ngettext("{count} piece fewer", "{count} pieces fewer", amount)
    elif count is Count.PIECES:
        words = ngettext("{count} piece more", "{count} pieces more", amount)
    elif lead > 0:
        words = ngettext("{count:,} point ahead", "{count:,} points ahead", amount)
    else:
        words = ngettext("{count:,} point behind", "{count:,} points behind", amount)
    return words.format(count=amount)


def split_rows(splits: Sequence[int], best: Sequence[int]) -> list[tuple[str, str, str]]:
    """Return the rows, the time and the gap to the best of each split."""
    return [
        (
            str((place + 1) * ROWS_A_SPLIT),
            clock_face(ticks, 2),
            gap_face(ticks - best[place]) if place < len(best) else "",
        )
        for place, ticks in enumerate(splits)
    ]


def draw_column(
    sheet: Sheet, x: float, y: float, figures: Figures, splits: Sequence[tuple[str, str, str]]
) -> None:
    colours, splits = sheet.colours, splits[-SPLITS_SHOWN:]
    sheet.plate(x, y, COLUMN_WIDTH, (len(NAMES) + len(splits)) * LINE + 12, colours.panel, cut=5)
    left, right, y = x + 10, x + COLUMN_WIDTH - 10, y + 6 + LINE / 2
    names = [_(name) for name in NAMES]
    if max(sheet.fonts.width(name, SMALL) for name in names) > COLUMN_WIDTH - 44:
        names = short_names()
    for name, value in zip(names, values_of(figures), strict=True):
        used = sheet.text(value, right, y, KEY_CAP, colours.text, RIGHT)
        sheet.text(name, left, y, SMALL, colours.label, LEFT, right - left - used - 6)
        y += LINE
    for rows, time, gap in splits:
        sheet.plate(left, y - LINE / 2, right - left, 1, colours.rule)
        sheet.text(rows, left, y, SMALL, colours.label, LEFT)
        sheet.text(time, x + 108, y, KEY_CAP, colours.text, RIGHT, 70)
        sheet.text(
            gap, right, y, KEY_CAP, colours.threat if gap.startswith("+") else colours.accent, RIGHT, 52
        )
        y += LINE


def draw_strip(sheet: Sheet, box: Box, figures: Figures, splits: Sequence[tuple[str, str, str]]) -> None:
    cells = list(zip(short_names(), values_of(figures), strict=True))
    cells += [(pgettext("race", "Gap"), gap) for _rows, _time, gap in splits[-1:] if gap]
    sheet.plate(*box, sheet.colours.panel, cut=5)
    for place, (name, value) in enumerate(cells):
        cell = box.cell(place, len(cells))
        sheet.text(value, cell.middle[0], box.y + 13, VALUE, sheet.colours.text, room=cell.width - 6)
        sheet.text(name, cell.middle[0], box.y + 30, SMALL, sheet.colours.label, room=cell.width - 4)


def draw_chip(sheet: Sheet, words: str, x: float, y: float, is_good: bool | None, align: float = 0.5) -> None:
    """Draw a few words on a plate that is green for good news, red for bad, and navy for neither."""
    colours, width = sheet.colours, min(sheet.fonts.width(words, BODY), 350) + 24
    face = {True: colours.done, False: colours.ribbon, None: colours.panel}[is_good]
    left = x - width * align
    sheet.plate(left, y - 17, width, 34, face, cut=6)
    sheet.text(words, left + width / 2, y, BODY, colours.text, room=width - 20)
