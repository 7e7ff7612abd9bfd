"""Reaching a Windows player, whose program has no console."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

PARENT_PROCESS = -1
ICON_WARNING, TO_THE_FRONT = 0x30, 0x10000


@contextmanager
def never_unheard() -> Iterator[None]:
    """Output with nowhere to go goes to the terminal that started us, or else into a box at the end."""
    if sys.stdout is None or sys.stderr is None:
        _borrow_console()
    said = io.StringIO()
    try:
        with redirect_stdout(sys.stdout or said), redirect_stderr(sys.stderr or said):
            yield
    finally:
        if said.getvalue().strip():
            message_box(said.getvalue().strip().removeprefix("blockwell: ")[-2000:])


def message_box(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Blockwell", ICON_WARNING | TO_THE_FRONT)


def _borrow_console() -> None:
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.AttachConsole(PARENT_PROCESS):
            console = open("CONOUT$", "w", encoding="utf-8", buffering=1)  # noqa: SIM115, PTH123
            sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console
