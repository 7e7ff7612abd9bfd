"""The things in the village that move, such as sails, boats, people and animals."""

from dataclasses import dataclass

from blockwell.valley.faces import Faces
from blockwell.valley.picking import Vector


@dataclass(frozen=True, eq=False)
class Figure:
    faces: Faces
    """Its shape, about the point on which it turns."""
    at: Vector
    is_light: bool = False
    """Whether it is drawn as a glow, like the beam of a lamp. Its faces' shades are then its strength."""

    def place_at(self, seconds: float) -> tuple[Vector, Vector]:
        """Return where it is, and its heading, pitch and roll in degrees, as Panda3D turns a node."""
        return self.at, (0, 0, 0)
