"""A landmark that is being built: the cells that are laid, its scaffold, and the blueprint of the rest."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import ArrayLike

from blockwell.formats.colour import Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, mesh_node, quad_mesh
from blockwell.scene.base.shapes2d import ROW
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.land import land_root, place_corners
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.faces import NORMALS, Faces, faces_of, with_air_round
from blockwell.valley.fittings import fitting_faces, without_fittings
from blockwell.valley.noise import Field
from blockwell.village.landmarks import Landmark

PALE, DEEP = Colour(0.7, 0.9, 1), Colour(0.3, 0.52, 0.92)
"""The blueprint of a pale block and of a dark one, so that doors and a clock's face show in it."""
OPACITY = 0.72
SIDE_SHADES = np.array([0.86, 0.94, 1.06, 0.8, 0.9, 1])
"""The blueprint's brightness for each of NORMALS."""
DIMMED_BY_NIGHT = 0.4
SKIN = 0.03
"""How far the edges of fresh cells stand out from them."""


def site_root(light: Light) -> "p3d.NodePath[Any]":
    """Make a parent whose children are drawn in order. `light` must have the shadows."""
    root = land_root("site")
    root.set_shader_inputs(**light)
    root.set_bin("unsorted", 0)
    return root


def laid_faces(landmark: Landmark, laid: int) -> Iterator[Faces]:
    """Yield the faces of the first `laid` cells and of the scaffold or the trim, a little work at a time."""
    padded = with_air_round(landmark.laid(laid))
    yield faces_of(without_fittings(padded), landmark.corner)
    yield from fitting_faces(padded, landmark.corner)
    yield landmark.scaffold if laid < len(landmark.order) else landmark.trim


def faces_to_come(landmark: Landmark, laid: int) -> Faces:
    """Return the faces of the cells after the first `laid`."""
    return _faces_of(landmark, _cells_between(landmark, laid, len(landmark.order)))


def blueprint_mesh(assets: Assets, faces: Faces, light: Light) -> Mesh:
    quads = _blueprint_quads(assets, _blueprint_brightness(light))
    return _placed(quads[faces.blocks, faces.normals], faces)


def blueprint_node(assets: Assets, mesh: Mesh, light: Light) -> "p3d.NodePath[Any]":
    glass, brightness = _edged_node(assets, mesh), _blueprint_brightness(light)
    glass.set_shader_inputs(edge=(brightness, brightness, brightness, 0.6), line=0.5)
    root: p3d.NodePath[Any] = p3d.NodePath("blueprint")
    # Its depth is drawn first, so that only the nearest face shows and it reads as one shape.
    depth = glass.copy_to(root)
    depth.set_attrib(p3d.ColorWriteAttrib.make(p3d.ColorWriteAttrib.C_off))
    depth.set_depth_write(True)
    glass.reparent_to(root)
    return root


def fresh_node(assets: Assets, landmark: Landmark, before: int, laid: int) -> "p3d.NodePath[Any]":
    """Make gold edges for the cells that have just been laid."""
    faces = _faces_of(landmark, _cells_between(landmark, before, laid))
    faces = faces._replace(corners=faces.corners + NORMALS[faces.normals, None] * SKIN)
    accent = assets.colours.accent
    node = _edged_node(assets, _placed(_quads_in([accent], 0.16).repeat(len(faces.normals), axis=0), faces))
    node.set_shader_inputs(edge=(*accent, 1), line=0.8)
    return node


def blend_premultiplied(node: "p3d.NodePath[Any]") -> None:
    blend = p3d.ColorBlendAttrib
    node.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))


def _cells_between(landmark: Landmark, first: int, last: int) -> Volume:
    return np.where(landmark.laid(first), np.uint8(Block.AIR), landmark.laid(last))


def _faces_of(landmark: Landmark, blocks: Volume) -> Faces:
    return faces_of(without_fittings(with_air_round(blocks)), landmark.corner, tinted=False)


def _blueprint_brightness(light: Light) -> float:
    return float(1 - DIMMED_BY_NIGHT * light["stars"])


def _blueprint_quads(assets: Assets, brightness: float) -> Field:
    """Return a quad for each kind of block and each of NORMALS."""
    paleness = assets.block_palette.mean(axis=1, keepdims=True) / 255
    colours = np.array(DEEP) + np.subtract(PALE, DEEP) * np.clip(paleness * 2 - 0.45, 0, 1)
    shaded = colours[:, None] * (SIDE_SHADES[:, None] * brightness)
    return _quads_in(shaded.clip(0, 1), OPACITY)


def _quads_in(colours: ArrayLike, opacity: float) -> Field:
    """Return a quad with no place yet for each colour, as plain floats, which copy faster than records."""
    colours = np.asarray(colours)
    rows = np.zeros((*colours.shape[:-1], 4), ROW)
    rows["color"][..., :3] = colours[..., None, :]
    rows["color"][..., 3] = opacity
    rows["texcoord"] = [(0, 0), (1, 0), (1, 1), (0, 1)]
    return rows.view(np.float32)


def _placed(quads: Field, faces: Faces) -> Mesh:
    rows = quads.view(ROW)
    place_corners(rows, faces)
    return quad_mesh(rows)


def _edged_node(assets: Assets, mesh: Mesh) -> "p3d.NodePath[Any]":
    node = mesh_node("edged", mesh)
    node.set_shader(assets.shader("flat", "blueprint"))
    node.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_less_equal))
    node.set_depth_write(False)
    blend_premultiplied(node)
    return node
