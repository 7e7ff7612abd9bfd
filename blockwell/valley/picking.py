"""Which block a ray meets first, found by walking it through the grid."""

import math
from typing import NamedTuple

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block
from blockwell.valley.landscape import WATER
from blockwell.valley.world import MASONRY, Valley

Vector = tuple[float, float, float]


class Hit(NamedTuple):
    block: Cell
    space: Cell
    """The air that the ray came from. It shares a face with the block, and may be outside the world."""
    point: Vector
    """Where the ray met the face."""

    @property
    def axis(self) -> int:
        """The axis along which the face looks."""
        return next(axis for axis in range(3) if self.block[axis] != self.space[axis])

    @property
    def outwards(self) -> int:
        return self.space[self.axis] - self.block[self.axis]


def along(start: Vector, way: Vector, distance: float) -> Vector:
    return start[0] + way[0] * distance, start[1] + way[1] * distance, start[2] + way[2] * distance


def on_plane(start: Vector, way: Vector, axis: int, level: float) -> Vector | None:
    """Return where a ray meets the plane that crosses an axis at this level, if it does."""
    if not way[axis] or (level - start[axis]) / way[axis] < 0:
        return None
    return along(start, way, (level - start[axis]) / way[axis])


def pick_or_water(valley: Valley, start: Vector, way: Vector) -> Hit | None:
    """Return the first block that the ray meets, or the water's surface if that comes first.

    The space of a hit on water is the cell in which the surface lies, so a block there is level with a beach.
    """
    hit = pick(valley, start, way)
    surface = on_plane(start, way, 1, WATER)
    if valley.name.plain or hit is None or surface is None or not hit.point[1] < WATER < start[1]:
        return hit
    x, y, z = map(math.floor, surface)
    return Hit((x, y - 1, z), (x, y, z), surface) if valley.bounds.holds((x, y, z)) else hit


def pick(valley: Valley, start: Vector, way: Vector) -> Hit | None:
    """Return the first block that the ray meets.

    Return None if the ray starts inside a block, meets the tower, or misses.
    """
    cell = [math.floor(at) for at in start]
    steps = [_sign(part) for part in way]
    if valley.at((cell[0], cell[1], cell[2])) is not Block.AIR or not any(steps):
        return None

    def leaves_at(axis: int) -> float:
        if not steps[axis]:
            return math.inf
        edge = cell[axis] + 1 if steps[axis] > 0 else cell[axis]
        return (edge - start[axis]) / way[axis]

    def is_gone(axis: int) -> bool:
        return (cell[axis] < 0 and steps[axis] <= 0) or (
            cell[axis] >= valley.bounds.high[axis] and steps[axis] >= 0
        )

    crossings = [leaves_at(axis) for axis in range(3)]
    gone = any(map(is_gone, range(3)))
    while not gone:
        # Step along one axis at a time, even through an edge or a corner,
        # so that each cell shares a face with the last.
        axis = crossings.index(min(crossings))
        space = (cell[0], cell[1], cell[2])
        distance = crossings[axis]
        cell[axis] += steps[axis]
        crossings[axis] = leaves_at(axis)
        gone = is_gone(axis)
        here = (cell[0], cell[1], cell[2])
        if valley.at(here) is not Block.AIR:
            return Hit(here, space, along(start, way, distance))
        if not valley.name.plain and MASONRY.holds(here):
            return None
    return None


def _sign(number: float) -> int:
    if number > 0:
        return 1
    return -1 if number < 0 else 0
