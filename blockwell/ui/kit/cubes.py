"""Blocks that fly, to a landmark or to a rival. Places are on the overlay."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import quad_mesh, set_mesh
from blockwell.scene.base.shapes2d import ROW, flat_node
from blockwell.ui.kit.box import Box
from blockwell.valley.noise import Field

Point = tuple[float, float]

FLIGHT_SECONDS = 1.1
APART_SECONDS, LONGEST_TRAIN = 0.055, 1.0
"""Cubes leave this far apart, or closer if the last would otherwise leave later than LONGEST_TRAIN."""
CLOSEST = 26
FIRST_RADIUS, LAST_RADIUS = 12.0, 8.0
LANE = FIRST_RADIUS + 10
"""How far the middle of a cube keeps from a board."""

_GROWING, _RADII = np.array([0, 0.06, 0.95, 1]), np.array([4, FIRST_RADIUS, LAST_RADIUS, 4])
_TOP = [(0, -1), (0.87, -0.5), (0, 0), (-0.87, -0.5)]
_LEFT, _RIGHT = ([(0, 0), (side, -0.5), (side, 0.5), (0, 1)] for side in (-0.87, 0.87))
_FACES = np.array([_TOP, _LEFT, _RIGHT])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_SHAPE = np.concatenate([[_SQUARE * 2.0], _FACES * 1.14, _FACES])
"""A glow, then the faces a little too large as a dark edge, and then the faces."""
_SHADES = np.array([0, 0.4, 0.4, 0.4, 1.12, 0.95, 0.7])


def way_round_the_boards(start_y: float, end: Point, kept_clear: Sequence[Box], goes_over: bool) -> Field:
    """Return a line that leaves the well at a height, and goes over or under the boards to `end`."""
    well, *boards = kept_clear
    side = 1 if end[0] >= well.middle[0] else -1
    edge = well.right if side > 0 else well.x
    beside = [board for board in boards if (board.middle[0] - edge) * side > 0]
    start = (edge + side * (FIRST_RADIUS + 3), start_y)
    if not beside:
        return smoothed([start, (end[0], min(start_y, end[1]) - 80), end])
    edges = [x * side for board in beside for x in (board.x, board.right)]
    inner, outer = max(min(edges) - LANE, start[0] * side) * side, (max(edges) + LANE) * side
    if goes_over:
        top = min(board.y for board in beside) - 4 * LANE
        beyond = max(outer * side + LANE, end[0] * side + 2 * LANE) * side
        bends = [(inner, start_y - 20), (inner, top + 2 * LANE), (inner, top), (beyond, top)]
        return smoothed([start, *bends, (beyond, max(end[1] - 60, top + 1)), end])
    foot = max(board.foot for board in beside) + LANE
    return smoothed(
        [start, (inner, start_y), (inner, foot - 10), (inner, foot + 10), (inner + side * 30, foot + 10), end]
    )


def smoothed(bends: Sequence[Point]) -> Field:
    """Return a line through these bends, with its corners cut round."""
    line = np.array(bends, float)
    for _round in range(3):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.concatenate([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line


class Train:
    """The cubes of one clear, which follow one another along a line."""

    def __init__(self, line: Field, colours: Sequence[Colour], leaves_at: float) -> None:
        self._line = line
        lengths = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
        self._shares = lengths / max(lengths[-1], 1)
        # A short way has room for only some of them.
        most = max(int(lengths[-1] / CLOSEST), 1)
        self.colours = np.array(colours)[
            np.linspace(0, len(colours) - 1, min(len(colours), most)).astype(int)
        ]
        apart = min(APART_SECONDS, LONGEST_TRAIN / len(self.colours))
        self._leave_at = leaves_at + np.arange(len(self.colours)) * apart
        self._rows = np.column_stack([np.zeros((len(self.colours), 4)), self.colours])
        self.ends_at = float(self._leave_at[-1]) + FLIGHT_SECONDS

    def cubes(self, now: float) -> Field:
        """Return a row for each cube in the air: its x, y, radius and tilt, and its colour."""
        gone, rows = (now - self._leave_at) / FLIGHT_SECONDS, self._rows
        rows[:, 0] = np.interp(gone, self._shares, self._line[:, 0])
        rows[:, 1] = np.interp(gone, self._shares, self._line[:, 1])
        rows[:, 2] = np.interp(gone, _GROWING, _RADII)
        rows[:, 3] = gone * 3 + self._leave_at * 18
        return rows[(gone > 0) & (gone < 1)]


class Cubes:
    """Draws flying cubes as one mesh. One that would touch what is kept clear is left out."""

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets) -> None:
        self.node = flat_node("flying cubes", parent, assets)
        self._glow = assets.colours.accent
        self._is_empty = True

    def draw(self, groups: Sequence[Field], kept_clear: Sequence[Box] = ()) -> None:
        """Each group has rows as `Train.cubes` gives them."""
        if not groups:
            if not self._is_empty:
                set_mesh(self.node, None)
            self._is_empty = True
            return
        self._is_empty = False
        cubes = np.concatenate(groups)
        boxes = np.array([(box.x, box.y, box.right, box.foot) for box in kept_clear]).reshape(-1, 1, 4)
        gaps = np.maximum(boxes[..., :2] - cubes[:, :2], cubes[:, :2] - boxes[..., 2:]).max(axis=2)
        room = gaps.min(axis=0, initial=np.inf)
        cubes, room = cubes[room > cubes[:, 2] * 1.14], room[room > cubes[:, 2] * 1.14]
        x, y, radius, tilt = (cubes[:, column, None, None] for column in range(4))
        radius = np.repeat(radius, len(_SHAPE), axis=1)
        radius[:, 0, 0] = np.minimum(radius[:, 0, 0], room / 2)
        sine, cosine = np.sin(tilt) * radius, np.cos(tilt) * radius
        rows = np.zeros((len(cubes), len(_SHAPE), 4), ROW)
        rows["vertex"][..., 0] = x + _SHAPE[..., 0] * cosine - _SHAPE[..., 1] * sine
        rows["vertex"][..., 2] = -(y + _SHAPE[..., 0] * sine + _SHAPE[..., 1] * cosine)
        rows["color"][..., :3] = (cubes[:, None, 4:] * _SHADES[:, None])[:, :, None]
        rows["color"][..., 3] = 1
        rows["color"][:, 0] = (*self._glow, 2.6)
        rows["texcoord"][:, 0] = _SQUARE
        set_mesh(self.node, quad_mesh(rows))

    def close(self) -> None:
        self.node.remove_node()
