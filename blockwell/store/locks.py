"""Locks between copies of the game. The system lets go of them when a process dies."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from blockwell.errors import InputError
from blockwell.i18n import _

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

LONGEST_WAIT = 10.0
"""The seconds for which a save waits for another window's, in case that window has been frozen."""
_POLL_SECONDS = 0.005
_PAUSES = (0.005, 0.02, 0.05)

T = TypeVar("T")


class FileLock:
    """Says that a file is in use, by locking a hidden file beside it.

    Where no lock can be made, as in a read-only folder, the game goes on without one, and any write that
    follows says what is wrong.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.with_name(f".{path.name}.lock")
        self._file: BinaryIO | None = None

    def acquire(self, seconds: float = 0) -> bool:
        """Take the lock, and return False if someone else still has it after so many seconds."""
        for _attempt in range(int(seconds / _POLL_SECONDS)):
            if self._try_once():
                return True
            time.sleep(_POLL_SECONDS)
        return self._try_once()

    def release(self) -> None:
        if self._file is None:
            return
        # Windows cannot delete an open file. Elsewhere it must go while it is still locked.
        if sys.platform == "win32":
            self._file.close()
        with suppress(OSError):
            self._path.unlink()
        self._file.close()
        self._file = None

    def _try_once(self) -> bool:
        if self._file:
            return True
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            file = patiently(lambda: self._path.open("ab"))
        except (OSError, ValueError):
            return True
        try:
            _lock(file)
            # The last holder deletes the file, and a lock on a deleted one would keep nobody out.
            is_ours = os.path.samestat(os.fstat(file.fileno()), self._path.stat())
        except (BlockingIOError, PermissionError, FileNotFoundError):
            is_ours = False
        except OSError:  # This file system has no locks.
            is_ours = True
        if is_ours:
            self._file = file
        else:
            file.close()
        return is_ours


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def file_lock(path: Path, seconds: float = LONGEST_WAIT) -> Iterator[None]:
    """Keep other copies of the game from the file during this block, or raise InputError."""
    lock = FileLock(path)
    if not lock.acquire(seconds):
        raise in_use_error()
    try:
        yield
    finally:
        lock.release()


def in_use_error() -> InputError:
    return InputError(_("is open in another window"))


def is_locked(path: Path) -> bool:
    """Return whether a running game has the file in use. A lock that a killed game left is removed."""
    lock = FileLock(path)
    is_free = lock.acquire()
    lock.release()
    return not is_free


def patiently(work: Callable[[], T]) -> T:
    """Do something to a file, trying again for a moment if it is refused.

    On Windows a virus scanner, or another window that reads the file, holds it briefly.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            return work()
        time.sleep(pause)
    return work()
