"""Builds one mesh for any number of blocks, from copies of the glTF block."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import numpy as np
import panda3d.core as p3d
from numpy.typing import ArrayLike, NDArray

from blockwell.formats.theme import Look
from blockwell.rules.shapes import Mark
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, Rows, joined, mesh_node, quad_mesh, repeated

ROW = np.dtype(
    [
        ("vertex", "f4", 3),
        ("color", "f4", 4),
        ("texcoord", "f4", 2),
        ("centre", "f4", 3),
        ("drift", "f4", 3),
        ("flash_delay", "f4", 2),
    ]
)
MARKS = get_args(Mark)
_FLOATS = ROW.itemsize // 4
Floats = NDArray[np.float32]


class BlockMesher:
    """Makes the meshes of a flat well's blocks, each with the colour and mark of its letter.

    See models/shaders/block.vert for what drift, flash and delay do.
    """

    def __init__(self, assets: Assets, looks: Mapping[str, Look]) -> None:
        self.looks = looks
        model = assets.block.rows
        shade = model["color"][:, 0] ** (1 / 2.2)
        # Find the corners at which the bevel meets the sides, anticlockwise. A flat front between them
        # still looks bevelled, since the texture has the bevel's shading.
        on_rim = np.flatnonzero(
            (abs(model["vertex"][:, ::2]) > 0.499).all(axis=1) & (model["normal"][:, 1] < -0.5)
        )
        corners = {tuple(np.sign(model["vertex"][at, ::2])): at for at in on_rim}
        rim = [corners[signs] for signs in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        self._indices = assets.block.indices
        self._kind = np.zeros(128, np.intp)
        stamps = np.zeros((len(looks), len(model)), ROW)
        for kind, (letter, look) in enumerate(looks.items()):
            self._kind[ord(letter)] = kind
            stamp = stamps[kind]
            stamp["vertex"] = model["vertex"]
            stamp["color"][:, :3] = look.colour
            stamp["color"][:, 3] = shade
            stamp["texcoord"] = model["texcoord"] + (MARKS.index(look.mark) / len(MARKS), 0)
        self._stamps, self._fronts = _as_floats(stamps), _as_floats(stamps[:, rim])

    def mesh(
        self,
        letters: bytes | Sequence[int],
        centres: ArrayLike,
        drift: ArrayLike = (0, 0, 0),
        flash: ArrayLike = 0,
        delay: ArrayLike = 0,
        enclosed: NDArray[np.bool_] | None = None,
    ) -> Mesh:
        """Return a mesh with a block for each letter.

        A block that is `enclosed` by its neighbours gets only its front, as two triangles.
        """
        kinds = self._kind.take(np.frombuffer(bytes(letters), np.uint8))
        own = np.zeros(len(kinds), ROW)
        own["vertex"] = own["centre"] = centres
        own["drift"] = drift
        own["flash_delay"][:, 0] = flash
        own["flash_delay"][:, 1] = delay
        # As plain floats a block is stamped by one addition, many times faster than going field by field.
        numbers = own.view(np.float32).reshape(-1, 1, _FLOATS)
        if enclosed is None:
            return self._whole(kinds, numbers)
        (inner,), (outer,) = enclosed.nonzero(), (~enclosed).nonzero()
        fronts = quad_mesh(_stamped(self._fronts, kinds[inner], numbers[inner]))
        return joined([fronts, self._whole(kinds[outer], numbers[outer])])

    def _whole(self, kinds: NDArray[np.intp], own: Floats) -> Mesh:
        return Mesh(
            _stamped(self._stamps, kinds, own), repeated(self._indices, self._stamps.shape[1], len(kinds))
        )


def _as_floats(stamps: Rows) -> Floats:
    return np.ascontiguousarray(stamps).view(np.float32).reshape(len(stamps), -1, _FLOATS)


def _stamped(stamps: Floats, kinds: NDArray[np.intp], own: Floats) -> Rows:
    numbers = stamps.take(kinds, axis=0)
    numbers += own
    return numbers.ravel().view(ROW)


def block_node(
    name: str, parent: "p3d.NodePath[Any]", assets: Assets, mesh: Mesh | None = None
) -> "p3d.NodePath[Any]":
    path = mesh_node(name, mesh)
    path.set_shader(assets.shader("block"))
    path.set_texture(assets.block_sheet)
    path.set_shader_inputs(travel=0.0, shrink=0.0, flash=0.0, fade=0.0)
    path.reparent_to(parent)
    return path
