"""The list of who is in a room, and of what they have said."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.i18n import _
from blockwell.ui.kit.fonts import BODY, LABEL, SMALL, Fonts
from blockwell.ui.kit.ornaments import disc
from blockwell.ui.kit.panels import Panel
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.widgets import ASIDE_WIDTH, MARGIN

ROW, CHAT_LINE, HEAD = 27, 19, 24
MOST_LISTED, CHAT_LINES = 11, 8


class Line(NamedTuple):
    name: str
    note: str
    is_ready: bool
    watches: bool
    is_own: bool


def roster_panel(lines: Sequence[Line]) -> Panel:
    shown = lines if len(lines) <= MOST_LISTED else lines[: MOST_LISTED - 1]

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        colours = sheet.colours
        sheet.text(_("In the room").upper(), x, y + 6, LABEL, colours.label, LEFT, width)
        for place, line in enumerate(shown):
            middle = y + HEAD + (place + 0.5) * ROW
            if line.is_own:
                sheet.plate(x - 6, middle - ROW / 2 + 1, width + 12, ROW - 2, colours.grid, cut=4)
            _mark(sheet, x + 9, middle, line)
            used = sheet.text(line.note, x + width, middle, SMALL, colours.label, RIGHT, width / 2)
            ink = colours.label if line.watches else colours.text
            sheet.text(line.name, x + 26, middle, BODY, ink, LEFT, width - used - 32)
        if more := len(lines) - len(shown):
            words = _("Other watchers: {count}").format(count=more)
            sheet.text(
                words, x + 26, y + HEAD + (len(shown) + 0.5) * ROW, SMALL, colours.label, LEFT, width - 26
            )

    return Panel(HEAD + min(len(lines), MOST_LISTED) * ROW + 8, draw)


def _mark(sheet: Sheet, x: float, y: float, line: Line) -> None:
    """Draw an eye for a watcher, a tick for a player who is ready, and an empty ring for one who is not."""
    colours = sheet.colours
    if line.watches:
        eye = [(x - 10, y), (x - 4, y - 6), (x + 4, y - 6), (x + 10, y), (x + 4, y + 6), (x - 4, y + 6)]
        sheet.shape(eye, colours.label, [1] * 6)
        disc(sheet, x, y, 3, colours.cap)
    elif line.is_ready:
        disc(sheet, x, y, 9, colours.done)
        sheet.shape([(x - 6, y + 1), (x - 4, y - 1), (x, y + 3), (x - 2, y + 5)], colours.cap, [1] * 4)
        sheet.shape([(x - 3, y + 3), (x + 4, y - 5), (x + 6, y - 3), (x - 1.5, y + 5)], colours.cap, [1] * 4)
    else:
        disc(sheet, x, y, 9, colours.label)
        disc(sheet, x, y, 7, colours.cap)


def chat_panel(said: Sequence[tuple[str, str]], fonts: Fonts) -> Panel:
    """Show as much of the latest chat as fits. Each item is a name and its text.

    One that is too long by itself loses lines from its middle, so that its sender's name stays.
    """
    room = ASIDE_WIDTH - 2 * MARGIN - 10
    lines = [
        (line, number == 0)
        for name, text in said[-CHAT_LINES:]
        for number, line in enumerate(
            fonts.wrapped(_("{name}: {text}").format(name=name, text=text), SMALL, room, CHAT_LINES)
        )
    ][-CHAT_LINES:]

    def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
        if lines:
            sheet.plate(x, y, width, 1, sheet.colours.rule)
        # A line that goes on is indented, so that no text can pass for another's words.
        for place, (line, is_first) in enumerate(lines):
            indent = 0 if is_first else 10
            sheet.text(
                line, x + indent, y + 16 + place * CHAT_LINE, SMALL, sheet.colours.text, LEFT, width - indent
            )

    return Panel(len(lines) * CHAT_LINE + 8 if lines else 0, draw)
