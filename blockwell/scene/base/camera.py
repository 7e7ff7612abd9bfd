"""Where the camera stands.

At a flat well the camera is level and its lens is shifted, so that vertical lines stay vertical.
"""

import math
from typing import NamedTuple

import panda3d.core as p3d

from blockwell.scene.base.easing import in_out_sine, share
from blockwell.scene.base.layout import Layout, Rect


class Viewpoint(NamedTuple):
    heading: float
    """Degrees round the well. Below 0, the camera stands to the left of the well."""
    distance: float
    height: float


STRAIGHT = Viewpoint(0, 44, 15)
ANGLED = Viewpoint(-24, 44, 18)
ARRIVING = Viewpoint(-38, 50, 22)


class Pose(NamedTuple):
    """The place of the camera and the setting of its lens. `stage.aim` puts a camera into a pose."""

    heading: float
    distance: float
    height: float
    scale: float
    """How many pixels one unit covers in the middle of the well."""
    shift_x: float
    shift_y: float
    """The two shifts are the pixels from the lens's axis to the middle of the window."""
    pitch: float = 0
    """How many degrees the camera looks down, at a point `height` up and `beyond` the tower's front."""
    beyond: float = 0
    aside: float = 0
    """How far that point is to the right of the tower's middle."""

    def eye(self) -> tuple[float, float, float]:
        angle, pitch = math.radians(self.heading), math.radians(self.pitch)
        flat, up = self.distance * math.cos(pitch), self.distance * math.sin(pitch)
        return self.aside + flat * math.sin(angle), self.beyond - flat * math.cos(angle), self.height + up

    def pixel_of(self, x: float, y: float, z: float) -> tuple[float, float]:
        """Return how far right of and above the window's middle a level camera sees a point."""
        sine, cosine = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        scale = self.scale * self.distance / (self.distance - x * sine + y * cosine)
        return (x * cosine + y * sine) * scale - self.shift_x, (z - self.height) * scale - self.shift_y

    def reach_left(self, window_width: int) -> float:
        """Return how far left of the well's middle the window reaches, in the plane of the block fronts."""
        angle = math.radians(self.heading)
        seen = (window_width / 2 - self.shift_x) / self.scale
        return seen / (math.cos(angle) - seen * math.sin(angle) / self.distance)


def frame(layout: Layout, viewpoint: Viewpoint, size: tuple[int, int], zoom: float = 1.0) -> Pose:
    """Return the pose that shows all of the layout, as large as the window allows."""
    seen = _project(layout, viewpoint)
    scale = min(size[0] / seen.width, size[1] / seen.height) * zoom
    middle_x, middle_y = seen.middle, (seen.bottom + seen.top) / 2
    cell = layout.opening.cell
    if viewpoint.heading or scale * cell < 6:
        return Pose(*viewpoint, scale, middle_x * scale, middle_y * scale)
    # Straight on, every cell gets the same whole pixels, with its edges between them.
    scale = math.floor(scale * cell + 1e-6) / cell

    def snapped(middle: float, edge: float, pixels: int) -> float:
        return edge * scale + pixels / 2 - round((edge - middle) * scale + pixels / 2)

    shift_x = snapped(middle_x, -layout.opening.half_width, size[0])
    return Pose(*viewpoint, scale, shift_x, snapped(middle_y, -viewpoint.height, size[1]))


def standing_at(x: float) -> p3d.Mat4:
    """Return a matrix that moves a tower to `x`, sheared so that it still looks as it does from in front."""
    return p3d.Mat4(1, 0, 0, 0, x / STRAIGHT.distance, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1)


def _project(layout: Layout, viewpoint: Viewpoint) -> Rect:
    """Return the bounds of the tower and its boards as they are seen from the viewpoint."""
    whole = layout.in_view
    reach = layout.opening.half_width + 3
    points = [(x, 0.0, viewpoint.height) for x in (whole.left, whole.right)]
    points += [(x, 0.0, z) for x in (-reach, reach) for z in (whole.bottom, whole.top)]
    for board in layout.boards.values():
        left, bottom, right, top = board.rect
        points += [(x, board.y, z) for x in (left - 0.25, right + 0.25) for z in (bottom, top)]
    sine, cosine = math.sin(math.radians(viewpoint.heading)), math.cos(math.radians(viewpoint.heading))
    across, up = [], []
    for x, y, z in points:
        nearness = viewpoint.distance / (viewpoint.distance - x * sine + y * cosine)
        across.append((x * cosine + y * sine) * nearness)
        up.append((z - viewpoint.height) * nearness)
    return Rect(min(across), min(up), max(across), max(up))


class Flight:
    """A timed move of the camera from one pose to another.

    Both ends are passed in on every frame, since the window may be resized on the way.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._started: float | None = None

    def is_over(self, now: float) -> bool:
        return self._started is not None and now >= self._started + self._seconds

    def gone(self, now: float) -> float:
        """Return the share of the way that is behind. The first call starts the flight."""
        if self._started is None:
            self._started = now
        return in_out_sine(share(now - self._started, self._seconds))

    def pose(self, now: float, start: Pose, end: Pose) -> Pose:
        gone = self.gone(now)
        return Pose(*(first + (last - first) * gone for first, last in zip(start, end, strict=True)))
