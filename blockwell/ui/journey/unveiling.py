"""The ribbon, the words and the confetti that greet a finished landmark."""

from collections.abc import Sequence

import numpy as np

from blockwell.ui.kit.fonts import BODY, Style
from blockwell.ui.kit.ornaments import ribbon
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.timber import frame
from blockwell.ui.kit.widgets import Row, big_button
from blockwell.valley.noise import Field, chance

WIDTH = 560
BUTTON = Style("Bold", 19)
CONFETTI, CONFETTI_SECONDS = 70, 3.2


def draw_unveiling(
    sheet: Sheet, page: tuple[float, float], title: str, sentences: Sequence[str], button: Row
) -> None:
    width = min(WIDTH, page[0] - 56)
    lines = [line for words in sentences for line in sheet.fonts.wrapped(words, BODY, width - 28)]
    step = sheet.fonts.line_height(BODY)
    height = len(lines) * step + 72
    top = page[1] // 2 - height - 22
    with sheet.on_paper():
        colours = sheet.colours
        wide = min(WIDTH + 100, page[0] - 36)
        ribbon(sheet, title, -wide / 2, 20 - page[1] // 2, wide, colours.ribbon, tails=24)
        sheet.plate(-width / 2, top, width, height, colours.panel)
        frame(sheet, -width / 2, top, width, height, colours.timber)
        for number, line in enumerate(lines):
            sheet.text(line, 0, top + 10 + (number + 0.5) * step, BODY, colours.text)
        big_button(sheet, button, 0, (-150, top + height - 54, 300, 40), True, BUTTON)


def confetti(page: tuple[float, float], colours: Field, seconds: float) -> list[Field]:
    """Return the cubes that are thrown up from both corners, as `Cubes` draws them."""
    if seconds > CONFETTI_SECONDS:
        return []
    number = np.arange(CONFETTI)
    across, up, delay = (chance(number, number * 0, draw) for draw in range(3))
    side, flown = number % 2 * 2 - 1, np.maximum(seconds - delay * 0.5, 0)
    x = side * page[0] * (0.5 - (0.04 + 0.3 * across) * (1 - np.exp(-2 * flown)))
    y = page[1] * (0.55 - (1.0 + 0.8 * up) * flown + 0.85 * flown**2)
    return [np.column_stack([x, y, 7 + 5 * delay, number + 4 * flown, colours[number % len(colours)]])]
