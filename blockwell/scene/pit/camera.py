"""The two ways to look at a pit. The camera keeps its place in the valley, and the pit turns before it."""

import math

from blockwell.rules.shapes import Size
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.layout import Rect
from blockwell.scene.pit.walls import COPING, FOOTING, thickness
from blockwell.scene.world.land import GROUND

MIDDLE = 3.0
"""How far beyond the tower's front the pit stands."""
SIDE_HEADING, SIDE_PITCH, SIDE_DISTANCE = 24, 25, 62
SPAWN_ROOM = 2.2
OFF_CENTRE = 0.39
"""How far the shaft's camera stands from the middle, as a fraction of the pit's shorter side.

From straight above the middle, a column's height would hardly show.
"""


def cell_size(size: Size) -> float:
    """Return the side of a cell, in the tower's units."""
    return min(25 / (size.height + 3), 20 / _across(size))


def floor_height(size: Size) -> float:
    return GROUND + FOOTING * cell_size(size)


def shaft_pose(size: Size, room: Rect) -> Pose:
    """Return the pose that looks down the shaft and fits it into `room`.

    `room` is in pixels from the middle of the window, with up positive.
    """
    cell = cell_size(size)
    longer = max(size.width, size.depth)
    above = max(0.85 * size.height, 8)
    across = (longer + 2 * thickness(size) + 0.1) * above / (above - COPING - 0.1)
    scale = min(room.width, room.height) / (across * cell)
    nearer = OFF_CENTRE * min(size.width, size.depth) * cell
    rim = floor_height(size) + size.height * cell
    shift_y = nearer * scale - (room.bottom + room.top) / 2
    return Pose(0, above * cell, rim, scale, -room.middle, shift_y, 90, MIDDLE - nearer)


def side_pose(size: Size, room: Rect) -> Pose:
    """Return the pose that looks at the pit from the side and fits it into `room`."""
    cell = cell_size(size)
    pitch = math.radians(SIDE_PITCH)
    tall, across = (size.height + FOOTING + SPAWN_ROOM) * cell, _across(size) * cell
    seen = tall * math.cos(pitch) + across * math.sin(pitch) * 0.85
    scale = min(room.width / (across * 1.06), room.height / (seen * 1.03))
    middle = (room.bottom + room.top) / 2
    return Pose(0, SIDE_DISTANCE, GROUND + tall * 0.46, scale, -room.middle, -middle, SIDE_PITCH, MIDDLE)


def over_the_valley(window: tuple[int, int]) -> Pose:
    """Return the pose from which the valley behind the shaft is painted.

    The shaft's own pose would show only a few blocks of grass.
    """
    return Pose(0, 200, 0, max(window) / 215, 0, 0, 62, 62)


def _across(size: Size) -> float:
    return math.hypot(size.width + 2 * thickness(size), size.depth + 2 * thickness(size))
