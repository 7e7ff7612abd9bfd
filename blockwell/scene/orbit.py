"""The camera that circles a valley. A unit is a block, and y is height."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from blockwell.valley.picking import Vector

FIELD_OF_VIEW = 40
"""Degrees across the window's shorter side."""
NEAREST, FURTHEST = 5, 130
LOWEST_PITCH, HIGHEST_PITCH = 3, 85
CLEARANCE = 1.6


@dataclass
class Orbit:
    x: float
    z: float
    heading: float
    pitch: float
    distance: float
    limits: tuple[int, int]
    ground: Callable[[float, float], float]
    """The height of the highest thing near a point."""
    y: float = 0

    def turn(self, degrees_round: float, degrees_up: float) -> None:
        self.heading = (self.heading + degrees_round) % 360
        self.pitch = min(max(self.pitch + degrees_up, LOWEST_PITCH), HIGHEST_PITCH)

    def pan(self, right: float, ahead: float) -> None:
        """In parts of the distance, so that it feels the same at any zoom."""
        sine, cosine = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        self.x = min(max(self.x + (right * cosine - ahead * sine) * self.distance, 0), self.limits[0])
        self.z = min(max(self.z + (right * sine + ahead * cosine) * self.distance, 0), self.limits[1])

    def zoom(self, factor: float) -> None:
        self.distance = min(max(self.distance / factor, NEAREST), FURTHEST)

    def eye(self) -> Vector:
        """Lifted, where it would be in the ground."""
        heading, pitch = math.radians(self.heading), math.radians(self.pitch)
        flat = self.distance * math.cos(pitch)
        x, z = self.x + flat * math.sin(heading), self.z - flat * math.cos(heading)
        return x, max(self.y + self.distance * math.sin(pitch), self.ground(x, z) + CLEARANCE), z
