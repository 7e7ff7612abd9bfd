"""Copies and pastes. Where the system has no clipboard, a file in the player's folder is used."""

import sys
from collections.abc import Sequence
from pathlib import Path

from blockwell.app.app import App
from blockwell.app.silence import STDERR, STDOUT, silenced
from blockwell.errors import InputError, inside
from blockwell.formats.fumen import FumenPage, read_fumen, write_fumen
from blockwell.i18n import _
from blockwell.store.files import MIB, read_text
from blockwell.store.safe_file import write_atomically

STAND_IN = "fumen.txt"


def copy_fumen(app: App, pages: Sequence[FumenPage]) -> None:
    copy_text(app, write_fumen(pages), _("Copied as a fumen."))


def copy_text(app: App, text: str, done: str) -> None:
    """`done` is what the player is told if it works."""
    app.notify(_copy(text, app.profile.folder) or done, seconds=5)


def paste_text(app: App) -> str:
    with inside(_("Nothing was pasted")):
        return _paste(app.profile.folder)


def paste_fumen(app: App) -> Sequence[FumenPage]:
    with inside(_("Nothing was pasted")):
        return read_fumen(_paste(app.profile.folder))


def _copy(text: str, folder: Path) -> str:
    """Copy the text, and return a message only if it did not reach the clipboard."""
    import pyperclip

    try:
        # xclip keeps running to hold the text. If it inherited our output, a pipe there would never close.
        with silenced(STDOUT), silenced(STDERR):
            pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        if _always_has_a_clipboard():
            return _("The clipboard is busy, so nothing was copied. Try again.")
        write_atomically(folder / STAND_IN, text.encode())
        message = _("There is no clipboard (install xclip or wl-clipboard), so it is in {path}")
        return message.format(path=folder / STAND_IN)
    return ""


def _paste(folder: Path) -> str:
    import pyperclip

    try:
        return pyperclip.paste()
    except UnicodeError:
        raise InputError(_("the clipboard does not hold text")) from None
    except (pyperclip.PyperclipException, OSError):
        if _always_has_a_clipboard():
            raise InputError(_("the clipboard is busy; try again")) from None
        place = _("there is no clipboard (install xclip or wl-clipboard), and {path}")
        with inside(place.format(path=folder / STAND_IN)):
            return read_text(folder / STAND_IN, 4 * MIB)


def _always_has_a_clipboard() -> bool:
    """On these systems there is nothing to install, so a failure means that another program holds it."""
    return sys.platform in ("win32", "darwin")
