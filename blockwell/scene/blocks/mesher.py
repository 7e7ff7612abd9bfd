"""Builds one mesh for any number of blocks, from copies of the glTF block."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import numpy as np
import panda3d.core as p3d
from numpy.typing import ArrayLike, NDArray

from blockwell.formats.theme import Look
from blockwell.rules.shapes import Mark
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import Mesh, Rows, mesh_node, quad_indices, repeated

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
_FLASH = _FLOATS - 2
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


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
        self._indices = self._first_indices = assets.block.indices
        self._cells: tuple[object, Floats] | None = None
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
    ) -> Mesh:
        """Return a mesh with a block for each letter."""
        kinds = self._kind.take(np.frombuffer(bytes(letters), np.uint8))
        numbers = self._stamps.take(kinds, axis=0)
        numbers += _own_numbers(len(kinds), centres, drift, flash, delay)
        return Mesh(numbers.ravel().view(ROW), self._indices_of(len(kinds)))

    def stack_mesh(
        self, letters: NDArray[np.uint8], centres: NDArray[Any], flash: Mask, solid: Mask, enclosed: Mask
    ) -> Mesh:
        """Return the mesh of a well's solid cells. Each array has a row for every cell, solid or not.

        A block that is `enclosed` by its neighbours gets only its front, as two triangles.
        """
        if self._cells is None or self._cells[0] is not centres:
            self._cells = (centres, _own_numbers(len(centres), centres))
        own, kinds = self._cells[1], self._kind.take(letters)
        own[:, 0, _FLASH] = flash
        (inner,), (outer,) = (solid & enclosed).nonzero(), (solid & ~enclosed).nonzero()
        # Both sorts are stamped straight into one array, since a lock's frame has no time to join two.
        split = len(inner) * self._fronts.shape[1]
        numbers = np.empty((split + len(outer) * self._stamps.shape[1], _FLOATS), np.float32)
        for stamps, cells, part in (
            (self._fronts, inner, numbers[:split]),
            (self._stamps, outer, numbers[split:]),
        ):
            blocks = part.reshape(-1, *stamps.shape[1:])
            stamps.take(kinds.take(cells), 0, blocks, "clip")
            blocks += own.take(cells, 0)
        indices = np.concatenate((quad_indices(len(inner)), self._indices_of(len(outer)) + np.uint32(split)))
        return Mesh(numbers.ravel().view(ROW), indices)

    def joined(self, meshes: Sequence[Mesh]) -> Mesh:
        """Join meshes of whole blocks. Their indices are known, which makes this quick."""
        numbers = np.concatenate([mesh.rows.view(np.float32) for mesh in meshes])
        return Mesh(numbers.view(ROW), self._indices_of(len(numbers) // self._stamps[0].size))

    def _indices_of(self, blocks: int) -> NDArray[np.uint32]:
        """Return the indices of a mesh of so many whole blocks."""
        count = blocks * len(self._indices)
        if count > len(self._first_indices):
            self._first_indices = repeated(self._indices, self._stamps.shape[1], 2 * blocks)
        return self._first_indices[:count]


def _own_numbers(
    count: int, centres: ArrayLike, drift: ArrayLike = 0, flash: ArrayLike = 0, delay: ArrayLike = 0
) -> Floats:
    """As plain floats a block is stamped by one addition, many times faster than going field by field."""
    own = np.zeros(count, ROW)
    own["vertex"] = own["centre"] = centres
    own["drift"] = drift
    own["flash_delay"][:, 0] = flash
    own["flash_delay"][:, 1] = delay
    return own.view(np.float32).reshape(-1, 1, _FLOATS)


def _as_floats(stamps: Rows) -> Floats:
    return np.ascontiguousarray(stamps).view(np.float32).reshape(len(stamps), -1, _FLOATS)


def block_node(
    name: str, parent: "p3d.NodePath[Any]", assets: Assets, mesh: Mesh | None = None
) -> "p3d.NodePath[Any]":
    path = mesh_node(name, mesh)
    path.set_shader(assets.shader("block"))
    path.set_texture(assets.block_sheet)
    path.set_shader_inputs(travel=0.0, shrink=0.0, flash=0.0, fade=0.0)
    path.reparent_to(parent)
    return path
