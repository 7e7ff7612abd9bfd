"""Blocks that fly, to a landmark or to a rival. Places are on the overlay."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import panda3d.core as p3d
from numpy.typing import ArrayLike

from blockwell.formats.colour import WHITE, Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.changes import watch_as_one
from blockwell.scene.base.knobs import Knob
from blockwell.scene.base.mesh import quad_mesh
from blockwell.scene.base.shapes2d import flat_node
from blockwell.ui.kit.box import Box
from blockwell.valley.noise import Field

Point = tuple[float, float]

FLIGHT_SECONDS = 1.1
APART_SECONDS, LONGEST_TRAIN = 0.055, 1.0
"""Cubes leave this far apart, or closer if the last would otherwise leave later than LONGEST_TRAIN."""
WAY_POINTS = 64
"""models/shaders/train.vert has room for so many."""
FRAMES_OF_TRIAL = 5
CLOSEST = 26
FIRST_RADIUS, LAST_RADIUS = 12.0, 8.0
LANE = FIRST_RADIUS + 10
"""How far the middle of a cube keeps from a board."""

EDGE = 1.14
GLOW_REACH = 2.0

_ROW = np.dtype([("vertex", "f4", 3), ("color", "f4", 4), ("texcoord", "f4", 2), ("own", "f4", 4)])
_GONE = np.linspace(0, 1, WAY_POINTS)
_RADII = np.interp(_GONE, (0, 0.06, 0.95, 1), (4, FIRST_RADIUS, LAST_RADIUS, 4))
_TOP = [(0, -1), (0.87, -0.5), (0, 0), (-0.87, -0.5)]
_LEFT, _RIGHT = ([(0, 0), (side, -0.5), (side, 0.5), (0, 1)] for side in (-0.87, 0.87))
_FACES = np.array([_TOP, _LEFT, _RIGHT])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_SHAPE = np.concatenate([[_SQUARE * GLOW_REACH], _FACES * EDGE, _FACES])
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
    return np.asarray(_smoothing(len(bends)) @ np.array(bends, float))


@cache
def _smoothing(bends: int) -> Field:
    """Return, for each point of a smoothed line, how much of each bend is in it."""
    line = np.eye(bends)
    for _round in range(3):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.concatenate([line[:1], cuts.reshape(-1, bends), line[-1:]])
    return line


def cubes_node(
    shader: str, parent: "p3d.NodePath[Any]", assets: Assets, colours: ArrayLike, own: Field
) -> "p3d.NodePath[Any]":
    """Make a node with a cube for each colour. Its vertex shader moves each by its four `own` numbers."""
    rows = np.repeat(_one_cube(assets.colours.accent), len(own), axis=0).view(_ROW)
    rows["color"][:, 4:, :3] *= np.asarray(colours)[:, None]
    rows["own"] = own[:, None]
    node = flat_node(shader, parent, assets, quad_mesh(rows))
    node.set_shader(assets.shader(shader, "flat"))
    return node


@cache
def _one_cube(glow: Colour) -> Field:
    """Return a white cube's rows as plain floats, which numpy copies much faster than records."""
    rows = np.zeros((len(_SHAPE), 4), _ROW)
    rows["vertex"][..., ::2] = _SHAPE
    rows["color"][1:, :, :3], rows["color"][1:, :, 3] = _SHADES[:, None, None], 1
    rows["color"][0], rows["texcoord"][0] = (*glow, 2.6), _SQUARE
    return rows.view(np.float32).reshape(1, -1)


class _Train(NamedTuple):
    node: "p3d.NodePath[Any]"
    flown: Knob
    leaves_at: float
    ends_at: float


class Trains:
    """Draws trains of cubes, in which one follows another along a line.

    A shader moves them, so that a frame costs next to no Python. A cube that would touch what is
    `kept_clear` is left out.
    """

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets) -> None:
        self._assets = assets
        self.node = parent.attach_new_node("flying cubes")
        watch_as_one(self.node)
        self._flying: list[_Train] = []
        # A driver compiles a shader when it first draws with it, which must not be in the middle of play.
        self.send(np.zeros((2, 2)), [WHITE], 0)
        self._trial = self._flying.pop().node
        self._trial.reparent_to(parent)
        self._trial.show()
        self._frames = 0

    def send(
        self, line: Field, colours: Sequence[Colour], leaves_at: float, kept_clear: Sequence[Box] = ()
    ) -> None:
        lengths = np.zeros(len(line))
        lengths[1:] = np.hypot(*(line[1:] - line[:-1]).T).cumsum()
        # A short way has room for only some of them.
        count = min(len(colours), max(int(lengths[-1] / CLOSEST), 1))
        apart = min(APART_SECONDS, LONGEST_TRAIN / count)
        own = np.arange(count)[:, None] * (apart / FLIGHT_SECONDS, apart * 18, 0, 0)
        shown = [colours[number * len(colours) // count] for number in range(count)]
        node = cubes_node("train", self.node, self._assets, shown, own)
        way = np.empty((WAY_POINTS, 4), np.float32)
        for axis in range(2):
            way[:, axis] = np.interp(_GONE * lengths[-1], lengths, line[:, axis])
        way[:, 2], way[:, 3] = _RADII, _room_along(way[:, :2], kept_clear)
        points = p3d.PTA_LVecBase4f()
        points.set_data(way.tobytes())
        node.set_shader_input("way", points)
        node.hide()
        reach = FIRST_RADIUS * GLOW_REACH
        (left, top), (right, foot) = line.min(axis=0) - reach, line.max(axis=0) + reach
        node.node().set_bounds(p3d.BoundingBox((left, 0, -foot), (right, 0, -top)))
        ends_at = leaves_at + (count - 1) * apart + FLIGHT_SECONDS
        self._flying.append(_Train(node, Knob(node, "flown"), leaves_at, ends_at))

    def draw(self, now: float) -> None:
        self._frames += 1
        if self._frames == FRAMES_OF_TRIAL:
            self._trial.detach_node()
        for node, flown, leaves_at, ends_at in self._flying:
            if now >= ends_at:
                node.remove_node()
            elif now > leaves_at:
                flown.set((now - leaves_at) / FLIGHT_SECONDS)
                node.show()
        self._flying = [train for train in self._flying if now < train.ends_at]

    def clear(self) -> None:
        self.node.node().remove_all_children()
        self._flying.clear()

    def close(self) -> None:
        self._trial.detach_node()
        self.node.remove_node()


def _room_along(way: Field, kept_clear: Sequence[Box]) -> Field:
    """Return how far the stretch from each point to the next keeps from the nearest box."""
    boxes = np.array([(box.x, box.y, -box.right, -box.foot) for box in kept_clear]).reshape(-1, 1, 4)
    signed = np.concatenate([way, -way], axis=1)
    signed[:-1] = np.maximum(signed[:-1], signed[1:])
    return np.asarray((boxes - signed).max(axis=2).min(axis=0, initial=FIRST_RADIUS * GLOW_REACH))
