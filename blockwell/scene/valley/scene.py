"""A valley to be explored and edited.

It is drawn into a canvas, and only when something has changed. Below high quality it is drawn
at half the resolution for as long as the camera moves.
"""

import math
from typing import Any

import numpy as np
import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import depth_of, draw_once, free_buffer, texture_buffer, window_card
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.layout import bare
from blockwell.scene.base.mesh import set_mesh
from blockwell.scene.base.shapes2d import flat_node
from blockwell.scene.base.stage import Stage, aim, set_visible
from blockwell.scene.valley.marks import marks_mesh
from blockwell.scene.valley.orbit import FIELD_OF_VIEW, Orbit
from blockwell.scene.valley.preview import Preview
from blockwell.scene.world.daylight import Light, light_at
from blockwell.scene.world.land import BLOCK_SIZE, in_tower_units
from blockwell.scene.world.panel import cells_node
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.sight import Sight
from blockwell.scene.world.sky import sky_node
from blockwell.scene.world.tower import Tower
from blockwell.store.rulesets import load_ruleset
from blockwell.valley import distance, landscape
from blockwell.valley.noise import Field
from blockwell.valley.picking import Vector
from blockwell.valley.walker import Walker
from blockwell.valley.world import MASONRY

TILES_A_FRAME = 10
SETTLING_FRAMES = 6
TALLEST_FAR_THING = 9
HAZY_WITHIN = 160
WALKING_FIELD_OF_VIEW = 58
WALKING_FOCUS = 0.45
"""How far ahead a walker's camera looks. Nothing nearer than a quarter of this is drawn."""
ROUND_THE_TOWER = (
    (MASONRY.low[0] - 2, -math.inf, MASONRY.low[2] - 2),
    (MASONRY.high[0] + 2, MASONRY.high[1] + 4, MASONRY.high[2] + 2),
)


