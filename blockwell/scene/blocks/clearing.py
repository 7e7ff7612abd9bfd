"""The flash and the thrown cubes that mark where cleared rows were."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from blockwell.rules.shapes import Size
from blockwell.rules.well import EMPTY
from blockwell.scene.base import shapes2d
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, out_quad, share
from blockwell.scene.base.knobs import Knob
from blockwell.scene.base.mesh import Mesh, box_round, quad_mesh, set_mesh
from blockwell.scene.blocks.cubes import CubeMesher
from blockwell.scene.blocks.mesher import BlockMesher, block_node

FLASH_ALPHA, FLASH_SECONDS = 0.5, 0.12
FLASHES_KEPT = 30
THROW_SECONDS = 0.36
THROW_OUTWARDS, THROW_UP = 3.2, 1.1
FIRST_SHRINK, LAST_SHRINK = 0.39, 0.5
"""The block shader draws a cube at two fifths of its size with the first, and not at all with the second."""
LARGEST_CUBE = 0.4


class ClearingView:
    """Marks a clear without hiding anything, since the next piece can be moved at once.

    The stack is already drawn settled. The flash is see-through, and the cubes are too small to be taken for
    blocks of the stack.
    """

    def __init__(
        self, parent: "p3d.NodePath[Any]", assets: Assets, mesher: BlockMesher | CubeMesher, size: Size
    ) -> None:
        self._mesher = mesher
        self._size = size
        self._cubes = block_node("thrown cubes", parent, assets)
        self._cubes.set_shader_input("flash", 0.35)
        self._travel, self._shrink = Knob(self._cubes, "travel"), Knob(self._cubes, "shrink")
        self._flash = shapes2d.flat_node("clear flash", parent, assets)
        self._flash.set_depth_test(False)
        self._flash.set_bin("fixed", 0)
        # In a pit, what lay above the layer now stands in its place, and would hide the cubes.
        self._cubes.set_depth_test(False)
        self._cubes.set_depth_write(False)
        self._cubes.set_bin("fixed", 0)
        if not size.is_pit:
            self._cubes.set_y(-0.8)
        self._watch = Stopwatch(THROW_SECONDS)
        self._to_throw: Mapping[int, str] = {}
        self._shown_at = 0.0
        self._flash_over = lru_cache(FLASHES_KEPT)(self._new_flash)
        self._may_fly, self._flights = _flights_in(size)

    def show(self, layers: Mapping[int, str], now: float, flashes: bool) -> None:
        """Start the effect for these layers, given by the heights that they had."""
        layers = {y: layer for y, layer in layers.items() if y < self._size.height}
        self._to_throw, self._shown_at = layers, now
        set_mesh(self._cubes, None)
        if layers and flashes:
            set_mesh(self._flash, *self._flash_over(tuple(layers)))
        else:
            set_mesh(self._flash, None)
        self._watch.start(now)

    def stop(self) -> None:
        self._to_throw = {}
        self._watch = Stopwatch(THROW_SECONDS)
        set_mesh(self._cubes, None)
        set_mesh(self._flash, None)

    def draw(self, now: float) -> None:
        if (elapsed := self._watch.read(now)) is None:
            return
        # The frame of a lock is the busiest, so the cubes leave in the next.
        if self._to_throw and now > self._shown_at:
            self._throw(self._to_throw)
            self._to_throw = {}
        done = share(elapsed, THROW_SECONDS)
        self._travel.set(out_quad(done))
        self._shrink.set(FIRST_SHRINK + (LAST_SHRINK - FIRST_SHRINK) * done**2)
        if elapsed < FLASH_SECONDS:
            self._flash.set_alpha_scale(1 - elapsed / FLASH_SECONDS)
        else:
            set_mesh(self._flash, None)
        if done == 1:
            self.stop()

    def _throw(self, layers: Mapping[int, str]) -> None:
        letters = np.frombuffer("".join(layers.values()).encode(), np.uint8)
        heights = list(layers)
        (thrown,) = (self._may_fly[heights].ravel() & (letters != ord(EMPTY))).nonzero()
        if not len(thrown):
            return
        flights = self._flights[heights].reshape(-1, 2, 3)[thrown]
        mesh = self._mesher.mesh(letters[thrown].tobytes(), flights[:, 0], flights[:, 1], flash=1)
        starts_and_ends = flights.cumsum(axis=1).reshape(-1, 3)
        set_mesh(self._cubes, mesh, box_round(starts_and_ends, margin=LARGEST_CUBE / 2))

    def _new_flash(self, layers: tuple[int, ...]) -> tuple[Mesh, p3d.BoundingBox]:
        """Cover each row's front, or in a pit each layer's top."""
        width, depth = self._size.width, self._size.depth
        rows = np.zeros((len(layers), 4), shapes2d.ROW)
        rows["color"] = (1, 1, 1, FLASH_ALPHA)
        for quad, y in zip(rows, layers, strict=True):
            if self._size.is_pit:
                quad["vertex"] = [(0, 0, y + 1), (width, 0, y + 1), (width, depth, y + 1), (0, depth, y + 1)]
            else:
                quad["vertex"] = [(0, 0, y), (width, 0, y), (width, 0, y + 1), (0, 0, y + 1)]
        return quad_mesh(rows), box_round(rows["vertex"].reshape(-1, 3))


def _flights_in(size: Size) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Return, for each layer and each cell of it, whether its cube is thrown, and its centre and drift."""
    y, z, x = np.indices((size.height, size.depth, size.width)).reshape(3, size.height, size.area)
    centres = np.stack([x, z, y], axis=-1) + 0.5
    middle = np.array([size.width, size.depth]) / 2
    drift = np.empty_like(centres)
    drift[..., :2] = (centres[..., :2] - middle) / middle[0] * THROW_OUTWARDS
    # The sine only scatters the heights, in the same way each time.
    drift[..., 2] = THROW_UP * (0.4 + np.sin(centres @ (2.3, 1.1, 4.1)))
    # Every second cube is enough to look at, and leaves each one all of its faces.
    return (x + y + z) % 2 == 0, np.stack([centres, drift], axis=2)
