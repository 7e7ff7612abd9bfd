"""Draws the picker's signpost and cards, for a window of any shape."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.formats.colour import WHITE, Colour
from blockwell.ui.kit import timber
from blockwell.ui.kit.fonts import HEADING, LABEL, SMALL, Style
from blockwell.ui.kit.ornaments import badge, block, star_row
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet
from blockwell.ui.kit.widgets import Row, arrow, big_button
from blockwell.ui.picker import picture
from blockwell.ui.picker.picture import Sketch, draw_picture

SIGN, CHOSEN_SIGN = Style("Bold", 21), Style("ExtraBold", 23)
CARD_TITLE, RESULT, START = Style("ExtraBold", 23), Style("Bold", 22), Style("Bold", 19)
SIGNPOST_WIDTH, CARD_STEP, PAD = 315, 240, 12
NARROW = 620
"""In a window narrower than this, one sign takes the place of the signpost."""
MOST_LINES = 6
ROOM = picture.WIDTH - 2 * PAD


class Sign(NamedTuple):
    title: str
    colour: Colour
    modes: int


class Card(NamedTuple):
    """What a card says. Its words are already translated."""

    title: str
    about: str
    sketch: Sketch | None = None
    error: str = ""
    stars: int = 0
    most_stars: int = 0
    result_label: str = ""
    result: str = ""
    badge: str = ""
    notes: Sequence[str] = ()
    """The lines that only the chosen card shows, over its button."""


def cards_that_fit(page: tuple[float, float]) -> int:
    return 1 if page[0] < NARROW else max(int((page[0] - SIGNPOST_WIDTH - 4) // CARD_STEP), 1)


def draw_picker(
    sheet: Sheet,
    page: tuple[float, float],
    title: str,
    signs: Sequence[Sign],
    group: int,
    cards: Sequence[Card],
    first: int,
    chosen: int,
    count: int,
    button: Row,
) -> None:
    """`cards` are those that are shown, beginning with number `first` of the group's `count`."""
    left, top = -page[0] / 2, -page[1] / 2
    is_narrow = page[0] < NARROW
    with sheet.on_paper():
        if is_narrow:
            top = max(top, -380)
            _one_sign(sheet, signs[group], page, top)
            x, beam = -picture.WIDTH / 2, top + 76
        else:
            _signpost(sheet, title, signs, group, left, top, page[1])
            x, beam = left + SIGNPOST_WIDTH, top + 14
        timber.plank(sheet, left + 24, beam, page[0] - 44, 17, sheet.colours.timber)
        lines = max(len(_about(sheet, card)) for card in cards)
        y = beam + (40 if is_narrow else 50)
        for number, card in enumerate(cards, first):
            at = x + (number - first) * CARD_STEP
            for across in (at + 22, at + picture.WIDTH - 22):
                timber.chain(sheet, across, beam + 18, y - 10)
            _card(sheet, card, number, at, y, lines, button if number == chosen else None)
        end = x + (len(cards) - 1) * CARD_STEP + picture.WIDTH
        if first:
            _more(sheet, x - (48 if is_narrow else 8), y + 130, -1, first)
        if first + len(cards) < count:
            _more(sheet, end + (48 if is_narrow else 14), y + 130, 1, count - first - len(cards))


def _signpost(
    sheet: Sheet, title: str, signs: Sequence[Sign], chosen: int, left: float, top: float, height: float
) -> None:
    colours = sheet.colours
    timber.post(sheet, left + 128, top + 6, 26, height - 6, colours.dark_timber.times(1.15))
    for across in (left + 60, left + 222):
        timber.chain(sheet, across, top + 32, top + 56)
    timber.plank(sheet, left + 30, top + 55, 222, 54, colours.dark_timber)
    sheet.text(title, left + 141, top + 82, HEADING, colours.cap, room=190)
    step = min(68, (height - 188) / len(signs))
    for number, sign in enumerate(signs):
        is_chosen = number == chosen
        x = left + (30 if is_chosen else 34 + number * 5 % 8)
        y, tall, wide = top + 130 + number * step, step - 12, 224 if is_chosen else 190
        colour = colours.accent if is_chosen else colours.timber.times(0.88)
        for down, shade in ((3, 0.58), (0, 1)):
            tip = [
                (x + wide - 3, y + down),
                (x + wide + 20, y + down + tall / 2),
                (x + wide - 3, y + down + tall),
            ]
            sheet.shape([*tip, tip[0]], colour.times(shade), [1] * 4)
        timber.plank(sheet, x, y, wide, tall, colour, nails=False)
        sheet.plate(x + 11, y + tall / 2 - 14, 28, 28, colour.times(0.5), cut=2)
        block(sheet, x + 13, y + tall / 2 - 12, 24, sign.colour)
        ink = colours.on_accent if is_chosen else colours.cap
        used = sheet.text(str(sign.modes), x + wide - 4, y + tall / 2, SMALL, ink, RIGHT)
        sheet.text(
            sign.title, x + 50, y + tall / 2, CHOSEN_SIGN if is_chosen else SIGN, ink, LEFT, wide - 60 - used
        )
        sheet.button(x, y - 6, wide + 20, step, f"group {number}")


