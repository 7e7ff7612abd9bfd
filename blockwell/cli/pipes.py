"""Noticing that whoever reads our output, such as `head`, has had enough."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO, cast

_CLOSED = (errno.EPIPE, errno.EINVAL)
"""Windows reports a closed pipe as EINVAL. Anywhere but in a write to our own output, that is a bug."""


class ReaderGoneError(Exception):
    """Nobody reads standard output any more, so the command may as well stop."""


@contextmanager
def watching_pipes() -> Iterator[None]:
    """Raise `ReaderGoneError` if standard output is closed. If standard error is, only drop the messages."""
    results = cast(TextIO, _Watched(sys.stdout, is_needed=True))
    messages = cast(TextIO, _Watched(sys.stderr, is_needed=False))
    with redirect_stdout(results), redirect_stderr(messages):
        try:
            yield
        finally:
            # Otherwise a short result would be written only as Python exits, too late to be caught.
            results.flush()


class _Watched:
    """Stands in for standard output or standard error, and passes everything on to it."""

    def __init__(self, stream: TextIO, is_needed: bool) -> None:
        self._stream = stream
        self._is_needed = is_needed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._noticing_a_closed_pipe():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noticing_a_closed_pipe():
            self._stream.flush()

    @contextmanager
    def _noticing_a_closed_pipe(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _CLOSED:
                raise
            # What is still in the buffer must go somewhere, or Python complains as it exits.
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._is_needed:
                raise ReaderGoneError from None