class ValleyScene:
    """Draws a valley from a camera that the player moves.

    The valley's screens move `orbit`, or a `walker` who then takes its place, and call `draw` on every frame.
    The scene only reads the valley, and learns of edits from its revision. Distant land is added a few tiles
    in each frame, until `is_complete`.
    """

    def __init__(self, stage: Stage, assets: Assets, scenery: Scenery) -> None:
        self._stage = stage
        self.scenery = scenery
        self._valley = scenery.valley
        self._assets = assets
        self.walker: Walker | None = None
        self.fixed_pose: Pose | None = None
        """If it is set, the camera stands here, and the stage's own camera is left alone."""
        self.hour = 1
        self.sight: Sight | None = None
        """What is known of the picture that was last drawn, if it is of the village."""
        self.shows_marks = True
        self.root: p3d.NodePath[Any] = p3d.NodePath("valley")
        self._camera = self.root.attach_new_node(p3d.Camera("explorer", p3d.PerspectiveLens()))
        self.picture = stage.root.attach_new_node("valley's picture")
        self.card = window_card(self.picture, assets)
        self.card.set_bin("background", 0)
        self._canvases: list[p3d.GraphicsOutput] = []
        self._drawn: object = None
        self._last_pose: Pose | None = None
        self._aimed: Pose | None = None
        self._still_frames = SETTLING_FRAMES
        self._light = light_at(assets.theme.daylight, self.hour)
        self.land = scenery.root(self._light)
        self.land.reparent_to(self.root)
        self.land.set_bin(_nearest_first(), 0)
        self._only_fine, self._only_rough = (self.root.attach_new_node(name) for name in ("fine", "rough"))
        self._edited = list(scenery.chunks.values())
        self._pending = []
        self.tower: Tower | None = None
        width, _, depth = self._valley.bounds.high
        if self._valley.name.plain:
            self.orbit = Orbit(width / 2, depth / 2, 20, 38, 56, (width, depth), self._ground, y=4)
        else:
            x, y, z = landscape.TOWER
            self.orbit = Orbit(x, z + 4, -24, 13, 46, (width, depth), self._ground, y + 3, ROUND_THE_TOWER)
            self._edited += [scenery.flowers, *scenery.trim]
            self._pending = [*(scenery.tile(tile, fine=False) for tile in distance.tiles()), *scenery.clouds]
            water = scenery.water()
            water.set_bin("transparent", 0)
            water.reparent_to(self.land)
            layout = bare(load_ruleset("modern"))
            self.tower = Tower(assets, layout)
            self.tower.without_bevels().reparent_to(self._only_rough)
            cells_node(assets, layout.opening).reparent_to(self.root)
        for part in self._edited:
            part.node().instance_to(self.land)
        self._marked: Field | None = None
        self._marks = flat_node("marks", self.land, assets)
        self._marks.set_bin("fixed", -5)
        self._halos = self.land.attach_new_node("halos")
        self._halos.set_bin("fixed", -4)
        # The sky is drawn after the land, so that only the pixels that nothing covers are shaded.
        self._sky = self.root.attach_new_node("sky")
        self._sky.set_bin("fixed", -10)
        self._made: tuple[int, int] | None = None
        """The revision and the hour that the shadows, marks and halos were made for."""
        self._set_the_light()
        self.preview = Preview(self.picture, assets, self._valley)

    @property
    def is_complete(self) -> bool:
        return not self._pending

    @property
    def is_still(self) -> bool:
        return self._still_frames >= SETTLING_FRAMES

    def mark(self, columns: Field) -> None:
        """Mark the ground of these columns."""
        self._marked = columns
        self._made = self._drawn = None

    def pose(self) -> Pose:
        """Return the camera's place, in the tower's units."""
        if self.fixed_pose:
            return self.fixed_pose
        if self.walker:
            eye, heading, pitch = self.walker.eye(), self.walker.heading, -self.walker.pitch
            reach, field = WALKING_FOCUS, WALKING_FIELD_OF_VIEW
            turn, tilt = math.radians(heading), math.radians(pitch)
            target = (
                eye[0] - reach * math.cos(tilt) * math.sin(turn),
                eye[1] - reach * math.sin(tilt),
                eye[2] + reach * math.cos(tilt) * math.cos(turn),
            )
        else:
            eye, target, heading = self.orbit.eye(), self.orbit.target, self.orbit.heading
            reach, field = math.dist(eye, target), FIELD_OF_VIEW
            pitch = math.degrees(math.asin((eye[1] - target[1]) / reach))
        focal = min(self._stage.size) / 2 / math.tan(math.radians(field / 2))
        aside, beyond, height = in_tower_units(target)
        reach *= BLOCK_SIZE
        return Pose(heading, reach, height, focal / reach, 0, 0, pitch, beyond, aside)

    def light(self) -> Light:
        """Return the light. A camera that stands further off than a player's can sees through more haze."""
        clear_air = max(self.pose().distance / HAZY_WITHIN, 1) if self.fixed_pose else 1
        return self._light | {"clear_air": float(clear_air)}

    def draw(self) -> None:
        self.picture.show()
        if self.hour != self._lit_for:
            self._set_the_light()
        if self._made != (self._valley.revision, self.hour):
            self._made = (self._valley.revision, self.hour)
            self._follow_the_blocks()
        self.add_far_land()
        pose = self._aim()
        self._still_frames = self._still_frames + 1 if self._last_pose in (None, pose) else 0
        self._last_pose = pose
        rough = self._assets.settings.video.quality != "high" and not (self.is_still and self.is_complete)
        drawing = (pose, self._stage.size, rough, self._made, len(self._pending))
        if (drawing, self.shows_marks, self.scenery.open_doors) != self._drawn:
            self._drawn = (drawing, self.shows_marks, self.scenery.open_doors)
            self._draw_canvas(rough and not self._valley.name.plain)

    def add_far_land(self) -> None:
        """Mesh a frame's share of what the scene still lacks."""
        made = 0
        while self._pending and made < TILES_A_FRAME:
            if not self._pending[0].is_ready:
                made += 1
            self._pending.pop(0).node().instance_to(self.land)

    def hide(self) -> None:
        """Hide the valley until the next call of `draw`, and leave the camera to something else."""
        self.picture.hide()
        self.sight = None
        self._drawn = None
        self._aimed = None

    def follow_the_ground(self) -> None:
        """Ease the point that the camera circles towards the ground under it."""
        orbit = self.orbit
        x, z = (
            min(max(int(at), 0), limit - 1)
            for at, limit in zip((orbit.x, orbit.z), orbit.limits, strict=True)
        )
        orbit.y += (max(self._valley.ground[x, z] + 1.0, landscape.WATER) - orbit.y) * 0.06

    def ray(self, x: float, y: float) -> tuple[Vector, Vector]:
        """Return the origin and direction of the ray through a window pixel, counted from the top left."""
        pose = self._aim()
        width, height = self._stage.size
        through = (x - width / 2, pose.scale * pose.distance, height / 2 - y)
        way = self.land.get_relative_vector(self._camera, through).normalized()
        return self.orbit.eye(), (way[0], way[2], way[1])

    def depth_of(self, point: Vector, share: float) -> float | None:
        """Return how far ahead a point is, if it lies in this middle share of the window."""
        pose = self._aim()
        right, ahead, up = self._camera.get_relative_point(self.land, (point[0], point[2], point[1]))
        width, height = (side * share / 2 * ahead / (pose.scale * pose.distance) for side in self._stage.size)
        return ahead / BLOCK_SIZE if abs(right) < width and abs(up) < height else None

    def close(self) -> None:
        self._drop_canvases()
        self.picture.remove_node()

    def _set_the_light(self) -> None:
        self._lit_for = self.hour
        self._light = light_at(self._assets.theme.daylight, self.hour)
        self.root.set_shader_inputs(**self._light)
        self._sky.node().remove_all_children()
        sky_node(self._assets, self._light, over_land=True).reparent_to(self._sky)
        if self.tower:
            self._only_fine.node().remove_all_children()
            self.tower.lit(self._light, in_a_valley=True).reparent_to(self._only_fine)

    def _follow_the_blocks(self) -> None:
        self.scenery.cast_shadows(self.land, self._light)
        self._halos.node().remove_all_children()
        if self._light["lanterns"]:
            self.scenery.halos().reparent_to(self._halos)
        if self._marked is not None:
            set_mesh(self._marks, marks_mesh(self._valley, self._marked, self._assets.colours.accent))

    def _draw_canvas(self, rough: bool) -> None:
        for part in self._edited:
            part.node()
        if not self._canvases or tuple(self._canvases[0].get_size()) != self._stage.size:
            self._drop_canvases()
            width, height = self._stage.size
            sizes = ((width, height), (math.ceil(width / 2), math.ceil(height / 2)))
            self._canvases = [texture_buffer(self._stage, self._camera, -5, size=size) for size in sizes]
        set_visible(self._only_fine, not rough)
        set_visible(self._only_rough, rough)
        set_visible(self._marks, self.shows_marks)
        canvas = self._canvases[1 if rough else 0]
        draw_once(canvas)
        self.card.set_texture(canvas.get_texture(), 1)
        light = self.light()
        self.root.set_shader_input("clear_air", light["clear_air"])
        if self.scenery.village:
            light |= self.scenery.shadows(light)
            self.sight = Sight(self.pose(), self._stage.size, light, depth_of(canvas), self.scenery.built)

    def _drop_canvases(self) -> None:
        for canvas in self._canvases:
            free_buffer(canvas)

    def _aim(self) -> Pose:
        pose = self.pose()
        if pose != self._aimed or tuple(self._camera.node().get_lens().get_film_size()) != self._stage.size:
            self._aimed = pose
            aim(self._camera, pose, self._stage.size)
            if not self.fixed_pose:
                aim(self._stage.camera, pose, self._stage.size)
        return pose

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
