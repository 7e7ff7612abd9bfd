"""What must be known of a picture of the village in order to draw into it afterwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import ceil, floor
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.areas import Area
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.changes import View
from blockwell.scene.base.layout import Rect
from blockwell.scene.base.stage import aim
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.land import BLOCK_SIZE, in_tower_units, land_root
from blockwell.scene.world.shelters import Shelters
from blockwell.valley.picking import Vector
from blockwell.village.landmarks import Lookout

WHOLE_WINDOW = Rect(0, 0, 1, 1)
DEPTH_MARGIN = 1.005
"""A picture counts as so much further away than it is, so that what stands on it is not hidden by it."""
_UNMOVED = p3d.LMatrix4f.ident_mat()


class Projection:
    """Finds where the points of a valley are in a picture."""

    def __init__(self, pose: Pose, size: tuple[int, int]) -> None:
        camera = p3d.NodePath(p3d.Camera("projection", p3d.PerspectiveLens()))
        aim(camera, pose, size)
        lens = camera.node().get_lens()
        self.near_far = (lens.get_near(), lens.get_far())
        to_camera = land_root("land").get_mat() * camera.get_transform().get_inverse().get_mat()
        self.to_clip = to_camera * lens.get_projection_mat()
        self._view = View(to_camera, p3d.LMatrix4f(lens.get_projection_mat()), size)

    def clip(self, point: Vector) -> p3d.LVecBase4f:
        return self.to_clip.xform((point[0], point[2], point[1], 1))

    def share(self, point: Vector) -> tuple[float, float]:
        """Return how far across and up the picture a point is, from 0 to 1. It must be before the camera."""
        x, y, _z, ahead = self.clip(point)
        return (x / ahead + 1) / 2, (y / ahead + 1) / 2

    def pixels_round(self, box: tuple[Vector, Vector]) -> Area:
        """Return an area that holds all that shows of a box. It is found quickly, and may be too large."""
        (x0, y0, z0), (x1, y1, z1) = box
        return self._view.area_of(p3d.BoundingBox((x0, z0, y0), (x1, z1, y1)), _UNMOVED)

    def area(self, points: Iterable[Vector]) -> Rect | None:
        """Return the shares of the picture within which all these points lie, or None if they are outside."""
        points = list(points)
        in_front = [point for point in points if self.clip(point)[3] > self.near_far[0]]
        if len(in_front) < len(points):
            return WHOLE_WINDOW if in_front else None
        across, up = zip(*map(self.share, points), strict=True)
        area = Rect(max(min(across), 0), max(min(up), 0), min(max(across), 1), min(max(up), 1))
        return area if area.width > 0 and area.height > 0 else None


@dataclass(frozen=True, eq=False)
class Sight:
    """One picture of the village. Whatever paints a new picture makes a new one of these."""

    pose: Pose
    size: tuple[int, int]
    light: Light
    """It also has the valley's shadows."""
    depth: p3d.Texture
    built: int
    """How many landmarks are finished in it."""
    has_figures: bool = False
    """Whether their figures are painted into it, standing still."""
    shelters: Shelters = field(default_factory=Shelters)

    @cached_property
    def projection(self) -> Projection:
        return Projection(self.pose, self.size)

    def depth_inputs(self) -> dict[str, Any]:
        """Return what models/shaders/picture_depth.glsl needs."""
        return {
            "picture_depth": self.depth,
            "window_size": self.size,
            "near_far": self.projection.near_far,
            "depth_margin": DEPTH_MARGIN,
        }

    def pixels_of(self, shares: Rect) -> Area:
        (width, height), (left, bottom, right, top) = self.size, shares
        return Area(floor(left * width), floor(bottom * height), ceil(right * width), ceil(top * height))


def corners_of(box: tuple[Vector, Vector], margin: float = 0) -> list[Vector]:
    spans = ((low - margin, high + margin) for low, high in zip(*box, strict=True))
    return [(x, y, z) for x, y, z in product(*spans)]


def pose_at(lookout: Lookout, pixels: float, right: float = 0, up: float = 0) -> Pose:
    """Return the pose in which a lookout's span covers so many pixels, this far from the picture's middle."""
    aside, beyond, height = in_tower_units(lookout.target)
    distance, scale = lookout.distance * BLOCK_SIZE, pixels / (lookout.span * BLOCK_SIZE)
    return Pose(lookout.heading, distance, height, scale, -right, -up, lookout.pitch, beyond, aside)
