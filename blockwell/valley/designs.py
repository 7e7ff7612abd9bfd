"""The stamps that every player has. A cottage and a tree are fixed; the others are made to fit."""

import math
from functools import cache

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley import stamps
from blockwell.valley.blocks import AS_PLACEABLE, IS_CUBE, IS_GROUND, IS_TREE, Block, Volume
from blockwell.valley.boxes import Box, moved
from blockwell.valley.landscape import WATER
from blockwell.valley.noise import Field
from blockwell.valley.strokes import Stroke, paste, stroke_of
from blockwell.valley.world import Valley, top_blocks

WALKWAY = 1.1
"""How far a bridge's walkway reaches to each side of its middle line."""
PIER_EVERY = 7
STRAIGHTENED = 3
"""A bridge whose ends are out of line by no more than this is built along an axis."""


def roof(width: int, depth: int, ridge_along_x: bool) -> Volume:
    """Return a gabled roof for walls of this size.

    It overhangs them by a block all round, and its lowest course hangs beside their top one.
    """
    if ridge_along_x:
        return roof(depth, width, False).transpose(2, 1, 0)
    courses = (width + 3) // 2
    volume = np.zeros((width + 2, courses, depth + 2), np.uint8)
    for course in range(courses):
        if course:
            volume[course + 1 : width + 1 - course, course, [1, -2]] = Block.PLASTER
        volume[[course, width + 1 - course], course, :] = Block.ROOF_TILE
    return volume


@cache
def cottage() -> Volume:
    """Return a cottage whose door faces low z. Its lowest layer is the floor, which lies in the ground."""
    volume = np.zeros((7, 7, 7), np.uint8)
    volume[:, 3:] = roof(5, 5, ridge_along_x=False)
    volume[1:6, 0, 1:6] = Block.STONE
    volume[1:6, 1:4, 1:6] = Block.PLASTER
    volume[2:5, 1:4, 2:5] = Block.AIR
    volume[1:6:4, 1:4, 1:6:4] = Block.TIMBER
    volume[3, 1:3, 1] = Block.DOOR
    volume[[1, 5], 2, 3] = volume[3, 2, 5] = volume[3, 4, [1, 5]] = Block.WINDOW
    volume[3, 0, 0] = volume[4, 4:7, 4] = Block.STONE
    volume[4, 1, 0], volume[4, 2, 0] = Block.FENCE, Block.LANTERN
    return volume


@cache
def tree() -> Volume:
    return AS_PLACEABLE[stamps.tree(Block.LEAF, large=True)]


def walls(width: int, height: int, depth: int, block: Block) -> Volume:
    """Return four walls, over a layer of stone for `settle` to use wherever there is no ground."""
    volume = np.full((width, height + 1, depth), block, np.uint8)
    volume[1:-1, :, 1:-1] = Block.AIR
    volume[:, 0] = Block.STONE
    return volume


def settle(valley: Valley, low: Cell, house: Volume, lays_its_floor: bool = True) -> Stroke:
    """Return the stroke that sets a house into the land, with its floor at the height of `low`.

    Ground and trees give way to it, and stone holds it up where the land falls away. Nothing that a player
    built is replaced.
    """
    footing = np.where(house[:, :1] != Block.AIR, np.uint8(Block.STONE), 0).repeat(max(low[1], 0), axis=1)
    blocks = np.concatenate([footing, house], axis=1)
    whole = Box.at((low[0], min(low[1], 0), low[2]), blocks.shape)
    box = whole.within(valley.bounds)
    blocks, there = blocks[box.slices_in(whole)], valley.blocks[box.slices]
    y = np.arange(box.low[1], box.high[1])[:, None]
    is_land = IS_GROUND[there] & valley.under_ground(box)
    gives_way = is_land | IS_TREE[there] & (there != Block.LEAVES)
    is_in_the_house = (y > low[1]) | (y == low[1]) & (blocks != Block.AIR) & lays_its_floor
    return stroke_of(valley, box, blocks, (there == Block.AIR) | gives_way & is_in_the_house)


def walls_under(valley: Valley, cell: Cell) -> Box | None:
    """Return the top course of the walls that a cell is part of, or None if it is ground or a tree."""

    def is_wall(at: Cell) -> bool:
        block = valley.at(at)
        is_land = IS_GROUND[block] and valley.bounds.holds(at) and at[1] < valley.ground[at[0], at[2]]
        return block is not Block.AIR and not is_land and not IS_TREE[block]

    if not is_wall(cell):
        return None
    x, y, z = cell
    while is_wall((x, y + 1, z)):
        y += 1
    found, to_visit = {(x, z)}, [(x, z)]
    while to_visit:
        x, z = to_visit.pop()
        for column in ((x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)):
            if column not in found and is_wall((column[0], y, column[1])):
                found.add(column)
                to_visit.append(column)
    across, along = zip(*found, strict=True)
    return Box.between((min(across), y, min(along)), (max(across), y, max(along)))


