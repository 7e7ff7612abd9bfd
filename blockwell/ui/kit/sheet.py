"""Plates and text, gathered into as few Geoms as they can be. Sizes are pixels at 1280x720; y runs down."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.changes import watch_as_one
from blockwell.scene.base.shapes2d import Flats, flat_node
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import Fonts, Style, writable
from blockwell.ui.kit.letters import Lettering

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
CAPITAL_HEIGHT = 0.73
SQUEEZED_SIZE = 11
"""Text that would be set smaller than this is shortened instead, unless it is short."""
SHORT_LENGTH, SHORT_WIDTH = 16, 11
"""Short text may be a number or a label. It has at most so many characters, and is so many sizes wide."""


class Sheet:
    """A flat drawing of plates, text and clickable areas, from which every menu and HUD is made.

    Its maker draws on it and then gives it to a `Slot`, which turns it into nodes. It is never changed after
    that: to show something else, draw a new sheet.
    """

    def __init__(self, assets: Assets, fonts: Fonts) -> None:
        self._assets = assets
        self.colours = self.navy = assets.colours
        self.fonts = fonts
        self.depth = 0.0
        """On a sheet in the 3D scene, how far back whatever is added next will lie."""
        self.buttons: list[tuple[float, float, float, float, str]] = []
        self._plates = Flats()
        self._text = Lettering()
        self._pictures: p3d.NodePath[Any] = p3d.NodePath("pictures")

    @contextmanager
    def on_paper(self) -> Iterator[None]:
        """Draw in a menu's colours for the length of a `with` block, in place of those of play."""
        before, self.colours = self.colours, self._assets.paper
        yield
        self.colours = before

    def picture(self, name: str, x: float, y: float, width: float, height: float) -> None:
        """Show one of the cards' pictures. It lies under all the plates, so they must leave it clear."""
        self.texture(self._assets.card_picture(name), Box(x, y, width, height))

    def texture(
        self,
        texture: p3d.Texture,
        box: Box,
        across: tuple[float, float] = (0, 1),
        up: tuple[float, float] = (0, 1),
    ) -> None:
        """Show a texture as `picture` does, between these shares of its width and height."""
        maker = p3d.CardMaker("picture")
        maker.set_frame(box.x, box.right, -box.foot, -box.y)
        maker.set_uv_range((across[0], up[0]), (across[1], up[1]))
        self._pictures.attach_new_node(maker.generate()).set_texture(texture)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Style,
        colour: Colour,
        align: float = CENTRE,
        room: float = 1e9,
    ) -> float:
        """Write a line of text and return its width.

        `y` is the middle of the capitals. Text that is wider than `room` is set smaller.
        """
        text = writable(text)
        natural = self.fonts.width(text, style)
        # Spaced capitals are wide by design, and are only used for labels.
        is_wide = not style.tracking and natural > SHORT_WIDTH * self.fonts.size(style)
        if natural > room and (len(text) > SHORT_LENGTH or is_wide):
            text = self.fonts.shortened(text, style, room * self.fonts.size(style) / SQUEEZED_SIZE)
            natural = self.fonts.width(text, style)
        squeeze = min(1.0, max(room, 1) / max(natural, 1))
        size = self.fonts.size(style) * squeeze
        start = (x - natural * squeeze * align, self.depth, -y - size * CAPITAL_HEIGHT / 2)
        self._text.line(self.fonts.letters(text, style), start, size, style.tracking * squeeze, colour)
        return natural * squeeze

    def plate(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour,
        alpha: float = 1,
        cut: float = 0,
        slant: float = 0,
    ) -> None:
        """Draw a rectangle. `cut` takes off its corners, and `slant` leans it to the right."""
        if not height:
            return
        steps = [(cut, 0), (0, cut), (0, height - cut), (cut, height)] if cut else [(0, 0), (0, height)]
        for (top_in, top), (foot_in, foot) in pairwise(steps):
            top_x, foot_x = x + slant * (0.5 - top / height), x + slant * (0.5 - foot / height)
            self._plates.trapezium(
                (top_x + top_in, top_x + width - top_in, -y - top),
                (foot_x + foot_in, foot_x + width - foot_in, -y - foot),
                (*colour, alpha),
                self.depth,
            )

    def shape(self, corners: list[tuple[float, float]], colour: Colour, alphas: list[float]) -> None:
        self._plates.quad([(x, -y) for x, y in corners], colour, alphas, self.depth)

    def button(self, x: float, y: float, width: float, height: float, action: str) -> None:
        """Make a click in this area mean the action. An empty action only stops clicks going through."""
        self.buttons.append((x, y, x + width, y + height, action))

    def finish(self, parent: "p3d.NodePath[Any]") -> "p3d.NodePath[Any]":
        """Turn the sheet into nodes under `parent`. All the text is drawn above all the plates."""
        root = parent.attach_new_node("sheet")
        if self._pictures.get_num_children():
            self._pictures.reparent_to(root)
        if self._plates:
            flat_node("plates", root, self._assets, self._plates.mesh())
        self._text.attach_to(root)
        return root


class Slot:
    """A node that shows one sheet at a time, and knows where that sheet's buttons are."""

    def __init__(self, parent: "p3d.NodePath[Any]", name: str) -> None:
        self.node = parent.attach_new_node(name)
        watch_as_one(self.node)
        self.buttons: list[tuple[float, float, float, float, str]] = []

    def show(self, sheet: Sheet | None) -> None:
        self.node.node().remove_all_children()
        self.buttons = sheet.buttons if sheet else []
        if sheet:
            sheet.finish(self.node)

    def action_at(self, point: tuple[float, float] | None) -> str | None:
        for left, top, right, bottom, action in reversed(self.buttons):
            if point and left <= point[0] < right and top <= point[1] < bottom:
                return action
        return None
