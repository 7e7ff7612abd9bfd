"""Finds fumen codes in whatever a player pastes: an address, Markdown, a sentence or a line of chat."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple
from urllib.parse import unquote

from blockwell.errors import InputError
from blockwell.i18n import _

VERSIONS = ("115", "110")
_LONGEST_WORD = 24
"""More digits than this in a row are the next line of a wrapped code, and not a word of a sentence."""
_CODE = re.compile(
    rf"[vmdVMD](?P<version>{'|'.join(VERSIONS)})@(?=(?P<digits>[A-Za-z0-9+/?\s]*+)(?P<stray>.[A-Za-z0-9+/])?)"
)
# Forums put invisible breaks into long words, and Markdown and JSON put a backslash before some signs.
_NOT_TYPED = re.compile(r"[\u00ad\u200b\u2060\ufeff]|\\(?=[+/?@])")


class Code(NamedTuple):
    """All that could belong to one code.

    Words are made of fumen's digits too, and a code may be wrapped, so only reading shows where it ends.
    """

    version: str
    digits: str
    gaps: frozenset[int]
    """The places in `digits` at which a space was left out, and words may begin."""
    stray: str
    """The character that ends the digits, if more of them follow it at once."""


def codes_in(text: str) -> Iterator[Code]:
    """Yield each code of a version that we read, or raise InputError if there is none."""
    text = _NOT_TYPED.sub("", unquote(text))
    if not _CODE.search(text):
        raise InputError(_why_there_is_none(text))
    for match in _CODE.finditer(text):
        words = match["digits"].replace("?", "").split()
        ends = accumulate(map(len, words))
        gaps = (
            end
            for end, (_word, following) in zip(ends, pairwise(words), strict=False)
            if len(following) <= _LONGEST_WORD
        )
        stray = match["stray"][0] if match["stray"] and len(words) == 1 else ""
        yield Code(match["version"], "".join(words), frozenset(gaps), stray)


def _why_there_is_none(text: str) -> str:
    match = re.search(r"\b[vmd]([0-9]{3})@", text, re.I)
    if not match:
        return _('the text is not a fumen, since there is no "v115@" in it')
    if match[1] < "115":
        cause = _("the text is an older version of fumen, v{version}; save it again as v115")
    else:
        cause = _("the text is a newer version of fumen, v{version}; save it again as v115")
    return cause.format(version=match[1])
