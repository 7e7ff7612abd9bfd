"""Plain facts about one stack, in the terms in which a player would put them."""

from itertools import pairwise

from blockwell.bots.batch.columns import columns_of
from blockwell.bots.batch.slots import slots_in
from blockwell.rules.shapes import Piece, Shape
from blockwell.rules.well import Well, indices_in

DEEP = 3


def covered_by(piece: Piece, well: Well) -> int:
    """Return, as bits, the open cells that this piece leaves covered once its full rows have gone."""
    after = well.copy()
    after.add(piece)
    full, area = after.full_layers(), well.size.area
    for y in full:
        after.bits &= ~((1 << area) - 1 << y * area)
    covered = after.holes() & ~well.holes()
    return sum(1 << index for index in indices_in(covered) if index // area not in full)


def can_be_dropped(piece: Piece, well: Well) -> bool:
    """Say whether the piece gets to its place by falling straight down, with no tuck or spin."""
    above = piece.moved(0, well.height(), 0)
    return above.y - well.room_below(above) == piece.y


def has_a_clean_place(shape: Shape, well: Well) -> bool:
    """Say whether the shape can be dropped somewhere in a flat well and cover nothing."""
    for facing in shape.facings:
        for x in range(facing.max_x + 1):
            above = Piece(shape, facing, x, well.height(), 0)
            if not covered_by(above.moved(0, -well.room_below(above), 0), well):
                return True
    return False


def has_a_slot(well: Well) -> bool:
    """Say whether a T could spin into a flat well and clear a row."""
    return bool(slots_in(columns_of(well.bits, well.size.width)).rows.any())


def blocks_over_the_top_hole(well: Well) -> int:
    holes = well.holes()
    if not holes:
        return 0
    x, y, z = well.size.cell(holes.bit_length() - 1)
    return sum(well.is_solid(x, above, z) for above in range(y, well.height()))


def deep_gaps(well: Well) -> int:
    """Count the columns of a flat well that lie so far below both neighbours that few pieces fit."""
    wall = well.height() + DEEP
    heights = [wall, *_heights(well)[0], wall]
    threes = zip(heights, heights[1:], heights[2:], strict=False)
    return sum(min(left, right) - middle >= DEEP for left, middle, right in threes)


def unevenness(well: Well) -> int:
    """Add up the steps between neighbouring columns."""
    heights = _heights(well)
    ways = [*heights, *zip(*heights, strict=True)]
    return sum(abs(one - other) for way in ways for one, other in pairwise(way))


def _heights(well: Well) -> list[list[int]]:
    size = well.size
    heights = [[0] * size.width for _row in range(size.depth)]
    for x, y, z in map(size.cell, indices_in(well.bits)):
        heights[z][x] = max(heights[z][x], y + 1)
    return heights
