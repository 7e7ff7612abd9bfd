"""The boards round a pit: the gauge of its layers, the guide to the turns, the pieces to come, the totals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import panda3d.core as p3d

from blockwell.i18n import pgettext
from blockwell.rules.actions import Action, facing_away
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.well import EMPTY
from blockwell.scene.base.assets import Assets
from blockwell.ui.game.meter import garbage_pip
from blockwell.ui.game.piece_icons import draw_solid
from blockwell.ui.game.pit_layout import PitLayout
from blockwell.ui.game.readout import Readout
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import KEY_CAP, LABEL, NUMBER, SMALL, Fonts
from blockwell.ui.kit.key_help import Cap, caps_width, key_caps
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet, Slot
from blockwell.ui.kit.widgets import board_label, framed_board

HEADING = 30

Caps = Mapping[str, Sequence[Cap]]


def _turn_words() -> dict[Action, str]:
    """Return the word for each turn, in the order in which the guide shows them."""
    return {
        Action.TIP_FORWARD: pgettext("turn", "Away"),
        Action.TIP_BACK: pgettext("turn", "Near"),
        Action.TIP_LEFT: pgettext("turn", "Left"),
        Action.TIP_RIGHT: pgettext("turn", "Right"),
        Action.ROTATE_CW: pgettext("turn", "Spin"),
        Action.ROTATE_CCW: pgettext("turn", "Unspin"),
    }


class PitHud:
    """Draws the boards round a pit for `PitView`. Each board is redrawn only when what it shows changes."""

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets, ruleset: Ruleset) -> None:
        self._assets, self._ruleset = assets, ruleset
        self._frames = Slot(parent, "frames")
        self.frames = self._frames.node
        self._slots = {name: Slot(parent, name) for name in ("boards", "totals")}
        self.concealable = parent.attach_new_node("concealable")
        self._slots |= {name: Slot(self.concealable, name) for name in ("gauge", "guide", "previews")}
        self._shown: dict[str, object] = {}
        self._waited: dict[str, int] = {}
        self._turns = [action for action in _turn_words() if action in ruleset.actions]

    def lay_out(self, layout: PitLayout, fonts: Fonts, caps: Caps) -> None:
        self._layout = layout
        self._fonts = fonts
        self._caps = caps
        self._shown.clear()
        sheet = Sheet(self._assets, fonts)
        for box in (layout.gauge, layout.guide, layout.piece, layout.hold, layout.coming, layout.totals):
            framed_board(sheet, *box)
        for box in map(self._turn_box, range(len(self._turns))):
            sheet.plate(box.x + 3, box.y + 2, box.width - 6, box.height - 5, sheet.colours.grid, cut=3)
        self._frames.show(sheet)

    def draw(self, game: Game, readout: Readout, quarters: int, camera: str) -> None:
        piece = game.piece
        assets = self._assets
        self._has_written = False
        ghost = (
            piece.moved(0, -game.well.room_below(piece), 0).cells()
            if piece and assets.settings.video.ghost
            else []
        )
        coming = game.dealer.preview()[: assets.settings.video.previews]
        landing = sorted(y for _, y, _ in ghost)
        self._update("boards", readout.labels, lambda sheet: self._boards(sheet, readout))
        passing = range(piece.y, piece.y + piece.facing.height) if piece else range(0)
        self._update(
            "gauge",
            (game.well.bits, landing, passing, readout.waiting, readout.travelling),
            lambda sheet: self._gauge(sheet, game, landing, passing, readout),
        )
        self._update(
            "guide",
            (piece and piece.facing.cells, quarters, camera),
            lambda sheet: self._guide(sheet, game, quarters, camera),
        )
        self._update(
            "previews",
            (coming, game.hold, game.may_hold, quarters, camera),
            lambda sheet: self._previews(sheet, game, coming, quarters, camera),
        )
        self._update("totals", readout, lambda sheet: self._totals(sheet, readout))

    def _update(self, name: str, showing: object, write: Callable[[Sheet], None]) -> None:
        """Redraw a board if what it is `showing` has changed.

        A lock changes every board. To spread that work they take a frame each, but none waits for long.
        """
        if name in self._shown and self._shown[name] == showing:
            return
        if name in self._shown and self._has_written and self._waited[name] < len(self._slots):
            self._waited[name] += 1
        else:
            self._has_written = True
            self._waited[name] = 0
            self._shown[name] = showing
            sheet = Sheet(self._assets, self._fonts)
            write(sheet)
            self._slots[name].show(sheet)

    def _boards(self, sheet: Sheet, readout: Readout) -> None:
        layout, colours = self._layout, sheet.colours
        titles = []
        if not layout.upright:
            titles.append((layout.gauge, pgettext("board", "LAYERS")))
            titles.append((layout.guide, pgettext("board", "TURNS")))
        titles.append((layout.piece, pgettext("board", "PIECE")))
        titles.append((layout.hold, pgettext("board", "HOLD")))
        titles.append((layout.coming, pgettext("board", "NEXT")))
        for box, title in titles:
            sheet.text(title, box.middle[0], box.y + 17, LABEL, colours.label)
        for place, label in enumerate((*readout.labels, pgettext("board", "TIME"))):
            box = self._total_box(place)
            board_label(sheet, label, box.middle[0], box.y + 14, box.width - 10)
        for place, action in enumerate(self._turns):
            box = self._turn_box(place)
            caps = self._caps.get(action, ())[:1]
            key_caps(sheet, caps, box.x + 5, box.y + 15)
            start = box.x + 9 + max(caps_width(sheet, caps), 0)
            if not layout.upright:
                sheet.text(
                    _turn_words()[action],
                    start,
                    box.y + 16,
                    SMALL,
                    colours.label,
                    LEFT,
                    box.x + box.width - 6 - start,
                )
        if not layout.upright:
            for y in range(self._ruleset.size.height):
                bar = self._bar_box(y)
                sheet.text(str(y + 1), bar.x - 7, bar.middle[1], KEY_CAP, colours.label, RIGHT)

    def _total_box(self, place: int) -> Box:
        box = self._layout.totals
        if self._layout.upright:
            return box.cell(place, 4)
        return Box(box.x, box.y + 4, box.width, box.height - 8).cell(place % 2, 2, place // 2, 2)

    def _turn_box(self, place: int) -> Box:
        box = self._layout.guide
        if self._layout.upright:
            return Box(box.x + 2, box.y + 2, box.width - 4, box.height - 3).cell(place, 6)
        return Box(box.x + 3, box.y + HEADING, box.width - 6, box.height - HEADING - 3).cell(
            place % 2, 2, place // 2, 3
        )

    def _bar_box(self, y: int) -> Box:
        box, upright = self._layout.gauge, self._layout.upright
        left, right = (3, 3) if upright else (32, 10)
        step = (box.height - (8 if upright else HEADING + 8)) / self._ruleset.size.height
        return Box(
            box.x + left,
            round(box.y + box.height - 3 - (y + 1) * step),
            box.width - left - right,
            round(step) - 3,
        )

    def _totals(self, sheet: Sheet, readout: Readout) -> None:
        colours = sheet.colours
        for place, value in enumerate((*readout.values, readout.time)):
            box = self._total_box(place)
            ink = colours.text if place else colours.accent
            sheet.text(value, box.middle[0], box.y + 38, NUMBER, ink, room=box.width - 10)

    def _gauge(
        self, sheet: Sheet, game: Game, landing: Sequence[int], passing: range, readout: Readout
    ) -> None:
        """Draw a bar for how full each layer is.

        What the falling piece would add is white, and the layers that it is `passing` through are outlined.
        """
        colours = sheet.colours
        area = self._ruleset.size.area
        for y in range(self._ruleset.size.height):
            bar = self._bar_box(y)
            colour = self._assets.layer_look(y).colour
            layer = game.well.layer(y)
            there, added = len(layer) - layer.count(EMPTY), landing.count(y)
            room = bar.width - (0 if self._layout.upright else 26)
            sheet.plate(bar.x, bar.y, room, bar.height, colours.grid.towards(colour, 0.22 if there else 0.07))
            sheet.plate(bar.x, bar.y, room * (there + added) / area, bar.height, colours.text)
            seam = 1 if there and added else 0
            sheet.plate(bar.x, bar.y, room * there / area - seam, bar.height, colour)
            if there and not self._layout.upright:
                sheet.text(str(there), bar.x + bar.width, bar.middle[1], KEY_CAP, colours.text, RIGHT)
            if y < (readout.waiting or 0):
                pip = bar._replace(x=self._layout.gauge.x + 2, width=10)
                garbage_pip(sheet, pip, y, readout.waiting or 0, readout.travelling)
        if passing:
            self._outline_layers(sheet, passing)

    def _outline_layers(self, sheet: Sheet, layers: range) -> None:
        """Draw a frame round these layers' bars. It is open at the top while the piece is above the rim."""
        rim = self._ruleset.size.height
        highest = self._bar_box(min(layers[-1], rim - 1))
        lowest = self._bar_box(min(layers[0], rim - 1))
        left, top = highest.x - 2, highest.y - 2
        width = highest.width + 4 - (0 if self._layout.upright else 26)
        foot = lowest.y + lowest.height if layers[0] < rim else top
        accent = sheet.colours.accent
        if layers[-1] < rim:
            sheet.plate(left, top, width, 2, accent)
        else:
            top -= 4
        sheet.plate(left, foot, width, 2, accent)
        for x in (left, left + width - 2):
            sheet.plate(x, top, 2, foot - top, accent)

    def _guide(self, sheet: Sheet, game: Game, quarters: int, camera: str) -> None:
        """Draw the piece as it lies now, and as each turning key would leave it."""
        if game.piece:
            box = self._layout.piece
            room = (box.middle[0], box.middle[1] + 12, box.width - 14, box.height - 40)
            draw_solid(sheet, game.piece.facing.cells, quarters, camera, room, sheet.colours.accent, 30)
        for place, action in enumerate(self._turns):
            if piece := game.piece:
                box = self._turn_box(place)
                cells = piece.shape.facings[piece.facing.turns[facing_away(action, quarters)].facing].cells
                room = (box.middle[0], box.middle[1] + 11, box.width - 14, box.height - 36)
                draw_solid(sheet, cells, quarters, camera, room, sheet.colours.text, 17)

    def _previews(self, sheet: Sheet, game: Game, coming: Sequence[str], quarters: int, camera: str) -> None:
        layout, colours = self._layout, sheet.colours

        def draw(name: str, box: Box, bright: bool) -> None:
            cells = self._ruleset.shapes[name].facings[0].cells
            room = (*box.middle, box.width - 14, box.height - 10)
            draw_solid(
                sheet,
                cells,
                quarters,
                camera,
                room,
                colours.text if bright else colours.label,
                25 if bright else 20,
            )

        hold, queue = (Box(x, y + 26, wide, tall - 30) for x, y, wide, tall in (layout.hold, layout.coming))
        if game.hold:
            draw(game.hold, hold, game.may_hold)
        for place, name in enumerate(coming):
            count = len(coming)
            draw(
                name,
                queue.cell(place, count) if layout.upright else queue.cell(0, 1, place, count),
                bright=place == 0,
            )
