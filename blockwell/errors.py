"""The one exception for faults that the user can mend. Anything else is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Reads from the outside in: file, place, cause."""

    def __init__(self, *parts: str) -> None:
        super().__init__(plain(": ".join(part for part in parts if part)))

    @property
    def sentence(self) -> str:
        return str(self) if str(self).endswith("?") else f"{self}."


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Put the file or key in front of any fault found in this block."""
    try:
        yield
    except InputError as error:
        raise InputError(place, str(error)) from None


def plain(text: str) -> str:
    """Outside text without control characters, which terminals and Panda3D would obey."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else " " if each.isspace() else "?" for each in text)
