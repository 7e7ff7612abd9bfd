"""A valley to be explored and edited.

It is drawn into a canvas, and only when something has changed. Below high quality it is drawn
at half the resolution for as long as the camera moves.
"""

import math
from itertools import product
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.formats.colour import Colour
from blockwell.rules.shapes import Cell
from blockwell.scene.backdrop.buffers import draw_once, texture_buffer, window_card
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.layout import bare
from blockwell.scene.base.mesh import Mesh, quad_mesh
from blockwell.scene.base.shapes2d import ROW, flat_node
from blockwell.scene.base.stage import FAR, Stage, set_visible
from blockwell.scene.valley.orbit import FIELD_OF_VIEW, Orbit
from blockwell.scene.world.daylight import light_at
from blockwell.scene.world.land import land_root
from blockwell.scene.world.panel import cells_node
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.sky import sky_node
from blockwell.scene.world.tower import Tower
from blockwell.store.rulesets import load_ruleset
from blockwell.valley import distance, landscape
from blockwell.valley.faces import CORNERS
from blockwell.valley.picking import Vector
from blockwell.valley.world import MASONRY

NEAR = 1
TILES_A_FRAME = 10
SETTLING_FRAMES = 6
TALLEST_FAR_THING = 9
ROUND_THE_TOWER = (
    (MASONRY.low[0] - 2, -math.inf, MASONRY.low[2] - 2),
    (MASONRY.high[0] + 2, MASONRY.high[1] + 4, MASONRY.high[2] + 2),
)


