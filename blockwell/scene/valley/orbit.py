"""The camera that circles a valley. A unit is a block, and y is height."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from blockwell.valley.picking import Vector

FIELD_OF_VIEW = 40
"""The angle, in degrees, across the window's shorter side."""
NEAREST, FURTHEST = 5, 130
LOWEST_PITCH, HIGHEST_PITCH = 3, 85
CLEARANCE = 1.6


@dataclass
class Orbit:
    """A camera that looks at the point (x, y, z) from a heading, a pitch and a distance."""

    x: float
    z: float
    heading: float
    pitch: float
    distance: float
    limits: tuple[int, int]
    ground: Callable[[float, float], float]
    """Returns the height of the highest thing near a point."""
    y: float = 0
    tower: tuple[Vector, Vector] | None = None
    """The low and high corners of a box that the eye stays out of."""

    @property
    def target(self) -> Vector:
        return self.x, self.y, self.z

    def focus(self, distance: float) -> None:
        """Circle the point that lies this far along the line of sight. The picture stays as it is."""
        eye = self.eye()
        now = math.dist(eye, self.target)
        self.pitch = math.degrees(math.asin((eye[1] - self.y) / now))
        self.distance = min(max(distance, NEAREST), FURTHEST)
        self._scale_about(eye, self.distance / now)

    def turn(self, degrees_round: float, degrees_up: float, about: Vector | None = None) -> None:
        """Circle the target, or else another point, which then keeps its place in the picture."""
        pitch = min(max(self.pitch + degrees_up, LOWEST_PITCH), HIGHEST_PITCH)
        if about:
            right, ahead = _turned(self.x - about[0], self.z - about[2], -self.heading)
            ahead, up = _turned(ahead, self.y - about[1], self.pitch - pitch)
            x, z = _turned(right, ahead, self.heading + degrees_round)
            self.x, self.y, self.z = about[0] + x, about[1] + up, about[2] + z
        self.heading, self.pitch = (self.heading + degrees_round) % 360, pitch

    def pan(self, right: float, ahead: float) -> None:
        """Move the point that is circled. The steps are fractions of the distance, to suit any zoom."""
        sine, cosine = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        self.x = min(max(self.x + (right * cosine - ahead * sine) * self.distance, 0), self.limits[0])
        self.z = min(max(self.z + (right * sine + ahead * cosine) * self.distance, 0), self.limits[1])

    def zoom(self, factor: float, towards: Vector | None = None) -> None:
        """Come nearer to the target, or else to another point, which then keeps its place in the picture."""
        before = self.distance
        self.distance = min(max(before / factor, NEAREST), FURTHEST)
        if towards:
            self._scale_about(towards, self.distance / before)

    def eye(self) -> Vector:
        """Return the camera's position, lifted if it would be in the ground."""
        heading, pitch = math.radians(self.heading), math.radians(self.pitch)
        way = (math.cos(pitch) * math.sin(heading), math.sin(pitch), -math.cos(pitch) * math.cos(heading))
        reach = self._reach(way)
        x, y, z = self.x + reach * way[0], self.y + reach * way[1], self.z + reach * way[2]
        return x, max(y, self.ground(x, z) + CLEARANCE), z

    def _scale_about(self, point: Vector, scale: float) -> None:
        self.x, self.y, self.z = (
            fixed + (at - fixed) * scale for at, fixed in zip(self.target, point, strict=True)
        )

    def _reach(self, way: Vector) -> float:
        """Return how far off the eye is: the orbit's distance, or more if that would be inside the tower."""
        if self.tower is None:
            return self.distance
        axes = list(zip((self.x, self.y, self.z), way, *self.tower, strict=True))
        if not all(low < start + step * self.distance < high for start, step, low, high in axes):
            return self.distance
        return min(((high if step > 0 else low) - start) / step for start, step, low, high in axes if step)


def _turned(first: float, second: float, degrees: float) -> tuple[float, float]:
    """Return a vector turned from its first axis towards its second."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return first * cosine - second * sine, first * sine + second * cosine
