"""Repeating the action of a held key, as menus do."""

# Both are in ticks.
REPEAT_AFTER = 22
REPEAT_EVERY = 5


class Repeater:
    """Makes the key last pressed act again while it is held."""

    def __init__(self) -> None:
        self._action: str | None = None
        self._wait = 0

    def press(self, action: str | None) -> None:
        """Start the wait before this action repeats. Pass None for a key that does not repeat."""
        self._action = action
        self._wait = REPEAT_AFTER

    def release(self, action: str) -> None:
        if action == self._action:
            self._action = None

    def tick(self) -> str | None:
        """Count one tick, and return the held action if it is due to repeat."""
        self._wait -= 1
        if self._wait == 0:
            self._wait = REPEAT_EVERY
        return self._action if self._wait == 1 else None
