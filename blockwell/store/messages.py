"""What the player is told about their files."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blockwell.errors import InputError
from blockwell.i18n import _

SECONDS_TO_READ = 8
SECONDS_TO_WAIT = 4
"""How long a message lets other notices go first."""
_LONGEST_FRAME = 0.25


class Messages(deque[str]):
    """What the player must be told, oldest first. Each stays until it has been up long enough to read."""

    def __init__(self, say: Callable[[str], None] | None = None) -> None:
        super().__init__()
        self._say = say
        self._notified: set[str] = set()
        self._now = self._shown = self._waited = 0.0

    def warn(self, message: str) -> None:
        """Queue a message for the window and print it in the terminal, unless it is still in the queue."""
        if message not in self:
            self.append(message)
            self.say(message)

    def notify(self, message: str) -> None:
        """Do as `warn` does, but only once in a run."""
        if message not in self._notified:
            self._notified.add(message)
            self.warn(message)

    def say(self, message: str) -> None:
        """Print a message in the terminal only."""
        if self._say:
            self._say(message)

    def due(self, showing: str, now: float) -> str | None:
        """Return the message to put up in this frame, if any. `showing` is the notice that is up now."""
        elapsed = min(now - self._now, _LONGEST_FRAME)  # Nothing is read during a stall.
        self._now = now
        if not self:
            return None
        if showing == self[0]:
            self._shown += elapsed
            if self._shown >= SECONDS_TO_READ:
                self.popleft()
                self._shown = 0
            return None
        self._waited += elapsed
        if showing and self._waited < SECONDS_TO_WAIT:
            return None
        self._waited = 0
        return self[0]


class Trouble:
    """The trouble with one file. It is told once while it lasts, and again if it comes back."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._cause = ""

    @contextmanager
    def reported(self) -> Iterator[None]:
        """Tell the player of an InputError in this block, and go on. With none, the trouble is over."""
        try:
            yield
        except InputError as error:
            if str(error) != self._cause:
                self._cause = str(error)
                self._notify(
                    _("{error} The game goes on, and will keep trying.").format(error=error.sentence)
                )
        else:
            self._cause = ""
