"""The things in the village that move, such as sails, boats, people and animals.

Each motion is a pure function of time, so nothing about a figure needs to be saved. Angles are in degrees.
At a heading of 0 a figure is as it was modelled, and at 90 what pointed to higher z points to lower x.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct, structs

from blockwell.valley.faces import Faces
from blockwell.valley.picking import Vector

Place = tuple[Vector, Vector]
"""A position, and a heading, pitch and roll."""
Angle = Literal["heading", "pitch", "roll"]

STEPS_A_SECOND = 3.2
WADDLE = 45
"""How many degrees a walker leans to each side, for each block of its hop."""


class Range(NamedTuple):
    """How far a motion takes a figure from its place in a while, and the most degrees that it tips it."""

    low: Vector = (0, 0, 0)
    high: Vector = (0, 0, 0)
    tipping: float = 0


class Spin(Struct, frozen=True, tag=True):
    """Turns for ever, like sails, a lamp or the hand of a clock."""

    angle: Angle
    degrees_a_second: float
    heading: float = 0

    def place(self, at: Vector, seconds: float) -> Place:
        return at, _turned(self.angle, seconds * self.degrees_a_second % 360, self.heading)

    def range(self, _start: float, _end: float) -> Range:
        return Range(tipping=0 if self.angle == "heading" else 180)


class Swing(Struct, frozen=True, tag=True):
    """Turns to and fro, like a bell or a flag."""

    angle: Angle
    degrees: float
    period: float
    heading: float = 0

    def place(self, at: Vector, seconds: float) -> Place:
        return at, _turned(self.angle, self.degrees * _wave(seconds, self.period), self.heading)

    def range(self, _start: float, _end: float) -> Range:
        return Range(tipping=0 if self.angle == "heading" else abs(self.degrees))


class Wheel(Struct, frozen=True, tag=True):
    """Flies in circles round a point, rising and falling. The shape is modelled away from that point."""

    period: float
    rise: float

    def place(self, at: Vector, seconds: float) -> Place:
        height = at[1] + self.rise * _wave(seconds, self.period / 3)
        return (at[0], height, at[2]), (seconds / self.period % 1 * 360, 0, 0)

    def range(self, _start: float, _end: float) -> Range:
        return Range((0, -abs(self.rise), 0), (0, abs(self.rise), 0))


class Route(Struct, frozen=True, tag=True):
    """Goes from mark to mark, and starts again after the last, like a villager, a boat or a train."""

    times: tuple[float, ...]
    """When it passes each mark. The first time is 0."""
    marks: tuple[tuple[float, float, float, float], ...]
    """How far it is from the figure's `at` in x, y and z, and its heading."""
    hop: float = 0
    """How high it bounces with each step while it is on the move."""
    rocking: float = 0
    """How many degrees it rocks all the time, on water or in the air."""

    def place(self, at: Vector, seconds: float) -> Place:
        times = self.times
        now = seconds % times[-1]
        ahead = bisect_right(times, now, hi=len(times) - 1)
        since, takes = now - times[ahead - 1], times[ahead] - times[ahead - 1]
        gone = since / takes
        x, y, z, heading = self.marks[ahead - 1]
        to_x, to_y, to_z, to_heading = self.marks[ahead]
        y += (to_y - y) * gone
        pitch = roll = 0.0
        if self.hop and (x != to_x or z != to_z):
            # A whole number of steps fits between two marks, so that a walker never stops in the air.
            step = self.hop * math.sin(math.pi * gone * round(takes * STEPS_A_SECOND))
            y, roll = y + abs(step), step * WADDLE
        elif self.rocking:
            pitch, roll = self.rocking * _wave(seconds, 4.3), self.rocking * 0.6 * _wave(seconds, 5.9)
        position = at[0] + x + (to_x - x) * gone, at[1] + y, at[2] + z + (to_z - z) * gone
        return position, (heading + (to_heading - heading) * gone, pitch, roll)

    def range(self, start: float, end: float) -> Range:
        x, y, z, *_headings = zip(*self._passed(start, end), strict=False)
        tipping = self.hop * WADDLE + 1.6 * self.rocking
        return Range((min(x), min(y), min(z)), (max(x), max(y) + self.hop, max(z)), tipping)

    def _passed(self, start: float, end: float) -> Sequence[tuple[float, ...]]:
        """Return where its way has it at two times, and the marks that it passes between them."""
        times, marks = self.times, self.marks
        if end - start >= times[-1]:
            return marks
        first, last = start % times[-1], end % times[-1]
        after, before = bisect_right(times, first), bisect_right(times, last)
        between = marks[after:before] if first <= last else marks[after:] + marks[:before]
        level = structs.replace(self, hop=0)
        return [*between, *(level.place((0, 0, 0), seconds)[0] for seconds in (start, end))]


Motion = Spin | Swing | Wheel | Route


@dataclass(frozen=True, eq=False)
class Figure:
    faces: Faces
    """Its shape, about the point on which it turns."""
    at: Vector
    is_light: bool = False
    """Whether it is drawn as a glow, like the beam of a lamp. Its faces' shades are then its strength."""
    motion: Motion | None = None
    name: str = ""
    """What it is, such as "sails" or "sheep". It is never shown to a player."""
    is_built: bool = False
    """Whether it stands in for the landmark's `loose` cells. Every other figure moves in afterwards."""

    def place_at(self, seconds: float) -> Place:
        """Return where it is, and its heading, pitch and roll in degrees, as Panda3D turns a node."""
        return self.motion.place(self.at, seconds) if self.motion else (self.at, (0, 0, 0))

    def box(self, start: float = 0, end: float = math.inf) -> tuple[Vector, Vector]:
        """Return the lowest and the highest corner of a box that no part of it leaves between two times."""
        low, high, tipping = self.motion.range(start, end) if self.motion else Range()
        reach, radius, foot, top = self._extent
        tipped = reach * math.radians(tipping)
        aside, below, above = (
            min(radius + tipped, reach),
            max(foot - tipped, -reach),
            min(top + tipped, reach),
        )
        x, y, z = self.at
        return (
            (x + low[0] - aside, y + low[1] + below, z + low[2] - aside),
            (x + high[0] + aside, y + high[1] + above, z + high[2] + aside),
        )

    @cached_property
    def _extent(self) -> tuple[float, float, float, float]:
        """How far it reaches from the point on which it turns: in all, to the side, down and up."""
        corners = self.faces.corners.reshape(-1, 3)
        reach, radius = (np.linalg.norm(each, axis=1).max() for each in (corners, corners[:, ::2]))
        return float(reach), float(radius), float(corners[:, 1].min()), float(corners[:, 1].max())


def _wave(seconds: float, period: float) -> float:
    return math.sin(seconds * math.tau / period)


def _turned(angle: Angle, degrees: float, heading: float) -> Vector:
    if angle == "heading":
        return heading + degrees, 0, 0
    return (heading, degrees, 0) if angle == "pitch" else (heading, 0, degrees)