class ValleyScene:
    """Draws a valley from a camera that the player moves.

    The valley's screen moves `orbit` and calls `draw` on every frame. The scene only reads the valley, and
    learns of edits from its revision. Distant land is added a few tiles in each frame, until `is_complete`.
    """

    def __init__(self, stage: Stage, assets: Assets, scenery: Scenery) -> None:
        self._stage = stage
        self._scenery = scenery
        self._valley = scenery.valley
        self._assets = assets
        self._light = light_at(assets.theme.daylight, 1)
        self.root: p3d.NodePath[Any] = p3d.NodePath("valley")
        self._camera = self.root.attach_new_node(p3d.Camera("explorer", stage.camera.node().get_lens()))
        self.picture = stage.root.attach_new_node("valley's picture")
        self._card = window_card(self.picture, assets)
        self._card.set_bin("background", 0)
        self._canvases: list[p3d.GraphicsOutput] = []
        self._drawn: object = None
        self._last_view: object = None
        self._still_frames = SETTLING_FRAMES
        self.root.set_shader_inputs(**self._light)
        self.land = scenery.root(self._light)
        self.land.reparent_to(self.root)
        self.land.set_bin(_nearest_first(), 0)
        self._only_fine, self._only_rough = (self.root.attach_new_node(name) for name in ("fine", "rough"))
        self._revision = self._valley.revision
        self._edited = list(scenery.chunks.values())
        self._pending = []
        width, _, depth = self._valley.bounds.high
        if self._valley.name.plain:
            self.orbit = Orbit(width / 2, depth / 2, 20, 38, 56, (width, depth), self._ground, y=4)
        else:
            x, y, z = landscape.TOWER
            self.orbit = Orbit(x, z + 4, -24, 13, 46, (width, depth), self._ground, y + 3, ROUND_THE_TOWER)
            self._edited.append(scenery.flowers)
            self._pending = [*(scenery.tile(tile, fine=False) for tile in distance.tiles()), *scenery.clouds]
            water = scenery.water()
            water.set_bin("transparent", 0)
            water.reparent_to(self.land)
            tower = bare(load_ruleset("modern"))
            masonry = Tower(assets, tower)
            masonry.lit(self._light).reparent_to(self._only_fine)
            masonry.without_bevels().reparent_to(self._only_rough)
            cells_node(assets, tower.opening).reparent_to(self.root)
        for part in self._edited:
            part.node().instance_to(self.land)
        sky = sky_node(assets, self._light, over_land=True)
        # The sky is drawn after the land, so that only the pixels that nothing covers are shaded.
        sky.set_bin("fixed", -10)
        sky.reparent_to(self.root)
        self._outline = flat_node("outline", land_root("in blocks"), assets, _cage())
        self._outline.get_parent().reparent_to(self.picture)
        self._outline.hide()
        self._aimed: object = None

    @property
    def is_complete(self) -> bool:
        return not self._pending

    def draw(self) -> None:
        if self._revision != self._valley.revision:
            self._revision = self._valley.revision
            for part in self._edited:
                part.node()
            self._scenery.cast_shadows(self.land, self._light)
        made = 0
        while self._pending and made < TILES_A_FRAME:
            if not self._pending[0].is_ready:
                made += 1
            self._pending.pop(0).node().instance_to(self.land)
        first = self._aimed is None
        self._aim()
        view = self._aimed
        self._still_frames = self._still_frames + 1 if first or view == self._last_view else 0
        self._last_view = view
        rough = self._assets.settings.video.quality != "high" and (
            self._still_frames < SETTLING_FRAMES or not self.is_complete
        )
        drawing = view, rough, self._revision, len(self._pending)
        if drawing != self._drawn:
            self._drawn = drawing
            self._draw_canvas(rough and not self._valley.name.plain)

    def follow_the_ground(self) -> None:
        """Ease the point that the camera circles towards the ground under it."""
        orbit = self.orbit
        x, z = (min(int(at), limit - 1) for at, limit in zip((orbit.x, orbit.z), orbit.limits, strict=True))
        orbit.y += (max(self._valley.heights()[x, z] + 1.0, landscape.WATER) - orbit.y) * 0.06

    def ray(self, x: float, y: float) -> tuple[Vector, Vector]:
        """Return the origin and direction of the ray through a window pixel, counted from the top left."""
        self._aim()
        width, height = self._stage.size
        camera = self._camera
        focal = camera.node().get_lens().get_focal_length()
        way = self.land.get_relative_vector(camera, (x - width / 2, focal, height / 2 - y)).normalized()
        return self.orbit.eye(), (way[0], way[2], way[1])

    def outline(self, cell: Cell | None, colour: Colour) -> None:
        if cell is None:
            self._outline.hide()
        else:
            self._outline.show()
            self._outline.set_pos(cell[0], cell[2], cell[1])
            self._outline.set_color_scale(*colour, 1)

    def close(self) -> None:
        self._drop_canvases()
        self.picture.remove_node()

    def _draw_canvas(self, rough: bool) -> None:
        if not self._canvases or tuple(self._canvases[0].get_size()) != self._stage.size:
            self._drop_canvases()
            self._canvases = [texture_buffer(self._stage, self._camera, -5, True, each) for each in (1, 2)]
        set_visible(self._only_fine, not rough)
        set_visible(self._only_rough, rough)
        canvas = self._canvases[1 if rough else 0]
        draw_once(canvas)
        self._card.set_texture(canvas.get_texture(), 1)

    def _drop_canvases(self) -> None:
        for canvas in self._canvases:
            canvas.get_engine().remove_window(canvas)

    def _aim(self) -> None:
        orbit = self.orbit
        camera, size = self._stage.camera, self._stage.size
        x, y, z = orbit.eye()
        aiming = (x, y, z, orbit.x, orbit.y, orbit.z, size)
        if aiming == self._aimed:
            return
        self._aimed = aiming
        self._camera.set_pos(self.land, x, z, y)
        self._camera.look_at(self.land, orbit.x, orbit.z, orbit.y)
        camera.set_transform(self._camera.get_transform())
        lens = camera.node().get_lens()
        lens.set_film_size(*size)
        lens.set_focal_length(min(size) / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2)))
        lens.set_film_offset(0, 0)
        lens.set_near_far(NEAR, FAR)

    def _ground(self, x: float, z: float) -> float:
        """Return the height of the highest thing near a point, which the camera must stay above."""
        valley = self._valley
        i, j = math.floor(x), math.floor(z)
        top = float(
            valley.heights()[max(i - 1, 0) : max(i + 2, 0), max(j - 1, 0) : max(j + 2, 0)].max(initial=-1) + 1
        )
        if valley.name.plain:
            return top
        if not valley.bounds.holds((i, 0, j)):
            hill = landscape.heights(np.array([x]), np.array([z]), valley.name.seed)[0]
            return max(top, float(hill) + TALLEST_FAR_THING)
        return max(top, landscape.WATER)


def _nearest_first() -> str:
    """Return the name of a bin that draws front to back, so that hidden pixels are not shaded."""
    bins = p3d.CullBinManager.get_global_ptr()
    if bins.find_bin("nearest first") < 0:
        bins.add_bin("nearest first", p3d.CullBinManager.BT_front_to_back, 25)
    return "nearest first"


def _cage() -> Mesh:
    """Return a mesh of the twelve edges of a cell, round a faint glass cube."""
    spans: list[Any] = [((-0.004,) * 3, (1.008,) * 3, 0.22)]
    for axis, first, second in product(range(3), (0, 1), (0, 1)):
        spans.append(
            (np.roll((-0.035, first - 0.035, second - 0.035), axis), np.roll((1.07, 0.07, 0.07), axis), 1)
        )
    rows = np.zeros((len(spans), 6, 4), ROW)
    for box, (low, size, alpha) in zip(rows, spans, strict=True):
        box["vertex"], box["color"] = CORNERS * size + low, (1, 1, 1, alpha)
    return quad_mesh(rows)
