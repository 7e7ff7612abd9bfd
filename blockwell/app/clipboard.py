"""The system's clipboard. Where there is none, a file in the player's folder stands in for it."""

from pathlib import Path

from blockwell.app.silence import STDERR, STDOUT, silenced
from blockwell.errors import InputError, inside
from blockwell.store.files import MIB, read_text
from blockwell.store.keeping import write_whole

STAND_IN = "fumen.txt"
_NONE = "There is no clipboard (install xclip or wl-clipboard)"


def copy_text(text: str, folder: Path) -> str:
    """Returns what to tell the player."""
    import pyperclip

    try:
        # xclip stays to hold the text, and would keep any pipe that we write to from ever closing.
        with silenced(STDOUT), silenced(STDERR):
            pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        write_whole(folder / STAND_IN, text.encode())
        return f"{_NONE}, so it is in {folder / STAND_IN}"
    return "Copied as a fumen."


def paste_text(folder: Path) -> str:
    import pyperclip

    try:
        return pyperclip.paste()
    except UnicodeError:
        raise InputError("does not hold text") from None
    except (pyperclip.PyperclipException, OSError):
        with inside(f"{_NONE}, and {folder / STAND_IN}"):
            return read_text(folder / STAND_IN, 4 * MIB)
