"""Draws only the areas of a frame that have changed. In software, pixels are most of a frame's cost."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.areas import Area, covering
from blockwell.scene.base.changes import ON_THE_BOARDS, Changes, Drawn

MOST_CHANGES, MOST_AREAS, LARGEST_SHARE = 20, 5, 0.6
"""Beyond any of these it is faster to draw the whole window."""
FIRST_AREA, _LATER_AREA, _SEES_A_BOARD = map(p3d.BitMask32.bit, range(3))
"""The bits of an area's camera. A node is left out of it if it is hidden from all that the camera has."""
ANY_AREA = FIRST_AREA | _LATER_AREA | _SEES_A_BOARD


def keep_to_the_boards(path: "p3d.NodePath[Any]") -> None:
    """Promise that a node draws only within `Redrawing.boards`, though its bounds reach across the well."""
    path.hide(ANY_AREA ^ _SEES_A_BOARD)
    path.set_tag(ON_THE_BOARDS, "")


class _Layer:
    """A scene and its camera, with one display region for the whole window and one for each area."""

    def __init__(self, output: p3d.GraphicsOutput, camera: "p3d.NodePath[p3d.Camera]", sort: int) -> None:
        self._camera = camera
        self.changes = Changes(camera)
        self.whole = _region(output, camera, sort)
        self.parts = []
        self._areas: Sequence[Area] = ()
        for _area in range(MOST_AREAS):
            twin = p3d.Camera("camera of an area", camera.node().get_lens())
            twin.set_scene(camera.get_top())
            self.parts.append(_region(output, p3d.NodePath(twin), sort))

    def draw_only(self, areas: Sequence[Area], size: tuple[int, int], boards: Iterable[Area] = ()) -> None:
        if areas == self._areas:
            return
        self._areas = areas
        for place, region in enumerate(self.parts):
            region.set_active(place < len(areas))
        lens = self._camera.node().get_lens()
        boards = list(boards)
        for place, area in enumerate(areas):
            camera: p3d.NodePath[Any] = self.parts[place].get_camera()
            mask = _LATER_AREA if place else FIRST_AREA
            camera.node().set_camera_mask(mask | _SEES_A_BOARD if any(map(area.overlaps, boards)) else mask)
            camera.set_transform(self._camera.get_net_transform())
            state, frustum = _narrowed(area, size, lens, lens.get_last_change().get_seq())
            camera.node().set_initial_state(state)
            camera.node().set_cull_bounds(frustum)


