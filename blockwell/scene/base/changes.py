"""Finds the areas of the window in which a scene has changed since it was last drawn."""

from functools import cached_property
from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.scene.base.areas import Area

GRID = 8
"""Areas are rounded outwards to so many pixels, so that the same ones come up again and again."""

_NO_DEPTH = p3d.DepthWriteAttrib.make(p3d.DepthWriteAttrib.M_off)

Look = tuple[int, p3d.TransformState, p3d.RenderState]
"""A node's count of changes, and its place and state with those of its parents."""


class View(NamedTuple):
    to_camera: p3d.LMatrix4f
    projection: p3d.LMatrix4f
    size: tuple[int, int]


class Drawn:
    """One node as it was in a frame. Its area is worked out only if it is asked for."""

    def __init__(self, path: "p3d.NodePath[Any]", look: Look, view: View) -> None:
        self.look, self._view = look, view
        self._path = path  # While the path is held, no other is given its key.
        self._bounds = path.node().get_internal_bounds()

    @property
    def writes_depth(self) -> bool:
        state = self.look[2]
        return state.get_attrib(p3d.DepthWriteAttrib.get_class_slot()) != _NO_DEPTH

    @cached_property
    def area(self) -> Area:
        (width, height), projection = self._view.size, self._view.projection
        if self._bounds.is_empty():
            return Area(0, 0, 0, 0)
        box = self._bounds.make_copy()
        if not isinstance(box, p3d.FiniteBoundingVolume) or box.is_infinite():
            return Area(0, 0, width, height)
        box.xform(self.look[1].get_mat() * self._view.to_camera)
        low, high = box.get_min(), box.get_max()
        near, far = low.y, high.y
        if projection.xform((0, near, 0, 1))[3] <= 0:  # A part of it is behind the camera.
            return Area(0, 0, width, height)
        # Each corner is seen furthest out at either the nearest depth or the furthest.
        seen = projection.xform_point_general
        a, b = seen(low), seen((low.x, far, low.z))
        c, d = seen(high), seen((high.x, near, high.z))
        return Area(
            max(_on_the_grid(min(a.x, b.x), width, -1), 0),
            max(_on_the_grid(min(a.y, b.y), height, -1), 0),
            min(_on_the_grid(max(c.x, d.x), width, 1) + GRID, width),
            min(_on_the_grid(max(c.y, d.y), height, 1) + GRID, height),
        )


def _on_the_grid(place: float, pixels: int, margin: int) -> int:
    """Return the grid's last line before a place, which is from -1 to 1 across so many pixels."""
    return int(((place + 1) * pixels / 2 + margin) // GRID) * GRID


class Changes:
    """Watches the nodes that one camera sees.

    It relies on each node's bounds to hold all that the node draws. Whoever changes what a node draws without
    changing the node, as by writing to its texture, must call its `mark_bounds_stale`.
    """

    def __init__(self, camera: "p3d.NodePath[p3d.Camera]") -> None:
        self._root, self._camera = camera.get_top(), camera
        self._count = p3d.UpdateSeq()
        self.forget()

    def forget(self) -> None:
        self._drawn: dict[int, Drawn] = {}
        self._view: View | None = None
        self._counted = -1

    def take(self, size: tuple[int, int], ignored: "p3d.NodePath[Any]") -> list[Drawn] | None:
        """Return how each node that has changed was and is, or None if the camera has moved."""
        projection = p3d.LMatrix4f(self._camera.node().get_lens().get_projection_mat())
        view = View(p3d.LMatrix4f(self._root.get_mat(self._camera)), projection, size)
        has_moved = view != self._view
        if has_moved:
            self.forget()
            self._view = view
        count = self._count_of(self._root)
        if count == self._counted:
            return []
        self._counted = count
        before, self._drawn, changed = self._drawn, {}, []
        for path in self._shown(ignored):
            key = path.get_key()
            look = (self._count_of(path), path.get_net_transform(), path.get_net_state())
            drawn = before.get(key)
            if drawn and drawn.look == look:
                del before[key]
            else:
                drawn = Drawn(path, look, view)
                changed.append(drawn)
            self._drawn[key] = drawn
        return None if has_moved else [*before.values(), *changed]

    def draws_in(self, area: Area) -> bool:
        return any(each.area.overlaps(area) for each in self._drawn.values())

    def _shown(self, ignored: "p3d.NodePath[Any]") -> "list[p3d.NodePath[Any]]":
        paths: list[Any] = []
        for child in self._root.children:
            if child == ignored or child.is_hidden():
                continue
            if child.node().is_geom_node():
                paths.append(child)
            if child.get_num_children():
                paths += child.find_all_matches("**/+GeomNode;-h")
        return paths

    def _count_of(self, path: "p3d.NodePath[Any]") -> int:
        """Panda3D raises this number at every change to the node, or to one below it."""
        path.node().get_bounds(self._count)
        return self._count.get_seq()
