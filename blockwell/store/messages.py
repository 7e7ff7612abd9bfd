"""The queue of messages to the player about their files."""

from collections import deque
from collections.abc import Callable


class Messages(deque[str]):
    """What the player must be told about their files, oldest first. A repeated message is dropped."""

    def __init__(self, say: Callable[[str], None] | None = None) -> None:
        super().__init__()
        self._say = say
        self._notified: set[str] = set()

    def notify(self, message: str) -> None:
        """Queue a message for the window and print it in the terminal, unless it was given before."""
        if message not in self._notified:
            self._notified.add(message)
            self.append(message)
            self.say(message)

    def say(self, message: str) -> None:
        """Print a message in the terminal only."""
        if self._say:
            self._say(message)
