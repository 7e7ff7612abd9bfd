"""Text, rasterised for the size at which it is shown."""

from bisect import bisect_right
from functools import cache, lru_cache, partial
from typing import NamedTuple
from unicodedata import normalize

from blockwell.errors import plain
from blockwell.ui.kit.faces import Weight, runs_of
from blockwell.ui.kit.letters import Alphabet, Letter, alphabet
from blockwell.ui.kit.wrapping import wrap

SMALLEST = 13
"""The least size of text in pixels, which holds until the window is too small to play in."""
LARGER = 1.2
TEXTS_KEPT = 1000


class Style(NamedTuple):
    weight: Weight
    size: float
    tracking: float = 0


LABEL = Style("Bold", 13, 2.2)
NUMBER = Style("Bold", 24)
BODY = Style("SemiBold", 15)
SMALL = Style("SemiBold", 13)
KEY_CAP = Style("Bold", 13)
HEADING = Style("ExtraBold", 30)


class Fonts:
    """Finds the letters of a text at one zoom, and measures and wraps it.

    The zoom is the number of window pixels for each pixel of a design at 1280x720. It never changes, so `App`
    and the views make a new `Fonts` when the window is resized. All sizes that go in and come out are in the
    design's pixels.
    """

    def __init__(self, zoom: float, large: bool = False) -> None:
        self._large = large
        self.zoom = zoom
        self._alphabet = cache(self._find_alphabet)
        self.width = lru_cache(TEXTS_KEPT)(self._width)
        self.wrapped = lru_cache(TEXTS_KEPT)(self._wrapped)

    def size(self, style: Style) -> float:
        return max(
            style.size * (LARGER if self._large and style.size < 25 else 1), SMALLEST / max(self.zoom, 0.7)
        )

    def line_height(self, style: Style) -> int:
        return round(self.size(style) * 1.3) + 1

    def letters(self, text: str, style: Style) -> list[Letter]:
        runs = [(self._alphabet(style, family), run) for family, run in runs_of(text)]
        return [letters[character] for letters, run in runs for character in run]

    def _width(self, text: str, style: Style) -> float:
        units = sum(letter.advance for letter in self.letters(text, style))
        # A font's measures are 32-bit floats, whose error must not push out a word that just fits its line.
        return round(units * self.size(style) + style.tracking * (len(text) - 1), 3)

    def _find_alphabet(self, style: Style, family: str) -> Alphabet:
        # Letters are rasterised at twice their size and halved by the texture filter, which keeps them
        # sharp wherever they fall on the pixels.
        pixels = min(max(round(self.size(style) * self.zoom * 2), 8), 240)
        return alphabet(family, style.weight, pixels)

    def shortened(self, text: str, style: Style, room: float) -> str:
        """Cut out the middle until the text fits, since names that begin alike often end differently."""

        def with_ends(letters: int) -> str:
            return f"{text[: letters - letters // 3]}...{text[len(text) - letters // 3 :]}"

        if self.width(text, style) <= room:
            return text
        fitting = bisect_right(range(len(text)), room, key=lambda n: self.width(with_ends(n), style))
        return with_ends(max(fitting - 1, 1))

    def _wrapped(self, text: str, style: Style, room: float, most: int | None = None) -> list[str]:
        """Break the text into at most `most` lines that fit `room`.

        If lines must go, the last two are kept, since an error message ends with its cause.
        """
        lines = wrap(writable(text), room, partial(self.width, style=style))
        return lines if most is None or len(lines) <= most else [*lines[: most - 3], "...", *lines[-2:]]


def writable(text: str) -> str:
    """Return a text with no control characters, and with each accent joined to its letter."""
    return plain(normalize("NFC", text))
