"""Letters as quads. Making those here takes half the time of a TextNode that must then be flattened."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.scene.base.mesh import mesh_node
from blockwell.scene.base.shapes2d import Edges, Flats
from blockwell.ui.kit.faces import INTER, SORA, Weight, new_font


class Letter(NamedTuple):
    """One letter of a font whose size is 1."""

    advance: float
    """How far to the right the next letter begins."""
    page: p3d.RenderState | None
    """The state that has its texture. A space has none."""
    edges: Edges
    on_the_page: Edges


class Alphabet(dict[str, Letter]):
    """The letters of one font at one size. Each is rasterised when it is first asked for."""

    def __init__(self, font: p3d.DynamicTextFont) -> None:
        self._font = font
        # Panda3D would give a glyph's place on the page to another once nothing refers to it.
        self._glyphs: list[p3d.TextGlyph] = []
        self[" "] = Letter(font.get_space_advance(), None, (0, 0, 0, 0), (0, 0, 0, 0))

    def __missing__(self, character: str) -> Letter:
        glyph = self._font.get_glyph(ord(character))
        self._glyphs.append(glyph)
        edges, on_the_page = p3d.LVecBase4f(), p3d.LVecBase4f()
        page = glyph.get_state() if glyph.get_quad(edges, on_the_page) else None
        self[character] = Letter(glyph.get_advance(), page, _as_edges(edges), _as_edges(on_the_page))
        return self[character]


def _as_edges(vector: p3d.LVecBase4f) -> Edges:
    return vector[0], vector[1], vector[2], vector[3]


@cache
def alphabet(family: str, weight: Weight, pixels: int) -> Alphabet:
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
    return Alphabet(font)


class Lettering:
    """Collects lines of text into one mesh for each page that their letters lie on."""

    def __init__(self) -> None:
        self._pages: dict[p3d.RenderState, Flats] = defaultdict(Flats)

    def line(
        self,
        letters: Iterable[Letter],
        start: tuple[float, float, float],
        size: float,
        tracking: float,
        colour: Colour,
    ) -> None:
        """Add a line whose baseline begins at `start`, with `tracking` more room after each letter."""
        x, y, z = start
        for advance, page, (left, bottom, right, top), on_the_page in letters:
            if page is not None:
                edges = (x + left * size, z + bottom * size, x + right * size, z + top * size)
                self._pages[page].textured(edges, on_the_page, colour, y)
            x += advance * size + tracking

    def attach_to(self, parent: "p3d.NodePath[Any]") -> None:
        if not self._pages:
            return
        text = parent.attach_new_node("text")
        for page, flats in self._pages.items():
            path = mesh_node("letters", flats.mesh())
            path.node().set_geom_state(0, page)
            path.reparent_to(text)
