"""The table of a match's result."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from blockwell.ui.kit.fonts import BODY, KEY_CAP, SMALL, Fonts
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet

NAMES_SHARE, GAP = 0.27, 12


class Standings(NamedTuple):
    """Its words are already translated. Each row begins with a name."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_own: Sequence[bool]
    legend: str

    @property
    def line(self) -> int:
        return 30 if len(self.rows) <= 4 else 21

    def height(self, fonts: Fonts, room: float) -> float:
        return 26 + len(self.rows) * self.line + len(self._legend(fonts, room)) * 17 + 12

    def draw(self, sheet: Sheet, x: float, y: float, room: float) -> None:
        colours, names = sheet.colours, room * NAMES_SHARE
        # A column's share goes by the longest thing in it, since headings differ much between languages.
        needs = [
            max(sheet.fonts.width(row[column], KEY_CAP) for row in (self.headings, *self.rows)) + GAP
            for column in range(1, len(self.headings))
        ]
        widths = [need * (room - names - 6) / sum(needs) for need in needs]
        columns = list(zip(accumulate(widths), widths, strict=True))
        for heading, (right, width) in zip(self.headings[1:], columns, strict=True):
            sheet.text(heading, x + names + right, y + 14, SMALL, colours.label, RIGHT, width - GAP / 2)
        y += 26
        for (name, *values), is_own in zip(self.rows, self.is_own, strict=True):
            sheet.plate(x, y, room, self.line - 2, colours.accent if is_own else colours.grid, cut=3)
            ink, middle = colours.on_accent if is_own else colours.text, y + self.line / 2 - 1
            sheet.text(name, x + 6, middle, BODY, ink, LEFT, names - 4)
            for value, (right, width) in zip(values, columns, strict=True):
                sheet.text(value, x + names + right, middle, KEY_CAP, ink, RIGHT, width - GAP / 2)
            y += self.line
        for number, words in enumerate(self._legend(sheet.fonts, room)):
            sheet.text(words, x + room / 2, y + 11 + number * 17, SMALL, colours.label)

    def _legend(self, fonts: Fonts, room: float) -> list[str]:
        return fonts.wrapped(self.legend, SMALL, room)
