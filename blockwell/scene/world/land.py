"""A valley's faces as meshes, and its columns as a texture. In here a unit is a block, and z is up."""

from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, Rows, mesh_node, quad_mesh
from blockwell.valley import landscape
from blockwell.valley.blocks import IS_LAMP, PAID_FROM, Block
from blockwell.valley.faces import NORMALS, Faces
from blockwell.valley.picking import Vector
from blockwell.valley.shadows import blurred, shadow_heights
from blockwell.valley.world import MASONRY, Valley

BLOCK_SIZE = 2
"""The side of one of the valley's blocks, in the tower's units."""
GROUND = -2
ROW = np.dtype([("vertex", "f4", 3), ("color", "u1", 4), ("surface", "u1", 4)])
CLOUD, LAMP, BUILT = 1, 2, 3
BRIGHTEST_LAMPLIGHT = 0.45
HEIGHT_STEPS = 5
"""How many steps of height make one block in the texture of columns."""


def land_root(name: str) -> "p3d.NodePath[Any]":
    """Make a parent node that places a valley so that the tower stands on its footing."""
    root: p3d.NodePath[Any] = p3d.NodePath(name)
    x, y, z = landscape.TOWER
    root.set_scale(BLOCK_SIZE)
    root.set_pos(-x * BLOCK_SIZE, -z * BLOCK_SIZE, GROUND - y * BLOCK_SIZE)
    root.set_shader_inputs(mirror=0.0, behind=0.0)
    return root


def in_tower_units(point: Vector) -> Vector:
    """Return where a point of the valley is under `land_root`, with z as height."""
    x, y, z = ((at - origin) * BLOCK_SIZE for at, origin in zip(point, landscape.TOWER, strict=True))
    return x, z, y + GROUND


def place_corners(rows: Rows, faces: Faces) -> None:
    """Write the faces' corners into their rows, with z as height. One axis at a time is the fastest way."""
    for axis, source in enumerate((0, 2, 1)):
        rows["vertex"][..., axis] = faces.corners[..., source]


class LandMesher:
    def __init__(self, assets: Assets) -> None:
        self._shader = assets.shader("land", "plain")
        self._colours = assets.block_palette
        self._kinds = np.zeros(len(Block), np.uint8)
        """How models/shaders/daylight.glsl treats each block."""
        self._kinds[list(PAID_FROM)] = BUILT
        self._kinds[IS_LAMP] = LAMP
        self._kinds[Block.CLOUD] = CLOUD

    def node(self, name: str, faces: Faces) -> "p3d.NodePath[Any]":
        path = mesh_node(name, self.mesh(faces))
        path.set_shader(self._shader)
        return path

    def mesh(self, faces: Faces) -> Mesh:
        rows = np.zeros((len(faces.normals), 4), ROW)
        place_corners(rows, faces)
        rows["color"][..., :3] = self._colours[faces.blocks][:, None]
        rows["color"][..., 3] = faces.shades * 255
        rows["surface"][..., :3] = (NORMALS[:, [0, 2, 1]] + 1).astype(np.uint8)[faces.normals][:, None]
        rows["surface"][..., 3] = self._kinds[faces.blocks][:, None]
        # Cut each quad along its lighter diagonal, or one dark corner would streak across it.
        shades = faces.shades
        turned = shades[:, 0] + shades[:, 2] < shades[:, 1] + shades[:, 3]
        rows[turned] = np.roll(rows[turned], 1, axis=1)
        return quad_mesh(rows)


def columns_texture(valley: Valley, to_sun: p3d.Vec3) -> p3d.Texture:
    """Make a texture of each column's lamplight, height, shadow and nearness to land.

    models/shaders/daylight.glsl reads it.
    """
    heights = valley.heights() + 1
    lamps = np.zeros(heights.shape)
    for lamp in np.flatnonzero(IS_LAMP).tolist():
        lamps[(valley.blocks == lamp).any(axis=1)] = 6
    if not valley.name.plain:
        (left, _, near), (right, top, far) = MASONRY
        heights[left:right, near + 1 : far] = top - 2
        lamps[[left - 1, right], near] = 9
    shadows = shadow_heights(heights, (to_sun[0], to_sun[2], to_sun[1]))
    land = blurred(heights > landscape.WATER)
    channels = [
        np.minimum(blurred(blurred(lamps)), BRIGHTEST_LAMPLIGHT) * 255,
        blurred(heights) * HEIGHT_STEPS,
        shadows * HEIGHT_STEPS,
        land * 400,
    ]
    texture = p3d.Texture("columns")
    texture.setup_2d_texture(
        heights.shape[0], heights.shape[1], p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8
    )
    # Panda3D stores the channels in the order blue, green, red, alpha.
    texture.set_ram_image(np.stack(channels).T.clip(0, 255).astype(np.uint8).tobytes())
    texture.set_wrap_u(p3d.SamplerState.WM_border_color)
    texture.set_wrap_v(p3d.SamplerState.WM_border_color)
    texture.set_border_color((0, 0, 0, 0))
    texture.set_minfilter(p3d.SamplerState.FT_linear)
    texture.set_magfilter(p3d.SamplerState.FT_linear)
    return texture
