"""Finds the areas of the window in which a scene has changed since it was last drawn."""

from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.scene.base.areas import Area

GRID = 8
"""Areas are rounded outwards to so many pixels, so that the same ones come up again and again."""

_NO_DEPTH = p3d.DepthWriteAttrib.make(p3d.DepthWriteAttrib.M_off)
_DEPTH_SLOT = p3d.DepthWriteAttrib.get_class_slot()
_AS_ONE, ON_THE_BOARDS = "watched as one", "on the boards"


def watch_as_one(path: "p3d.NodePath[Any]") -> None:
    """Spare `Changes` from looking below a node whose children change together.

    If any of them writes depth, the node's own state must let it.
    """
    path.set_tag(_AS_ONE, "")


class Look(NamedTuple):
    """A node's place and state."""

    transform: p3d.TransformState
    state: p3d.RenderState

    def then(self, child: "Look") -> "Look":
        return Look(self.transform.compose(child.transform), self.state.compose(child.state))


_PLAIN = Look(p3d.TransformState.make_identity(), p3d.RenderState.make_empty())


class View(NamedTuple):
    to_camera: p3d.LMatrix4f
    projection: p3d.LMatrix4f
    size: tuple[int, int]

    def area_of(self, bounds: p3d.BoundingVolume, placed: p3d.LMatrix4f) -> Area:
        """Return an area that holds all that shows of some bounds, which are `placed` in the scene."""
        (width, height), projection = self.size, self.projection
        box = bounds.make_copy()
        if not isinstance(box, p3d.FiniteBoundingVolume) or box.is_infinite():
            return Area(0, 0, width, height)
        box.xform(placed * self.to_camera)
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


class Drawn:
    """One node as it was in a frame. Its area is worked out only if it is asked for."""

    def __init__(self, bounds: p3d.BoundingVolume, look: Look, view: View, before: "Drawn | None") -> None:
        self._bounds, self._look, self._view = bounds, look, view
        self._area: Area | None = None
        if before and before._bounds == self._bounds and before._look.transform == look.transform:
            self._area = before._area

    @property
    def writes_depth(self) -> bool:
        return self._look.state.get_attrib(_DEPTH_SLOT) != _NO_DEPTH

    @property
    def area(self) -> Area:
        if self._area is None:
            self._area = self._view.area_of(self._bounds, self._look.transform.get_mat())
        return self._area


def _on_the_grid(place: float, pixels: int, margin: int) -> int:
    """Return the grid's last line before a place, which is from -1 to 1 across so many pixels."""
    return int(((place + 1) * pixels / 2 + margin) // GRID) * GRID


class _Watched:
    """What was last seen of a node, and of those below it."""

    def __init__(self, node: p3d.PandaNode) -> None:
        self.node = node
        self.is_one = node.has_tag(_AS_ONE)
        self.is_on_the_boards = node.has_tag(ON_THE_BOARDS)
        self.count = -1
        self.above: Look | None = None
        self.own = self.net = _PLAIN
        self.drawn: Drawn | None = None
        self.children: list[_Watched] = []
        self.child_nodes: list[p3d.PandaNode] = []

    def gather(self, found: list[Drawn], with_the_boards: bool = True) -> None:
        """Add what was drawn of it and of those below it to a list."""
        if self.drawn:
            found.append(self.drawn)
        for child in self.children:
            if with_the_boards or not child.is_on_the_boards:
                child.gather(found, with_the_boards)


class Changes:
    """Watches the nodes that one camera sees.

    It relies on each node's bounds to hold all that the node draws. Whoever changes what a node draws without
    changing the node, as by writing to its texture, must call its `mark_bounds_stale`.
    """

    def __init__(self, camera: "p3d.NodePath[p3d.Camera]") -> None:
        self._root, self._camera, self._lens = camera.get_top(), camera, camera.node().get_lens()
        self._count = p3d.UpdateSeq()
        self._aimed: object = None
        self.forget()

    def forget(self) -> None:
        """Let go of every node."""
        self._top = _Watched(self._root.node())
        self._aimed = None

    def take(self, size: tuple[int, int], ignored: "p3d.NodePath[Any]") -> list[Drawn] | None:
        """Return how each node that has changed was and is, or None if the camera has moved."""
        aimed = (size, self._camera.get_net_transform(), self._lens.get_last_change())
        has_moved = aimed != self._aimed
        if has_moved:
            self.forget()
            self._aimed, self._ignored = aimed, ignored.node()
            to_camera = self._camera.get_net_transform().get_inverse().get_mat()
            self._view = View(p3d.LMatrix4f(to_camera), p3d.LMatrix4f(self._lens.get_projection_mat()), size)
        changed: list[Drawn] = []
        self._look_at([self._top], _PLAIN, changed)
        return None if has_moved else changed

    def shown(self) -> list[Drawn]:
        """Return how each node that shows was last drawn, but for those that keep to the boards."""
        found: list[Drawn] = []
        self._top.gather(found, with_the_boards=False)
        return found

    def _look_at(self, siblings: list[_Watched], above: Look, changed: list[Drawn]) -> None:
        # Panda3D raises a node's count at every change to it or to one below it, so most are passed over.
        count = self._count
        for watched in siblings:
            watched.node.get_bounds(count)
            if (number := count.get_seq()) != watched.count or above is not watched.above:
                watched.count = number
                self._follow(watched, above, changed)

    def _follow(self, watched: _Watched, above: Look, changed: list[Drawn]) -> None:
        node = watched.node
        shows = not node.is_overall_hidden() and node != self._ignored
        if watched.is_one:
            # Bounds that take in a node's children are already moved by its own transform.
            look = Look(above.transform, above.state.compose(node.get_state()))
            watched.above = above
            self._note(watched, node.get_bounds() if shows else None, look, changed)
            return
        own = Look(node.get_transform(), node.get_state())
        if above is not watched.above or own != watched.own:
            watched.above, watched.own, watched.net = above, own, above.then(own)
        if isinstance(node, p3d.GeomNode):
            self._note(watched, node.get_internal_bounds() if shows else None, watched.net, changed)
        nodes = list(node.get_children()) if shows and node.get_num_children() else []
        if nodes != watched.child_nodes:
            known = dict(zip(watched.child_nodes, watched.children, strict=True))
            watched.child_nodes = nodes
            watched.children = [known.pop(each) if each in known else _Watched(each) for each in nodes]
            for gone in known.values():
                gone.gather(changed)
        if nodes:
            self._look_at(watched.children, watched.net, changed)

    def _note(
        self, watched: _Watched, bounds: p3d.BoundingVolume | None, look: Look, changed: list[Drawn]
    ) -> None:
        before, watched.drawn = watched.drawn, None
        if before:
            changed.append(before)
        if bounds is not None and not bounds.is_empty():
            watched.drawn = Drawn(bounds, look, self._view, before)
            changed.append(watched.drawn)
