"""The table of a match's result."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.ui.kit.fonts import BODY, KEY_CAP, SMALL, Fonts
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet

NAMES_SHARE = 0.27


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
        step = (room - names - 6) / (len(self.headings) - 1)
        for column, heading in enumerate(self.headings[1:], 1):
            sheet.text(heading, x + names + column * step, y + 14, SMALL, colours.label, RIGHT, step - 8)
        y += 26
        for (name, *values), is_own in zip(self.rows, self.is_own, strict=True):
            sheet.plate(x, y, room, self.line - 2, colours.accent if is_own else colours.grid, cut=3)
            ink, middle = colours.on_accent if is_own else colours.text, y + self.line / 2 - 1
            sheet.text(name, x + 6, middle, BODY, ink, LEFT, names - 4)
            for column, value in enumerate(values, 1):
                sheet.text(value, x + names + column * step, middle, KEY_CAP, ink, RIGHT, step - 4)
            y += self.line
        for number, words in enumerate(self._legend(sheet.fonts, room)):
            sheet.text(words, x + room / 2, y + 11 + number * 17, SMALL, colours.label)

    def _legend(self, fonts: Fonts, room: float) -> list[str]:
        return fonts.wrapped(self.legend, SMALL, room)
