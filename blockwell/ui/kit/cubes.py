"""Blocks that fly, to a landmark or to a rival. Places are on the overlay."""

import math
from collections.abc import Sequence
from functools import lru_cache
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
STEPS_A_SECOND = 600
CLOSEST = 26
FIRST_RADIUS, LAST_RADIUS = 12.0, 8.0
LANE = FIRST_RADIUS + 10
"""How far the middle of a cube keeps from a board."""

EDGE = 1.14

_GROWING, _RADII = np.array([0, 0.06, 0.95, 1]), np.array([4, FIRST_RADIUS, LAST_RADIUS, 4])
_TOP = [(0, -1), (0.87, -0.5), (0, 0), (-0.87, -0.5)]
_LEFT, _RIGHT = ([(0, 0), (side, -0.5), (side, 0.5), (0, 1)] for side in (-0.87, 0.87))
_FACES = np.array([_TOP, _LEFT, _RIGHT])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_SHAPE = np.concatenate([[_SQUARE * 2.0], _FACES * EDGE, _FACES])
"""A glow, then the faces a little too large as a dark edge, and then the faces."""
_SHADES = np.array([0.4, 0.4, 0.4, 1.12, 0.95, 0.7])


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
        lengths = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
        shares = lengths / max(lengths[-1], 1)
        # A short way has room for only some of them.
        most = max(int(lengths[-1] / CLOSEST), 1)
        self.colours = np.array(colours)[
            np.linspace(0, len(colours) - 1, min(len(colours), most)).astype(int)
        ]
        apart = min(APART_SECONDS, LONGEST_TRAIN / len(self.colours))
        leave_at = leaves_at + np.arange(len(self.colours)) * apart
        self._leaves_at, self.ends_at = leaves_at, float(leave_at[-1]) + FLIGHT_SECONDS
        self._own = np.zeros((len(leave_at), 7))
        self._own[:, 3], self._own[:, 4:] = leave_at * 18, self.colours
        # Every cube flies the same way, so that is worked out once, in steps finer than any frame.
        self._steps_apart = math.ceil(apart * STEPS_A_SECOND)
        self._step = apart / self._steps_apart
        gone = np.arange(self._step, FLIGHT_SECONDS, self._step) / FLIGHT_SECONDS
        self._way = np.zeros((len(gone), 7))
        for axis in range(2):
            self._way[:, axis] = np.interp(gone, shares, line[:, axis])
        self._way[:, 2], self._way[:, 3] = np.interp(gone, _GROWING, _RADII), gone * 3

    def cubes(self, now: float) -> Field:
        """Return a row for each cube in the air: its x, y, radius and tilt, and its colour."""
        lead, apart = math.floor((now - self._leaves_at) / self._step) - 1, self._steps_apart
        arrived = max((lead - len(self._way)) // apart + 1, 0)
        left = min(lead // apart + 1, len(self._own))
        if arrived >= left:
            return self._own[:0]
        return self._own[arrived:left] + self._way[lead - arrived * apart :: -apart][: left - arrived]


class Cubes:
    """Draws flying cubes as one mesh. One that would touch what is kept clear is left out."""

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets) -> None:
        self.node = flat_node("flying cubes", parent, assets)
        self._parts = _parts_of_a_cube(assets.colours.accent)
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
        radius, room = cubes[:, 2], np.inf
        if kept_clear:
            lows, highs = _corners_of(tuple(kept_clear))
            gaps = np.maximum(lows - cubes[:, :2].T, cubes[:, :2].T - highs)
            room = gaps.max(axis=1).min(axis=0)
        glow = np.minimum(radius, room / 2)
        cosine, sine = np.cos(cubes[:, 3]), np.sin(cubes[:, 3])
        turned = (radius * cosine, radius * sine, glow * cosine, glow * sine)
        amounts = np.array([*cubes.T[:2], *turned, *cubes.T[4:], np.ones(len(cubes))], np.float32).T
        rows = amounts[room > radius * EDGE] @ self._parts
        set_mesh(self.node, quad_mesh(rows.ravel().view(ROW)))

    def close(self) -> None:
        self.node.remove_node()


def _parts_of_a_cube(glow: Colour) -> Field:
    """Return what each of a cube's ten numbers adds to its mesh, so that one product makes all the cubes.

    The numbers are its x and y; its radius times the cosine and the sine of its tilt; the same for its glow;
    its red, green and blue; and 1.
    """
    parts = np.zeros((10, len(_SHAPE), 4), ROW)
    x, z = parts["vertex"][..., 0], parts["vertex"][..., 2]
    x[0], z[1] = 1, -1
    for by_cosine, by_sine, quads in ((2, 3, slice(1, None)), (4, 5, slice(1))):
        across, down = _SHAPE[quads, :, 0], _SHAPE[quads, :, 1]
        x[by_cosine, quads], z[by_cosine, quads] = across, -down
        x[by_sine, quads], z[by_sine, quads] = -down, -across
    for channel in range(3):
        parts["color"][6 + channel, 1:, :, channel] = _SHADES[:, None]
    parts["color"][9, 1:, :, 3] = 1
    parts["color"][9, 0], parts["texcoord"][9, 0] = (*glow, 2.6), _SQUARE
    return parts.view(np.float32).reshape(len(parts), -1)


@lru_cache(4)
def _corners_of(boxes: tuple[Box, ...]) -> tuple[Field, Field]:
    lows, highs = [(box.x, box.y) for box in boxes], [(box.right, box.foot) for box in boxes]
    return np.array(lows)[..., None], np.array(highs)[..., None]
