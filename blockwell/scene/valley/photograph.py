"""A valley at its best: with smooth edges, the fine far hills, and reflections in the lake."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import panda3d.core as p3d

from blockwell.errors import InputError
from blockwell.i18n import _
from blockwell.scene.backdrop.backdrop import AT_LEISURE
from blockwell.scene.backdrop.buffers import SHIFTS, PaintBuffers, window_card
from blockwell.scene.backdrop.painting import by_children, paint_valley
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage, set_visible
from blockwell.scene.valley.scene import ValleyScene

Extras = Callable[[], "Sequence[p3d.NodePath[Any]]"]
"""Makes what is to be painted in besides the valley."""


class Photograph:
    """Paints what a scene's camera sees, as the backdrop is painted, whenever the camera rests.

    The photo screen calls `draw` in every frame. The painting covers the scene's own picture as soon as it
    has one view, and is thrown away when the camera, the hour or the valley changes.
    """

    def __init__(self, stage: Stage, assets: Assets, scene: ValleyScene, extras: Extras = list) -> None:
        self._extras = extras
        self._stage, self._assets, self._scene = stage, assets, scene
        self._buffers = PaintBuffers(stage, assets)
        self._canvas = self._buffers.new_canvas()
        self._card = window_card(scene.picture, assets)
        self._card.set_bin("background", 1)
        self._card.hide()
        self._subject: object = None
        self._painting: Iterator[None] = iter(())
        self.has_a_view = self.is_finished = False

    def draw(self, paints: bool = True) -> None:
        scene = self._scene
        if self._buffers.size != self._stage.size:
            self._buffers.close()
            self._buffers = PaintBuffers(self._stage, self._assets)
            self._canvas = self._buffers.new_canvas()
        subject = (self._buffers, scene.pose(), scene.hour, scene.scenery.valley.revision)
        if subject != self._subject:
            self._subject = subject
            self.has_a_view = self.is_finished = False
            self._painting = self._paint()
        if paints and scene.is_still:
            next(self._painting, None)
        set_visible(self._card, self.has_a_view)
        set_visible(scene.card, not self.has_a_view)

    def png(self) -> bytes:
        """Return the finished picture as the contents of a file."""
        image, stream = p3d.PNMImage(), p3d.StringStream()
        canvas = self._canvas
        texture = canvas.get_texture()
        if not (canvas.get_engine().extract_texture_data(texture, canvas.get_gsg()) and texture.store(image)):
            raise InputError(_("The graphics driver gave no picture"))
        texture.clear_ram_image()
        image.remove_alpha()
        image.write(stream, "picture.png")
        return bytes(stream.get_data())

    def close(self) -> None:
        self._buffers.close()
        self._card.remove_node()
        self._scene.card.show()

    def _paint(self) -> Iterator[None]:
        scene, buffers = self._scene, self._buffers
        light = scene.light()
        standing = []
        if scene.tower:
            tower = scene.tower.lit(light, in_halves=True, in_a_valley=True)
            tower.set_shader_inputs(**light)
            standing = by_children(tower)
        standing += [each for node in self._extras() for each in by_children(node)]
        canvas = self._canvas
        for views in (range(1), range(1, len(SHIFTS))):
            yield from paint_valley(
                buffers, canvas, self._assets, scene.scenery, scene.pose(), light, _effort, views, standing
            )
            self._card.set_texture(canvas.get_texture(), 1)
            self.has_a_view = True
        self.is_finished = True


def _effort() -> float:
    return AT_LEISURE
