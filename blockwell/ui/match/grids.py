"""A game as a grid of coloured cells, each of which is one texel."""

from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from blockwell.formats.colour import Colour
from blockwell.play.session import Session
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.well import EMPTY
from blockwell.scene.base.assets import Assets
from blockwell.ui.kit.box import Box

Texels = NDArray[np.uint8]
"""Rows from the bottom, each texel blue, green, red and alpha, as Panda3D keeps them."""

STONE = Colour(0.7, 0.65, 0.58)
BLOCK_SEAM, GAP_SEAM = 0.5, 1.4


def _texel(colour: Colour, seam: float = BLOCK_SEAM) -> list[int]:
    return [min(round(part * 255), 255) for part in (*reversed(colour), seam / 2)]


class Grid:
    """One card that shows texels as cells. A change costs a few hundred bytes, and no new mesh."""

    def __init__(self, parent: "p3d.NodePath[Any]", box: Box, columns: int, rows: int, zoom: float) -> None:
        self._texture = p3d.Texture("cells")
        self._texture.set_auto_texture_scale(p3d.ATS_none)
        self._texture.setup_2d_texture(columns, rows, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8)
        self._texture.set_minfilter(p3d.SamplerState.FT_nearest)
        self._texture.set_magfilter(p3d.SamplerState.FT_nearest)
        maker = p3d.CardMaker("grid")
        maker.set_frame(box.x, box.right, -box.foot, -box.y)
        self._card = parent.attach_new_node(maker.generate())
        self._card.set_texture(self._texture)
        pixels = max(box.width / columns * zoom, 1)
        self._card.set_shader_input("grid", (columns, rows, 1 / pixels if pixels >= 4 else 0))

    def show(self, texels: Texels) -> None:
        self._texture.set_ram_image(texels.tobytes())
        # The window draws a frame only if a node has changed, and a change of the texture is not one.
        self._card.node().mark_bounds_stale()


class Colourer:
    """Makes the texels of the games of one ruleset."""

    def __init__(self, assets: Assets, ruleset: Ruleset) -> None:
        colours, self._size = assets.colours, ruleset.size
        self._gap = np.array(_texel(colours.panel, GAP_SEAM), np.uint8)
        self._threat, self._stone, self._white = (
            _texel(each) for each in (colours.threat, STONE, colours.text)
        )
        self._by_letter = np.array([_texel(colours.grey_block)] * 256, np.uint8)
        for name, look in assets.looks(ruleset).items():
            self._by_letter[ord(name[0])] = _texel(look.colour)
        self._by_letter[ord(EMPTY)] = self._gap
        layers = [_texel(assets.layer_look(y).colour) for y in range(self._size.height)]
        self._by_height = np.array([self._gap, *layers], np.uint8)
        self._out = _texel(colours.rule.towards(colours.grey_block, 0.2))

    def well(self, session: Session, is_concealed: bool) -> Texels:
        """Return a flat well, between two posts. The left one shows the garbage that waits."""
        size, piece = self._size, session.game.piece
        letters = self._letters(session, is_concealed).reshape(size.height, size.width)
        texels = np.empty((size.height, size.width + 2, 4), np.uint8)
        texels[:, 1:-1] = self._by_letter[letters]
        texels[:, 0] = texels[:, -1] = self._stone
        if session.verdict == "lost":
            texels[:, 1:-1][letters != ord(EMPTY)] = self._out
        elif not session.outcome:
            texels[: len(session.garbage.waiting), 0] = self._threat
        if piece and not is_concealed:
            for x, y, _z in piece.cells():
                texels[y : y + 1, x + 1] = self._by_letter[ord(piece.shape.name[0])]
        return texels

    def pit(self, session: Session, is_concealed: bool) -> tuple[Texels, Texels]:
        """Return a pit from above, where colour means height, and a gauge of its layers."""
        size, piece = self._size, session.game.piece
        solid = self._letters(session, is_concealed).reshape(size.height, size.depth, size.width) != ord(
            EMPTY
        )
        heights = (solid * np.arange(1, size.height + 1)[:, None, None]).max(axis=0)
        top = int(heights.max())
        above, gauge = self._by_height[heights], self._by_height[1:].copy()
        gauge[top:] = self._gap
        if session.verdict == "lost":
            above[heights > 0] = gauge[:top] = self._out
        elif not session.outcome:
            gauge[top : top + len(session.garbage.waiting)] = self._threat
        if piece and not is_concealed:
            for x, _y, z in piece.cells():
                above[z, x] = self._white
        return above, gauge

    def _letters(self, session: Session, is_concealed: bool) -> NDArray[np.uint8]:
        cells = self._size.area * self._size.height
        shown = b"" if is_concealed or not session.visibility else bytes(session.game.well.letters[:cells])
        return np.frombuffer(shown.ljust(cells, EMPTY.encode()), np.uint8)
