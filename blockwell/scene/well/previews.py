"""The small pieces on the hold and next boards, as one mesh."""

import math
from itertools import islice, product
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.rules.game import Game
from blockwell.rules.shapes import Facing, Shape
from blockwell.rules.well import GREY
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import STRAIGHT
from blockwell.scene.base.layout import Board, Layout
from blockwell.scene.base.mesh import Mesh, box_round, set_mesh
from blockwell.scene.blocks.mesher import BlockMesher, block_node
from blockwell.scene.world.shelters import BOARD_RELIEF

PITCH = math.radians(14)
TILT = np.array([[1, 0, 0], [0, math.cos(PITCH), math.sin(PITCH)], [0, -math.sin(PITCH), math.cos(PITCH)]])
HELD = -1
"""The place of the held piece. The places of the queue count from 0."""
MOST_NEWCOMERS = 20
RELIEF = 0.12
"""How much of its depth a piece keeps. It is pressed flat to look the same wherever its board hangs."""


class PreviewsView:
    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets, mesher: BlockMesher) -> None:
        self._mesher = mesher
        self._node = block_node("previews", parent, assets)
        self._shown: object = None
        self._minis: dict[tuple[str, str, int], Mesh] = {}
        self._wanted_soon: list[tuple[int, str]] = []

    def lay_out(self, layout: Layout) -> None:
        self._layout = layout
        self._shown = None
        self._minis.clear()
        boards = [board for name, board in layout.boards.items() if name in ("hold", "next")]
        corners = [
            (x, board.y - BOARD_RELIEF * near, z)
            for board in boards
            for x, z, near in product(board.rect[::2], board.rect[1::2], (0, 1))
        ]
        self._box = box_round(np.array(corners)) if corners else None

    def draw(self, game: Game) -> None:
        queue = game.dealer.preview()[: len(self._layout.slots)]
        shapes = game.ruleset.shapes
        showing = (queue, game.hold, game.may_hold)
        if showing == self._shown:
            return
        self._shown = showing
        # Any piece may come into the last place, but a ruleset may have too many to make them all.
        newcomers = [(len(queue) - 1, name) for name in islice(shapes, MOST_NEWCOMERS)] if queue else []
        soon = (*newcomers, *enumerate(queue[1:]))
        self._wanted_soon = [(place, name) for place, name in soon if (name, name, place) not in self._minis]
        meshes = [self._mini(shapes[name], name, place) for place, name in enumerate(queue)]
        if game.hold and "hold" in self._layout.boards:
            meshes.append(self._mini(shapes[game.hold], game.hold if game.may_hold else GREY, HELD))
        set_mesh(self._node, self._mesher.joined(meshes) if meshes else None, self._box)

    def get_ready(self, game: Game) -> None:
        """Make one of the meshes that the next lock may need."""
        if self._wanted_soon:
            place, name = self._wanted_soon.pop()
            self._mini(game.ruleset.shapes[name], name, place)

    def _mini(self, shape: Shape, letter: str, place: int) -> Mesh:
        key = shape.name, letter, place
        if key not in self._minis:
            self._minis[key] = self._new_mini(shape, letter, *self._spot(place))
        return self._minis[key]

    def _spot(self, place: int) -> tuple[Board, float, float]:
        """Return the board of a place, the height of its middle and the size of its blocks."""
        layout = self._layout
        if place != HELD:
            return layout.boards["next"], *layout.slots[place]
        board = layout.boards["hold"]
        rect = board.rect
        return board, rect.top - 0.61 * rect.height, rect.width * (0.21 if layout.upright else 0.167)

    def _new_mini(self, shape: Shape, letter: str, board: Board, z: float, size: float) -> Mesh:
        facing = shape.facings[0]
        cells = np.array([(x, 0, y) for x, y, _ in facing.cells], float)
        mesh = self._mesher.mesh(letter.encode() * len(cells), cells - cells.max(axis=0) / 2)
        size *= _shrinkage(facing, roomy=len(self._layout.slots) == 1)
        at = mesh.rows["vertex"] @ TILT * (size, size * RELIEF, size) + (board.rect.middle, board.y - 0.15, z)
        # A piece in front of its board would look off-centre, so move it back onto the eye's line of sight.
        eye = np.array([0, -STRAIGHT.distance, STRAIGHT.height])
        mesh.rows["vertex"] = (
            eye
            + (at - eye) * (1, 0, 1) * ((at[:, 1:2] - eye[1]) / (board.y - eye[1]))
            + (at - eye) * (0, 1, 0)
        )
        return mesh


def _shrinkage(facing: Facing, roomy: bool) -> float:
    """Return the scale at which a piece fits its slot.

    A slot holds four blocks by two, or four by three where it is the only slot.
    """
    width = max(x for x, _, _ in facing.cells) + 1
    return min(1.0, 4.3 / width, (3 if roomy else 2.4) / facing.height)
