"""Which font writes each letter. Panda3D has no fallback of its own."""

import re
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal, cast

import panda3d.core as p3d

from blockwell.errors import InputError
from blockwell.i18n import language
from blockwell.paths import resource
from blockwell.scene.base.assets import panda_path

Weight = Literal["Regular", "SemiBold", "Bold", "ExtraBold"]

SORA, INTER, JAPANESE, KOREAN, CHINESE = "Sora", "Inter", "NotoSansJP", "NotoSansKR", "NotoSansSC"
MISSING = "\N{WHITE SQUARE}"
_KANA = re.compile("[\u3041-\u30ff]")


def runs_of(text: str) -> list[tuple[str, str]]:
    """Split a text into stretches that one family writes. Return each with its family's name."""
    if text.isascii():
        return [(SORA, text)]
    # Japanese and Chinese share many characters, but draw some of them differently.
    is_japanese = language() == "ja" or bool(_KANA.search(text))
    letters = [_letter(each, is_japanese) for each in text]
    return [
        (family, "".join(each[1] for each in run)) for family, run in groupby(letters, lambda each: each[0])
    ]


def can_write(text: str) -> bool:
    return all(_letter(each, False)[1] == each for each in text)


def new_font(family: str, weight: Weight) -> p3d.DynamicTextFont:
    """Return a font that has no size yet. It shares its file's memory with the others of its kind."""
    if family == INTER:
        weight = "Bold" if weight in ("Bold", "ExtraBold") else "SemiBold"
    return p3d.DynamicTextFont(_opened(f"{family}-{weight if family in (SORA, INTER) else 'Medium'}"))


@cache
def _opened(name: str) -> p3d.DynamicTextFont:
    path = resource("models", "fonts", f"{name}.otf")
    font = p3d.DynamicTextFont(panda_path(path))
    if not font.is_valid():
        raise InputError(str(path), "cannot be read as a font")
    return font


@lru_cache(20_000)
def _letter(letter: str, is_japanese: bool) -> tuple[str, str]:
    """Return the family that has this letter, and the letter. One that none has becomes a box."""
    for family in (SORA, INTER, *((JAPANESE, CHINESE) if is_japanese else (CHINESE, JAPANESE)), KOREAN):
        if cast(Any, _probe(family).has_exact_character)(letter):  # It takes str, despite its stubs.
            return family, letter
    return INTER, MISSING


@cache
def _probe(family: str) -> p3d.TextNode:
    """Asking for a letter draws it, so the asking is done in a very small size."""
    font, node = new_font(family, "Bold"), p3d.TextNode("probe")
    font.set_pixels_per_unit(4)
    node.set_font(font)
    return node
