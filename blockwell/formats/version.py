"""The format number that every file carries."""

from collections.abc import Mapping
from typing import Any

from blockwell.errors import InputError
from blockwell.formats.typed import convert, fold
from blockwell.i18n import _


class NewerFormatError(InputError):
    """A file is from a newer release. It is not damaged, and must be left as it is."""


def contents(data: Mapping[str, Any], known: int) -> dict[str, Any]:
    """Check that a file's format number is no newer than the `known` one, and return the rest of its data.

    The number is checked first, because a newer file's unknown keys would hide the real cause.
    """
    given = next((value for key, value in data.items() if fold(key) == "format"), None)
    if given is None:
        raise InputError(
            "format", _("is missing; the file must begin with format = {number}").format(number=known)
        )
    number = convert(given, int, "format")
    if number > known:
        raise NewerFormatError(
            "format",
            _("this file is from a newer Blockwell; this one reads format {number}").format(number=known),
        )
    if number < 1:
        raise InputError("format", _("must be {value}").format(value=known))
    return {key: value for key, value in data.items() if fold(key) != "format"}
