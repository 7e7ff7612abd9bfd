"""Curves from 0 to 1."""

import math


def share(elapsed: float, length: float, delay: float = 0.0) -> float:
    """How much of a span of time has gone by."""
    return min(max((elapsed - delay) / length, 0.0), 1.0)


def out_quad(t: float) -> float:
    return 1 - (1 - t) ** 2


def out_cubic(t: float) -> float:
    return 1 - (1 - t) ** 3


def out_back(t: float) -> float:
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def in_out_sine(t: float) -> float:
    return (1 - math.cos(math.pi * t)) / 2


class Stopwatch:
    """Times an effect, and tells its owner when there is nothing left to draw."""

    def __init__(self, length: float) -> None:
        self._length = length
        self._started: float | None = None

    def start(self, now: float) -> None:
        self._started = now

    def put_back(self, seconds: float) -> None:
        if self._started is not None:
            self._started += seconds

    def read(self, now: float) -> float | None:
        """Seconds since the start. The last reading is the whole length, and after it comes None."""
        if self._started is None:
            return None
        elapsed = now - self._started
        if elapsed < self._length:
            return elapsed
        self._started = None
        return self._length


class FlashLimit:
    """However fast the play, nothing flashes more than three times a second."""

    def __init__(self) -> None:
        self._last = -math.inf

    def allows(self, now: float) -> bool:
        allowed = now - self._last > 1 / 3
        if allowed:
            self._last = now
        return allowed
