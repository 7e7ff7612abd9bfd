"""The ground that shows behind a game, and the marks that tell a builder so."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from blockwell.formats.colour import Colour
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.layout import Layout
from blockwell.scene.base.mesh import Mesh, joined, quad_mesh
from blockwell.scene.base.shapes2d import ROW
from blockwell.scene.world.land import BLOCK_SIZE, GROUND
from blockwell.valley.foreground import FOREGROUND
from blockwell.valley.landscape import TOWER, WATER
from blockwell.valley.noise import Field
from blockwell.valley.world import Valley

HOUSE_HEIGHTS = (1, 3.5, 6)
"""A column is in view if all these heights above its ground are, so that a cottage there shows whole."""
TOWER_REACH = 3
"""How far the masonry stands out from the well's opening, in the tower's units."""
LOOKS_ALONG_A_RAY = 24
NARROWEST = 4
"""A strip of ground that is narrower than this has no room for anything, and is not marked."""
EDGE, WASH, WASH_ON_WATER = 0.22, 0.28, 0.08
"""How wide the line round the marked ground is, and how strongly the ground inside it is tinted."""


def ground_in_view(valley: Valley, pose: Pose, layout: Layout, size: tuple[int, int]) -> Field:
    """Return which columns can be seen past the tower and its boards from a level pose, indexed [x, z]."""
    ground = np.maximum(valley.ground, WATER)
    x, z = np.indices(ground.shape) + 0.5
    eye_x, eye_y, eye_z = pose.eye()
    across, along = (x - TOWER[0]) * BLOCK_SIZE - eye_x, (z - TOWER[2]) * BLOCK_SIZE - eye_y
    sine, cosine = math.sin(math.radians(pose.heading)), math.cos(math.radians(pose.heading))
    pixels = pose.scale * pose.distance / np.maximum(along * cosine - across * sine, 1e-3)
    shows = abs((across * cosine + along * sine) * pixels - pose.shift_x) < size[0] / 2
    # A ray passes the tower's front at this share of its way.
    share = -eye_y / np.maximum(along, 1e-3)
    passes_at = eye_x + across * share
    shows &= abs(passes_at) > layout.opening.half_width + TOWER_REACH
    for height in HOUSE_HEIGHTS:
        up = (ground + height - TOWER[1]) * BLOCK_SIZE + GROUND - eye_z
        shows &= abs(up * pixels - pose.shift_y) < size[1] / 2
        for board in layout.boards.values():
            left, bottom, right, top = board.rect
            level = eye_z + up * share
            shows &= (passes_at < left) | (passes_at > right) | (level < bottom) | (level > top)
    shows[FOREGROUND.slices[::2]] = False

    eye = (
        TOWER[0] + eye_x / BLOCK_SIZE,
        TOWER[1] + (eye_z - GROUND) / BLOCK_SIZE,
        TOWER[2] + eye_y / BLOCK_SIZE,
    )
    for step in np.linspace(0.02, 0.98, LOOKS_ALONG_A_RAY):
        i, j = ((at + (eye[axis] - at) * step).astype(int).clip(0) for axis, at in ((0, x), (2, z)))
        shows &= ground[i, j] <= ground + 1 + (eye[1] - ground - 1) * step
    has_room = sliding_window_view(shows, NARROWEST, axis=0).all(axis=-1)
    padded = np.pad(has_room, ((NARROWEST - 1, NARROWEST - 1), (0, 0)))
    return np.asarray(sliding_window_view(padded, NARROWEST, axis=0).any(axis=-1))


def marks_mesh(valley: Valley, columns: Field, colour: Colour) -> Mesh:
    """Return a wash over the marked ground and a line round it. Neither floats over a hole."""
    level = np.maximum(valley.ground, WATER)
    level = np.where(columns & (np.maximum(valley.heights() + 1, WATER) >= level), level, 0)
    # Level neighbours along x share a quad, which saves most of them.
    beside = np.pad(level, ((1, 1), (0, 0)))
    j, first = np.nonzero(((level != beside[:-2]) & (level > 0)).T)
    _j, last = np.nonzero(((level != beside[2:]) & (level > 0)).T)
    parts = [_quads((first, j, last + 1, j + 1), level[first, j], (*colour, WASH))]
    parts[0].rows["color"][np.repeat(level[first, j] == WATER, 4), 3] = WASH_ON_WATER
    padded = np.pad(columns, 1)
    for outside, (left, near, right, far) in (
        (padded[:-2, 1:-1], (0, 0, EDGE, 1)),
        (padded[2:, 1:-1], (1 - EDGE, 0, 1, 1)),
        (padded[1:-1, :-2], (0, 0, 1, EDGE)),
        (padded[1:-1, 2:], (0, 1 - EDGE, 1, 1)),
    ):
        i, j = np.nonzero((level > 0) & ~outside)
        parts.append(_quads((i + left, j + near, i + right, j + far), level[i, j], (*colour, 0.9)))
    return joined(parts)


def _quads(sides: tuple[Field, Field, Field, Field], level: Field, colour: tuple[float, ...]) -> Mesh:
    left, near, right, far = sides
    rows = np.zeros((len(level), 4), ROW)
    for corner, (x, z) in enumerate(((left, near), (right, near), (right, far), (left, far))):
        rows["vertex"][:, corner] = np.stack([x, z, level + 0.03], axis=1)
    rows["color"] = colour
    return quad_mesh(rows)
