"""One of the backdrop's pictures. It takes 5 MB in a usual window, so it is whole only while it is needed."""

import zlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import PaintBuffers, depth_of
from blockwell.scene.world.sight import Sight


class Canvas:
    """A picture and its depth. It has a buffer only from `to_paint_in` until it is packed or freed."""

    def __init__(self, buffers: PaintBuffers) -> None:
        self._buffers = buffers
        self.sight: Sight | None = None
        """What is known of the picture, if it is of the village."""
        self._buffer: p3d.GraphicsOutput | None = None
        self.colours: p3d.Texture | None = None
        """Like the depth, it is blank from `pack` until `unpack`."""
        self._depth: p3d.Texture | None = None
        self._packed: dict[p3d.Texture, bytes] = {}
        self._unpacking: dict[p3d.Texture, Future[bytes]] = {}
        self._blank: set[p3d.Texture] = set()

    def to_paint_in(self) -> p3d.GraphicsOutput:
        self._buffer = self._buffer or self._buffers.new_canvas()
        return self._buffer

    def finish(self) -> p3d.Texture:
        """Take what has been painted in place of the picture before it, and return its depth."""
        buffer = self.to_paint_in()
        if buffer.get_texture() != self.colours:
            self._let_go_of_the_colours()
        self.colours, self._depth = buffer.get_texture(), depth_of(buffer)
        return self._depth

    def copy(self) -> p3d.Texture:
        assert self.colours
        if self._buffer and self._buffer.get_texture() == self.colours:
            return self._buffer.get_screenshot()
        if self.colours not in self._packed:
            self._buffers.read_back(self.colours)
            return self.colours.make_copy()
        copy = self.colours.make_copy()
        copy.set_ram_image(zlib.decompress(self._packed[self.colours]))
        return copy

    def pack(self) -> Iterator[None]:
        """Compress it, over some frames. It is in working order after each of them."""
        self._free_the_buffer()
        self._unpacking = {}
        for texture in filter(None, (self.colours, self._depth)):
            if texture not in self._packed:
                self._buffers.read_back(texture)
                with ThreadPoolExecutor(1, "packing") as thread:
                    packed = thread.submit(zlib.compress, bytes(texture.get_ram_image()), 1)
                    while not packed.done():
                        yield
                self._packed[texture] = packed.result()
            texture.clear_ram_image()
            texture.release_all()
            self._blank.add(texture)

    def unpack(self, may_wait: bool = True) -> bool:
        """Return whether it can be drawn. Unless it `may_wait`, that takes some frames."""
        for texture in list(self._blank):
            if texture not in self._unpacking:
                thread = ThreadPoolExecutor(1, "unpacking")
                self._unpacking[texture] = thread.submit(zlib.decompress, self._packed[texture])
                thread.shutdown(wait=False)
            if may_wait or self._unpacking[texture].done():
                texture.set_ram_image(self._unpacking.pop(texture).result())
                texture.set_keep_ram_image(False)
                self._blank.remove(texture)
        return not self._blank

    def free(self) -> None:
        """Its depth lasts for as long as anyone holds it, since that hides the village's figures."""
        self._free_the_buffer()
        self._let_go_of_the_colours()

    def _free_the_buffer(self) -> None:
        if self._buffer:
            self._buffers.free(self._buffer)
            self._buffer = None

    def _let_go_of_the_colours(self) -> None:
        if self.colours:
            self.colours.clear_ram_image()
            self.colours.release_all()
        self.colours = self._depth = None
        self._packed, self._unpacking, self._blank = {}, {}, set()
