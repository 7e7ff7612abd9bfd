"""Easing curves, which run from 0 to 1, and timers for effects."""

import math


def share(elapsed: float, length: float, delay: float = 0.0) -> float:
    """Return how much of a span of time has gone by, from 0 to 1. The span starts after `delay`."""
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
        """Move the start later, so that these seconds do not count."""
        if self._started is not None:
            self._started += seconds

    def read(self, now: float) -> float | None:
        """Return the seconds since the start, or None if it is not running.

        The last reading is always exactly the whole length, so that an effect draws its final frame.
        """
        if self._started is None:
            return None
        elapsed = now - self._started
        if elapsed < self._length:
            return elapsed
        self._started = None
        return self._length


class FlashLimit:
    """Keeps an effect from flashing more than three times a second, however fast the play."""

    def __init__(self) -> None:
        self._last = -math.inf

    def allows(self, now: float) -> bool:
        allowed = now - self._last > 1 / 3
        if allowed:
            self._last = now
        return allowed
