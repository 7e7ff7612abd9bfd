"""Flat, see-through shapes in the x-z plane: outlines, glows, trails and plates."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, mesh_node, quad_mesh

ROW = np.dtype([("vertex", "f4", 3), ("color", "f4", 4), ("texcoord", "f4", 2)])
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
Span = tuple[float, float, float]
"""The left and right ends of a level line, and its height."""
Edges = tuple[float, float, float, float]
"""The left, bottom, right and top of a rectangle."""


class Flats:
    """Collects flat shapes into one mesh. Later shapes cover earlier ones."""

    def __init__(self) -> None:
        self._numbers: list[float] = []

    def __bool__(self) -> bool:
        return bool(self._numbers)

    def quad(
        self, corners: Sequence[tuple[float, float]], colour: Colour, alphas: Sequence[float], y: float = 0
    ) -> None:
        for (x, z), alpha in zip(corners, alphas, strict=True):
            self._numbers += (x, y, z, *colour, alpha, 0, 0)

    def trapezium(self, top: Span, foot: Span, rgba: Sequence[float], y: float) -> None:
        (x0, x1, z0), (x3, x2, z1), rest = top, foot, (*rgba, 0, 0)
        self._numbers += (x0, y, z0, *rest, x1, y, z0, *rest, x2, y, z1, *rest, x3, y, z1, *rest)

    def rect(
        self,
        x0: float,
        z0: float,
        x1: float,
        z1: float,
        colour: Colour,
        alpha: float = 1,
        top: float | None = None,
    ) -> None:
        """Add a rectangle. If `top` is given, the alpha fades from `alpha` at `z0` to `top` at `z1`."""
        low, high = (*colour, alpha, 0, 0), (*colour, alpha if top is None else top, 0, 0)
        self._numbers += (x0, 0, z0, *low, x1, 0, z0, *low, x1, 0, z1, *high, x0, 0, z1, *high)

    def textured(self, edges: Edges, of_the_texture: Edges, colour: Colour, y: float) -> None:
        """Add a rectangle that shows a part of a texture."""
        (x0, z0, x1, z1), (u0, v0, u1, v1), (r, g, b) = edges, of_the_texture, colour
        self._numbers += (x0, y, z0, r, g, b, 1, u0, v0, x1, y, z0, r, g, b, 1, u1, v0)
        self._numbers += (x1, y, z1, r, g, b, 1, u1, v1, x0, y, z1, r, g, b, 1, u0, v1)

    def glow(self, at: tuple[float, float, float], radius: float, colour: Colour, alpha: float) -> None:
        for u, v in _CORNERS:
            self._numbers += (at[0] + u * radius, at[1], at[2] + v * radius, *colour, alpha, u, v)

    def outline(
        self, cells: Collection[tuple[int, int]], outside: float, inside: float, colour: Colour
    ) -> None:
        """Add a line round the edge of the cells, which reaches `outside` and `inside` from that edge."""
        for x, z in cells:
            left, right = (x - 1, z) not in cells, (x + 1, z) not in cells
            below, above = (x, z - 1) not in cells, (x, z + 1) not in cells
            x0, x1 = x - (outside if left else inside), x + 1 + (outside if right else inside)
            z0, z1 = z - (outside if below else inside), z + 1 + (outside if above else inside)
            if left:
                self.rect(x0, z0, x + inside, z1, colour)
            if right:
                self.rect(x + 1 - inside, z0, x1, z1, colour)
            if below:
                self.rect(x0, z0, x1, z + inside, colour)
            if above:
                self.rect(x0, z + 1 - inside, x1, z1, colour)

    def mesh(self) -> Mesh:
        return quad_mesh(np.array(self._numbers, np.float32).view(ROW))


def flat_node(
    name: str, parent: "p3d.NodePath[Any]", assets: Assets, mesh: Mesh | None = None
) -> "p3d.NodePath[Any]":
    path = mesh_node(name, mesh)
    path.set_state(_flat_state(assets.shader("flat")))
    path.reparent_to(parent)
    return path


@lru_cache(1)
def _flat_state(shader: p3d.Shader) -> p3d.RenderState:
    """It is made once, since each change to a node's state takes as long as making the node."""
    path = mesh_node("flat")
    path.set_shader(shader)
    path.set_transparency(p3d.TransparencyAttrib.M_alpha)
    path.set_depth_write(False)
    path.set_two_sided(True)
    return path.get_state()
