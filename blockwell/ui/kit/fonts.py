"""The game's typeface, Sora, rasterised for the size at which it is shown."""

from bisect import bisect_right
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, cast

import panda3d.core as p3d

from blockwell.errors import InputError, plain
from blockwell.formats.colour import Colour
from blockwell.paths import resource
from blockwell.scene.base.assets import panda_path

Weight = Literal["Regular", "SemiBold", "Bold", "ExtraBold"]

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
        self._fonts: dict[tuple[Weight, int], p3d.DynamicTextFont] = {}
        self._text_node = cache(self._new_text_node)
        self.run = lru_cache(RUNS_KEPT)(self._new_run)
        self.wrapped = lru_cache(5 * RUNS_KEPT)(self._wrapped)

    def size(self, style: Style) -> float:
        return max(
            style.size * (LARGER if self._large and style.size < 25 else 1), SMALLEST / max(self.zoom, 0.7)
        )

    def line_height(self, style: Style) -> int:
        return round(self.size(style) * 1.3) + 1

    def font(self, style: Style) -> p3d.DynamicTextFont:
        # Letters are rasterised at twice their size and halved by the texture filter, which keeps them
        # sharp wherever they fall on the pixels.
        key = style.weight, min(max(round(self.size(style) * self.zoom * 2), 8), 240)
        if key not in self._fonts:
            path = resource("models", "fonts", f"Sora-{style.weight}.otf")
            font = p3d.DynamicTextFont(panda_path(path))
            if not font.is_valid():
                raise InputError(str(path), "cannot be read as a font")
            # Text whose letters lie on two pages takes two Geoms.
            page = 256 if key[1] <= 26 else 512 if key[1] <= 56 else 1024
            font.set_pixels_per_unit(key[1])
            font.set_page_size(page, page)
            font.set_minfilter(p3d.SamplerState.FT_linear)
            font.set_magfilter(p3d.SamplerState.FT_linear)
            self._fonts[key] = font
        return self._fonts[key]

    def width(self, text: str, style: Style) -> float:
        return self._text_node(style).calc_width(text) * self.size(style) + style.tracking * (len(text) - 1)

    def _new_text_node(self, style: Style) -> p3d.TextNode:
        node = p3d.TextNode("text")
        node.set_font(self.font(style))
        return node

    def _new_run(self, text: str, style: Style, colour: Colour) -> tuple["p3d.NodePath[Any]", float]:
        """Return a node of the text, one unit high, and its width. The node is shared, so copy it."""
        node = self._text_node(style)
        node.set_text_color(*colour, 1)
        node.set_text(text)
        return p3d.NodePath(node.generate()), node.calc_width(text)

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
        node = p3d.TextNode("wrapper")
        node.set_font(self.font(style))
        node.set_wordwrap(room / self.size(style))
        node.set_text(plain(text))
        lines = node.get_wordwrapped_text().split("\n")
        return lines if most is None or len(lines) <= most else [*lines[: most - 3], "...", *lines[-2:]]

    def can_write(self, text: str) -> bool:
        node = self._text_node(KEY_CAP)
        return all(map(cast(Any, node.has_exact_character), text))  # It takes str, despite its stubs.
