"""The moving figures of a finished landmark, as nodes."""

from functools import cached_property
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.mesh import Mesh, joined, mesh_node, unbounded
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.land import LandMesher, land_root
from blockwell.scene.world.sight import Sight, corners_of
from blockwell.valley.picking import Vector
from blockwell.village.figures import Figure
from blockwell.village.landmarks import Landmark

MOST_FIGURES = 8
"""models/shaders/figure.vert has room for so many."""
KINDS = 4
GLOW_BY_DAY = 0.3
PUSHED_BACK = 0.97
"""models/shaders/figure.vert moves a figure's depth by this share of the way to the far plane."""
DEPTH_MARGIN = 1.005
"""The picture counts as so much further away than it is, so that what stands on it is not hidden by it."""


class Troupe:
    """Draws one landmark's figures with a single Geom, and its lights with another."""

    def __init__(self, assets: Assets, landmark: Landmark) -> None:
        self._figures = figures = landmark.figures
        self._moves_in = [not stands_in_for_cells(figure, landmark) for figure in figures]
        mesher = LandMesher(assets)
        meshes: dict[bool, list[Mesh]] = {}
        for number, figure in enumerate(figures):
            mesh = mesher.mesh(figure.faces)
            mesh.rows["surface"][:, 3] += KINDS * number
            meshes.setdefault(figure.is_light, []).append(mesh)
        self._nodes = {
            is_light: unbounded(mesh_node("figures", joined(some))) for is_light, some in meshes.items()
        }

    @cached_property
    def ranges(self) -> list[list[Vector]]:
        """For each figure, the corners of a box that it never leaves."""
        return [corners_of(figure.box()) for figure in self._figures]

    def node(self, places: p3d.PTA_LMatrix4f, light: Light) -> "p3d.NodePath[Any]":
        """Make a node of the figures, which goes under a `figures_root` and follows `places`."""
        root: p3d.NodePath[Any] = p3d.NodePath("troupe")
        root.set_shader_inputs(places=places, glow=0.0)
        for is_light in sorted(self._nodes):
            node = self._nodes[is_light].copy_to(root)
            if is_light:
                node.set_shader_input("glow", GLOW_BY_DAY + (1 - GLOW_BY_DAY) * light["lanterns"])
                blend = p3d.ColorBlendAttrib
                node.set_attrib(blend.make(blend.M_add, blend.O_incoming_alpha, blend.O_one))
                node.set_depth_write(False)
                node.set_two_sided(True)
        return root

    def is_between(self, places: p3d.PTA_LMatrix4f, left: p3d.LPlanef, right: p3d.LPlanef) -> bool:
        """Say whether any figure reaches between two planes that face right."""
        for number, figure in enumerate(self._figures):
            at = p3d.LPoint3f(p3d.LMatrix4f(places[number]).get_row3(3))
            if left.dist_to_plane(at) > -figure.reach and right.dist_to_plane(at) < figure.reach:
                return True
        return False

    def move(self, places: p3d.PTA_LMatrix4f, seconds: float, grown: float = 1) -> None:
        """Put the figures where they are at a time. Those that have only just come are not yet `grown`."""
        matrix = p3d.LMatrix4f()
        for number, figure in enumerate(self._figures):
            (x, y, z), turn = figure.place_at(seconds)
            size = grown if self._moves_in[number] else 1
            p3d.compose_matrix(matrix, (size, size, size), turn, (x, z, y))
            places[number] = matrix


def stands_in_for_cells(figure: Figure, landmark: Landmark) -> bool:
    """Say whether a figure is a part of the building, as sails are, and not someone who has moved in."""
    loose = np.argwhere(landmark.loose) + landmark.corner + 0.5
    middle = figure.faces.corners.mean(axis=(0, 1)) + figure.place_at(0)[0]
    return len(loose) > 0 and bool(np.linalg.norm(loose.mean(axis=0) - middle) < 3)


def new_places() -> p3d.PTA_LMatrix4f:
    return p3d.PTA_LMatrix4f.empty_array(MOST_FIGURES)


def figures_root(assets: Assets, pose: Pose, light: Light) -> "p3d.NodePath[Any]":
    """Make a parent for troupes that are drawn as a part of a scene. `light` must have the shadows."""
    root = land_root("figures")
    root.set_shader(assets.shader("figure"))
    eye = root.get_transform().get_inverse().get_mat().xform_point(pose.eye())
    root.set_shader_inputs(**light, eye=eye, over_a_picture=0.0, to_clip=p3d.LMatrix4f.ident_mat())
    root.set_shader_inputs(picture_depth=light["columns"], pixel_size=(0, 0), furthest=(0, 2))
    return root


def lay_over_a_picture(root: "p3d.NodePath[Any]", sight: Sight) -> None:
    """Have the troupes under a `figures_root` drawn from a picture's camera, and hidden by its depth."""
    near, far = sight.projection.near_far
    # A depth is `at_infinity` less something over the distance, so a margin in the distance only scales it.
    at_infinity = far / (far - near)
    scale, offset = 1 / DEPTH_MARGIN, at_infinity * (1 - 1 / DEPTH_MARGIN)
    root.set_shader_inputs(
        over_a_picture=1.0,
        to_clip=sight.projection.to_clip,
        picture_depth=sight.depth,
        pixel_size=(1 / sight.size[0], 1 / sight.size[1]),
        furthest=(scale * (1 - PUSHED_BACK), offset * (1 - PUSHED_BACK) + PUSHED_BACK),
    )
