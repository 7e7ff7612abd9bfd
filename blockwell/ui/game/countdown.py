"""The countdown before play. It is written in the well, and the first time it lists the keys too."""

from collections.abc import Sequence
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, out_back, share
from blockwell.scene.base.layout import PIXELS_A_UNIT
from blockwell.ui.kit.fonts import Fonts, Style
from blockwell.ui.kit.key_help import ROW_HEIGHT, Hint, key_list
from blockwell.ui.kit.sheet import Sheet, Slot

DIGIT, WORD = Style("ExtraBold", 84), Style("ExtraBold", 36)
POP_SECONDS = 0.2
KEYS_WIDTH = 232


class CountdownView:
    def __init__(self, surface: "p3d.NodePath[Any]", assets: Assets) -> None:
        self._assets = assets
        self._keys, self._count = Slot(surface, "keys"), Slot(surface, "count")
        self._count.node.set_z(16 * PIXELS_A_UNIT)
        self._pop = Stopwatch(POP_SECONDS)
        self._shown: tuple[str, Sequence[Hint], Fonts | None] = ("", (), None)

    def draw(self, word: str, keys: Sequence[Hint], fonts: Fonts, now: float) -> None:
        if word != self._shown[0] and not self._assets.settings.access.reduced_motion:
            self._pop.start(now)
        if (word, keys, fonts) != self._shown:
            self._shown = (word, keys, fonts)
            self._count.show(self._count_sheet(word, fonts) if word else None)
            self._keys.show(self._keys_sheet(keys, fonts) if word and keys else None)
        if (elapsed := self._pop.read(now)) is not None:
            self._count.node.set_scale(0.8 + 0.2 * out_back(share(elapsed, POP_SECONDS)))

    def _count_sheet(self, word: str, fonts: Fonts) -> Sheet:
        sheet = Sheet(self._assets, fonts)
        colours = self._assets.colours
        style = DIGIT if word.isdigit() else WORD
        sheet.text(word, 0, 4, style, colours.shadow)
        sheet.text(word, 0, 0, style, colours.accent)
        return sheet

    def _keys_sheet(self, keys: Sequence[Hint], fonts: Fonts) -> Sheet:
        sheet = Sheet(self._assets, fonts)
        top = -13.4 * PIXELS_A_UNIT
        height = len(keys) * ROW_HEIGHT + 16
        sheet.plate(
            -KEYS_WIDTH / 2 - 12,
            top - 8,
            KEYS_WIDTH + 24,
            height,
            self._assets.colours.spawn_rows,
            0.9,
            cut=6,
        )
        key_list(sheet, keys, -KEYS_WIDTH / 2, top, KEYS_WIDTH)
        return sheet
