"""The faces of blocks that touch air, with the shading of their corners."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from blockwell.valley.blocks import Block, Volume
from blockwell.valley.noise import Field, chance

NORMALS = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
UP, DOWN = 2, 3
CORNER_SHADES = np.array([1, 0.7, 0.52, 0.38], np.float32)
"""The brightness of a corner, indexed by how many blocks stand against it."""
TINT = 0.16

# For each normal and each corner in turn, one step along each edge of the face.
_FIRST = np.roll(abs(NORMALS), 1, axis=1)[:, None] * np.array([-1, -1, 1, 1])[:, None]
_SECOND = np.roll(NORMALS, 2, axis=1)[:, None] * np.array([-1, 1, 1, -1])[:, None]
CORNERS = ((NORMALS[:, None] + _FIRST + _SECOND + 1) / 2).astype(np.float32)
_BESIDE = NORMALS[:, None, None] + np.stack([_FIRST, _SECOND, _FIRST + _SECOND], axis=2)


class Faces(NamedTuple):
    corners: Field
    """The corners' positions, indexed [face, corner, axis]."""
    normals: Field
    """Each face's index in NORMALS."""
    blocks: Field
    shades: Field
    """The corners' brightness, indexed [face, corner]."""

    def placed(self, at: ArrayLike, scale: ArrayLike = 1) -> "Faces":
        return self._replace(
            corners=self.corners * np.asarray(scale, np.float32) + np.asarray(at, np.float32)
        )


def together(parts: Sequence[Faces]) -> Faces:
    if len(parts) == 1:
        return parts[0]
    return Faces(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def with_air_round(blocks: Volume) -> Volume:
    """Pad a volume by one cell. For a small one, np.pad takes several times as long."""
    padded = np.zeros([length + 2 for length in blocks.shape], blocks.dtype)
    padded[1:-1, 1:-1, 1:-1] = blocks
    return padded


def exposed(padded: Volume) -> list[Field]:
    """Return, for each normal, which blocks have air on that side.

    The outermost cells of `padded` count only as neighbours.
    """
    air = padded == Block.AIR
    solid = ~air[1:-1, 1:-1, 1:-1]
    width, height, depth = solid.shape
    return [solid & air[x : x + width, y : y + height, z : z + depth] for x, y, z in NORMALS + 1]


def faces_of(padded: Volume, origin: tuple[int, int, int] = (0, 0, 0), tinted: bool = True) -> Faces:
    """Return the faces that touch air. `origin` is where the first cell inside the padding lies."""
    sides = np.stack(exposed(padded))
    # This is what np.nonzero gives, which takes twice as long with more than one axis.
    normals, x, y, z = np.unravel_index(np.flatnonzero(sides), sides.shape)
    strides = np.array([padded.shape[1] * padded.shape[2], padded.shape[2], 1])
    cells = np.stack([x, y, z], axis=1)
    places, flat = (cells + 1) @ strides, padded.ravel()
    first, second, diagonal = np.moveaxis(
        flat[places[:, None, None] + (_BESIDE @ strides)[normals]] > 0, 2, 0
    )
    crowd = first.astype(np.uint8) + second + (diagonal | (first & second))
    cells += origin
    shades = CORNER_SHADES[crowd]
    if tinted:
        shades *= tint(cells[:, 0] + cells[:, 1] * 1000, cells[:, 2])[:, None]
    return Faces(cells.astype(np.float32)[:, None] + CORNERS[normals], normals, flat[places], shades)


def tint(x: Field, z: Field) -> Field:
    """Return a slight shade for each place, so that no two neighbours are quite the same colour."""
    return (1 - TINT * chance(x, z, 0)).astype(np.float32)


def boxes(lows: Field, sizes: Field, blocks: Field, shades: Field) -> Faces:
    """Return every face of each box but its bottom, shaded darker towards the foot."""
    sides = np.delete(np.arange(6), DOWN)
    corners = lows[:, None, None] + sizes[:, None, None] * CORNERS[sides]
    shading = shades[:, None, None] * (0.62 + 0.38 * CORNERS[sides, :, 1])
    return Faces(
        corners.reshape(-1, 4, 3), np.tile(sides, len(lows)), np.repeat(blocks, 5), shading.reshape(-1, 4)
    )
