"""Someone on foot in a valley. A unit is a block, and time goes in ticks of 1/60 s."""

import math
from dataclasses import dataclass, field

import numpy as np

from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import IS_GROUND, Block, table_of
from blockwell.valley.boxes import Box, cell_of
from blockwell.valley.landscape import WATER
from blockwell.valley.picking import Vector
from blockwell.valley.world import MASONRY, Valley

HALF_WIDTH, HEIGHT, EYES = 0.3, 1.75, 1.55
# Speeds are in blocks a tick. All are well below 1, so no move can pass through a block.
PACE, SWIMMING_PACE, FASTEST_FALL = 0.075, 0.045, 0.5
GRAVITY, JUMP = 0.0075, 0.145
FLOATS_AT = WATER - 1.2
"""The height of a swimmer's feet, at which the eyes are just above the water."""
STEP, CLIMB_OUT = 1, 1.5
"""How high a ledge may be for a walker, and for a swimmer, to get onto it without a jump."""
SIDESTEPS = (0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)
DOOR_REACH = 1.3
STEEPEST_LOOK = 85
GAP = 1e-4
"""A walker keeps this far from a block, so that rounding never puts them inside it."""
IS_SOLID = ~table_of(Block.AIR, Block.DOOR)


@dataclass
class Walker:
    """A body that walks, jumps and swims, and is never inside a block.

    The walk's screen calls `tick` from the game's fixed clock, so a slow frame means more ticks and never a
    longer step. `feet` is the middle of the body's underside. It only reads the valley.
    """

    valley: Valley
    feet: list[float]
    heading: float = 0
    """At 0 it faces towards higher z, and at 90 towards lower x."""
    pitch: float = 0
    """Degrees above the horizon."""
    rising: float = 0
    is_standing: bool = False
    _eyes_lag: float = field(default=0, repr=False)
    """How far the eyes are still below their place after a step up, so that the view does not jolt."""

    @classmethod
    def near(cls, valley: Valley, point: Vector, heading: float, short_by: float = 6) -> "Walker":
        """Return a walker on open ground some blocks short of a point, and facing it."""
        tops = valley.heights()
        x, z = np.indices(tops.shape)
        angle = math.radians(heading)
        wanted = (point[0] + short_by * math.sin(angle), point[2] - short_by * math.cos(angle))
        top_blocks = valley.blocks[x, tops, z]
        is_open = IS_GROUND[top_blocks] | (top_blocks == Block.PATH)
        distance = np.hypot(x + 0.5 - wanted[0], z + 0.5 - wanted[1]) + 8 * ~is_open
        if not valley.name.plain:
            distance += 40 * (tops + 1 < WATER)
            distance[MASONRY.slices[::2]] = np.inf
        i, j = map(int, np.unravel_index(distance.argmin(), tops.shape))
        foot = float(tops[i, j] + 1) if valley.name.plain else max(float(tops[i, j] + 1), FLOATS_AT)
        if math.dist((i, j), point[::2]) > 3:
            heading = math.degrees(math.atan2(i + 0.5 - point[0], point[2] - j - 0.5))
        return cls(valley, [i + 0.5, foot + GAP, j + 0.5], heading)

    @property
    def is_swimming(self) -> bool:
        return not self.valley.name.plain and self.feet[1] < FLOATS_AT + 0.3

    def eye(self) -> Vector:
        x, y, z = self.feet
        return x, y + EYES - self._eyes_lag, z

    def look(self, left: float, up: float) -> None:
        self.heading = (self.heading + left) % 360
        self.pitch = min(max(self.pitch + up, -STEEPEST_LOOK), STEEPEST_LOOK)

    def tick(self, right: int, ahead: int, jumps: bool) -> None:
        while self.is_blocked():  # Another window has built here.
            self.feet[1] = math.floor(self.feet[1]) + 1 + GAP
        self._eyes_lag = max(self._eyes_lag * 0.85 - 0.002, 0)
        if right or ahead:
            pace = (SWIMMING_PACE if self.is_swimming else PACE) / math.hypot(right, ahead)
            sine, cosine = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
            self._stride(0, (right * cosine - ahead * sine) * pace)
            self._stride(2, (right * sine + ahead * cosine) * pace)
        if jumps and (self.is_standing or self.is_swimming):
            self.rising = JUMP
        elif self.is_swimming:
            self.rising = self.rising * 0.75 + (FLOATS_AT - self.feet[1]) * 0.02
        else:
            self.rising = max(self.rising - GRAVITY, -FASTEST_FALL)
        has_room = self._move(1, self.rising)
        self.is_standing = not has_room and self.rising < 0
        if not has_room:
            self.rising = 0

    def is_blocked(self) -> bool:
        body = self._cells_within(0)
        if not self.valley.name.plain and 0 not in body.within(MASONRY).size:
            return True
        return bool(IS_SOLID[self._blocks_in(body)].any())

    def doors_within_reach(self) -> frozenset[Cell]:
        near = self._cells_within(DOOR_REACH).within(self.valley.bounds)
        doors = np.argwhere(self._blocks_in(near) == Block.DOOR) + near.low
        return frozenset(map(cell_of, doors))

    def _blocks_in(self, box: Box) -> np.ndarray:
        return self.valley.blocks[box.within(self.valley.bounds).slices]

    def _cells_within(self, reach: float) -> Box:
        x, y, z = self.feet
        wide = HALF_WIDTH + reach
        low = cell_of([math.floor(at) for at in (x - wide, y - reach, z - wide)])
        return Box.between(low, cell_of([math.floor(at) for at in (x + wide, y + HEIGHT + reach, z + wide)]))

    def _move(self, axis: int, distance: float) -> bool:
        """Go as far along an axis as there is room for, and return whether that was all the way."""
        before = self.feet[axis]
        self.feet[axis] += distance
        if axis != 1:
            edge = self.valley.bounds.high[axis]
            self.feet[axis] = min(max(self.feet[axis], HALF_WIDTH + GAP), edge - HALF_WIDTH - GAP)
        if not self.is_blocked():
            return True
        if distance > 0:
            reach = HEIGHT if axis == 1 else HALF_WIDTH
            self.feet[axis] = max(math.floor(self.feet[axis] + reach) - reach - GAP, before)
        else:
            reach = 0 if axis == 1 else HALF_WIDTH
            self.feet[axis] = min(math.floor(self.feet[axis] - reach) + 1 + reach + GAP, before)
        return False

    def _stride(self, axis: int, distance: float) -> None:
        start = list(self.feet)
        if self._move(axis, distance):
            return
        stopped = list(self.feet)
        if not self._step_up(start, axis, distance):
            self.feet = stopped
            self._slide_round_a_corner(axis, distance)

    def _slide_round_a_corner(self, axis: int, distance: float) -> None:
        """Edge sideways if a gap is just beside the way, so that a doorway need not be hit exactly."""
        stopped, across = list(self.feet), 2 - axis
        for aside in SIDESTEPS:
            self.feet = list(stopped)
            self.feet[across] += aside
            is_inside = HALF_WIDTH < self.feet[across] < self.valley.bounds.high[across] - HALF_WIDTH
            has_room = is_inside and not self.is_blocked() and self._move(axis, distance)
            self.feet = stopped
            if has_room:
                self._move(across, math.copysign(abs(distance) * 0.7, aside))
                return

    def _step_up(self, start: list[float], axis: int, distance: float) -> bool:
        """Take the stride again from a low ledge's height. A fence must be jumped, so it keeps one in."""
        self.feet = list(start)
        self.feet[axis] += distance
        meets_a_fence = (self._blocks_in(self._cells_within(0)) == Block.FENCE).any()
        self.feet = list(start)
        if meets_a_fence or not (self.is_standing or self.is_swimming):
            return False
        highest = start[1] + (CLIMB_OUT if self.is_swimming else STEP)
        for ledge in range(math.floor(start[1]) + 1, math.floor(highest) + 1):
            self.feet = [start[0], ledge + GAP, start[2]]
            if self.is_blocked():
                break
            if self._move(axis, distance):
                self._eyes_lag = min(self._eyes_lag + ledge - start[1], EYES - 0.3)
                self.rising = 0
                return True
        return False
