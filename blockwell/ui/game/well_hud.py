"""The labels and numbers on the boards of a flat well."""

from typing import Any

import panda3d.core as p3d

from blockwell.i18n import pgettext
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, out_back, share
from blockwell.scene.base.layout import PIXELS_A_UNIT, Board, Layout
from blockwell.scene.base.redrawing import keep_to_the_boards
from blockwell.ui.game.meter import garbage_pip
from blockwell.ui.game.readout import Readout
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import NUMBER, Fonts
from blockwell.ui.kit.sheet import Sheet, Slot
from blockwell.ui.kit.widgets import board_label

POP_SECONDS = 0.24
PIPS = 10
METER_ROWS = 16
LEAST_MARGIN = 2
"""Text keeps so many of the window's pixels from each side of its board."""


def writing_surface(parent: "p3d.NodePath[Any]", name: str) -> "p3d.NodePath[Any]":
    """Make a node in the tower's space whose sheets lie in front of everything and turn with the tower."""
    surface = parent.attach_new_node(name)
    surface.set_scale(1 / PIXELS_A_UNIT)
    surface.set_depth_test(False)
    surface.set_depth_write(False)
    surface.set_bin("unsorted", 0)
    return surface


class WellHud:
    """Writes a `Readout` on the boards for `WellView`. Each sheet is rewritten only when it changes."""

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets) -> None:
        self._assets = assets
        surface = writing_surface(parent, "hud")
        slots = [Slot(surface, name) for name in ("labels", "marks", "numbers", "level")]
        self._labels, self._marks, self._numbers, self._level = slots
        for slot in slots:
            keep_to_the_boards(slot.node)
        self._meter = Slot(surface, "meter")
        self._pop = Stopwatch(POP_SECONDS)
        self._shown: Readout | None = None
        self.has_written = False

    def lay_out(self, layout: Layout, fonts: Fonts) -> None:
        self._layout = layout
        self._fonts = fonts
        self._shown = None
        self._spots = _spots(layout, fonts.zoom)
        fonts.width("0123456789,.:/", NUMBER)  # The first use of a digit is slow, and must not fall in play.
        self._below = 22 if layout.upright else 25

    def pop_level(self, now: float) -> None:
        self._pop.start(now)

    def draw(self, readout: Readout, now: float, is_busy: bool) -> None:
        # The clock alone is no reason to write in a busy frame.
        if is_busy and self._shown and readout._replace(time=self._shown.time) == self._shown:
            readout = self._shown
        if self._shown is None or readout.labels != self._shown.labels:
            self._write_labels(readout)
        if self._shown is None or readout.values[1] != self._shown.values[1]:
            self._write_level(readout.values[1])
        # If it wrote in every frame, as on a very slow machine, what waits for it would wait for ever.
        self.has_written = readout != self._shown and not self.has_written
        if readout != self._shown:
            shown, self._shown = self._shown, readout
            self._write_numbers(readout)
            if shown is None or readout.progress != shown.progress:
                self._write_marks(readout.progress)
            if shown is None or (readout.waiting, readout.travelling) != (shown.waiting, shown.travelling):
                self._write_the_meter(readout.waiting, readout.travelling)
        if (elapsed := self._pop.read(now)) is not None:
            rise, fall = share(elapsed, POP_SECONDS / 3), share(elapsed, POP_SECONDS * 2 / 3, POP_SECONDS / 3)
            self._level.node.set_scale(1 + 0.25 * (out_back(rise) - out_back(fall)))

    def _write_labels(self, readout: Readout) -> None:
        sheet = Sheet(self._assets, self._fonts)
        labels = {
            "score": readout.labels[0],
            "level": readout.labels[1],
            "lines": readout.labels[2],
            "time": pgettext("board", "TIME"),
            "hold": pgettext("board", "HOLD"),
            "next": pgettext("board", "NEXT"),
        }
        for name, spot in self._spots.items():
            x, y, sheet.depth, room = spot
            board_label(sheet, labels[name], x, y, room)
        self._labels.show(sheet)

    def _write_numbers(self, readout: Readout) -> None:
        colours = self._assets.colours
        sheet = Sheet(self._assets, self._fonts)
        below = self._below
        for name, value in (
            ("score", readout.values[0]),
            ("lines", readout.values[2]),
            ("time", readout.time),
        ):
            x, y, sheet.depth, room = self._spots[name]
            sheet.text(
                value, x, y + below, NUMBER, colours.accent if name == "score" else colours.text, room=room
            )
        self._numbers.show(sheet)

    def _write_marks(self, progress: float | None) -> None:
        """Draw the pips, and the line under the first of the next pieces."""
        colours, layout, below = self._assets.colours, self._layout, self._below
        sheet = Sheet(self._assets, self._fonts)
        if progress is not None:
            x, y, sheet.depth, room = self._spots["lines"]
            step = min(11, room / PIPS)
            for pip in range(PIPS):
                colour = colours.accent if pip + 1 <= progress * PIPS + 1e-9 else colours.rule
                sheet.plate(
                    x + (pip - PIPS / 2) * step + 1,
                    y + below + (14 if layout.upright else 19),
                    step - 2,
                    4 if layout.upright else 6,
                    colour,
                )
        if len(layout.slots) > 1:
            x, _, sheet.depth, room = self._spots["next"]
            between = layout.slots[0][0] * 0.45 + layout.slots[1][0] * 0.55
            sheet.plate(
                x - room * 0.42,
                round(-between * PIXELS_A_UNIT),
                room * 0.84,
                1 / self._fonts.zoom,
                colours.rule,
            )
        self._marks.show(sheet)

    def _write_level(self, value: str) -> None:
        x, y, depth, room = self._spots["level"]
        level = Sheet(self._assets, self._fonts)
        level.text(value, 0, 0, NUMBER, self._assets.colours.text, room=room)
        self._level.show(level)
        self._level.node.set_pos(x, depth, -y - self._below)

    def _write_the_meter(self, waiting: int | None, travelling: int) -> None:
        """Draw a meter up the left post, with a pip lit beside each row of garbage that will rise."""
        if waiting is None:
            self._meter.show(None)
            return
        opening, sheet = self._layout.opening, Sheet(self._assets, self._fonts)
        sheet.depth = -0.5 * PIXELS_A_UNIT
        row = opening.cell * PIXELS_A_UNIT
        x = -(opening.half_width + 0.64) * PIXELS_A_UNIT
        shown = max(min(waiting, opening.rim), METER_ROWS)
        sheet.plate(x, -shown * row - 2, 16, shown * row + 2, sheet.colours.shadow)
        for place in range(shown):
            garbage_pip(sheet, Box(x + 2, -(place + 1) * row, 12, row - 3), place, waiting, travelling)
        self._meter.show(sheet)


