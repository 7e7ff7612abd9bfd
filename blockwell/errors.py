"""The one exception for faults that the user can mend. Anything else is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input, with a message that reads from the outside in, as "file: place: cause"."""

    def __init__(self, *parts: str) -> None:
        super().__init__(plain(": ".join(part for part in parts if part)))

    @property
    def sentence(self) -> str:
        """The message with a full stop at its end, unless it ends in a question."""
        return str(self) if str(self).endswith("?") else f"{self}."


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Put `place`, which is a file or a key, in front of any InputError raised in this block."""
    try:
        yield
    except InputError as error:
        raise InputError(place, str(error)) from None


def plain(text: str) -> str:
    """Return outside text without its control characters, which terminals and Panda3D would obey."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else " " if each.isspace() else "?" for each in text)
