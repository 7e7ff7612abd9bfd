"""What a hard drop leaves behind: a trail, a puff of dust and a dip of the well."""

from functools import cache
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import WHITE
from blockwell.rules.events import HardDropped
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import FlashLimit, Stopwatch, out_cubic, out_quad, share
from blockwell.scene.base.knobs import Knob
from blockwell.scene.base.layout import PIXELS_A_UNIT, Opening
from blockwell.scene.base.mesh import Mesh, box_round, set_mesh
from blockwell.scene.base.shapes2d import Flats, flat_node
from blockwell.scene.blocks.mesher import BlockMesher, block_node

TRAIL_SECONDS, DUST_SECONDS = 0.16, 0.25
DIP, DIP_SECONDS, RISE_SECONDS = 3 / PIXELS_A_UNIT, 0.04, 0.14
DUST_SIZE = 0.2
DUST_DRIFTS = np.array(
    [(-1.0, 0, 0.45), (-0.65, 0, 0.9), (-0.3, 0, 0.55), (0.35, 0, 0.8), (0.7, 0, 0.35), (1.0, 0, 0.7)]
)


class ImpactView:
    def __init__(
        self, parent: "p3d.NodePath[Any]", assets: Assets, mesher: BlockMesher, opening: Opening
    ) -> None:
        self._mesher, self._opening = mesher, opening
        self._trail = flat_node("trail", parent, assets)
        self._trail.set_y(0.6)
        self._trail.set_bin("fixed", 0)
        self._dust = block_node("dust", parent, assets)
        self._dust.set_scale(DUST_SIZE)
        self._dust.set_shader_input("flash", 0.5)
        self._travel, self._shrink = Knob(self._dust, "travel"), Knob(self._dust, "shrink")
        self._watch = Stopwatch(DUST_SECONDS)
        self._flashes = FlashLimit()
        self._dust_for = cache(self._new_dust)
        self._drop: HardDropped | None = None
        self._raises_dust = False
        self._is_fresh = False
        self.dip = 0.0

    def show(self, drop: HardDropped, now: float, raises_dust: bool) -> None:
        """Start the effect. The frame of a lock is the busiest, so the meshes are made in the next one."""
        self._drop = drop
        self._raises_dust = raises_dust
        self._is_fresh = True
        self._watch.start(now)

    def _make(self, drop: HardDropped, now: float) -> None:
        cells = drop.piece.cells()
        name = drop.piece.shape.name
        trail = Flats()
        colour = self._mesher.looks[name].colour.towards(WHITE, 0.3)
        for column in {x for x, _, _ in cells}:
            foot = max(y for x, y, _ in cells if x == column) + 1
            trail.rect(
                column, foot, column + 1, min(foot + drop.rows, self._opening.rows), colour, 0.4, top=0
            )
        set_mesh(self._trail, trail.mesh() if self._flashes.allows(now) else None)
        feet = [x for x, y, _ in cells if y == drop.piece.y]
        if self._raises_dust:
            set_mesh(self._dust, *self._dust_for(name, max(feet) + 1 - min(feet)))
            self._dust.set_pos(min(feet), -0.15, drop.piece.y + 0.1)

    def _new_dust(self, name: str, width: int) -> tuple[Mesh, p3d.BoundingBox]:
        spots = np.linspace((0, 0, 0), (width, 0, 0), len(DUST_DRIFTS)) / DUST_SIZE
        drifts = DUST_DRIFTS / DUST_SIZE
        mesh = self._mesher.mesh(name.encode() * len(spots), spots, drifts, flash=1, delay=1)
        return mesh, box_round(np.concatenate([spots, spots + drifts]), margin=0.5)

    def draw(self, now: float) -> None:
        if (elapsed := self._watch.read(now)) is None:
            return
        if self._drop and not self._is_fresh:
            self._make(self._drop, now)
            self._drop = None
        self._is_fresh = False
        if elapsed < TRAIL_SECONDS:
            self._trail.set_alpha_scale(1 - out_quad(elapsed / TRAIL_SECONDS))
        else:
            set_mesh(self._trail, None)
        gone = share(elapsed, DUST_SECONDS)
        if self._raises_dust and gone < 1:
            self._travel.set(out_quad(gone))
            self._shrink.set(gone)
        else:
            set_mesh(self._dust, None)
        self.dip = (
            DIP * share(elapsed, DIP_SECONDS) * (1 - out_cubic(share(elapsed, RISE_SECONDS, DIP_SECONDS)))
        )
