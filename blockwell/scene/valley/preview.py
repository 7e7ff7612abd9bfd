"""What a stroke would do, drawn over the valley's picture."""

from itertools import product
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, quad_mesh, set_mesh
from blockwell.scene.base.shapes2d import ROW, flat_node
from blockwell.scene.world.land import land_root
from blockwell.valley.blocks import Block
from blockwell.valley.boxes import Box
from blockwell.valley.faces import CORNERS, faces_of, together
from blockwell.valley.fittings import fitting_faces, without_fittings
from blockwell.valley.strokes import Stroke
from blockwell.valley.world import Valley

SIDE_LIGHT = np.array([0.72, 0.88, 1.08, 0.55, 0.76, 0.92])
"""How bright a ghost's face is, by its normal."""
MOST_FITTINGS = 2000
"""A ghost with more fittings than this is drawn without them, so that dragging it stays quick."""


class Preview:
    """A ghost of the blocks that a stroke would change, in a cage.

    The valley's picture has no depth, so the ghost shows through the land. That is what lets a builder see
    how deep a hole will be. Moving it never has the valley drawn again.
    """

    def __init__(self, parent: "p3d.NodePath[Any]", assets: Assets, valley: Valley) -> None:
        self._valley = valley
        self._palette = assets.block_palette / 255
        self._root = land_root("in blocks")
        self._root.reparent_to(parent)
        # The ghost's depth is drawn first, so that only its nearest faces are blended.
        self._depth = flat_node("ghost's depth", self._root, assets)
        self._depth.set_depth_write(True)
        self._depth.set_attrib(p3d.ColorWriteAttrib.make(p3d.ColorWriteAttrib.C_off))
        self._ghost = flat_node("ghost", self._root, assets)
        self._ghost.set_attrib(p3d.DepthTestAttrib.make(p3d.DepthTestAttrib.M_less_equal))
        self._cage = flat_node("outline", self._root, assets)
        for sort, node in enumerate((self._depth, self._ghost, self._cage)):
            node.set_bin("fixed", sort)
            node.set_two_sided(False)
        self.hide()

    def show(self, stroke: Stroke, cage: Box, colour: Colour, is_tinted: bool, thickness: float) -> None:
        """Show a stroke. What it digs has the cage's colour, and so has what it places if it `is_tinted`."""
        changed = stroke.changed
        is_digging = not stroke.after[changed].any()
        blocks = np.pad(np.where(changed, stroke.before if is_digging else stroke.after, 0), 1)
        parts = [faces_of(without_fittings(blocks), stroke.box.low)]
        if np.count_nonzero(blocks >= Block.WINDOW) <= MOST_FITTINGS:
            # A door turns to suit its wall, so the fittings must see what stands round them.
            around = np.where(self._valley.with_neighbours(stroke.box) > 0, np.uint8(Block.STONE), 0)
            parts += fitting_faces(np.where(blocks > 0, blocks, around), stroke.box.low)
        faces = together(parts)
        colours = self._palette[faces.blocks]
        if is_digging or is_tinted:
            colours = colours * 0.25 + np.multiply(colour, 0.75)
        rows = np.zeros((len(colours), 4), ROW)
        rows["vertex"] = faces.corners[..., [0, 2, 1]]
        shades = np.sqrt(faces.shades) * SIDE_LIGHT[faces.normals][:, None]
        rows["color"][..., :3] = colours[:, None] * shades[..., None]
        rows["color"][..., 3] = 0.45 if is_digging else 0.82
        mesh = quad_mesh(rows)
        set_mesh(self._depth, mesh)
        set_mesh(self._ghost, mesh)
        set_mesh(self._cage, _cage(cage, colour, thickness))
        self._root.show()

    def hide(self) -> None:
        self._root.hide()


def _cage(box: Box, colour: Colour, thickness: float) -> Mesh:
    """Return a mesh of the twelve edges of a box."""
    low, size = np.array(box.low, float), np.array(box.size, float)
    rows = np.zeros((12, 6, 4), ROW)
    for edge, (axis, first, second) in zip(rows, product(range(3), (0, 1), (0, 1)), strict=True):
        start = low + np.roll((0, first, second), axis) * size - thickness / 2
        length = np.roll((1, 0, 0), axis) * size + thickness
        edge["vertex"] = (CORNERS * length + start)[..., [0, 2, 1]]
    rows["color"] = (*colour, 1)
    return quad_mesh(rows)
