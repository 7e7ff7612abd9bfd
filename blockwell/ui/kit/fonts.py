"""Text, rasterised for the size at which it is shown."""

from bisect import bisect_right
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple
from unicodedata import normalize

import panda3d.core as p3d

from blockwell.errors import plain
from blockwell.formats.colour import Colour
from blockwell.ui.kit.faces import INTER, SORA, Weight, new_font, runs_of
from blockwell.ui.kit.wrapping import wrap

SMALLEST = 13
"""The least size of text in pixels, which holds until the window is too small to play in."""
LARGER = 1.2
RUNS_KEPT = 200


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
    """Measures, wraps and sets text for one zoom, and caches the results.

    The zoom is the number of window pixels for each pixel of a design at 1280x720. It never changes, so `App`
    and the views make a new `Fonts` when the window is resized. All sizes that go in and come out are in the
    design's pixels.
    """

    def __init__(self, zoom: float, large: bool = False) -> None:
        self._large = large
        self.zoom = zoom
        self._text_node = cache(self._new_text_node)
        self.run = lru_cache(RUNS_KEPT)(self._new_run)
        self.width = lru_cache(5 * RUNS_KEPT)(self._width)
        self.wrapped = lru_cache(5 * RUNS_KEPT)(self._wrapped)

    def size(self, style: Style) -> float:
        return max(
            style.size * (LARGER if self._large and style.size < 25 else 1), SMALLEST / max(self.zoom, 0.7)
        )

    def line_height(self, style: Style) -> int:
        return round(self.size(style) * 1.3) + 1

    def _width(self, text: str, style: Style) -> float:
        units = sum(self._text_node(style, family).calc_width(run) for family, run in runs_of(text))
        return units * self.size(style) + style.tracking * (len(text) - 1)

    def _new_text_node(self, style: Style, family: str) -> p3d.TextNode:
        # Letters are rasterised at twice their size and halved by the texture filter, which keeps them
        # sharp wherever they fall on the pixels.
        pixels = min(max(round(self.size(style) * self.zoom * 2), 8), 240)
        node = p3d.TextNode("text")
        node.set_font(_sized_font(family, style.weight, pixels))
        return node

    def _new_run(self, text: str, style: Style, colour: Colour) -> tuple["p3d.NodePath[Any]", float]:
        """Return a node of the text, one unit high, and its width. The node is shared, so copy it."""
        whole: p3d.NodePath[Any] = p3d.NodePath("run")
        width = 0.0
        for family, run in runs_of(text):
            node = self._text_node(style, family)
            node.set_text_color(*colour, 1)
            node.set_text(run)
            whole.attach_new_node(node.generate()).set_x(width)
            width += node.calc_width(run)
        return (whole.get_child(0) if whole.get_num_children() == 1 else whole), width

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


@cache
def _sized_font(family: str, weight: Weight, pixels: int) -> p3d.DynamicTextFont:
    """Each size is made once and shared, since Panda3D never frees the pages of a font that is let go."""
    font = new_font(family, weight)
    # Text whose letters lie on two pages takes two Geoms.
    page = 256 if pixels <= 36 else 512 if pixels <= 96 else 1024
    if family not in (SORA, INTER):
        page = max(page, 512)
    font.set_pixels_per_unit(pixels)
    font.set_page_size(page, page)
    font.set_minfilter(p3d.SamplerState.FT_linear)
    font.set_magfilter(p3d.SamplerState.FT_linear)
    return font
