"""A pit's falling piece, a glass node for each cell, with its ghost and its marks on the walls."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import WHITE
from blockwell.rules import events
from blockwell.rules.actions import TIPS, Action
from blockwell.rules.game import Game
from blockwell.rules.polycubes import reach_of
from blockwell.rules.shapes import Cell, Piece, Size
from blockwell.rules.well import Well
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, out_quad
from blockwell.scene.base.mesh import Mesh, quad_mesh, set_mesh
from blockwell.scene.base.shapes2d import ROW, flat_node
from blockwell.scene.blocks.cubes import TO_PANDA, glass_mesh, glass_node, glass_root
from blockwell.scene.pit.walls import walls_of

TURN_SECONDS = 0.11
GAP_SIZE = 0.42
GAP = (0, 0, 0, 1)
"""Black with a white edge, since every bright colour stands for a layer."""
GLASS = (0.85, 0.92, 1, 0.15)
_AXES = {action: (-dz, dx, 0) for action, (dx, dz) in TIPS.items()} | {
    Action.ROTATE_CCW: (0, 0, 1),
    Action.ROTATE_CW: (0, 0, -1),
}


class PitPieceView:
    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets, size: Size) -> None:
        self._assets, self._size = assets, size
        self._marks = flat_node("wall marks", parent, assets)
        self._marks.clear_two_sided()
        self._marks.set_bin("fixed", 0)
        self._ghost = glass_node(glass_root("ghost", parent, assets, 5, WHITE, brackets=True))
        behind = glass_root("ghost behind the stack", parent, assets, 1, WHITE, brackets=True)
        behind.set_depth_test(False)
        behind.set_alpha_scale(0.35)
        self._ghost.instance_to(behind)
        self._gaps = glass_node(glass_root("gaps", parent, assets, 6, WHITE))
        self._gaps.set_depth_test(False)
        self._root = glass_root("piece", parent, assets, 4, WHITE)
        self._root.set_depth_test(False)
        self._root.set_two_sided(True)
        self._facings: dict[tuple[Cell, ...], p3d.NodePath[Any]] = {}
        self._shown: tuple[Piece | None, int] = (None, 0)
        self._turning = Stopwatch(TURN_SECONDS)
        self._turned_from = p3d.Quat()

    def draw(self, game: Game, happened: Sequence[events.Event], now: float) -> None:
        piece = game.piece
        drop = game.well.room_below(piece) if piece else 0
        if piece is not self._shown[0] or drop != self._shown[1]:
            self._shown = (piece, drop)
            self._show(piece, drop, game.well)
        for event in happened:
            if isinstance(event, events.Turned | events.Locked | events.Held):
                self._start_turning(event.action if isinstance(event, events.Turned) else None, now)
        if (elapsed := self._turning.read(now)) is not None:
            done = out_quad(elapsed / TURN_SECONDS)
            blend = p3d.Quat(self._turned_from * (1 - done) + p3d.Quat() * done)
            blend.normalize()
            self._root.set_quat(blend)

    def _start_turning(self, action: Action | None, now: float) -> None:
        """Animate a turn, or end the animation if there is no action.

        The cells are already where the rules have them, and are only drawn as if still on their way.
        """
        back = p3d.Quat()
        if action and not self._assets.settings.access.reduced_motion:
            back.set_from_axis_angle(-90, p3d.Vec3(*_AXES[action]))
            back = back * self._root.get_quat()
        self._turned_from = p3d.Quat(back * (-1 if back.get_r() < 0 else 1))
        self._root.set_quat(self._turned_from)
        self._turning.start(now)

    def _show(self, piece: Piece | None, drop: int, well: Well) -> None:
        self._root.node().remove_all_children()
        cells = piece.cells() if piece else []
        ghost = []
        if piece:
            facing = self._facing_node(piece.facing.cells)
            facing.reparent_to(self._root)
            self._root.set_pos(p3d.Point3(piece.x, piece.z, piece.y) - facing.get_pos())
            ghost = piece.moved(0, -drop, 0).cells() if self._assets.settings.video.ghost else []
        fills = [(*self._assets.layer_look(y).colour, 0.62) for _, y, _ in ghost]
        set_mesh(self._ghost, glass_mesh(ghost, fills, ghost, edged_sides=False) if ghost else None)
        set_mesh(self._gaps, _gaps_under(ghost, well))
        set_mesh(self._marks, self._marks_for(cells, ghost))

    def _facing_node(self, cells: tuple[Cell, ...]) -> "p3d.NodePath[Any]":
        """Return the node of a piece with these cells. Its origin is its middle, about which it turns."""
        if cells not in self._facings:
            facing = self._facings[cells] = p3d.NodePath("cells")
            for cell in cells:
                glass_node(facing, glass_mesh([cell], GLASS, cells)).name = "cell"
            right, top, far = reach_of(cells)
            facing.set_pos(p3d.Vec3(right + 1, far + 1, top + 1) * -0.5)
        return self._facings[cells]

    def _marks_for(self, cells: Sequence[Cell], ghost: Sequence[Cell]) -> Mesh:
        """Return each wall's marks: the piece's shadow, a lane below, and its landing in layer colours."""
        rim = self._size.height
        rows = []
        for wall in walls_of(self._size):
            shadow, landing = ({(cell[wall.axis * 2], cell[1]) for cell in each} for each in (cells, ghost))
            marks = [(u, y, y + 1, (*WHITE, 0.2)) for u, y in shadow - landing]
            marks += [(u, y, y + 1, (*self._assets.layer_look(y).colour, 0.6)) for u, y in landing]
            for u in {u for u, _ in landing}:
                foot, head = max(y for at, y in landing if at == u) + 1, min(y for at, y in shadow if at == u)
                marks.append((u, foot, head, (*self._assets.colours.lane, 0.11)))
            for u, low, high, colour in marks:
                if low < min(high, rim):
                    quad = wall.quad((u + 0.04, u + 0.96), (low + 0.04, min(high, rim) - 0.04), proud=0.01)
                    rows += [(corner, colour, (0, 0)) for corner in quad]
        return quad_mesh(np.array(rows, ROW))


def _gaps_under(ghost: Sequence[Cell], well: Well) -> Mesh | None:
    """Return a small cube for each gap that the piece would cover, which cannot be seen from above."""
    gaps = [
        (x, y - 1, z) for x, y, z in ghost if not well.is_solid(x, y - 1, z) and (x, y - 1, z) not in ghost
    ]
    if not gaps:
        return None
    mesh = glass_mesh(gaps, GAP)
    middles = np.repeat(np.array(gaps)[:, TO_PANDA] + 0.5, len(mesh.rows) // len(gaps), axis=0)
    mesh.rows["vertex"] = middles + (mesh.rows["vertex"] - middles) * GAP_SIZE
    return mesh
