"""One Geom of a valley's scenery."""

import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.base.mesh import Rows, page_out, quad_mesh, rows_of, set_mesh
from blockwell.scene.world.land import ROW, LandMesher
from blockwell.valley.faces import Faces

UNPACKING_SHARE = 0.3
"""Unpacking a mesh takes about this share of the time that making it did."""


class Part:
    """Makes its mesh when it is first needed, and again after its revision changes.

    While nothing draws the mesh, `pack` can shrink it to about a twelfth of its size.
    """

    def __init__(
        self,
        mesher: LandMesher,
        faces: Callable[[], Faces],
        cost: float,
        revision: Callable[[], Hashable] = lambda: 0,
    ) -> None:
        """`cost` is about how many milliseconds the mesh takes to make."""
        self._mesher, self._faces, self._cost, self._revision = mesher, faces, cost, revision
        self._node: p3d.NodePath[Any] | None = None
        self._made_at: Hashable = None
        self._packed: Future[bytes] | None = None
        self._is_unpacked = True

    @property
    def is_ready(self) -> bool:
        return self._is_unpacked and self._made_at == self._revision()

    @property
    def cost(self) -> float:
        """About how many milliseconds it would take to get it ready."""
        return self._cost * (UNPACKING_SHARE if self._made_at == self._revision() else 1)

    def node(self) -> "p3d.NodePath[Any]":
        """Return the part's node, which is always the same one, with its mesh brought up to date."""
        if self._node is None:
            self._node = self._mesher.node("land", self._faces())
        elif self._made_at != self._revision():
            set_mesh(self._node, self._mesher.mesh(self._faces()))
            self._packed = None
        elif self._packed and not self._is_unpacked:
            set_mesh(self._node, quad_mesh(_unpacked(self._packed.result())))
        else:
            return self._node
        page_out(self._node)
        self._made_at, self._is_unpacked = self._revision(), True
        return self._node

    def pack(self, thread: Executor) -> Future[bytes] | None:
        """Let go of the mesh, unless it is in some scene. Return the compressed copy that is kept."""
        node = self._node
        if node and node.node().get_num_geoms() and not node.node().get_num_parents():
            self._packed = self._packed or thread.submit(_packed, rows_of(node))
            self._is_unpacked = False
            set_mesh(node, None)
            return self._packed
        return None


def _packed(rows: bytes) -> bytes:
    """Like bytes of all the rows are put together, which halves the size."""
    return zlib.compress(np.frombuffer(rows, np.uint8).reshape(-1, ROW.itemsize).T.copy().data, 1)


def _unpacked(packed: bytes) -> Rows:
    columns = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(ROW.itemsize, -1)
    return columns.T.copy().view(ROW)


def pack_all(parts: Iterable[Part]) -> Iterator[None]:
    """Pack at most one part in each step, which is a frame."""
    with ThreadPoolExecutor(1, "packing") as thread:
        for part in parts:
            if copy := part.pack(thread):
                yield
                while not copy.done():
                    yield
