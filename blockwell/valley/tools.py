"""The builder's tools, and the stroke that each makes of a click or a drag."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley import designs
from blockwell.valley.blocks import (
    AS_PLACEABLE,
    IS_CUBE,
    IS_GROUND,
    IS_TREE,
    PLACEABLE,
    Block,
    Volume,
    table_of,
)
from blockwell.valley.boxes import Box, cell_of, moved
from blockwell.valley.landscape import WATER
from blockwell.valley.picking import Hit, Vector, on_plane, pick, pick_or_water
from blockwell.valley.strokes import Shape, Stroke, fill, paste, stroke_of
from blockwell.valley.world import Valley

Ray = tuple[Vector, Vector]
UP = 1
"""The axis of height."""
FIRST_HEIGHT = 3
REPAINT_REACH = 6
"""How far up and down a slope or a roof one stroke repaints."""
SMALL_THINGS = (Block.DOOR, Block.WINDOW, Block.LANTERN)


class Tool(StrEnum):
    BLOCK = "block"
    LINE = "line"
    FLOOR = "floor"
    WALLS = "walls"
    BOX = "box"
    REPAINT = "repaint"
    SELECT = "select"
    STAMP = "stamp"


class Design(StrEnum):
    COTTAGE = "cottage"
    ROOF = "roof"
    TREE = "tree"
    BRIDGE = "bridge"
    FENCE = "fence"


class Stamp(NamedTuple):
    """Blocks that can be put down again and again: a copy, or a stamp of the player's own."""

    title: str
    blocks: Volume


class Gesture(NamedTuple):
    """Where a click or a drag began, and the cells at its two ends."""

    hit: Hit
    start: Cell
    end: Cell
    axis: int
    """The drag keeps to the plane that crosses this axis."""


