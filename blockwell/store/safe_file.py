"""Saves a player's files whole, with a spare copy, and never over what cannot be read."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from blockwell.errors import InputError, inside
from blockwell.formats.version import NewerFormatError
from blockwell.i18n import _
from blockwell.store.files import MIB, read_at_most, trying_to
from blockwell.store.locks import file_lock, is_locked, patiently

MAX_BYTES = 4 * MIB

_TEMP_NAME = re.compile(r"\..+\.(json|toml|replay|txt)(\.spare)?\.\d+\.tmp")
_LOCK_NAME = re.compile(r"\.(.+\.(json|toml|replay|log|tmp))\.lock")

T = TypeVar("T")


class _DamagedError(InputError):
    """A file was read, and does not hold what it should."""


class SafeFile(Generic[T]):
    """One of the player's files, with a spare copy beside it. Several windows may share it.

    The stores load and save through it. A damaged file is renamed, never deleted, the spare is used in its
    place, and `notify` says so. A file that is from a newer release, or cannot be read just now, raises
    InputError and is not saved over. No failure is remembered, so the next call tries afresh.
    """

    def __init__(
        self,
        path: Path,
        encode: Callable[[T], bytes],
        decode: Callable[[bytes], T],
        notify: Callable[[str], None],
        limit: int = MAX_BYTES,
    ) -> None:
        self.path = path
        self._encode = encode
        self._decode = decode
        self._notify = notify
        self._limit = limit
        self._spare = path.with_name(path.name + ".spare")
        self._seen: tuple[int, ...] | None = None

    def has_changed(self) -> bool:
        """Return whether the file may differ from what was last loaded or saved."""
        return self._seen is None or self._seen != self._stamp()

    def has_damaged_copies(self) -> bool:
        return any(self.path.parent.glob(f"{self.path.name}*.damaged-*"))

    def load(self) -> T | None:
        """Return what the file holds, or else what its spare holds, or None if there is no good copy."""
        stamp, self._seen = self._stamp(), None
        with inside(str(self.path)):
            try:
                value = self._read(self.path)
                if value is None:
                    value = self._read(self._spare)
            except _DamagedError:
                with file_lock(self.path):
                    value = self._load_and_mend()
        self._seen = stamp
        return value

    def update(self, change: Callable[[T | None], T]) -> T:
        """Save and return what `change` makes of the file as it now stands. Other windows wait meanwhile."""
        self._seen = None
        with inside(str(self.path)), file_lock(self.path):
            value = change(self._load_and_mend())
            self._write(value)
            self._seen = self._stamp()
        return value

    def _read(self, path: Path) -> T | None:
        """Return what one copy holds, or None if it is missing."""
        with trying_to("read"):
            try:
                with patiently(lambda: path.open("rb")) as file:
                    return self._decode(read_at_most(file, self._limit))
            except (FileNotFoundError, NotADirectoryError):
                return None
            except NewerFormatError:
                raise
            except InputError as error:
                raise _DamagedError(str(error)) from None

    def _load_and_mend(self) -> T | None:
        damage: list[str] = []  # These sentences tell the player what was wrong.
        try:
            for path in (self.path, self._spare):
                try:
                    value = self._read(path)
                except _DamagedError as error:
                    damage += [f"{path}: {error.sentence}", _put_aside(path, error)]
                    continue
                if value is not None:
                    if damage:
                        damage.append(_("The last good copy is used."))
                        with suppress(InputError):  # The next save will say what is wrong.
                            self._write(value)
                    return value
            if damage:
                damage.append(_("There is no good copy, so it starts afresh."))
            return None
        finally:
            if damage:
                self._notify(" ".join(damage))

    def _write(self, value: T) -> None:
        raw = self._encode(value)
        # A file that the reader refuses would be put aside as damaged, with all that it held before.
        with inside(_("cannot be saved")):
            if len(raw) > self._limit:
                raise InputError(
                    _("is larger than the limit of {limit} MiB").format(limit=self._limit // MIB)
                )
            self._decode(raw)
        _replace(self.path, raw)
        with suppress(InputError):  # The file itself is saved, and must not be reported as unsaved.
            _replace(self._spare, raw)

    def _stamp(self) -> tuple[int, ...]:
        try:
            stat = self.path.stat()
        except OSError:
            return ()
        return stat.st_ino, stat.st_mtime_ns, stat.st_size


def _put_aside(path: Path, damage: InputError) -> str:
    """Rename a damaged file, and return a sentence that says what became of it."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    with inside(str(damage)), trying_to("moved"):
        aside = next(name for name in names if not name.exists())
        patiently(lambda: path.rename(aside))
    return _("It is kept as {name}.").format(name=aside.name)


def write_atomically(path: Path, raw: bytes) -> None:
    """Write a file so that it is either the old one or the new one, whenever the power goes."""
    with inside(str(path)):
        _replace(path, raw)


def _replace(path: Path, raw: bytes) -> None:
    with trying_to("saved"):
        if path.exists() and not path.is_file():
            raise InputError(_("cannot be saved: it is not a file"))
        unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        path.parent.mkdir(parents=True, exist_ok=True)
        with file_lock(unfinished):
            try:
                with unfinished.open("wb") as file:
                    file.write(raw)
                    file.flush()
                    os.fsync(file.fileno())
                patiently(lambda: unfinished.replace(path))
            finally:
                unfinished.unlink(missing_ok=True)


def remove_stale_temps(folder: Path) -> None:
    """Remove the half-written files and the locks that a killed game left. A running game's are locked."""
    for path in (*folder.glob(".*"), *folder.glob("*/.*"), *folder.glob("replays/kept/.*")):
        if _TEMP_NAME.fullmatch(path.name):
            with suppress(InputError, OSError), file_lock(path, seconds=0):
                path.unlink()
        elif match := _LOCK_NAME.fullmatch(path.name):
            is_locked(path.with_name(match[1]))
