"""The board beside the Journey's map: one landmark, and its challenges."""

from collections.abc import Sequence
from typing import NamedTuple

import panda3d.core as p3d

from blockwell.formats.colour import WHITE
from blockwell.scene.village import portrait
from blockwell.ui.journey.sign import Tally, bar
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import BODY, HEADING, KEY_CAP, LABEL, SMALL, Style
from blockwell.ui.kit.ornaments import star, star_row
from blockwell.ui.kit.sheet import LEFT, RIGHT, SQUEEZED_SIZE, Sheet
from blockwell.ui.kit.timber import chain, frame
from blockwell.ui.kit.widgets import Row, arrow, big_button, button_plate
from blockwell.ui.picker.picture import Sketch, draw_thumbnail

WIDTH, HEIGHT = portrait.WIDTH, 672
PICTURE_HEIGHT = 136
COLUMNS = 3
TILE_WIDTH, TILE_HEIGHT, TILE_GAP = 100, 122, 8
MARGIN = 14
BUTTON, SMALL_BUTTON = Style("Bold", 20), Style("Bold", 14)


class Tile(NamedTuple):
    title: str
    sketch: Sketch | None
    """It is None for a challenge that is locked."""
    stars: int
    rival: str = ""


class StagePanel(NamedTuple):
    """What the board shows. Its words are already translated."""

    label: str
    tally: Tally
    tiles: Sequence[Tile]
    sentence: str
    marks: Sequence[str]
    """What each star of the chosen challenge asks for."""
    buttons: Sequence[Row]
    """The first is the large one. A locked challenge has none."""
    pay: str = ""


def draw_panel(
    sheet: Sheet, x: float, y: float, panel: StagePanel, chosen: int, picture: p3d.Texture
) -> None:
    with sheet.on_paper():
        colours = sheet.colours
        for across in (x + 32, x + WIDTH - 32):
            chain(sheet, across, y - 400, y - 10)
        sheet.button(x, y, WIDTH, HEIGHT, "")
        _picture(sheet, Box(x, y, WIDTH, PICTURE_HEIGHT), panel, picture)
        sheet.plate(x, y + PICTURE_HEIGHT, WIDTH, HEIGHT - PICTURE_HEIGHT, colours.panel)
        frame(sheet, x, y, WIDTH, HEIGHT, colours.timber)
        left, room, top = x + MARGIN, WIDTH - 2 * MARGIN, y + PICTURE_HEIGHT
        used = sheet.text(panel.tally.to_go, left + room, top + 16, SMALL, colours.label, RIGHT, room * 0.45)
        sheet.text(panel.tally.so_far, left, top + 16, KEY_CAP, colours.text, LEFT, room - used - 8)
        bar(sheet, Box(left, top + 29, room + 2, 11), panel.tally, 22)
        top += 50
        for number, tile in enumerate(panel.tiles):
            row, column = divmod(number, COLUMNS)
            at = (left + column * (TILE_WIDTH + TILE_GAP), top + row * (TILE_HEIGHT + TILE_GAP))
            _tile(sheet, Box(*at, TILE_WIDTH, TILE_HEIGHT), tile, number, number == chosen)
        top += 2 * (TILE_HEIGHT + TILE_GAP)
        _words(sheet, Box(left, top, room, y + HEIGHT - 101 - top), panel, panel.tiles[chosen].stars)
        _buttons(sheet, panel.buttons, left, y + HEIGHT - 94, room)


def _picture(sheet: Sheet, box: Box, panel: StagePanel, picture: p3d.Texture) -> None:
    shade = sheet.navy.shadow
    share = box.width / box.height * portrait.HEIGHT / portrait.WIDTH
    sheet.texture(picture, box, up=(0.5 - 0.5 / share, 0.5 + 0.5 / share))
    corners = [(box.x, box.foot - 80), (box.right, box.foot - 80), (box.right, box.foot), (box.x, box.foot)]
    sheet.shape(corners, shade, [0, 0, 0.25, 0.85])
    label = LABEL._replace(tracking=0.6)
    wide = min(sheet.fonts.width(panel.label.upper(), label), 316)
    sheet.plate(box.x + MARGIN - 5, box.foot - 61, wide + 10, 21, shade, 0.6, cut=3)
    if panel.pay:
        wide = min(sheet.fonts.width(panel.pay, SMALL), 240)
        sheet.plate(box.right - wide - 23, box.y + 8, wide + 16, 26, shade, 0.6, cut=4)
        sheet.text(panel.pay, box.right - 15, box.y + 21, SMALL, sheet.colours.cap, RIGHT, wide)
    for down, ink in ((1.5, shade), (0, sheet.colours.cap)):
        x = box.x + MARGIN
        sheet.text(panel.label.upper(), x, box.foot - 50 + down, label, ink, LEFT, 316)
        sheet.text(panel.tally.title, x, box.foot - 23 + down, HEADING, ink, LEFT, 210)
    for action, middle, way in (("less", box.x + 20, -1), ("more", box.x + 52, 1)):
        sheet.plate(middle - 13, box.y + 8, 26, 26, shade, 0.6, cut=4)
        arrow(sheet, middle - way, box.y + 21, way, 0, WHITE)
        sheet.button(middle - 16, box.y + 4, 32, 36, action)


