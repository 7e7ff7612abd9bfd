from collections import deque
from collections.abc import Callable


class Messages(deque[str]):
    """What the player must be told about their files, oldest first. Each is told once."""

    def __init__(self, say: Callable[[str], None] | None = None) -> None:
        super().__init__()
        self._say = say
        self._told: set[str] = set()

    def notify(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.append(message)
            self.say(message)

    def say(self, message: str) -> None:
        """In the terminal alone."""
        if self._say:
            self._say(message)
