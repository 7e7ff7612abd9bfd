"""The thread on which files are saved, since a disk can take longer than a frame."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

SAVE_EVERY = 2.0
"""The seconds between saves, which is about the most work that a killed game can lose."""


class Worker:
    """Runs jobs in order on one background thread.

    A job reports trouble with a file by itself. Anything that it raises is a bug, and is raised again on
    the caller's thread, however many jobs were queued behind it.
    """

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._jobs: deque[Future[None]] = deque()

    def is_busy(self) -> bool:
        while self._jobs and self._jobs[0].done():
            self._jobs.popleft().result()
        return bool(self._jobs)

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.append(self._thread.submit(job))

    def wait(self) -> None:
        while self._jobs:
            self._jobs.popleft().result()

    def close(self) -> None:
        self._thread.shutdown()
        self.wait()