def _tile(sheet: Sheet, box: Box, tile: Tile, number: int, is_chosen: bool) -> None:
    ink = button_plate(sheet, *box._replace(height=box.height - 3), is_chosen)
    sheet.button(*box, f"tile {number}")
    well = Box(box.x + 7, box.y + 6, box.width - 14, 72)
    sheet.plate(*well, sheet.navy.panel, cut=2)
    if tile.sketch:
        draw_thumbnail(sheet, tile.sketch, well.grown(-2))
        star_row(sheet, box.middle[0] + 25.5, box.y + 107, tile.stars, 3, 8.5)
    else:
        _padlock(sheet, *well.middle)
    if tile.rival and tile.sketch:
        sheet.plate(well.x, well.y, well.width, 17, sheet.colours.ribbon)
        sheet.text(tile.rival, well.middle[0], well.y + 9, KEY_CAP, WHITE, room=well.width - 6)
    # A long title takes a second line, over the foot of the picture.
    room = box.width - 6
    lines = sheet.fonts.wrapped(tile.title, KEY_CAP, room * 1.25)
    if len(lines) > 1:
        lines = [lines[0], tile.title.removeprefix(lines[0]).strip()]
        sheet.plate(
            box.x + 2,
            box.y + 65,
            box.width - 4,
            17,
            sheet.colours.accent if is_chosen else sheet.colours.grid,
        )
    for above, words in enumerate(reversed(lines)):
        sheet.text(words, box.middle[0], box.y + 89 - 15 * above, KEY_CAP, ink, room=room)


def _padlock(sheet: Sheet, x: float, y: float) -> None:
    colours = sheet.navy
    sheet.plate(x - 8, y - 15, 16, 20, colours.label, cut=4)
    sheet.plate(x - 4.5, y - 11.5, 9, 14, colours.panel, cut=2)
    sheet.plate(x - 12, y - 3, 24, 18, colours.label, cut=2)
    sheet.plate(x - 1.5, y + 2, 3, 8, colours.panel)


def _words(sheet: Sheet, box: Box, panel: StagePanel, stars: int) -> None:
    colours, fonts = sheet.colours, sheet.fonts
    room = box.width - 48
    most_squeeze = fonts.size(SMALL) / (SQUEEZED_SIZE + 0.1)
    marks = [
        (0 if place else number + 1, line)
        for number, mark in enumerate(panel.marks)
        for place, line in enumerate(fonts.wrapped(mark, SMALL, room * most_squeeze))
    ]
    marks_top = box.foot - 19 * len(marks) - 4
    # The sentence is set smaller until it fits, since all of it must be read.
    for style, squeeze in ((BODY, 1), (SMALL, 1), (SMALL, (1 + most_squeeze) / 2), (SMALL, most_squeeze)):
        lines = fonts.wrapped(panel.sentence, style, box.width * squeeze)
        if len(lines) * fonts.line_height(style) / squeeze <= marks_top - box.y:
            break
    step = min(fonts.line_height(style) / squeeze, (marks_top - box.y) / max(len(lines), 1))
    for number, line in enumerate(lines):
        width = fonts.width(line, style) / squeeze
        sheet.text(line, box.x, box.y + (number + 0.5) * step, style, colours.text, LEFT, width)
    for number, (its_stars, mark) in enumerate(marks):
        y = marks_top + 19 * number + 13
        for place in range(its_stars):
            star(sheet, box.x + 7 + place * 13, y, 6.5, its_stars <= stars)
        sheet.text(mark, box.x + 48, y, SMALL, colours.label, LEFT, room)


def _buttons(sheet: Sheet, rows: Sequence[Row], x: float, y: float, room: float) -> None:
    for place, row in enumerate(rows):
        half = (room - 8) / 2
        box = Box(x + (place - 1) * (half + 8), y + 53, half, 30) if place else Box(x, y, room, 42)
        big_button(sheet, row, place, box, place == 0, SMALL_BUTTON if place else BUTTON)
        sheet.button(*box, row.action)