@dataclass
class Toolbox:
    """What the builder has in hand, and what that would do at a place.

    The valley's screen sets its fields, and passes it the rays under the pointer. It only reads the valley.
    The preview and the edit both come from `stroke`, so they cannot disagree.
    """

    tool: Tool = Tool.BLOCK
    block: Block = Block.AIR
    """What the tool places. Air digs."""
    last_placed: Block = Block.DIRT
    height: int = FIRST_HEIGHT
    stamp: Design | Stamp = Design.COTTAGE
    turns: int = 0
    mirrored: bool = False
    lift: int = 0
    """How far above the surface a stamp is put."""
    heading: float = 0
    """Where the camera faces, in degrees. A cottage turns its door to it."""

    @property
    def drags(self) -> bool:
        """Whether a drag draws something. If not, it is free to turn the camera."""
        if self.tool is Tool.STAMP:
            return isinstance(self.stamp, Design) and self.stamp not in (Design.COTTAGE, Design.TREE)
        return self.tool is not Tool.BLOCK

    def choose_block(self, block: Block) -> None:
        """Take a block, and with it a tool that can use it."""
        self.block = block
        if block is not Block.AIR:
            self.last_placed = block
        if (
            self.tool in (Tool.SELECT, Tool.STAMP)
            or (block in SMALL_THINGS and self.tool in (Tool.FLOOR, Tool.WALLS, Tool.BOX))
            or (block is Block.AIR and self.tool is Tool.REPAINT)
        ):
            self.tool = Tool.BLOCK

    def choose_tool(self, tool: Tool) -> None:
        # Digging is only where a builder starts. Whoever then reaches for Walls wants to build some.
        if self.block is Block.AIR and (tool is Tool.REPAINT or self.tool is Tool.BLOCK is not tool):
            self.block = self.last_placed
        self.tool = tool

    def choose_stamp(self, stamp: Design | Stamp) -> None:
        self.tool = Tool.STAMP
        self.stamp = stamp
        self.turns, self.mirrored, self.lift = 0, False, 0

    def raise_by(self, steps: int, most: int) -> None:
        if self.tool is Tool.STAMP:
            self.lift = min(max(self.lift + steps, -most), most)
        else:
            self.height = min(max(self.height + steps, 1), most)

    def begin(self, valley: Valley, ray: Ray) -> Gesture | None:
        """Return the click that a ray would make, or None if it meets nothing."""
        takes_a_block = self.tool is Tool.REPAINT or (
            self.block is Block.AIR and self.tool not in (Tool.SELECT, Tool.STAMP)
        )
        hit = pick(valley, *ray) if takes_a_block else pick_or_water(valley, *ray)
        if hit is None:
            return None
        cell = hit.block if takes_a_block else hit.space
        is_upright = self.tool is Tool.REPAINT or (
            self.tool in (Tool.LINE, Tool.BOX) and not _is_a_step(valley, hit)
        )
        return Gesture(hit, cell, cell, hit.axis if is_upright else UP)

    def drag(self, valley: Valley, gesture: Gesture, ray: Ray) -> Gesture:
        """Return the gesture with its end moved to a ray. A ray that misses leaves the end where it was."""
        if self._has(Design.BRIDGE) or self._has(Design.FENCE):
            hit = pick_or_water(valley, *ray)
            return gesture._replace(end=hit.space) if hit else gesture
        hit, axis = gesture.hit, gesture.axis
        point = on_plane(*ray, axis, hit.point[axis])
        if point is None:
            return gesture
        end = list(point)
        # A point on a block's side lies between two cells, and belongs to the one where the drag began.
        end[hit.axis] += gesture.start[hit.axis] + 0.5 - hit.point[hit.axis]
        end[axis] = gesture.start[axis]
        sides = valley.bounds.high
        inside = [min(max(math.floor(at), 0), side - 1) for at, side in zip(end, sides, strict=True)]
        return gesture._replace(end=cell_of(inside))

    def stroke(self, valley: Valley, gesture: Gesture) -> Stroke:
        """Return what the gesture would do. For Select, that is to dig up what it selects."""
        hit, start, end, axis = gesture
        shape: Shape = "box"
        match self.tool:
            case Tool.BLOCK:
                return one_block(valley, hit, self.block)
            case Tool.REPAINT:
                return _repaint(valley, gesture, self.block)
            case Tool.SELECT:
                return _select(valley, gesture)
            case Tool.STAMP:
                return self._stamp(valley, gesture)
            case Tool.LINE:
                shape = "line"
            case Tool.WALLS if self.block is not Block.AIR and _is_on_land(valley, hit):
                # The land is hardly ever level, and a house with a hill in it is of no use.
                base = Box.between(start, end)
                walls = designs.walls(base.size[0], self.height, base.size[2], self.block)
                return designs.settle(valley, moved(base.low, UP, -1), walls, lays_its_floor=False)
            case Tool.WALLS | Tool.BOX:
                outwards = hit.outwards if axis == hit.axis else 1
                way = -outwards if self.block is Block.AIR else outwards
                end = moved(end, axis, way * (self.height - 1))
                shape = "walls" if self.tool is Tool.WALLS else "box"
        return fill(valley, start, end, shape, self.block)

    def _has(self, design: Design) -> bool:
        return self.tool is Tool.STAMP and self.stamp is design

    def _stamp(self, valley: Valley, gesture: Gesture) -> Stroke:
        start, end = gesture.start, gesture.end
        if self.stamp is Design.FENCE:
            return designs.fence(valley, start, end)
        if self.stamp is Design.BRIDGE:
            if start == end:  # It has no length yet, so only its foot is shown.
                return fill(valley, start, end, "box", Block.STONE)
            return designs.bridge(valley, _on_the_ground(valley, start), _on_the_ground(valley, end))
        if self.stamp is Design.ROOF:
            return self._roof(valley, gesture)
        turns = self.turns
        if isinstance(self.stamp, Stamp):
            blocks = self.stamp.blocks
        elif self.stamp is Design.TREE:
            blocks = designs.tree()
        else:
            blocks = designs.cottage()
            turns += round(self.heading / 90)
            start = _on_the_ground(valley, start)
        blocks = np.rot90(blocks, turns, axes=(0, 2))
        if self.mirrored:
            # Left and right change places as the builder sees them.
            blocks = np.flip(blocks, 2 if round(self.heading / 90) % 2 else 0)
        low = (start[0] - blocks.shape[0] // 2, start[1] + self.lift, start[2] - blocks.shape[2] // 2)
        if self.stamp is Design.COTTAGE:
            floor = low[1] - 1 if valley.name.plain else max(low[1] - 1, int(WATER) + self.lift)
            return designs.settle(valley, (low[0], floor, low[2]), blocks)
        return paste(valley, low, blocks)

    def _roof(self, valley: Valley, gesture: Gesture) -> Stroke:
        """Fit a roof to the walls that were clicked, or else to the rectangle that was dragged."""
        walls = designs.walls_under(valley, gesture.hit.block)
        if walls is None or gesture.start != gesture.end:
            top = walls.low[UP] if walls else gesture.start[UP]
            first = gesture.hit.block if walls else gesture.start
            walls = Box.between((first[0], top, first[2]), (gesture.end[0], top, gesture.end[2]))
        width, _height, depth = walls.size
        ridge_along_x = (width > depth) != (self.turns % 2 == 1)
        x, y, z = walls.low
        return paste(valley, (x - 1, y + self.lift, z - 1), designs.roof(width, depth, ridge_along_x))


def one_block(valley: Valley, hit: Hit, block: Block) -> Stroke:
    """Return what a click does. A door is two blocks high, and a door or a window goes into a wall."""
    if block is Block.AIR:
        return fill(valley, hit.block, hit.block, "box", block)
    is_let_in = block in (Block.DOOR, Block.WINDOW) and _is_a_wall(valley, hit)
    cell = hit.block if is_let_in else hit.space
    if block is Block.DOOR and is_let_in:
        # Wherever the wall was clicked, the door goes down to the higher of the floor and the ground.
        while _is_built(valley, below := moved(cell, UP, -1)) and all(
            valley.at(moved(below, hit.axis, way)) is Block.AIR for way in (-1, 1)
        ):
            cell = below
    top = moved(cell, UP, 1) if block is Block.DOOR else cell
    if not is_let_in:
        return fill(valley, cell, top, "box", block)
    box = Box.between(cell, top).within(valley.bounds)
    return stroke_of(valley, box, block, np.ones(box.size, bool))


def copy_of(selection: Stroke) -> Volume:
    """Return the blocks that a selection holds, in the materials that a player can place."""
    blocks = np.where(selection.changed, selection.before, 0)
    return np.asarray(AS_PLACEABLE[blocks[Box.round(blocks > 0).slices]])


def _is_built(valley: Valley, cell: Cell) -> bool:
    """Return whether a cell holds something other than the land that the valley grew with."""
    block = valley.at(cell)
    return block is not Block.AIR and not (IS_GROUND[block] and cell[UP] < valley.ground[cell[0], cell[2]])


def _is_on_land(valley: Valley, hit: Hit) -> bool:
    return bool(IS_GROUND[valley.at(hit.block)]) and not _is_built(valley, hit.block)


def _is_a_wall(valley: Valley, hit: Hit) -> bool:
    """Return whether a face is the broad side of a wall, and not its end or the side of a gap."""
    if hit.axis == UP or not _is_built(valley, hit.block) or not IS_CUBE[valley.at(hit.block)]:
        return False
    is_a_gap = valley.at(moved(hit.space, hit.axis, hit.outwards)) is not Block.AIR
    beside = [valley.at(moved(hit.block, 2 - hit.axis, way)) for way in (-1, 1)]
    return not is_a_gap and any(block is not Block.AIR for block in beside)


def _is_a_step(valley: Valley, hit: Hit) -> bool:
    """Return whether a face is the side of a step in the land, which is easy to hit by chance."""
    is_top = valley.at(moved(hit.block, UP, 1)) is Block.AIR
    return hit.axis != UP and is_top and not _is_built(valley, hit.block)


def _on_the_ground(valley: Valley, cell: Cell) -> Cell:
    """Return the space on the ground under a cell, so that what is aimed at a tree does not land in it."""
    column = Box.between(cell, cell).within(valley.bounds)
    if 0 in column.size[::2]:
        return cell
    return cell[0], min(int(designs.standing_heights(valley, column)[0, 0]), max(cell[UP], 4)), cell[2]


def _repaint(valley: Valley, gesture: Gesture, block: Block) -> Stroke:
    """On a wall, repaint the rectangle. From above, follow the slope of the land or the roof under it."""
    start, end = gesture.start, gesture.end
    if gesture.axis != UP or start == end:
        box = Box.between(start, end).within(valley.bounds)
        return stroke_of(valley, box, block, valley.blocks[box.slices] != Block.AIR)
    box = Box.between(moved(start, UP, -REPAINT_REACH), moved(end, UP, REPAINT_REACH)).within(valley.bounds)
    there = valley.blocks[box.slices]
    first = valley.at(start)
    is_alike = IS_GROUND[there] if IS_GROUND[first] else there == first
    columns = valley.blocks[box.slices[0], :, box.slices[2]]
    is_covered = np.pad(IS_CUBE[columns[:, 1:]], ((0, 0), (0, 1), (0, 0)))[:, box.slices[UP]]
    return stroke_of(valley, box, block, is_alike & ~is_covered)


def _select(valley: Valley, gesture: Gesture) -> Stroke:
    """Take what stands on the land in the rectangle. Begun on a building, take it from that block up."""
    if gesture.start == gesture.end:
        return _select_joined(valley, gesture.hit.block)
    is_on_a_building = _is_built(valley, gesture.hit.block) and not IS_TREE[valley.at(gesture.hit.block)]
    first = gesture.hit.block if is_on_a_building else gesture.start
    last = gesture.end
    foot = first[UP] if is_on_a_building else 0
    top = valley.bounds.high[UP]
    box = Box.between((first[0], foot, first[2]), (last[0], top, last[2])).within(valley.bounds)
    is_land = IS_GROUND[valley.blocks[box.slices]] & valley.under_ground(box)
    return stroke_of(valley, box, Block.AIR, ~is_land)


def _select_joined(valley: Valley, cell: Cell) -> Stroke:
    """Take all that is joined to a block, even by a corner. What was built and what grew do not join."""
    is_placeable = table_of(*PLACEABLE)
    stands = (valley.blocks != Block.AIR) & ~(IS_GROUND[valley.blocks] & valley.under_ground(valley.bounds))
    stands &= is_placeable[valley.blocks] == is_placeable[valley.at(cell)]
    box = Box.between(cell, cell).within(valley.bounds)
    found = stands[box.slices]
    while found.any():
        wider = Box(cell_of(np.subtract(box.low, 1)), cell_of(np.add(box.high, 1)))
        grown = np.pad(found, 1)
        for axis in range(3):
            grown = grown | np.roll(grown, 1, axis) | np.roll(grown, -1, axis)
        inside = wider.within(valley.bounds)
        grown = grown[inside.slices_in(wider)] & stands[inside.slices]
        if grown.sum() == found.sum():
            break
        tight = Box.round(grown)
        box, found = tight.shifted(inside.low), grown[tight.slices]
    return stroke_of(valley, box, Block.AIR, found)
