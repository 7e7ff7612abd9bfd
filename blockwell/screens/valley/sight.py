"""The sight that a gamepad aims with, in place of a pointer."""

from dataclasses import dataclass

# These are shares of the window, and speeds are for each tick.
LIMITS = ((0.2, 0.8), (0.2, 0.68))
SLOWEST, FASTEST, TICKS_TO_SPEED_UP = 0.002, 0.011, 40


@dataclass
class Sight:
    """A point in the window. It starts slowly, so that a tap of the stick can choose one block."""

    x: float = 0.5
    y: float = 0.5
    _ticks_held: int = 0

    def pixel(self, size: tuple[int, int]) -> tuple[float, float]:
        return self.x * size[0], self.y * size[1]

    def tick(self, right: int, down: int, size: tuple[int, int]) -> tuple[float, float]:
        """Move with the stick. Return how hard it pushes right and down on its limits, to pan the view."""
        self._ticks_held = self._ticks_held + 1 if right or down else 0
        speed = SLOWEST + (FASTEST - SLOWEST) * min(self._ticks_held / TICKS_TO_SPEED_UP, 1)
        x, y = self.x + right * speed * min(size) / size[0], self.y + down * speed * min(size) / size[1]
        self.x, self.y = (min(max(at, low), high) for at, (low, high) in zip((x, y), LIMITS, strict=True))
        push = speed / FASTEST
        return (right * push if x != self.x else 0), (down * push if y != self.y else 0)
