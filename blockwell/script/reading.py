"""Splitting a script's text into cases."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from blockwell.errors import InputError
from blockwell.formats.text import typing_hint
from blockwell.formats.typed import show

MAX_NESTING = 16
MAX_CASE = 4 * 1024 * 1024

_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_SQUARE, _NO_BRACKETS = bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}"))


def split_cases(text: str, one_a_line: bool) -> Iterator[tuple[int, str]]:
    """Yield each case's first line number and its text.

    Whatever its name, a file may hold a single case, or one on each line.
    """
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise InputError("holds no case")
    first = lines[0][1].strip()
    if _is_json(first) or (first != "{" and one_a_line and not _is_json(text)):
        yield from lines
    else:
        yield lines[0][0], text.split("\n", lines[0][0] - 1)[-1]


class BadJsonError(InputError):
    def __init__(self, error: json.JSONDecodeError) -> None:
        hint = typing_hint(error.doc.split("\n")[error.lineno - 1])
        cause = f"is not valid JSON at column {error.colno} ({error.msg})"
        super().__init__(f"{cause}; {hint}" if hint else cause)
        self.lines_in = error.lineno - 1


def parse_json(text: str) -> object:
    if excess := _excess(text):
        raise InputError(excess)
    try:
        return json.loads(
            text, object_pairs_hook=_without_repeats, parse_float=_finite, parse_constant=_finite
        )
    except json.JSONDecodeError as error:
        raise BadJsonError(error) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("holds a number with too many digits") from None


def _excess(text: str) -> str:
    """Return a message if the text is too long or too deeply nested, and otherwise "".

    It finds that out without the cost of parsing the text.
    """
    if len(text) > MAX_CASE:
        return f"is a case longer than the limit of {MAX_CASE >> 20} MiB"
    brackets = _STRING.sub("", text).encode(errors="replace").translate(_SQUARE, _NO_BRACKETS)
    too_deep = b"[" * (MAX_NESTING + 1) in brackets
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    too_deep = too_deep or b"[]" in brackets or b"[" * (MAX_NESTING + 1) in brackets
    return f"is nested more than {MAX_NESTING} deep" if too_deep else ""


def _is_json(text: str) -> bool:
    try:
        json.loads("" if _excess(text) else text)
    except ValueError:
        return False
    return True


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the pairs as a dict, and refuse a key that is given twice.

    JSON would keep only the last one, and so drop a step or a check in silence.
    """
    table = dict(pairs)
    if len(table) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"the key {show(key)} is given twice")
    return table


def _finite(text: str) -> float:
    number = float(text)
    if number - number != 0:
        raise InputError(f"{text[:40]} is not a number that a script can hold")
    return number
