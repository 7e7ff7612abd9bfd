"""Colours, and the hex codes that files give them in."""

import re
from typing import NamedTuple

from blockwell.errors import InputError
from blockwell.i18n import _


class Colour(NamedTuple):
    """An sRGB colour, with each part from 0 to 1."""

    red: float
    green: float
    blue: float

    @property
    def code(self) -> str:
        return "#" + bytes(round(part * 255) for part in self).hex()

    def towards(self, other: "Colour", amount: float) -> "Colour":
        return Colour(*(mine + (theirs - mine) * amount for mine, theirs in zip(self, other, strict=True)))

    def times(self, factor: float) -> "Colour":
        return Colour(*(part * factor for part in self))


WHITE = Colour(1, 1, 1)


def parse_colour(text: object, place: str = "") -> Colour:
    match = (
        re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text.strip().lower()) if isinstance(text, str) else None
    )
    if not match:
        raise InputError(place, _('must be a colour in quotes, such as "#4eb79e"'))
    digits = match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1])
    return Colour(*(part / 255 for part in bytes.fromhex(digits)))
