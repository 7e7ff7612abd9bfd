"""What is measured on a stack. docs/bots.md says what each feature means."""

from collections.abc import Iterator, Mapping

import numpy as np

from blockwell.bots.batch.columns import Bits, Flags, Numbers, count, filled_down, full_rows, total

Features = Iterator[tuple[str, Numbers | Flags]]
"""The name of a weight, and what that weight multiplies for each stack."""

LOW_ROWS = 4


def weighed(features: Features, weights: Mapping[str, int], many: int) -> Numbers:
    """Return the weighted sum for each of so many stacks. Whole numbers add up alike on every machine."""
    used = [(weights[name], amounts) for name, amounts in features if weights.get(name)]
    table = np.array([amounts for _weight, amounts in used], np.int32).reshape(len(used), many)
    scores: Numbers = np.einsum("f,fn->n", np.array([weight for weight, _amounts in used], np.int32), table)
    return scores


def shape_features(stacks: Bits) -> Features:
    under = filled_down(stacks)
    heights = count(under)
    holes = under ^ stacks
    how_many = total(count(holes))
    blocks = total(heights) - how_many
    yield "holes", how_many
    yield "blocks", blocks
    yield "low_stack", np.maximum(LOW_ROWS * len(stacks) - blocks, 0)
    between = total(count(stacks[1:] ^ stacks[:-1]))
    yield "row_transitions", between - count(stacks[0]) - count(stacks[-1])
    yield from _hole_features(stacks, under, holes)
    yield from _surface_features(stacks, heights)


def _hole_features(stacks: Bits, under: Bits, holes: Bits) -> Features:
    rows = np.bitwise_or.reduce(holes, axis=0)
    yield "rows_with_holes", count(rows)

    above = holes << 1
    yield "cavities", total(count(above & stacks))
    above |= above << 1
    above |= above << 2
    yield "hole_depth", total(count(above & stacks))

    up_to_the_top_hole = filled_down(rows)
    has_the_top_hole = holes > up_to_the_top_hole >> 1
    yield "top_hole_depth", total(count(stacks & ~up_to_the_top_hole) * has_the_top_hole)

    # A piece needs two open columns to slide in from.
    two_open = ~(under[1:] | under[:-1])
    beside_open = np.zeros_like(holes)
    beside_open[2:] = two_open[:-1]
    beside_open[:-2] |= two_open[1:]
    yield "overhangs", total(count(holes & beside_open))


def _surface_features(stacks: Bits, heights: Numbers) -> Features:
    width = len(stacks)
    columns = np.arange(width, dtype=np.int16)[:, None]
    # The lane is the lowest column. Sorting by one number is far quicker in numpy than `argmin`.
    lowest = (heights * np.int16(width) + columns).min(axis=0)
    floor = lowest // width
    lane = lowest - floor * width
    is_lane = columns == lane

    ready = full_rows(stacks | -is_lane.astype(np.uint32)) >> floor.astype(np.uint32)
    ready &= ~(ready + 1)
    yield "ready_rows", count(ready & 0b1111)
    yield "deep_ready_rows", count(ready & 0b1111_1111)
    yield "quad_ready", ready >= 0b1111
    from_a_wall = np.minimum(lane, width - 1 - lane)
    for distance in range(4):
        yield f"lane_{distance}", from_a_wall == distance
    depths = _depths(heights) * is_lane
    yield "lane_depth", depths.max(axis=0)
    # This is 0 where the lane has no two rims, and otherwise one more than the step between them.
    rims = ((np.abs(heights[2:] - heights[:-2]) + 1) * (depths[1:-1] > 0)).max(axis=0)
    for step in range(3):
        yield f"rims_{step}", rims == step + 1

    # The lane is meant to be deep, so the rest is measured as if it were filled.
    level = heights + depths
    steps = np.abs(level[1:] - level[:-1])
    yield "bumps", total(steps)
    for step in (1, 2, 3):
        yield f"steps_{step}", _how_many(steps >= step)
    depths = _depths(level)
    for depth in (2, 3):
        yield f"pits_{depth}", _how_many(depths >= depth)
    yield "edges", level[0] - level[1] + level[-1] - level[-2]
    yield "bowl", total(heights[[0, 1, -2, -1]]) - total(middle_of(heights))
    odd = heights & 1
    yield "parity", np.abs(total(odd[::2]) - total(odd[1::2]))


def _how_many(flags: Flags) -> Numbers:
    many: Numbers = np.add.reduce(flags.view(np.int8), axis=0, dtype=np.int8)
    return many


def _depths(heights: Numbers) -> Numbers:
    """Return how far each column lies below the lower of its neighbours."""
    neighbours = np.empty_like(heights)
    neighbours[0], neighbours[-1] = heights[1], heights[-2]
    np.minimum(heights[2:], heights[:-2], out=neighbours[1:-1])
    depths: Numbers = neighbours - heights
    return depths


def middle_of(columns: Numbers) -> Numbers:
    """Return the four columns over which pieces come."""
    first = len(columns) // 2 - 2
    return columns[first : first + 4]
