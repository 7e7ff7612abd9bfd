"""Noise from whole-number hashing and plain arithmetic, so that a seed is the same world on every machine."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]


def chance(x: Field, z: Field, seed: int) -> Field:
    """Return a number from 0 up to 1 for each pair of whole numbers. It looks random, but never varies."""
    x, z = (np.atleast_1d(axis).astype(np.int64).astype(np.uint32) for axis in (x, z))
    mixed = x * np.uint32(374761393) + z * np.uint32(668265263) + np.uint32(seed * 1442695041 % 2**32)
    mixed = (mixed ^ mixed >> 13) * np.uint32(1274126177)
    return np.asarray((mixed ^ mixed >> 16) / 2**32)


def noise(x: Field, z: Field, seed: int) -> Field:
    """Return smooth noise: a blend of the chances at the four whole-numbered corners round each point."""
    left, near = np.floor(x), np.floor(z)
    across, along = ramp(x - left), ramp(z - near)

    def row(z: Field) -> Field:
        first = chance(left, z, seed)
        return np.asarray(first + (chance(left + 1, z, seed) - first) * across)

    first = row(near)
    return np.asarray(first + (row(near + 1) - first) * along)


def ramp(value: Field, start: float = 0, end: float = 1) -> Field:
    """Return a value that rises smoothly from 0 at `start` to 1 at `end`."""
    gone = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(gone * gone * (3 - 2 * gone))
