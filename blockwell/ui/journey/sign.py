"""The signs that say how far a landmark has come."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import panda3d.core as p3d

from blockwell.formats.colour import WHITE
from blockwell.i18n import _, ngettext
from blockwell.scene.village import portrait
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import BODY, KEY_CAP, SMALL, Style
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.timber import plank, post

NAME, LARGE_NAME = Style("ExtraBold", 16), Style("ExtraBold", 22)
BLOCKS_A_ROW = 10
HEIGHT, WORDS_WIDTH = 62, 150
WITH_A_PICTURE, PLAIN, BADGE = (252, 80), (204, HEIGHT), (46, 56)
FRAME = 6
"""How far a sign's frame reaches out from its paper."""
MARGIN = 4


class Tally(NamedTuple):
    """A landmark's name, translated, and its blocks."""

    title: str
    given: int
    price: int
    fresh: int = 0
    """How many of those that are given have only just come."""

    @property
    def so_far(self) -> str:
        return _("{given:,} of {price:,} blocks").format(given=self.given, price=self.price)

    @property
    def to_go(self) -> str:
        rows = math.ceil((self.price - self.given) / BLOCKS_A_ROW)
        if not rows:
            return _("Built")
        return ngettext("{count:,} row to go", "{count:,} rows to go", rows).format(count=rows)


def place_for_a_sign(
    page: tuple[float, float], kept_clear: Sequence[Box], lift: float, with_a_picture: bool
) -> Box | None:
    """Return the paper of the largest sign that fits in the window's corner and covers nothing."""
    sizes = [WITH_A_PICTURE] if with_a_picture else []
    for width, height in (*sizes, PLAIN, BADGE):
        spare = FRAME + (MARGIN if (width, height) != BADGE else 2)
        box = Box(page[0] // 2 - width - spare, page[1] // 2 - height - spare - lift, width, height)
        if not any(box.grown(FRAME + 6).overlaps(other) for other in kept_clear):
            return box
    return None


def draw_sign(sheet: Sheet, box: Box, tally: Tally, picture: p3d.Texture | None) -> None:
    """Draw the sign of play, in a box that `place_for_a_sign` gave."""
    with sheet.on_paper():
        _frame(sheet, box)
        if picture and (box.width, box.height) == BADGE:
            show_portrait(sheet, picture, box._replace(height=box.width))
            sheet.plate(box.x, box.y + box.width, box.width, box.height - box.width, sheet.colours.panel)
            bar(sheet, Box(box.x + 2, box.foot - 8, box.width - 4, 6), tally, 6)
            return
        if picture:
            wide = box.width - WORDS_WIDTH
            show_portrait(sheet, picture, box._replace(width=wide))
            box = box._replace(x=box.x + wide, width=WORDS_WIDTH)
        sheet.plate(*box, sheet.colours.panel)
        _small_tally(sheet, box._replace(y=box.y + (box.height - HEIGHT) // 2), tally)


def draw_large_sign(sheet: Sheet, box: Box, tally: Tally) -> None:
    with sheet.on_paper():
        colours = sheet.colours
        for x in (box.x + 44, box.right - 56):
            post(sheet, x, box.foot, 12, 60, colours.dark_timber)
        _frame(sheet, box)
        sheet.plate(*box, colours.panel)
        x, right = box.x + 14, box.right - 14
        used = sheet.text(tally.so_far, right, box.y + 23, BODY, colours.label, RIGHT, box.width / 2)
        sheet.text(tally.title, x, box.y + 22, LARGE_NAME, colours.text, LEFT, right - x - used - 10)
        bar(sheet, Box(x, box.y + 40, right - x, 14), tally, 30)
        if tally.fresh:
            sheet.text(f"+{tally.fresh:,}", right, box.y + 70, BODY, colours.done, RIGHT)
        sheet.text(tally.to_go, x, box.y + 70, BODY, colours.text, LEFT, right - x - 70)


def bar(sheet: Sheet, box: Box, tally: Tally, segments: int) -> None:
    """Draw a row of small blocks: built, fresh, and still a blueprint. Each fills from the left."""
    colours, step = sheet.colours, box.width / segments
    filled = segments * tally.given / tally.price
    old = segments * (tally.given - tally.fresh) / tally.price
    for number in range(segments):
        x, wide = round(box.x + number * step), round(step) - 2
        if filled < number + 1:
            sheet.plate(x, box.y, wide, box.height, colours.plan.times(0.68))
            sheet.plate(x + 1, box.y + 1, wide - 2, box.height - 2, colours.plan)
        if filled > number:
            is_fresh = tally.fresh > 0 and old < number + 1
            face = colours.accent if is_fresh else colours.accent.towards(colours.accent_shade, 0.45)
            wide = math.ceil(wide * min(filled - number, 1))
            sheet.plate(x, box.y, wide, box.height - 2, face)
            sheet.plate(x, box.foot - 2, wide, 2, colours.accent_shade)


def show_portrait(sheet: Sheet, picture: p3d.Texture, box: Box) -> None:
    """Show as much of a portrait as fills the box, with the landmark as near its middle as may be."""
    share = min(box.width / box.height * portrait.HEIGHT / portrait.WIDTH, 1)
    left = min(max(portrait.ACROSS - share / 2, 0), 1 - share)
    sheet.texture(picture, box, (left, left + share))


def _small_tally(sheet: Sheet, box: Box, tally: Tally) -> None:
    colours = sheet.colours
    x, right = box.x + 8, box.right - 8
    room = right - x
    if tally.fresh:
        wide = sheet.fonts.width(f"+{tally.fresh:,}", KEY_CAP) + 10
        sheet.plate(right - wide, box.y + 4, wide, 19, colours.accent, cut=3)
        sheet.text(f"+{tally.fresh:,}", right - wide / 2, box.y + 13.5, KEY_CAP, colours.on_accent)
        room -= wide + 4
    sheet.text(tally.title, x, box.y + 14, NAME, colours.text, LEFT, room)
    bar(sheet, Box(x, box.y + 28, right - x, 10), tally, round((right - x) / 12))
    fits = sheet.fonts.width(tally.so_far, SMALL) <= right - x
    sheet.text(tally.so_far if fits else tally.to_go, x, box.y + 50, SMALL, colours.label, LEFT, right - x)


def _frame(sheet: Sheet, box: Box) -> None:
    timber = sheet.colours.timber
    for x in (box.x - FRAME + 2, box.right):
        post(sheet, x, box.y, FRAME - 2, box.height, timber)
    sheet.plate(box.x - FRAME, box.y - FRAME, box.width + 2 * FRAME, FRAME, timber, cut=1.5)
    sheet.plate(box.x - FRAME + 2, box.y - FRAME, box.width + 2 * FRAME - 4, 1, timber.towards(WHITE, 0.25))
    plank(sheet, box.x - FRAME, box.foot, box.width + 2 * FRAME, FRAME - 2, timber, nails=False)
