"""Reads text and TOML as people really save them, whatever their editor."""

import json
import re
import tomllib
from typing import Any

from blockwell.errors import InputError
from blockwell.i18n import _

_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
"""The character for each stand-in that "surrogateescape" leaves in place of a byte."""
_MAX_KEY_DEPTH = 16
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[ \t\[]*+(?:(?:[\w -]|"[^"\n]*+"|'[^'\n]*+')++\.){{{_MAX_KEY_DEPTH}}}""", re.M
)


def decode(raw: bytes) -> str:
    """Return the bytes as text in which every line ends in \\n.

    They may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark. A byte that is not UTF-8 is read
    as Windows-1252, because the first release did so and players' files rely on it.
    """
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            cause = _("is damaged or cut short: it does not read as {encoding} text")
            raise InputError(cause.format(encoding=encoding.upper())) from None
        text = raw.decode(encoding, "surrogateescape").translate(_WINDOWS_1252)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves marks at the starts of lines, and old DOS tools end a file with Ctrl-Z.
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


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
