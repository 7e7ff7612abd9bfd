"""Silences output that Python does not control."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

STDOUT, STDERR = 1, 2


@contextmanager
def silenced(descriptor: int) -> Iterator[None]:
    """Discard all that is written to a file descriptor during a `with` block.

    This works for C libraries and child processes too, which do not write through `sys`.
    """
    try:
        original = os.dup(descriptor)
    except OSError:  # A Windows program with no console has no such descriptor.
        yield
        return
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)
    try:
        yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)
