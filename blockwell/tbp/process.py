"""A child process whose pipes can never hold the game up."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from threading import Thread
from typing import IO

from blockwell.errors import InputError, inside
from blockwell.formats.tbp import MAX_LINE
from blockwell.i18n import _
from blockwell.store.files import trying_to

GRACE_SECONDS = 0.5
MOST_UNREAD_LINES = 32


def split_command(command: str) -> list[str]:
    """Split a command into words. Quotes group words, and nothing else that a shell would do is done."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""
    try:
        split = list(words)
    except ValueError as error:
        raise InputError("--bot", str(error).lower()) from None
    if not split:
        raise InputError("--bot", "needs a command")
    return split


class BotProcess:
    """A bot program, with a thread for each of its pipes. Its `TbpBot` sends and receives whole lines."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        with inside(command[0]), trying_to("started"):
            self._process = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,  # so that its own children can be ended with it
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        self._said: Queue[bytes] = Queue(MOST_UNREAD_LINES)
        self._to_say: SimpleQueue[bytes] = SimpleQueue()
        self._is_closed = False
        self._complaint = b""
        process = self._process
        jobs = (
            (self._write, process.stdin),
            (self._read, process.stdout),
            (self._read_errors, process.stderr),
        )
        self._threads = [Thread(target=job, args=(stream,), daemon=True) for job, stream in jobs]
        for thread in self._threads:
            thread.start()

    def send(self, line: bytes) -> None:
        self._to_say.put(line)

    def receive(self, wait: float) -> bytes | None:
        """Return its next line: None if there is none yet, and an empty one once its output has closed."""
        try:
            return self._said.get(timeout=wait)
        except Empty:
            return None

    def last_words(self) -> str:
        """Say how it ended, with the last line of its standard error."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.05)
        self._threads[-1].join(0.05)
        status, words = self._process.poll(), self._complaint.decode(errors="replace").strip()[:200]
        if status is None:
            how = _("it closed its output")
        else:
            how = _("it ended, with status {status}").format(status=status)
        return f"{how}: {words}" if words else how

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._to_say.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE_SECONDS)
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for line in iter(self._to_say.get, b""):
                stream.write(line)
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            line = b"\n"
            while line and not self._is_closed:
                line = stream.readline(MAX_LINE + 1)
                while not self._is_closed:
                    with suppress(Full):
                        self._said.put(line, timeout=0.2)
                        break

    def _read_errors(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(4096):
                if line.strip():
                    self._complaint = line
