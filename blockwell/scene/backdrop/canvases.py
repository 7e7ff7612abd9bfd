"""The backdrop's three canvases. Each takes 6 MB in a usual window, so it is held only while it is needed."""

import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import PaintBuffers, plain_texture
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage


class Canvases:
    """One holds the valley alone. The front one holds the valley with the tower drawn over it.

    The next picture is prepared in the back one, which then fades in over the front.
    """

    def __init__(self, stage: Stage, assets: Assets) -> None:
        self.buffers = PaintBuffers(stage, assets)
        self.front: p3d.GraphicsOutput | None = None
        self.back: p3d.GraphicsOutput | None = None
        self._valley: p3d.GraphicsOutput | None = None
        self._packed_valley: bytes | None = None
        """It takes the place of the valley's canvas until that has been painted again."""
        self._unpacked: p3d.Texture | None = None

    def for_the_valley(self) -> p3d.GraphicsOutput:
        self._valley = self._valley or self.buffers.new_canvas()
        return self._valley

    def valley_is_painted(self) -> None:
        self._packed_valley = self._unpacked = None

    def valley_texture(self) -> p3d.Texture:
        if self._packed_valley is None:
            return self.for_the_valley().get_texture()
        if self._unpacked is None:
            texture = self._unpacked = plain_texture("valley")
            texture.setup_2d_texture(*self.buffers.size, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba8)
            texture.set_ram_image(zlib.decompress(self._packed_valley))
        return self._unpacked

    def copy_of_the_valley(self) -> p3d.Texture:
        return (
            self.valley_texture().make_copy()
            if self._packed_valley
            else self.for_the_valley().get_screenshot()
        )

    def for_a_picture(self, in_front: bool) -> p3d.GraphicsOutput:
        if in_front:
            self.front = self.front or self.buffers.new_canvas()
            return self.front
        self.back = self.back or self.buffers.new_canvas()
        return self.back

    def swap(self) -> None:
        self.front, self.back = self.back, self.front

    def free_the_back(self) -> None:
        if self.back:
            self.buffers.free(self.back)
            self.back = None

    def free_the_front(self) -> None:
        """Its depth is kept, which hides the village's figures."""
        if self.front:
            self.buffers.free(self.front, keeps_its_depth=True)
            self.front = None

    def pack_the_valley(self) -> Iterator[None]:
        """Swap the valley's canvas for a compressed copy, over some frames. Its depth is kept."""
        self._unpacked = None
        if self._valley is None or self._packed_valley:
            return
        with ThreadPoolExecutor(1, "packing") as thread:
            packed = thread.submit(zlib.compress, bytes(self._valley.get_screenshot().get_ram_image()), 1)
            while not packed.done():
                yield
        self._packed_valley = packed.result()
        self.buffers.free(self._valley, keeps_its_depth=True)
        self._valley = None
