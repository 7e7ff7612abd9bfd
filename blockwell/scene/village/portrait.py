"""A small picture of one landmark, for where the site itself cannot be seen."""

from functools import cache
from typing import Any

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import draw_once, free_buffer, texture_buffer, window_card
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.stage import Stage, aim
from blockwell.scene.village.rising import Rising, Work
from blockwell.scene.village.site import site_root
from blockwell.scene.world.daylight import light_at
from blockwell.scene.world.sight import pose_at
from blockwell.valley.landscape import WATER
from blockwell.village.landmarks import Landmark

WIDTH, HEIGHT = 344, 168
ACROSS = 0.68
"""How far across the picture the landmark stands. The room on its left is for its name."""
HOUR = 3


def portrait_pose(landmark: Landmark, zoom: float) -> Pose:
    return pose_at(landmark.lookout, HEIGHT * zoom, right=(ACROSS - 0.5) * WIDTH * zoom)


class Portrait:
    """Draws a landmark as it stands into `texture`, over a shipped picture of its empty site.

    Painting the land round it would take a second or so. models/source/make_cards.py does that ahead of time.
    """

    def __init__(self, stage: Stage, assets: Assets, zoom: float) -> None:
        """`zoom` is how many pixels it has for each of WIDTH and HEIGHT."""
        self._assets, self._zoom = assets, zoom
        self._size = (max(round(WIDTH * zoom), 1), max(round(HEIGHT * zoom), 1))
        scene: p3d.NodePath[Any] = p3d.NodePath("portrait")
        scene.set_bin("unsorted", 0)
        self._camera = scene.attach_new_node(p3d.Camera("portrait camera", p3d.PerspectiveLens()))
        self._land = window_card(scene, assets)
        self._light = light_at(assets.theme.daylight, HOUR)
        root = site_root(self._light | {"columns": _no_shadows(), "columns_size": (1, 1), "water": WATER})
        root.reparent_to(scene)
        self._rising = Rising(assets)
        self._rising.node.reparent_to(root)
        self._buffer = texture_buffer(stage, self._camera, -4, size=self._size)
        self.texture = self._buffer.get_texture()
        self.texture.set_minfilter(p3d.SamplerState.FT_linear)
        self.texture.set_magfilter(p3d.SamplerState.FT_linear)

    def draw(self, work: Work, is_busy: bool = False) -> None:
        if self._rising.follow(work, self._light, is_busy):
            self._land.set_texture(self._assets.card_picture(f"site-{work.landmark.key}"), 1)
            aim(self._camera, portrait_pose(work.landmark, self._zoom), self._size)
            draw_once(self._buffer)

    def close(self) -> None:
        free_buffer(self._buffer)


@cache
def _no_shadows() -> p3d.Texture:
    texture = p3d.Texture("no shadows")
    texture.setup_2d_texture(1, 1, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8)
    texture.set_ram_image(bytes(4))
    return texture
