"""Reads text and TOML as people really save them, whatever their editor."""

import codecs
import re
import tomllib
from typing import Any

from blockwell.errors import InputError
from blockwell.i18n import _

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MAX_KEY_DEPTH = 16
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[ \t\[]*+(?:(?:[\w -]|"[^"\n]*+"|'[^'\n]*+')++\.){{{_MAX_KEY_DEPTH}}}""", re.M
)


def decode(raw: bytes) -> str:
    """Return the bytes as text in which every line ends in \\n.

    They may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else Windows-1252.
    """
    encoding = _encoding_of(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise InputError(
                _("is damaged or cut short: it does not read as {encoding} text").format(
                    encoding=encoding.upper()
                )
            ) from None
        text = raw.decode("cp1252", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves marks at the starts of lines, and old DOS tools end a file with Ctrl-Z.
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


def _encoding_of(raw: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return encoding
    if raw[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if raw[0:4:2] == b"\0\0" else "utf-8"


def parse_toml(text: str) -> dict[str, Any]:
    # tomllib takes quadratic time and memory over a long dotted key.
    if _DEEP_KEY.search(text):
        raise InputError(_("has a key nested more than {limit} deep").format(limit=_MAX_KEY_DEPTH))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(_("is nested too deeply")) from None
    except ValueError as error:
        place = re.fullmatch(r"(.*) \(at (.*)\)", str(error), re.S)
        cause, where = place.groups() if place else (str(error), "")
        line = re.match(r"line (\d+)", where)
        hint = typing_hint(text.split("\n")[int(line[1]) - 1]) if line else ""
        message = _("is not valid TOML ({cause}); {hint}") if hint else _("is not valid TOML ({cause})")
        raise InputError(where, message.format(cause=cause, hint=hint)) from None


def typing_hint(line: str) -> str:
    """Return a hint at what a word processor may have slipped into a line that does not parse, or ""."""
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return _('use straight quotes ("), not curly ones')
    if re.search("[\u00a0\u202f\u200b\u3000]", line):
        return _("the line holds a non-breaking or invisible space")
    return ""