def standing_heights(valley: Valley, box: Box) -> Field:
    """Return the y at which something would stand in each column of a box, on the ground or the water."""
    blocks = valley.blocks[box.slices[0], :, box.slices[2]]
    heights = top_blocks(IS_CUBE[blocks] & ~IS_TREE[blocks]) + 1
    return heights if valley.name.plain else np.maximum(heights, math.ceil(WATER))


def fence(valley: Valley, start: Cell, end: Cell) -> Stroke:
    """Return the stroke that runs a fence over the land. It takes no diagonal step, so its rails all join."""
    box = _columns_round(valley, start, end, margin=0)
    heights = standing_heights(valley, box)
    volume = np.zeros(box.size, np.uint8)
    across, along = end[0] - start[0], end[2] - start[2]
    steps = abs(across) + abs(along)
    for step in range(steps + 1):
        sideways = round(step * abs(across) / max(steps, 1))
        i = start[0] + sideways * int(np.sign(across)) - box.low[0]
        j = start[2] + (step - sideways) * int(np.sign(along)) - box.low[2]
        if 0 <= i < box.size[0] and 0 <= j < box.size[2]:
            volume[i, heights[i, j] : heights[i, j] + 1, j] = Block.FENCE
    return paste(valley, box.low, volume)


def bridge(valley: Valley, start: Cell, end: Cell) -> Stroke:
    """Return the stroke that throws an arched stone bridge between two spaces on the ground.

    It has rails, and piers down to the ground or the lake's bed, with a pair of lanterns on each.
    """
    for axis in (0, 2):
        # A bridge that is only just askew would be all jogs, so it is made straight.
        if abs(end[axis] - start[axis]) <= min(STRAIGHTENED, abs(end[2 - axis] - start[2 - axis]) // 4):
            middle = (start[axis] + end[axis]) // 2
            start, end = moved(start, axis, middle - start[axis]), moved(end, axis, middle - end[axis])
    box = _columns_round(valley, start, end, margin=3)
    there = valley.blocks[box.slices]
    x, z = np.meshgrid(*(np.arange(box.low[axis], box.high[axis]) for axis in (0, 2)), indexing="ij")
    length = math.dist(start[::2], end[::2])
    way = np.subtract(end[::2], start[::2]) / length if length else np.array([0, 1])
    ahead = (x - start[0]) * way[0] + (z - start[2]) * way[1]
    aside = (x - start[0]) * way[1] - (z - start[2]) * way[0]
    is_between = (ahead > -0.5) & (ahead < length + 0.5)
    walkway = is_between & (abs(aside) <= WALKWAY)
    # The rails stand on every column that touches the walkway, even by a corner.
    rails = is_between & ~walkway & (abs(aside) <= WALKWAY + abs(way).sum())

    share = np.clip(ahead / max(length, 1), 0, 1)
    arch = min(length / 9, 2.4) * np.sin(np.pi * share)
    deck = np.round(start[1] - 1 + (end[1] - start[1]) * share + arch).astype(int)[:, None]
    y = np.arange(box.size[1])[:, None]
    volume = np.zeros(box.size, np.uint8)
    spans = max(round(length / PIER_EVERY), 1)
    from_a_pier = abs(share * spans - np.round(share * spans)) * length / spans
    depth = np.select([from_a_pier < 0.75, from_a_pier < 1.75], [box.size[1], 1], 0)[:, None]
    volume[(walkway | rails)[:, None] & (y <= deck) & (y >= deck - depth)] = Block.STONE
    volume[rails[:, None] & (y == deck + 1)] = Block.FENCE
    rails &= ((y == deck + 1) & (there == Block.AIR)).any(axis=1)  # No lantern stands on a buried post.
    for side in (rails & (aside < 0), rails & (aside > 0)):
        if side.any():
            for pier in np.linspace(0, length, spans + 1):
                i, j = np.unravel_index(np.where(side, abs(ahead - pier), np.inf).argmin(), side.shape)
                volume[i, deck[i, 0, j] + 2 : deck[i, 0, j] + 3, j] = Block.LANTERN
    is_in_the_way = walkway[:, None] & (y > deck) & (y <= deck + 3) & IS_TREE[there] & (there != Block.LEAVES)
    return stroke_of(valley, box, volume, (there == Block.AIR) | is_in_the_way & (there != Block.TRUNK))


def _columns_round(valley: Valley, start: Cell, end: Cell, margin: int) -> Box:
    (left, _foot, near), (right, _top, far) = Box.between(start, end)
    top = valley.bounds.high[1]
    return Box((left - margin, 0, near - margin), (right + margin, top, far + margin)).within(valley.bounds)
