"""The one way to read a user's file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from blockwell.errors import InputError
from blockwell.formats.text import decode
from blockwell.i18n import N_, _

KIB = 1024
MIB = 1024 * KIB

_CANNOT_BE = {
    "deleted": N_("cannot be deleted: {cause}"),
    "moved": N_("cannot be moved: {cause}"),
    "opened": N_("cannot be opened: {cause}"),
    "read": N_("cannot be read: {cause}"),
    "saved": N_("cannot be saved: {cause}"),
    "started": N_("cannot be started: {cause}"),
    "written": N_("cannot be written: {cause}"),
}


@contextmanager
def trying_to(verb: str) -> Iterator[None]:
    """Turn an error from the system in this block into an InputError. `verb` is a key of `_CANNOT_BE`."""
    message = _CANNOT_BE[verb]  # Look it up first, so that a wrong verb shows even when nothing fails.
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:  # A name that no file can have raises ValueError.
        raise InputError(_(message).format(cause=getattr(error, "strerror", None) or error)) from None


def file_stem(title: str, prefix: str) -> str:
    """Return a file's name, without its ending, for something that a player has named.

    The prefix keeps it clear of the names that Windows reserves, such as "con".
    """
    return "-".join([prefix, *re.findall(r"\w+", title.lower().removeprefix(f"{prefix} "))])[:40]


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """Return a path in the folder that nothing has yet, with a number after the stem if it needs one."""
    path = folder / f"{stem}{suffix}"
    numbers = count(2)
    while os.path.lexists(path):
        path = folder / f"{stem}-{next(numbers)}{suffix}"
    return path


def read_bytes(path: Path, limit: int) -> bytes:
    with trying_to("read"), path.open("rb") as file:
        return read_at_most(file, limit)


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit))


def read_stream(file: BinaryIO, limit: int) -> str:
    return decode(read_at_most(file, limit))


def read_at_most(file: BinaryIO, limit: int) -> bytes:
    raw = file.read(limit + 1)
    if len(raw) > limit:
        if limit >= MIB:
            raise InputError(_("is larger than the limit of {limit} MiB").format(limit=limit // MIB))
        raise InputError(_("is larger than the limit of {limit} KiB").format(limit=limit // KIB))
    return raw
