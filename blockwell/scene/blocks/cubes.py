"""The meshes of a pit's cubes. Only the faces that touch air are made."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import ArrayLike, NDArray

from blockwell.formats.looks import LAYER_LETTERS
from blockwell.rules.shapes import Cell
from blockwell.scene.base import shapes2d
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, mesh_node, quad_mesh
from blockwell.scene.blocks.mesher import MARKS, ROW
from blockwell.valley.faces import CORNERS, NORMALS, UP, faces_of

TO_PANDA = [0, 2, 1]
FACE_SHADES = np.array([0.6, 0.6, 1.1, 0.4, 0.72, 0.72])
DARKER_A_LAYER, DARKEST = 0.05, 0.78
"""A cube is darker the further it lies below the highest one, so that a dip can be seen from above."""
_ACROSS_AND_UP = ((2, 1), (2, 1), (0, 2), (0, 2), (0, 1), (0, 1))
_UVS = np.stack([CORNERS[normal][:, axes] for normal, axes in enumerate(_ACROSS_AND_UP)])
_STEPS = [tuple(normal) for normal in NORMALS.tolist()]


class CubeMesher:
    """Meshes cubes as `BlockMesher` does, but coloured by layer and shaded beside taller neighbours."""

    def __init__(self, assets: Assets) -> None:
        looks = [assets.layer_look(y) for y in range(len(LAYER_LETTERS))]
        self._colours = np.array([look.colour for look in looks])
        self._marks = np.array([MARKS.index(look.mark) for look in looks])

    def mesh(
        self,
        letters: bytes,
        centres: ArrayLike,
        drift: ArrayLike = (0, 0, 0),
        flash: ArrayLike = 0,
        delay: ArrayLike = 0,
    ) -> Mesh:
        count = len(letters)
        centres = np.reshape(centres, (-1, 3))
        cells = centres[:, TO_PANDA].astype(np.intp)
        numbered: NDArray[Any] = np.zeros(cells.max(axis=0, initial=0) + 3, np.uint16)
        numbered[tuple(cells.T + 1)] = np.arange(1, count + 1)
        faces = faces_of(numbered, tinted=False)
        cube = faces.blocks - 1
        y = cells[cube, 1]
        kind = y % len(self._colours)
        sunk = np.maximum(1 - DARKER_A_LAYER * (y.max(initial=0) - y), DARKEST)
        rows = np.zeros((len(cube), 4), ROW)
        rows["vertex"], rows["centre"] = faces.corners[..., TO_PANDA], centres[cube, None]
        rows["color"][..., :3] = self._colours[kind, None]
        rows["color"][..., 3] = faces.shades**0.7 * (FACE_SHADES[faces.normals] * sunk)[:, None]
        rows["texcoord"] = (_UVS[faces.normals] * 0.99 + 0.005) / (len(MARKS), 2)
        rows["texcoord"][..., 0] += (self._marks[kind] * (faces.normals == UP) / len(MARKS))[:, None]
        rows["drift"] = np.broadcast_to(np.asarray(drift), (count, 3))[cube, None]
        for part, value in enumerate((flash, delay)):
            rows["flash_delay"][..., part] = np.broadcast_to(np.asarray(value), count)[cube, None]
        return quad_mesh(rows)


def glass_mesh(
    cells: Sequence[Cell], fills: ArrayLike, among: Collection[Cell] = (), edged_sides: bool = True
) -> Mesh:
    """Make a mesh of see-through cubes, without the faces that touch a cell of `among`.

    `fills` is one RGBA colour for all the cells, or one for each.
    """
    faces = [
        (place, normal)
        for place, (x, y, z) in enumerate(cells)
        for normal, (dx, dy, dz) in enumerate(_STEPS)
        if (x + dx, y + dy, z + dz) not in among
    ]
    places, normals = np.array(faces, np.intp).reshape(-1, 2).T
    rows = np.zeros((len(faces), 4), shapes2d.ROW)
    rows["vertex"] = (np.reshape(cells, (-1, 3))[places, None] + CORNERS[normals])[..., TO_PANDA]
    rows["color"] = np.broadcast_to(np.asarray(fills), (len(cells), 4))[places, None]
    rows["color"][..., :3] *= (0.4 + 0.6 * FACE_SHADES[normals])[:, None, None]
    rows["texcoord"] = _UVS[normals]
    if not edged_sides:
        rows["texcoord"][normals != UP] = 0.45 + 0.1 * _UVS[normals[normals != UP]]
    return quad_mesh(rows)


def glass_root(
    name: str,
    parent: "p3d.NodePath[Any]",
    assets: Assets,
    order: int,
    edge: Sequence[float],
    brackets: bool = False,
) -> "p3d.NodePath[Any]":
    """Make a parent node that draws the glass meshes under it.

    With `brackets`, only the corners are edged, and stripes set the glass apart from what is solid.
    """
    root = parent.attach_new_node(name)
    root.set_shader(assets.shader("flat", "glass"))
    root.set_shader_inputs(
        edge=p3d.Vec3(*edge),
        reach=0.3 if brackets else 0.5,
        weight=2.2 if brackets else 1.0,
        stripes=1.0 if brackets else 0.0,
    )
    root.set_transparency(p3d.TransparencyAttrib.M_alpha)
    root.set_depth_write(False)
    root.set_bin("fixed", order)
    return root


def glass_node(parent: "p3d.NodePath[Any]", mesh: Mesh | None = None) -> "p3d.NodePath[Any]":
    node = mesh_node("glass", mesh)
    node.reparent_to(parent)
    return node
