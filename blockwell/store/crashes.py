"""Crash logs, in the player's folder."""

import faulthandler
import os
import platform
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from blockwell.store.locks import FileLock, is_locked

FIRST_LINE = "Blockwell crash log, format 1"
TOLD = "\nThe player has been told of this log.\n"
_HEADER_LINES = 2
_FAULT = re.compile(r"^(?:Windows fatal exception|Fatal Python error): (.*)", re.M)
_PYTHON_ERROR = "\nThe game stopped on this error:\n"
_HANDLED = re.compile(r"code 0x[^cC].*")


class CrashLogs:
    """Writes this run's crash log, and finds earlier logs that the player has not yet been told of."""

    def __init__(self, player_folder: Path, version: str) -> None:
        self._folder = player_folder / "crashes"
        self._name = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.getpid()}.log"
        self._header = (
            f"{FIRST_LINE}\nBlockwell {version}, Python {platform.python_version()}, {sys.platform}\n"
        )

    def write(self, error: BaseException) -> Path | None:
        """Write a log of the error and return its path, or None if it could not be written anywhere.

        If the player's folder cannot be written, the log goes among the temporary files.
        """
        text = self._header + _PYTHON_ERROR + "".join(traceback.format_exception(error))
        with suppress(OSError):
            return self._write_into(self._folder, text)
        with suppress(OSError):
            return self._write_into(Path(tempfile.mkdtemp(prefix="blockwell-crash-")), text)
        return None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Log any crash in native code that happens in this block.

        A crash in a driver gives Python no chance to open a file, so one is kept open meanwhile.
        """
        with ExitStack() as undo:
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                # The lock tells other windows that this one is alive, whatever its log holds.
                lock = FileLock(self._folder / self._name)
                lock.acquire()
                undo.callback(self._tidy, lock)
                file = (self._folder / self._name).open("wb", buffering=0)
                undo.enter_context(file).write(self._header.encode())
                faulthandler.enable(file)
                undo.callback(faulthandler.disable)
            yield

    def take_untold(self) -> Path | None:
        """Return the latest log that the player has not been told of, if any, and mark all such as told."""
        latest = None
        for path in sorted(self._folder.glob("*.log")):
            if is_locked(path):
                continue
            with suppress(OSError):
                text = path.read_text(encoding="utf-8", errors="replace")
                if not text.startswith(FIRST_LINE + "\n") or text.endswith(TOLD):
                    continue
                if text.count("\n") <= _HEADER_LINES:
                    path.unlink()  # It was kept open by a game that was killed.
                elif _tells_of_a_crash(text):
                    with path.open("a", encoding="utf-8") as file:
                        file.write(TOLD)
                    latest = path
        return latest

    def _tidy(self, lock: FileLock) -> None:
        with suppress(OSError):
            (self._folder / self._name).unlink()
        lock.release()
        with suppress(OSError):
            self._folder.rmdir()

    def _write_into(self, folder: Path, text: str) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self._name).write_text(text, encoding="utf-8", errors="backslashreplace")
        return folder / self._name


def _tells_of_a_crash(log: str) -> bool:
    """On Windows faulthandler also logs exceptions that a library goes on to handle, such as those of COM.

    A crash is the last thing in its log, and has a name or a code that begins with 0xC.
    """
    if _PYTHON_ERROR in log:
        return True
    faults = _FAULT.findall(log)
    return not (faults and _HANDLED.fullmatch(faults[-1]))
