"""The village's moving figures, as nodes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.mesh import joined, mesh_node, unbounded, with_indices
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.land import LandMesher, land_root
from blockwell.scene.world.sight import DEPTH_MARGIN, Sight
from blockwell.village.figures import Figure
from blockwell.village.landmarks import Landmark

MOST_FIGURES = 50
"""models/shaders/figure.vert has room for so many. More would not fit the oldest cards' 256 vectors."""
KINDS = 4
GLOW_BY_DAY = 0.3
PUSHED_BACK = 0.97
"""models/shaders/figure.vert moves a figure's depth by this share of the way to the far plane."""


class Troupe:
    """The figures of all the landmarks, as one mesh. Each is known by its place in `figures`."""

    def __init__(self, assets: Assets, landmarks: Sequence[Landmark]) -> None:
        self.figures = [figure for landmark in landmarks for figure in landmark.figures]
        self._firsts = list(accumulate((len(landmark.figures) for landmark in landmarks), initial=0))
        self._moves_in = [
            not stands_in_for_cells(figure, each) for each in landmarks for figure in each.figures
        ]
        mesher = LandMesher(assets)
        meshes = [mesher.mesh(figure.faces) for figure in self.figures]
        for number, mesh in enumerate(meshes):
            mesh.rows["surface"][:, 3] += KINDS * number
        whole = joined(meshes)
        self._indices = np.split(whole.indices, list(accumulate(len(mesh.indices) for mesh in meshes)))
        self._node = unbounded(mesh_node("figures", whole))

    def of_stages(self, first: int, end: int) -> range:
        """Return the figures of the landmarks from the first up to the end."""
        return range(self._firsts[first], self._firsts[end])

    def node(self, numbers: Sequence[int], light: Light) -> "p3d.NodePath[Any]":
        """Make a node that goes under a `figures_root`. Only the lights are a second Geom."""
        root: p3d.NodePath[Any] = p3d.NodePath("troupe")
        for is_light in (False, True):
            indices = [self._indices[each] for each in numbers if self.figures[each].is_light == is_light]
            if not indices:
                continue
            node = with_indices(self._node, np.concatenate(indices))
            node.reparent_to(root)
            if is_light:
                node.set_shader_input("glow", GLOW_BY_DAY + (1 - GLOW_BY_DAY) * light["lanterns"])
                blend = p3d.ColorBlendAttrib
                node.set_attrib(blend.make(blend.M_add, blend.O_incoming_alpha, blend.O_one))
                node.set_depth_write(False)
                node.set_two_sided(True)
        return root

    def move(
        self, places: p3d.PTA_LMatrix4f, numbers: Iterable[int], seconds: float, grown: float = 1
    ) -> None:
        """Put figures where they are at a time. Those that have only just come are not yet `grown`."""
        matrix = p3d.LMatrix4f()
        for number in numbers:
            (x, y, z), turn = self.figures[number].place_at(seconds)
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


def figures_root(assets: Assets, pose: Pose, light: Light, places: p3d.PTA_LMatrix4f) -> "p3d.NodePath[Any]":
    """Make a parent for figures that are drawn as a part of a scene. `light` must have the shadows."""
    root = land_root("figures")
    root.set_shader(assets.shader("figure"))
    eye = root.get_transform().get_inverse().get_mat().xform_point(pose.eye())
    root.set_shader_inputs(**light, eye=eye, over_a_picture=0.0, to_clip=p3d.LMatrix4f.ident_mat())
    root.set_shader_inputs(picture_depth=light["columns"], pixel_size=(0, 0), furthest=(0, 2))
    root.set_shader_inputs(places=places, glow=0.0, nearer=0.0)
    return root


def lay_over_a_picture(root: "p3d.NodePath[Any]", sight: Sight) -> None:
    """Have what is under a `figures_root` drawn from a picture's camera, and hidden by its depth."""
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
