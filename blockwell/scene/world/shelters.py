"""Where in the window a tower and its boards stand."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from blockwell.scene.base.areas import Area
from blockwell.scene.base.camera import Pose, standing_at
from blockwell.scene.base.layout import OPENING_HEIGHT, Layout, Rect

SOLID_BESIDE, SOLID_BELOW, SOLID_ABOVE = 1.5, 2.0, 1.0
"""The masonry has no gap within so many units of the opening."""
BOARD_RELIEF, BOARD_MARGIN = 0.5, 0.1
"""What is shown on a board stands out from it by less than the first, and keeps the second from its edge."""


class Shelters(NamedTuple):
    """The areas in which nothing of the valley shows."""

    towers: tuple[Area, ...] = ()
    boards: tuple[Area, ...] = ()

    @property
    def all(self) -> tuple[Area, ...]:
        return (*self.towers, *self.boards)


def shelters_of(layout: Layout, pose: Pose, size: tuple[int, int]) -> Shelters:
    """There are none from an angle, where the tower and its boards are no rectangles."""
    if pose.heading:
        return Shelters()
    half = layout.opening.half_width + SOLID_BESIDE
    solid = Rect(-half, -SOLID_BELOW, half, OPENING_HEIGHT + SOLID_ABOVE)
    towers = [_area_of(solid, [0], stand, pose, size) for stand in layout.stands]
    boards = [
        _area_of(board.rect, [board.y], stand, pose, size).shrunk(round(BOARD_MARGIN * pose.scale))
        for stand, board in product(layout.stands, layout.boards.values())
    ]
    return Shelters(tuple(towers), tuple(boards))


def board_areas(layout: Layout, stand: float, pose: Pose, size: tuple[int, int]) -> list[Area]:
    """Return an area round each board and what is shown on it."""
    return [
        _area_of(board.rect, (board.y, board.y - BOARD_RELIEF), stand, pose, size)
        for board in layout.boards.values()
    ]


def _area_of(rect: Rect, depths: Iterable[float], stand: float, pose: Pose, size: tuple[int, int]) -> Area:
    corners = product((rect.left, rect.right), depths, (rect.bottom, rect.top))
    standing = standing_at(stand)
    across, up = zip(*(pose.pixel_of(*standing.xform_point(corner)) for corner in corners), strict=True)
    x, y = size[0] / 2, size[1] / 2
    return Area(*map(round, (x + min(across), y + min(up), x + max(across), y + max(up))))