class Redrawing:
    """Decides how much of each frame is drawn. Unless `plan` is called before a frame, that is all of it.

    The backdrop plans the frames in which it can put any area of its picture back cheaply. It must then do
    so for all of `areas` before the first is drawn, and clear the depth of those in which it is stale.
    """

    def __init__(
        self,
        output: p3d.GraphicsOutput,
        camera: "p3d.NodePath[p3d.Camera]",
        overlay_camera: "p3d.NodePath[p3d.Camera]",
    ) -> None:
        self._output = output
        # With no active region Panda3D calls an output inactive, whatever it was told.
        output.make_display_region()
        self._scene, self._overlay = _Layer(output, camera, 0), _Layer(output, overlay_camera, 1)
        self._behind_camera = p3d.Camera("camera of what is behind")
        self._behind = _region(output, p3d.NodePath(self._behind_camera), -1)
        self.areas: list[Area] | None = []
        """What the next frame draws, or None for the whole window."""
        self.boards: dict[object, list[Area]] = {}
        """Where the boards of each well are. Its scene keeps this up to date."""
        self.has_a_solid_on_the_wiped = False
        """Whether any node may have left its depth in the areas that the next frame wipes."""
        self._in_scene: list[Drawn] = []
        self._has_looked = False
        self._draw_all()
        # What has not changed must pass the depth that it left itself.
        camera.get_top().set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_less_equal))
        self._behind_camera.set_initial_state(camera.get_top().get_state())

    def plan(
        self, size: tuple[int, int], behind: "p3d.NodePath[Any]", wiped: Sequence[Area], must_draw_all: bool
    ) -> None:
        """Narrow the next frame to what has changed.

        The nodes under `behind` are not watched. They are drawn, before all else, if the caller has `wiped`
        any areas for them. None of those may reach into a board.
        """
        in_scene = self._scene.changes.take(size, behind)
        in_overlay = self._overlay.changes.take(size, behind)
        had_looked, self._has_looked = self._has_looked, True
        if must_draw_all or not had_looked or in_scene is None or in_overlay is None:
            self._draw_all()
            return
        changed = in_scene + in_overlay
        areas = None
        if len(changed) <= MOST_CHANGES:
            lost = self._lost_by_wiping(tuple(wiped), changed) if wiped else []
            areas = _worth_drawing(frozenset([each.area for each in changed] + lost), size)
        if areas is None:
            self._draw_all()
            return
        if self.areas is None:
            self._set_whole(False)
        self.areas, self._in_scene = areas, in_scene
        self._behind.set_active(bool(wiped))
        if wiped:
            self._behind_camera.set_scene(behind)
        self._scene.draw_only(areas, size, chain(*self.boards.values()))
        overlaid = [each.area for each in self._overlay.changes.shown()] if areas else []
        self._overlay.draw_only([area for area in areas if any(map(area.overlaps, overlaid))], size)

    def _lost_by_wiping(self, wiped: tuple[Area, ...], changed: list[Drawn]) -> list[Area]:
        """Return the parts of what shows that must be drawn again after a wipe."""
        shown = [*self._scene.changes.shown(), *self._overlay.changes.shown()]
        self.has_a_solid_on_the_wiped = any(
            _parts_within(each.area, wiped) and each.writes_depth for each in (*shown, *changed)
        )
        return [part for each in shown for part in _parts_within(each.area, wiped)]

    def has_stale_depth(self, area: Area) -> bool:
        """Say whether something solid has changed in an area. Elsewhere the last depth still holds."""
        return any(area.overlaps(each.area) and each.writes_depth for each in self._in_scene)

    def skip(self) -> None:
        """Draw whole frames from now on, until two in a row have been planned."""
        self._has_looked = False
        self._draw_all()

    def forget(self) -> None:
        """Do as `skip` does, and let go of the nodes, since it may be long until a frame is planned."""
        self._scene.changes.forget()
        self._overlay.changes.forget()
        self.skip()

    def _draw_all(self) -> None:
        if self.areas is not None:
            self.areas = None
            self._set_whole(True)
            self._behind.set_active(False)
            for layer in (self._scene, self._overlay):
                layer.draw_only([], (0, 0))

    def _set_whole(self, is_whole: bool) -> None:
        clear_depth(self._output, is_whole)
        self._scene.whole.set_active(is_whole)
        self._overlay.whole.set_active(is_whole)


def clear_depth(output: p3d.GraphicsOutput, clears: bool) -> None:
    """The stencil shares its bytes with the depth, and clearing either one alone is slow."""
    output.set_clear_depth_active(clears)
    output.set_clear_stencil_active(clears)


def _region(output: p3d.GraphicsOutput, camera: "p3d.NodePath[p3d.Camera]", sort: int) -> p3d.DisplayRegion:
    region = output.make_display_region()
    region.set_sort(sort)
    region.set_camera(camera)
    return region


@lru_cache(64)
def _parts_within(area: Area, others: tuple[Area, ...]) -> list[Area]:
    return [area.within(other) for other in others if area.overlaps(other)]


@lru_cache(64)
def _worth_drawing(changed: frozenset[Area], size: tuple[int, int]) -> list[Area] | None:
    """Return the areas that cover these, or None if the whole window would be drawn sooner."""
    areas = covering(each for each in changed if not each.is_empty)
    is_small = sum(area.pixels for area in areas) <= LARGEST_SHARE * size[0] * size[1]
    return areas if is_small and len(areas) <= MOST_AREAS else None


@lru_cache(64)
def _narrowed(
    area: Area, size: tuple[int, int], lens: p3d.Lens, _lens_version: int
) -> tuple[p3d.RenderState, p3d.BoundingHexahedron]:
    """Return the state that keeps a camera's drawing within an area, and the frustum of what shows there."""
    left, right, bottom, top = area.shares_of(size)
    near, far = [p3d.Point3() for _ in range(4)], [p3d.Point3() for _ in range(4)]
    for corner, (x, y) in enumerate(((left, bottom), (right, bottom), (right, top), (left, top))):
        lens.extrude((2 * x - 1, 2 * y - 1), near[corner], far[corner])
    scissor = p3d.ScissorAttrib.make(left, right, bottom, top)
    return p3d.RenderState.make(scissor), p3d.BoundingHexahedron(*far, *near)
