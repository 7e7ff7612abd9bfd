"""The dark back of the well, with its grid."""

from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import STRAIGHT
from blockwell.scene.base.layout import Opening
from blockwell.scene.base.mesh import mesh_node, quad_mesh
from blockwell.scene.base.shapes2d import ROW


def cells_node(assets: Assets, opening: Opening) -> "p3d.NodePath[Any]":
    """Make the node of the empty well. Under it a unit is a cell, counted from the well's bottom left."""
    cells: p3d.NodePath[Any] = p3d.NodePath("cells")
    cells.set_x(-opening.half_width)
    cells.set_scale(opening.cell)
    _panel(assets, opening).reparent_to(cells)
    return cells


def _panel(assets: Assets, opening: Opening) -> "p3d.NodePath[Any]":
    """Make the grid. It lies behind the blocks, enlarged to line up with their fronts from straight on."""
    colours = assets.colours
    spare = 0.3 / opening.cell
    left, right, top = -spare, opening.columns + spare, opening.rows + 1 + spare
    corners = np.array([(left, -spare), (right, -spare), (right, top), (left, top)])
    eye = np.array([opening.columns / 2, STRAIGHT.height / opening.cell])
    rows = np.zeros(4, ROW)
    rows["vertex"] = [(x, 1.01, z) for x, z in corners]
    rows["texcoord"] = eye + (corners - eye) * STRAIGHT.distance / (STRAIGHT.distance + 1.01 * opening.cell)
    rows["color"][:, :3] = [colours.panel_floor, colours.panel_floor, colours.panel, colours.panel]
    path = mesh_node("panel", quad_mesh(rows))
    path.set_shader(assets.shader("panel"))
    # The panel is drawn after the stack, so that the pixels behind blocks are not shaded.
    path.set_bin("fixed", -1)
    path.set_shader_inputs(
        rim=float(opening.rim),
        grid=p3d.Vec4(*colours.grid, assets.settings.video.grid),
        spawn_rows=p3d.Vec3(*colours.spawn_rows),
        limit_line=p3d.Vec3(*colours.limit_line),
    )
    return path
