REPEAT_AFTER, REPEAT_EVERY = 22, 5


class Repeater:
    """Makes the key last pressed act again while it is held."""

    def __init__(self) -> None:
        self._action: str | None = None
        self._wait = 0

    def press(self, action: str | None) -> None:
        """None for a key that does not repeat."""
        self._action, self._wait = action, REPEAT_AFTER

    def release(self, action: str) -> None:
        if action == self._action:
            self._action = None

    def tick(self) -> str | None:
        self._wait = self._wait - 1 or REPEAT_EVERY
        return self._action if self._wait == 1 else None
