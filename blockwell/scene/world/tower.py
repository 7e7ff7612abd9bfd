"""The glTF tower and its boards, fitted to a well and merged into one mesh."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose, standing_at
from blockwell.scene.base.layout import MODELLED_HALF_WIDTH, OPENING_HEIGHT, Board, Layout
from blockwell.scene.base.mesh import Mesh, joined, mesh_node, mesh_of, quad_mesh, with_indices
from blockwell.scene.base.shapes2d import ROW, Flats, flat_node
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.panel import cells_node
from blockwell.scene.world.shelters import Shelters, shelters_of

_POST_GAP = 0.06
_POST_FRONT = -0.5
_LAMPLIGHT, _FLAME = Colour(1, 0.61, 0.24), Colour(1, 0.94, 0.75)
_NOWHERE = p3d.Vec3(0, 0, 999)


class _Built(NamedTuple):
    whole: "p3d.NodePath[Any]"
    halves: "list[p3d.NodePath[Any]]"
    lanterns: dict[str, p3d.Vec3]


class Tower:
    """The masonry and boards of one layout, from which `Backdrop` and `ValleyScene` make nodes to draw."""

    def __init__(self, assets: Assets, layout: Layout) -> None:
        self._assets, self._stands = assets, layout.stands
        self._look = (layout, assets.colours, assets.settings.video.grid)
        self._wider = layout.opening.half_width - MODELLED_HALF_WIDTH
        self._layout = layout
        self._built: _Built | None = None

    def __eq__(self, other: object) -> bool:
        """Towers that look alike are equal, so that a screen which is opened again keeps its picture."""
        return isinstance(other, Tower) and self._look == other._look

    def shelters(self, pose: Pose, size: tuple[int, int]) -> Shelters:
        return shelters_of(self._layout, pose, size)

    def lit(self, light: Light, in_halves: bool = False, in_a_valley: bool = False) -> "p3d.NodePath[Any]":
        """Make a node of the tower at each of its stands, with the glow of its lanterns.

        `in_halves` splits the masonry so that it can be painted over several frames, and adds the back of the
        well. `in_a_valley` lets hills and houses hide the glows.
        """
        root, built = self._new_root("tower"), self._build()
        glows = Flats()
        for part, stand in product(built.halves if in_halves else [built.whole], self._stands):
            part.instance_under_node(root, "stand").set_mat(standing_at(stand))
        if light["lanterns"]:
            for (x, y, z), side in product(built.lanterns.values(), (-1, 1)):
                glows.glow((x * side, y - 0.8, z), 3.2, _LAMPLIGHT, 0.65 * light["lanterns"])
                glows.glow((x * side, y - 0.8, z), 1.1, _FLAME, 1.1 * light["lanterns"])
        flat_node("glows", root, self._assets, glows.mesh()).set_depth_test(in_a_valley)
        return root

    def without_bevels(self) -> "p3d.NodePath[Any]":
        """Make a node of the tower with a quarter of the triangles, for a rough picture."""
        root, whole = self._new_root("rough tower"), self._build().whole
        mesh = mesh_of(whole)
        triangles = mesh.indices.reshape(-1, 3)
        is_bevel = np.count_nonzero(abs(mesh.rows["normal"][triangles[:, 0]]) > 0.1, axis=1) > 1
        with_indices(whole, triangles[~is_bevel].ravel()).reparent_to(root)
        return root

    def lawn(self) -> "p3d.NodePath[Any]":
        """Make the ground that the tower stands on until the valley is ready."""
        root = self._new_root("lawn")
        scale = (max(1, 1 + (self._wider + self._stands[-1]) / 14), 1, 1)
        mesh_node("lawn", placed(self._assets.well_parts["lawn"], (0, 0, 0), scale)).reparent_to(root)
        return root

    def _build(self) -> _Built:
        if self._built is None:
            assets, layout = self._assets, self._layout
            meshes = list(_masonry(assets, layout))
            for board in layout.boards.values():
                meshes += _board(assets, board)
            mesh = joined(meshes)
            whole = mesh_node("tower", mesh)
            halves = [
                with_indices(whole, half) for half in np.split(mesh.indices, [len(mesh.indices) // 6 * 3])
            ]
            halves.append(cells_node(assets, layout.opening))
            halves[-1].get_child(0).clear_bin()
            self._built = _Built(whole, halves, {name: self._lantern_in(name) for name in layout.fittings})
        return self._built

    def _new_root(self, name: str) -> "p3d.NodePath[Any]":
        return masonry_root(
            name, self._assets, *(self._build().lanterns.get(name, _NOWHERE) for name in ("sconce", "arm"))
        )

    def _lantern_in(self, fitting: str) -> p3d.Vec3:
        rows = self._assets.well_parts[f"{fitting}_right"].rows
        return p3d.Vec3(*rows["vertex"][rows["color"][:, 3] == 0].mean(axis=0)) + p3d.Vec3(self._wider, 0, 0)


def masonry_root(
    name: str, assets: Assets, low_lantern: p3d.Vec3 = _NOWHERE, high_lantern: p3d.Vec3 = _NOWHERE
) -> "p3d.NodePath[Any]":
    root: p3d.NodePath[Any] = p3d.NodePath(name)
    root.set_shader(assets.shader("tower", "plain"))
    root.set_shader_inputs(low_lantern=low_lantern, high_lantern=high_lantern)
    return root


def hiding_node(assets: Assets, layout: Layout) -> "p3d.NodePath[Any]":
    """Make a node that draws the masonry round the opening into the depth buffer only.

    The backdrop's picture of the tower has no depth, so it needs this node in order to hide blocks.
    """
    near = layout.opening.half_width + _POST_GAP
    far, top = near + 2.2, OPENING_HEIGHT
    rows = np.zeros((6, 4), ROW)
    fronts = [
        (-far, -2, -near, top + 2),
        (near, -2, far, top + 2),
        (-near, top, near, top + 2),
        (-near, -2, near, 0),
    ]
    for quad, (x0, z0, x1, z1) in zip(rows, fronts, strict=False):
        quad["vertex"] = [(x, _POST_FRONT, z) for x, z in ((x0, z0), (x1, z0), (x1, z1), (x0, z1))]
    rows[4]["vertex"] = [(-near, _POST_FRONT, 0), (near, _POST_FRONT, 0), (near, 4, 0), (-near, 4, 0)]
    rows[5]["vertex"] = [(near, _POST_FRONT, 0), (near, _POST_FRONT, top), (near, 4, top), (near, 4, 0)]
    path = mesh_node("hiding", quad_mesh(rows))
    path.set_shader(assets.shader("flat"))
    path.set_two_sided(True)
    path.set_attrib(p3d.ColorWriteAttrib.make(p3d.ColorWriteAttrib.C_off))
    path.set_bin("background", 2)
    return path


def opening_scissor(layout: Layout, stand: float, pose: Pose, size: tuple[int, int]) -> p3d.RenderAttrib:
    """Return a scissor that does the work of a `hiding_node` for nothing, if the pose is straight on."""
    # The posts stand in front of the blocks, so they look further apart than they are.
    reach = (layout.opening.half_width + _POST_GAP) * pose.distance / (pose.distance + _POST_FRONT)
    corners = pose.pixel_of(stand - reach, 0, 0), pose.pixel_of(stand + reach, 0, OPENING_HEIGHT)
    (left, right), (bottom, top) = (
        [round(at + pixels / 2) / pixels for at in places]
        for places, pixels in zip(zip(*corners, strict=True), size, strict=True)
    )
    return p3d.ScissorAttrib.make(left, right, bottom, top)


def _masonry(assets: Assets, layout: Layout) -> Iterator[Mesh]:
    wider = layout.opening.half_width - MODELLED_HALF_WIDTH
    for name in ("pillar", *layout.fittings):
        yield placed(assets.well_parts[f"{name}_left"], (-wider, 0, 0))
        yield placed(assets.well_parts[f"{name}_right"], (wider, 0, 0))
    for name in ("roof", "plinth", "back"):
        part = assets.well_parts[name]
        reach = part.rows["vertex"][:, 0].max()
        yield placed(part, (0, 0, 0), scale=(1 + wider / reach, 1, 1))


def _board(assets: Assets, board: Board) -> Iterator[Mesh]:
    rect, y = board.rect, board.y
    parts = assets.well_parts
    for z in (rect.bottom, rect.top):
        yield placed(parts["rail"], (rect.middle, y, z), lengthen=(rect.width - 0.48, 0, 0))
    for x, inwards in ((rect.left, 0.7), (rect.right, -0.7)):
        yield placed(parts["stile"], (x, y, rect.bottom + rect.height / 2), lengthen=(0, 0, rect.height - 1))
        if board.hangs_from is not None:
            yield placed(
                parts["chain"], (x + inwards, y, board.hangs_from), scale=(1, 1, board.hangs_from - rect.top)
            )
    face = np.zeros(8, parts["rail"].rows.dtype)
    corners = [
        (rect.left, rect.bottom),
        (rect.right, rect.bottom),
        (rect.right, rect.top),
        (rect.left, rect.top),
    ]
    face["vertex"] = [(x, y, z) for x, z in corners + corners[::-1]]
    lower, upper = assets.colours.panel, assets.colours.panel.towards(assets.colours.grid, 0.5)
    face["color"][:, :3] = np.array([lower, lower, upper, upper, upper, upper, lower, lower]) ** 2.2
    yield quad_mesh(face)


def placed(
    part: Mesh,
    at: tuple[float, float, float],
    scale: tuple[float, float, float] = (1, 1, 1),
    lengthen: tuple[float, float, float] = (0, 0, 0),
) -> Mesh:
    """Return a copy of a part, scaled, lengthened and moved to `at`.

    Lengthening moves the part's ends apart and so, unlike scaling, keeps the size of its bevels.
    """
    rows = part.rows.copy()
    rows["vertex"] = rows["vertex"] * scale + np.sign(rows["vertex"]) * lengthen / 2 + at
    return Mesh(rows, part.indices)
