"""Draws key caps, and lists of what the keys do."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.i18n import _, pgettext
from blockwell.ui.kit.faces import can_write
from blockwell.ui.kit.fonts import BODY, KEY_CAP, Fonts
from blockwell.ui.kit.sheet import LEFT, Sheet

CAP_HEIGHT = 22
ROW_HEIGHT = 29
ARROWS = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1)}


class Cap(NamedTuple):
    printed: str
    """What is printed on the key of the player's own keyboard."""
    fallback: str
    """What is printed on a US keyboard. It is shown when the font lacks the player's alphabet."""


class Hint(NamedTuple):
    """Some keys, the words for what they do, and the action that a click on the hint stands for."""

    caps: Sequence[Cap]
    does: str
    action: str = ""


def in_words(cap: Cap, fonts: Fonts, pad: bool = False) -> str:
    """Return the name of a key for use in a sentence, where an arrow is a word and not a picture."""
    arrows = {
        "←": pgettext("key", "Left"),
        "→": pgettext("key", "Right"),
        "↑": pgettext("key", "Up"),
        "↓": pgettext("key", "Down"),
    }
    name = arrows.get(cap.printed) or (cap.printed if can_write(cap.printed) else cap.fallback)
    return _("Pad {button}").format(button=name) if pad else name


def key_list(sheet: Sheet, hints: Sequence[Hint], x: float, y: float, width: float) -> None:
    """Draw a row for each hint from `y` down, with what it does at the left and its keys at the right."""
    for row, hint in enumerate(hints):
        middle = y + (row + 0.5) * ROW_HEIGHT
        caps = caps_width(sheet, hint.caps)
        sheet.text(hint.does, x, middle, BODY, sheet.colours.text, LEFT, room=width - caps - 8)
        key_caps(sheet, hint.caps, x + width - caps, middle)


def key_caps(sheet: Sheet, caps: Sequence[Cap], x: float, y: float, inverse: bool = False) -> None:
    """Draw the caps from `x` rightwards, with their middles at `y`."""
    face, ink = sheet.colours.cap, sheet.colours.on_accent
    if inverse:
        face, ink = ink, face
    for cap in caps:
        label, width = cap_label(sheet, cap), caps_width(sheet, [cap])
        sheet.plate(x - 1, y - CAP_HEIGHT / 2 - 1, width + 2, CAP_HEIGHT + 4, face.times(0.62), cut=3)
        sheet.plate(x, y - CAP_HEIGHT / 2, width, CAP_HEIGHT, face, cut=3)
        if label in ARROWS:
            dx, dy = ARROWS[label]
            for outline in (((6, 0), (0, 5), (0, -5), (0, -5)), ((0, 1.5), (-6, 1.5), (-6, -1.5), (0, -1.5))):
                corners = [
                    (x + width / 2 + on * dx - off * dy, y + on * dy + off * dx) for on, off in outline
                ]
                sheet.shape(corners, ink, [1] * 4)
        else:
            sheet.text(label, x + width / 2, y, KEY_CAP, ink)
        x += width + 4


def caps_width(sheet: Sheet, caps: Sequence[Cap]) -> float:
    labels = [cap_label(sheet, cap) for cap in caps]
    widths = [24 if len(label) == 1 else round(sheet.fonts.width(label, KEY_CAP)) + 14 for label in labels]
    return sum(widths) + 4 * (len(caps) - 1)


def cap_label(sheet: Sheet, cap: Cap) -> str:
    return cap.printed if can_write(cap.printed) else cap.fallback
