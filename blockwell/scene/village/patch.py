"""The rising landmark, as a patch that lies over a picture of the village."""

import math
from typing import Any

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import depth_card, draw_once, free_buffer, full_card, texture_buffer
from blockwell.scene.base.areas import Area
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage, aim, set_visible
from blockwell.scene.village.rising import Rising, Work
from blockwell.scene.village.site import blend_premultiplied, site_root
from blockwell.scene.world.sight import Sight, corners_of

AFTER_THE_VALLEY = -4
SCAFFOLD_REACH = 2.5
SIZE_STEP = 64


class SitePatch:
    """Draws the site into a buffer whenever it changes, and shows that buffer's few pixels in between.

    Drawing its thousands of faces in every frame would cost more than all the rest of a game.
    """

    def __init__(self, stage: Stage, assets: Assets, parent: "p3d.NodePath[Any]") -> None:
        self._stage = stage
        self._rising = Rising(assets)
        self._scene: p3d.NodePath[Any] = p3d.NodePath("patch")
        self._scene.set_bin("unsorted", 0)
        self._camera = self._scene.attach_new_node(p3d.Camera("patch camera", p3d.PerspectiveLens()))
        self._hills = depth_card(self._scene, assets.shader("picture", "use_depth"))
        self._site = self._scene.attach_new_node("site")
        self._buffer: p3d.GraphicsOutput | None = None
        self._aimed: object = None
        self.area: Area | None = None
        """Where in the window it lies, or None if it is out of view."""
        self.card = full_card(parent, assets.shader("patch"))
        self.card.set_shader_input("nearer", 0.0)
        self.card.set_depth_write(False)
        self.card.hide()
        blend_premultiplied(self.card)

    @property
    def is_at_work(self) -> bool:
        return self._rising.is_at_work and not self.card.is_hidden()

    def draw(self, sight: Sight, work: Work, is_busy: bool) -> bool:
        """Return whether the patch has changed."""
        is_newly_aimed = (sight, work.landmark) != self._aimed
        if is_newly_aimed:
            self._aimed = (sight, work.landmark)
            self._aim(sight, work)
        set_visible(self.card, self.area is not None)
        if self.area and (self._rising.follow(work, sight.light, is_busy) or is_newly_aimed):
            assert self._buffer
            draw_once(self._buffer)
            return True
        return is_newly_aimed

    def close(self) -> None:
        if self._buffer:
            free_buffer(self._buffer)
            self._buffer = None

    def _aim(self, sight: Sight, work: Work) -> None:
        box = work.landmark.box
        area = sight.projection.area(corners_of(box, SCAFFOLD_REACH))
        if area is None:
            self.area = None
            return
        self.area = sight.pixels_of(area)
        width, height = sight.size
        left, bottom = self.area.left, self.area.bottom
        needed = (self.area.right - left, self.area.top - bottom)
        # A moving camera would want another size in every frame, so the buffer only grows, and by steps.
        had = self._buffer.get_size() if self._buffer else (0, 0)
        size = (max(had[0], _rounded_up(needed[0])), max(had[1], _rounded_up(needed[1])))
        right, top = left + size[0], bottom + size[1]
        if self._buffer is None or tuple(had) != size:
            self.close()
            self._buffer = texture_buffer(self._stage, self._camera, AFTER_THE_VALLEY, False, size)
            self._buffer.set_clear_color((0, 0, 0, 0))
            self._buffer.set_clear_color_active(True)
            self.card.set_texture(self._buffer.get_texture(), 1)
        pose = sight.pose
        shift_x, shift_y = (
            pose.shift_x + (left + right - width) / 2,
            pose.shift_y + (bottom + top - height) / 2,
        )
        aim(self._camera, pose._replace(shift_x=shift_x, shift_y=shift_y), size)
        self._scene.set_attrib(p3d.ScissorAttrib.make(0, needed[0] / size[0], 0, needed[1] / size[1]))
        self._hills.set_shader_inputs(**sight.depth_inputs(), corner=(left, bottom))
        self._site.remove_node()
        self._site = site_root(sight.light)
        self._site.reparent_to(self._scene)
        self._rising.node.reparent_to(self._site)
        x, y, z = ((low + high) / 2 for low, high in zip(*box, strict=True))
        _x, _y, depth, ahead = sight.projection.clip((x, y, z))
        shares = (left / width, bottom / height, right / width, top / height)
        shown = p3d.ScissorAttrib.make(area.left, area.right, area.bottom, area.top)
        self.card.set_attrib(shown)
        self.card.set_shader_inputs(area=shares, depth=max(depth / ahead, -1) if ahead > 0 else -1)


def _rounded_up(pixels: int) -> int:
    return math.ceil(pixels / SIZE_STEP) * SIZE_STEP