def _spots(layout: Layout, zoom: float) -> dict[str, tuple[float, float, float, float]]:
    """Return, for each label, the x, y and depth of its middle and the width that its text may take."""
    spots = {}
    # A letter's soft edge spreads by a pixel or so, and must stay on its board in a small window too.
    margins = max(0.45, 2 * LEAST_MARGIN / (zoom * PIXELS_A_UNIT))

    def put(name: str, board: Board, down: float, across: float = 0.5, part: float = 1) -> None:
        rect = board.rect
        x, z = rect.left + rect.width * across, rect.top - down
        room = rect.width * part - margins
        spots[name] = (x * PIXELS_A_UNIT, -z * PIXELS_A_UNIT, board.y * PIXELS_A_UNIT, room * PIXELS_A_UNIT)

    for name, board in layout.boards.items():
        if name == "totals":
            for label, across, part in (
                ("score", 0.18, 0.36),
                ("level", 0.455, 0.21),
                ("lines", 0.66, 0.22),
                ("time", 0.875, 0.23),
            ):
                put(label, board, 0.66, across, part)
        elif name == "score":
            for row, label in enumerate(("score", "level", "lines")):
                put(label, board, 0.88 + row * 2.43)
        else:
            put(name, board, 0.7 if layout.upright else 0.88)
    return spots
