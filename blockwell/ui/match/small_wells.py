"""The small wells that stand round a large one."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.i18n import _
from blockwell.play.session import Session
from blockwell.rules.ruleset import Ruleset
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import flatten
from blockwell.scene.base.stage import Stage
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import SMALL, Fonts, Style
from blockwell.ui.kit.ornaments import disc
from blockwell.ui.kit.sheet import Sheet, Slot
from blockwell.ui.match.grids import STONE, Colourer, Grid
from blockwell.ui.match.places import WIDTH

NAME, OUT = Style("Bold", 15), Style("ExtraBold", 22)
ROOF, PLATE, POST = 26, 48, 10
TILE = Colour(0.8, 0.38, 0.26)


class Tag(NamedTuple):
    """What is written on and round a small well. Its words are already translated."""

    name: str
    note: str
    is_target: bool = False
    is_threat: bool = False
    is_out: bool = False
    is_away: bool = False
    wins: int = 0


class SmallWells:
    """Draws some seats' games, each in a box. The masonry is drawn once, and a tag only when it changes."""

    def __init__(self, stage: Stage, assets: Assets, ruleset: Ruleset) -> None:
        self._stage, self._assets, self._size = stage, assets, ruleset.size
        self._colourer = Colourer(assets, ruleset)
        self.node = stage.overlay.attach_new_node("small wells", sort=-2)
        self._frames = Slot(self.node, "frames")
        self._cards = self.node.attach_new_node("grids")
        self._cards.set_shader(assets.shader("small_well"))
        self._tags = self.node.attach_new_node("tags")
        self.boxes: Sequence[Box] = ()

    def lay_out(self, boxes: Sequence[Box], fonts: Fonts) -> None:
        self.boxes, self._fonts = boxes, fonts
        for parent in (self._cards, self._tags):
            parent.node().remove_all_children()
        sheet = Sheet(self._assets, fonts)
        self._grids = [
            self._pit(sheet, box) if self._size.is_pit else self._well(sheet, box) for box in boxes
        ]
        self._frames.show(sheet)
        self._written: dict[int, p3d.NodePath[Any]] = {}
        self._shown_games: list[object] = [None] * len(boxes)
        self._shown_tags: list[Tag | None] = [None] * len(boxes)

    def draw(self, sessions: Sequence[Session], tags: Sequence[Tag], is_concealed: bool) -> None:
        has_written = False
        for place, (session, tag) in enumerate(zip(sessions, tags, strict=True)):
            game = session.game
            state = (game.well.bits, game.piece, session.garbage.waiting, session.outcome, is_concealed)
            if state != self._shown_games[place]:
                self._shown_games[place] = state
                self._show(self._grids[place], session, is_concealed)
            # Writing is the costly part, so tags that change together take a frame each.
            if tag != self._shown_tags[place] and not (has_written and self._shown_tags[place]):
                self._shown_tags[place], has_written = tag, True
                sheet = Sheet(self._assets, self._fonts)
                self._tag(sheet, self.boxes[place], tag)
                self._written[place] = sheet.finish(p3d.NodePath("tag"))
        if has_written:
            self._gather_the_tags()

    def _gather_the_tags(self) -> None:
        """Merge all the plates into one Geom, and all the text into few, since each Geom has a cost."""
        self._tags.node().remove_all_children()
        for name in ("plates", "text"):
            layer = self._tags.attach_new_node(name)
            for written in self._written.values():
                written.find(name).copy_to(layer)
            flatten(layer)

    def close(self) -> None:
        self.node.remove_node()

    def _show(self, grids: Sequence[Grid], session: Session, is_concealed: bool) -> None:
        if self._size.is_pit:
            for grid, texels in zip(grids, self._colourer.pit(session, is_concealed), strict=True):
                grid.show(texels)
        else:
            grids[0].show(self._colourer.well(session, is_concealed))

    def _cell(self, most: float) -> float:
        """Return the largest side of a cell that is a whole number of the window's pixels."""
        pixels = most * self._stage.zoom
        return (math.floor(pixels + 0.01) if pixels >= 3 else pixels) / self._stage.zoom

    def _on_a_pixel(self, x: float, y: float) -> tuple[float, float]:
        zoom, (width, height) = self._stage.zoom, self._stage.size
        return (round(x * zoom + width / 2) - width / 2) / zoom, (
            round(y * zoom + height / 2) - height / 2
        ) / zoom

    def _well(self, sheet: Sheet, box: Box) -> list[Grid]:
        size, scale = self._size, box.width / WIDTH
        foot = box.foot - _plate_height(box)
        cell = self._cell(
            min(box.width / (size.width + 2.2), (foot - box.y - ROOF * scale + 2) / size.height)
        )
        wide, tall = size.width * cell, size.height * cell
        left, top = self._on_a_pixel(box.middle[0] - wide / 2, foot - tall)
        eaves, course = wide / 2 + cell + 2, ROOF * scale / 4
        sheet.plate(left + wide / 2 - eaves, top - course, 2 * eaves, course, sheet.colours.dark_timber)
        for number in range(3):
            half, y = eaves * (1 - 0.25 * number), top - (number + 2) * course
            sheet.plate(left + wide / 2 - half, y, 2 * half, course, TILE.times(0.66))
            sheet.plate(left + wide / 2 - half + 1, y, 2 * half - 2, course - 1.5, TILE)
        cells = Box(left - cell, top, wide + 2 * cell, tall)
        return [Grid(self._cards, cells, size.width + 2, size.height, self._stage.zoom)]

    def _pit(self, sheet: Sheet, box: Box) -> list[Grid]:
        size, zoom, rim = self._size, self._stage.zoom, POST * box.width / WIDTH
        shaft = box._replace(height=box.height - _plate_height(box))
        sheet.plate(*shaft, STONE, cut=2)
        room = min(box.width - 2 * rim, shaft.height - 2.8 * rim)
        cell, step = (
            self._cell(room / max(size.width, size.depth)),
            self._cell((box.width - rim) / size.height),
        )
        wide, deep = size.width * cell, size.depth * cell
        above = self._on_a_pixel(box.middle[0] - wide / 2, box.y + rim * 0.8 + (room - deep) / 2)
        gauge = self._on_a_pixel(box.middle[0] - step * size.height / 2, shaft.foot - rim * 1.5)
        return [
            Grid(self._cards, Box(*above, wide, deep), size.width, size.depth, zoom),
            Grid(self._cards, Box(*gauge, step * size.height, rim), size.height, 1, zoom),
        ]

    def _tag(self, sheet: Sheet, box: Box, tag: Tag) -> None:
        colours, scale, (middle, _y) = sheet.colours, box.width / WIDTH, box.middle
        face, ink = colours.dark_timber, colours.text
        if tag.is_out:
            face, ink = colours.rule, colours.label
        elif tag.is_away or tag.is_threat or tag.is_target:
            face = colours.plan if tag.is_away else colours.threat if tag.is_threat else colours.accent
            ink = colours.on_accent
        plate = Box(box.x, box.foot - _plate_height(box), box.width, _plate_height(box))
        sheet.plate(*plate._replace(height=plate.height - 2), face)
        sheet.plate(plate.x, plate.foot - 2, plate.width, 2, face.times(0.6))
        for text, style, down, margin in ((tag.name, NAME, 0.3, 6), (tag.note, SMALL, 0.69, 4)):
            # Short words fit the width at any size, but must not run into the other line of a low plate.
            squeeze = plate.height * 0.4 / sheet.fonts.size(style)
            room = min(box.width - margin, sheet.fonts.width(text, style) * squeeze)
            sheet.text(text, middle, plate.y + plate.height * down, style, ink, room=room)
        for win in range(tag.wins):
            sheet.plate(
                middle + (win - tag.wins / 2) * 7 * scale, plate.foot - 4, 5 * scale, 7, colours.text, cut=1
            )
        if tag.is_out:
            y = (box.y + plate.y) / 2 + 8 * scale
            sheet.plate(box.x + 3, y - 18 * scale, box.width - 6, 36 * scale, colours.text, slant=5)
            sheet.text(_("OUT"), middle, y, OUT, colours.panel, room=box.width * 0.6)
        both = 19 * scale if tag.is_target and tag.is_threat else 0
        if tag.is_target:
            _sight(sheet, middle - both, box.y + 6 * scale, 16 * scale)
        if tag.is_threat:
            _warning(sheet, middle + both, box.y + 6 * scale, 16 * scale)


def _plate_height(box: Box) -> float:
    return max(round(PLATE * box.width / WIDTH), 30)


def _sight(sheet: Sheet, x: float, y: float, radius: float) -> None:
    dark, gold = sheet.colours.panel, sheet.colours.accent
    for share, colour in ((1.12, dark), (1, gold), (0.62, dark), (0.47, gold), (0.16, dark)):
        disc(sheet, x, y, radius * share, colour)
    for side in (-0.82, 0.32):
        sheet.plate(x + side * radius, y - 1, radius / 2, 2, dark)
        sheet.plate(x - 1, y + side * radius, 2, radius / 2, dark)


def _warning(sheet: Sheet, x: float, y: float, radius: float) -> None:
    dark = sheet.colours.panel
    disc(sheet, x, y, radius * 1.12, dark)
    disc(sheet, x, y, radius, sheet.colours.threat)
    sheet.plate(x - radius / 8, y - radius * 0.55, radius / 4, radius * 0.7, dark)
    sheet.plate(x - radius / 8, y + radius * 0.3, radius / 4, radius / 4, dark)