def _one_sign(sheet: Sheet, sign: Sign, page: tuple[float, float], top: float) -> None:
    colours = sheet.colours
    for across in (-110, 110):
        timber.chain(sheet, across, -page[1] / 2, top + 80)
    timber.plank(sheet, -170, top + 12, 340, 50, colours.dark_timber)
    sheet.text(sign.title, 0, top + 37, HEADING, colours.cap, room=210)
    for action, way in (("up", -1), ("down", 1)):
        sheet.plate(way * 134 - 16, top + 21, 32, 32, colours.accent, cut=5)
        arrow(sheet, way * 134, top + 37, 0, way, colours.on_accent)
        sheet.button(way * 134 - 30, top + 8, 60, 58, action)


def _more(sheet: Sheet, x: float, y: float, way: int, count: int) -> None:
    """Draw a tag that says how many cards lie this way."""
    colours = sheet.colours
    sheet.plate(x - 17, y - 27, 34, 56, colours.accent_shade, cut=6)
    sheet.plate(x - 15, y - 25, 30, 50, colours.accent, cut=5)
    arrow(sheet, x - way, y - 10, way, 0, colours.on_accent)
    sheet.text(str(count), x, y + 11, SMALL, colours.on_accent, room=26)
    sheet.button(x - 22, y - 40, 44, 80, "less" if way < 0 else "more")


def _about(sheet: Sheet, card: Card) -> list[str]:
    lines = sheet.fonts.wrapped(card.about, SMALL, ROOM)
    if len(lines) <= MOST_LINES:
        return lines
    return [*lines[: MOST_LINES - 1], sheet.fonts.shortened(" ".join(lines[MOST_LINES - 1 :]), SMALL, ROOM)]


def _card(sheet: Sheet, card: Card, number: int, x: float, y: float, lines: int, button: Row | None) -> None:
    """Only the chosen card has a `button`. Every card leaves room for so many `lines` about its mode."""
    colours, line = sheet.colours, sheet.fonts.line_height(SMALL)
    text_top = y + picture.HEIGHT
    rule = text_top + 46 + lines * line
    foot = rule + 44 + (len(card.notes) * line + 58 if button else 0)
    sheet.button(x - 8, y - 12, picture.WIDTH + 16, foot - y + 24, f"card {number}")
    if button:
        for reach in (26, 20, 14):
            _halo(sheet, x, y, foot, reach)
    sheet.plate(x, text_top, picture.WIDTH, foot - text_top, colours.panel)
    if card.error:
        _error(sheet, card.error, x, y)
    else:
        draw_picture(sheet, card.sketch, number, x, y)
    timber.frame(sheet, x, y, picture.WIDTH, foot - y, colours.accent if button else colours.timber)
    left, right = x + PAD, x + picture.WIDTH - PAD
    taken = star_row(sheet, right + 3, text_top + 23, card.stars, card.most_stars, 9) + 2
    sheet.text(card.title, left, text_top + 23, CARD_TITLE, colours.text, LEFT, ROOM - taken)
    for place, words in enumerate(_about(sheet, card)):
        sheet.text(words, left, text_top + 40 + (place + 0.5) * line, SMALL, colours.label, LEFT, ROOM)
    if card.badge or card.result:
        sheet.plate(left, rule, ROOM, 1, colours.rule)
    if card.badge:
        used = badge(sheet, card.badge, left, rule + 23, ROOM / 2)
        sheet.text(card.result, right, rule + 23, SMALL, colours.label, RIGHT, ROOM - used - 6)
    else:
        used = sheet.text(card.result_label.upper(), left, rule + 23, LABEL, colours.label, LEFT, ROOM / 2)
        sheet.text(card.result, right, rule + 23, RESULT, colours.text, RIGHT, ROOM - used - 8)
    if button:
        for place, words in enumerate(card.notes):
            sheet.text(words, right, rule + 42 + (place + 0.5) * line, SMALL, colours.label, RIGHT, ROOM)
        big_button(sheet, button, number, (left, foot - 54, ROOM, 42), True, START)


def _halo(sheet: Sheet, x: float, y: float, foot: float, reach: float) -> None:
    glow = sheet.colours.accent.towards(WHITE, 0.2)
    for left in (x - reach, x + picture.WIDTH):
        sheet.plate(left, y, reach, foot - y, glow, 0.16)
    for top in (y - reach, foot):
        sheet.plate(x - reach + 4, top, picture.WIDTH + 2 * reach - 8, reach, glow, 0.16)


def _error(sheet: Sheet, error: str, x: float, y: float) -> None:
    line = sheet.fonts.line_height(SMALL)
    sheet.plate(x, y, picture.WIDTH, picture.HEIGHT, sheet.colours.grid)
    for place, words in enumerate(sheet.fonts.wrapped(error, SMALL, ROOM, (picture.HEIGHT - 20) // line)):
        sheet.text(words, x + PAD, y + 12 + (place + 0.5) * line, SMALL, sheet.colours.strong, LEFT, ROOM)
