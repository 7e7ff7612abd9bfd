"""Which block a ray meets first, found by walking it through the grid."""

import math
from typing import NamedTuple

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block
from blockwell.valley.world import MASONRY, Valley

Vector = tuple[float, float, float]


class Hit(NamedTuple):
    block: Cell
    space: Cell
    """The air that the ray came from. It shares a face with the block, and may be outside the world."""


def pick(valley: Valley, start: Vector, way: Vector) -> Hit | None:
    """Return the first block that the ray meets.

    Return None if the ray starts inside a block, meets the tower, or misses.
    """
    cell = [math.floor(at) for at in start]
    steps = [_sign(along) for along in way]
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
        cell[axis] += steps[axis]
        crossings[axis] = leaves_at(axis)
        gone = is_gone(axis)
        here = (cell[0], cell[1], cell[2])
        if valley.at(here) is not Block.AIR:
            return Hit(here, space)
        if not valley.name.plain and MASONRY.holds(here):
            return None
    return None


def _sign(number: float) -> int:
    if number > 0:
        return 1
    return -1 if number < 0 else 0
