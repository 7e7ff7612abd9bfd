"""A pit's walls and masonry. A unit is a cell, counted from the floor's near left corner, and z is up."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.rules.shapes import Size
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, joined, mesh_node, quad_mesh
from blockwell.scene.base.shapes2d import ROW
from blockwell.scene.world.tower import masonry_root, placed

FOOTING = 0.9
COPING = 0.3
STONES = 5

Point = tuple[float, float, float]
Span = tuple[float, float]


class Wall(NamedTuple):
    axis: int
    """The axis that the wall runs along: 0 is x, and 1 is depth."""
    at: int
    inwards: int
    length: int
    shade: float

    def quad(self, along: Span, up: Span, proud: float = 0) -> list[Point]:
        """Return the corners of a rectangle on the wall. It faces inwards only, so near walls are unseen."""
        at = self.at + proud * self.inwards
        first, last = along[:: self.inwards if self.axis else -self.inwards]
        corners = ((first, up[0]), (last, up[0]), (last, up[1]), (first, up[1]))
        return [(at, u, z) if self.axis else (u, at, z) for u, z in corners]


def walls_of(size: Size) -> list[Wall]:
    return [
        Wall(0, 0, 1, size.width, 0.8),
        Wall(0, size.depth, -1, size.width, 0.95),
        Wall(1, 0, 1, size.depth, 0.72),
        Wall(1, size.width, -1, size.depth, 1.15),
    ]


def thickness(size: Size) -> float:
    return 0.25 + 0.1 * max(size.width, size.depth)


class PitShell:
    """The lining of a pit and the masonry round it."""

    def __init__(self, assets: Assets, size: Size) -> None:
        self._assets = assets
        self._size = size
        self._walls = walls_of(size)
        colours = assets.colours
        self._inside = mesh_node("lining", self._lining())
        self._inside.set_shader(assets.shader("flat", "shaft"))
        self._inside.set_shader_inputs(
            wall=p3d.Vec3(*colours.panel_floor.times(1.6)),
            grid=p3d.Vec4(*colours.rule.times(1.35), assets.settings.video.grid),
        )
        self._stones: dict[tuple[Wall, ...], p3d.NodePath[Any]] = {}

    def seen_from(self, eye: p3d.LVecBase3f, to_sun: p3d.LVecBase3f) -> "p3d.NodePath[Any]":
        """Return a node of the shell without the walls that would block the view from `eye`."""
        standing = tuple(wall for wall in self._walls if (eye[1 - wall.axis] - wall.at) * wall.inwards > 0)
        if standing not in self._stones:
            self._stones[standing] = mesh_node("stones", joined(list(self._masonry(standing))))
        root = masonry_root("shell", self._assets)
        root.set_shader_input("to_sun", to_sun)
        for part in (self._stones[standing], self._inside):
            part.instance_to(root)
        return root

    def _lining(self) -> Mesh:
        size = self._size
        rule = self._assets.colours.rule.times(1.35)
        floor = [(0, 0, 0), (size.width, 0, 0), (size.width, size.depth, 0), (0, size.depth, 0)]
        rows: list[Any] = [(corner, (*rule, 0.45), corner[:2]) for corner in floor]
        for wall, y in product(self._walls, range(size.height)):
            ring: Colour = rule.towards(self._assets.layer_look(y).colour, 0.42)
            # A band reaches a little past its layer, so that it holds all of the ring at that layer's top.
            bottom = y + 0.5 if y > 0 else 0
            for corner in wall.quad((0, wall.length), (bottom, min(y + 1.5, size.height))):
                bright = wall.shade * (0.5 + 0.55 * corner[2] / size.height)
                rows.append((corner, (*ring, bright), (corner[wall.axis], corner[2])))
        return quad_mesh(np.array(rows, ROW))

    def _masonry(self, standing: tuple[Wall, ...]) -> Iterator[Mesh]:
        thick = thickness(self._size)
        rim = self._size.height
        from_above = len(standing) == len(self._walls)

        def box(part: str, axis: int, along: Span, across: Span, up: Span) -> Mesh:
            spans = np.sort([across, along, up] if axis else [along, across, up])
            lengths = spans[:, 1] - spans[:, 0] - 1
            return placed(self._assets.well_parts[part], tuple(spans.mean(axis=1)), lengthen=tuple(lengths))

        def outside(wall: Wall, near: float, far: float) -> Span:
            return wall.at - near * wall.inwards, wall.at - far * wall.inwards

        for number, wall in enumerate(self._walls):
            for step in range(wall.length):
                stone = f"stone_{(step * 2 + number) % STONES}"
                along = (step, step + 1)
                if wall in standing:
                    across = outside(wall, 0.12, thick - 0.03 * ((step + number) % 3))
                    yield box(stone, wall.axis, along, across, (rim - 0.4, rim + COPING - 0.08))
                if not from_above:
                    yield box(stone, wall.axis, along, outside(wall, 0, thick), (-FOOTING, 0))
            if wall in standing:
                yield box(
                    "dark_timber", wall.axis, (0, wall.length), outside(wall, 0, 0.14), (rim, rim + COPING)
                )
                yield box(
                    "mortar",
                    wall.axis,
                    (-0.2, wall.length + 0.2),
                    outside(wall, 0.002, thick - 0.1),
                    (rim - 0.3, rim + 0.1),
                )
        for first, second in product(self._walls[:2], self._walls[2:]):
            is_standing = first in standing or second in standing
            spans = outside(second, -0.02, thick), outside(first, -0.02, thick)
            if not from_above:
                # A corner between two walls that are cut away keeps only its footing.
                for y in range(-1, rim if is_standing else 0):
                    yield box(f"stone_{(y * 3 + first.at) % STONES}", 0, *spans, (max(y, -FOOTING), y + 1))
            if is_standing:
                if not from_above:
                    yield box(
                        "mortar",
                        0,
                        outside(second, -0.004, thick - 0.1),
                        outside(first, -0.004, thick - 0.1),
                        (0, rim),
                    )
                cap = outside(second, 0, thick + 0.05), outside(first, 0, thick + 0.05)
                yield box("timber", 0, *cap, (rim, rim + COPING + 0.08))
                nail = (outside(wall, thick / 2 - 0.08, thick / 2 + 0.12) for wall in (second, first))
                yield box("iron", 0, next(nail), next(nail), (rim + COPING, rim + COPING + 0.16))
