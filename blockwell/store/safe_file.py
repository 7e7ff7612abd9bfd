"""Saves a player's files whole, with a spare copy, and never over what cannot be read."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from blockwell.errors import InputError, inside
from blockwell.formats.version import NewerFormatError
from blockwell.i18n import _
from blockwell.store.files import MIB, read_at_most, trying_to

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

MAX_BYTES = 4 * MIB

T = TypeVar("T")


class SafeFile(Generic[T]):
    """One of the player's files, with a spare copy beside it.

    The stores of records and valleys load and save through it. A damaged file is renamed, never deleted,
    and the spare is used in its place. A file that is from a newer release, or cannot be opened or renamed,
    sets `is_untouchable`, and nothing is then saved over it. `notify` tells the player of each.
    """

    def __init__(self, path: Path, decode: Callable[[bytes], T], notify: Callable[[str], None]) -> None:
        self.path = path
        self._decode = decode
        self._notify = notify
        self._spare = path.with_name(path.name + ".spare")
        self.is_untouchable = False

    def load(self) -> T | None:
        """Return what the file holds, or else what its spare holds, or None if there is no good copy."""
        damage: list[str] = []  # These sentences tell the player what was wrong.
        for path in (self.path, self._spare):
            try:
                with path.open("rb") as file:
                    raw = read_at_most(file, MAX_BYTES)
                value = self._decode(raw)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (NewerFormatError, OSError) as error:
                self.is_untouchable = True
                left = _("{path}: {cause}. It is left as it is, and changes to it will not be saved.")
                self._report(*damage, left.format(path=path, cause=getattr(error, "strerror", error)))
                return None
            except InputError as error:
                damage += [f"{path}: {error.sentence}", self._put_aside(path)]
                continue
            if damage:
                self._report(*damage, _("The last good copy is used."))
                with suppress(InputError):  # The next save will say what is wrong.
                    self.save(raw)
            return value
        if damage:
            self._report(*damage, _("There is no good copy, so it starts afresh."))
        return None

    def save(self, raw: bytes) -> None:
        if not self.is_untouchable:
            write_atomically(self.path, raw)
            with suppress(InputError):  # The file itself is saved, and must not be reported as unsaved.
                write_atomically(self._spare, raw)

    def _put_aside(self, path: Path) -> str:
        """Rename a damaged file, and return a sentence that says what became of it."""
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            path.rename(aside)
        except OSError:
            self.is_untouchable = True
            return _("It cannot be moved aside, so nothing will be saved over it.")
        return _("It is kept as {name}.").format(name=aside.name)

    def _report(self, *sentences: str) -> None:
        self._notify(" ".join(sentences))


def write_atomically(path: Path, raw: bytes) -> None:
    """Write a file so that it is either the old one or the new one, whenever the power goes."""
    with inside(str(path)), trying_to("saved"):
        if path.exists() and not path.is_file():
            raise InputError(_("cannot be saved: it is not a file"))
        unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("wb") as file:
                file.write(raw)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Keep other copies of the game from changing the file. The system unlocks it if this one dies."""
    with ExitStack() as holding:
        with suppress(OSError):  # If no lock can be made, the write that follows will say why.
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = holding.enter_context(path.with_name(f".{path.name}.lock").open("wb"))
            if sys.platform == "win32":
                msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            else:
                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def remove_stale_temps(folder: Path) -> None:
    """Remove the files that a killed game left half written, once no game can still be writing them."""
    for path in (*folder.glob(".*.tmp"), *folder.glob("*/.*.tmp")):
        with suppress(OSError):
            if (
                re.search(r"\.(json|toml|replay|txt)(\.spare)?\.\d+\.tmp$", path.name)
                and time.time() - path.stat().st_mtime > 3600
            ):
                path.unlink()
