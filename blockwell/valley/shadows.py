"""Sunlight and shelter for each column.

They are kept apart from the meshes, so that neither an edit nor the hour has to rebuild a chunk for the
sake of a shadow.
"""

import numpy as np

from blockwell.valley.noise import Field

LONGEST_SHADOW = 26


def shadow_heights(heights: Field, to_sun: tuple[float, float, float]) -> Field:
    """Return the height below which each column is in the shadow of another, indexed [x, z]."""
    dx, dy, dz = np.array(to_sun) / max(abs(to_sun[0]), abs(to_sun[2]), 1e-3)
    padded = np.pad(heights.astype(np.float32), LONGEST_SHADOW)
    shadow = np.zeros(heights.shape, np.float32)
    for step in range(1, LONGEST_SHADOW + 1):
        x, z = LONGEST_SHADOW + round(dx * step), LONGEST_SHADOW + round(dz * step)
        np.maximum(
            shadow,
            padded[x : x + heights.shape[0], z : z + heights.shape[1]] - np.float32(dy * step),
            out=shadow,
        )
    return shadow


def blurred(field: Field) -> Field:
    padded = np.pad(field.astype(np.float32), 2, mode="edge")
    rows = sum(padded[at : at + field.shape[0]] for at in range(5))
    return np.asarray(sum(np.asarray(rows)[:, at : at + field.shape[1]] for at in range(5)) / 25)
