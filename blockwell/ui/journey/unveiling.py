"""The ribbon, the words and the confetti that greet a finished landmark."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import unbounded
from blockwell.scene.base.stage import set_visible
from blockwell.ui.kit.cubes import cubes_node
from blockwell.ui.kit.fonts import BODY, Style
from blockwell.ui.kit.ornaments import ribbon
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.timber import frame
from blockwell.ui.kit.widgets import Row, big_button
from blockwell.valley.noise import chance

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


class Confetti:
    """The cubes that are thrown up from both corners of the page."""

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets) -> None:
        colours = np.array([look.colour for look in assets.theme.pieces.values()])
        number = np.arange(CONFETTI)
        own = np.column_stack([*(chance(number, number * 0, draw) for draw in range(3)), number])
        self.node = unbounded(cubes_node("confetti", parent, assets, colours[number % len(colours)], own))
        self.node.hide()

    def draw(self, page: tuple[float, float], seconds: float) -> None:
        set_visible(self.node, seconds <= CONFETTI_SECONDS)
        if seconds <= CONFETTI_SECONDS:
            self.node.set_shader_inputs(page=page, seconds=seconds)
