"""The format number that every file carries."""

from collections.abc import Mapping
from typing import Any

from blockwell.errors import InputError
from blockwell.formats.typed import convert, fold


class NewerFormatError(InputError):
    """A file is from a newer release. It is not damaged, and must be left as it is."""


def contents(data: Mapping[str, Any], known: int) -> dict[str, Any]:
    """Check a file's format number against the `known` one, and return the rest of its data.

    The number is checked first, because a newer file's unknown keys would hide the real cause.
    """
    given = next((value for key, value in data.items() if fold(key) == "format"), None)
    if given is None:
        raise InputError("format", f"is missing; the file must begin with format = {known}")
    number = convert(given, int, "format")
    if number > known:
        raise NewerFormatError(
            "format", f"this file is from a newer Blockwell; this one reads format {known}"
        )
    if number != known:
        raise InputError("format", f"must be {known}")
    return {key: value for key, value in data.items() if fold(key) != "format"}
