"""Shows a canvas by copying its bytes, which Mesa's software renderer does much faster than drawing it.

Panda3D has no call for that, so this module calls OpenGL itself, and restores each binding that it changes.
"""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.stage import Stage

_READ, _DRAW, _READ_BINDING, _DRAW_BINDING = 0x8CA8, 0x8CA9, 0x8CAA, 0x8CA6
_TEXTURE, _TEXTURE_BINDING, _ATTACHMENT = 0x0DE1, 0x8069, 0x8CE0
_RGBA, _BGRA, _BYTES, _COLOUR, _NEAREST = 0x1908, 0x80E1, 0x1401, 0x4000, 0x2600
_CALLS = (
    *("GenFramebuffers", "BindFramebuffer", "FramebufferTexture2D", "BlitFramebuffer", "DeleteFramebuffers"),
    *("GenTextures", "BindTexture", "TexImage2D", "DeleteTextures", "GetIntegerv"),
)


def open_gl(stage: Stage) -> Any | None:
    """Return the OpenGL library, or None where a textured card is as fast or copying is untested."""
    gsg = stage.output.get_gsg()
    if sys.platform != "linux" or "llvmpipe" not in gsg.get_driver_renderer():
        return None
    try:
        gl = ctypes.CDLL("libGL.so.1")
    except OSError:
        return None
    return gl if all(hasattr(gl, f"gl{name}") for name in _CALLS) else None


class _Copy:
    """A texture in the output's own format, and the framebuffer by which it is read and written."""

    def __init__(self) -> None:
        self.framebuffer, self.texture = ctypes.c_int(), ctypes.c_int()
        self.size = (0, 0)


def _callback_node(name: str, draw: Callable[[object], None], sort: int) -> "p3d.NodePath[Any]":
    node: p3d.NodePath[Any] = p3d.NodePath(p3d.CallbackNode(name))
    node.node().set_draw_callback(p3d.PythonCallbackObject(draw))
    node.set_bin("background", sort)
    return node


class Blitter:
    """Copies a canvas to the output whenever its node is drawn.

    The copy is fast only between like formats, so each canvas is first converted to the output's format.

    It can also keep a copy of the picture with what lies `over` it, and then shows that copy in place of both
    until it is told that they have changed.
    """

    def __init__(self, gl: Any, stage: Stage, over_sort: int) -> None:
        self._gl, self._stage = gl, stage
        self._in_a_window = isinstance(stage.output, p3d.GraphicsWindow)
        self._plain, self._kept = _Copy(), _Copy()
        self._canvas: p3d.Texture | None = None
        self.may_keep = False
        self.is_kept = False
        self.node = _callback_node("copied picture", self._draw, 0)
        self._keeper = _callback_node("kept picture", self._keep, over_sort + 1)
        self._keeper.reparent_to(self.node)
        self.over: p3d.NodePath[Any] = p3d.NodePath(p3d.CallbackNode("over the picture"))
        self.over.node().set_cull_callback(p3d.PythonCallbackObject(self._cull_what_is_over))

    def take(self, canvas: p3d.Texture) -> None:
        """Show this canvas from now on, with the contents that it has when the next frame is drawn."""
        self._canvas = canvas
        self.is_kept = False

    def close(self) -> None:
        self.over.node().clear_cull_callback()
        for node in (self._keeper, self.node):
            node.node().clear_draw_callback()
            node.remove_node()
        for copy in (self._plain, self._kept):
            self._gl.glDeleteFramebuffers(1, ctypes.byref(copy.framebuffer))
            self._gl.glDeleteTextures(1, ctypes.byref(copy.texture))

    def _cull_what_is_over(self, data: p3d.CallbackData) -> None:
        if not self.is_kept:
            data.upcall()

    def _draw(self, _: object) -> None:
        if self._canvas is not None:
            self._convert(self._canvas)
            self._canvas = None
        self._copy_between(
            (self._kept if self.is_kept else self._plain).framebuffer, self._bound(_DRAW_BINDING)
        )

    def _keep(self, _: object) -> None:
        if self.may_keep and not self.is_kept:
            self._make_room_in(self._kept)
            self._copy_between(self._bound(_DRAW_BINDING), self._kept.framebuffer)
            self.is_kept = True

    def _convert(self, canvas: p3d.Texture) -> None:
        gsg, source = self._stage.output.get_gsg(), ctypes.c_int()
        texture = self._bound(_TEXTURE_BINDING)
        name = canvas.prepare_now(0, gsg.get_prepared_objects(), gsg).get_native_id()
        self._gl.glBindTexture(_TEXTURE, texture)
        self._make_room_in(self._plain)
        self._gl.glGenFramebuffers(1, ctypes.byref(source))
        self._attach(source, name)
        self._copy_between(source, self._plain.framebuffer)
        self._gl.glDeleteFramebuffers(1, ctypes.byref(source))

    def _make_room_in(self, copy: _Copy) -> None:
        gl, bound = self._gl, self._bound(_TEXTURE_BINDING)
        if copy.size == self._stage.size:
            return
        copy.size = self._stage.size
        if not copy.texture:
            gl.glGenFramebuffers(1, ctypes.byref(copy.framebuffer))
            gl.glGenTextures(1, ctypes.byref(copy.texture))
        gl.glBindTexture(_TEXTURE, copy.texture)
        gl.glTexImage2D(
            _TEXTURE, 0, _RGBA, *copy.size, 0, _BGRA if self._in_a_window else _RGBA, _BYTES, None
        )
        gl.glBindTexture(_TEXTURE, bound)
        self._attach(copy.framebuffer, copy.texture)

    def _attach(self, framebuffer: ctypes.c_int, texture: ctypes.c_int | int) -> None:
        gl, reading = self._gl, self._bound(_READ_BINDING)
        gl.glBindFramebuffer(_READ, framebuffer)
        gl.glFramebufferTexture2D(_READ, _ATTACHMENT, _TEXTURE, texture, 0)
        gl.glBindFramebuffer(_READ, reading)

    def _copy_between(self, source: ctypes.c_int | int, target: ctypes.c_int | int) -> None:
        """A window stores its top row first, so for a window the copies are kept upside down."""
        gl, (width, height) = self._gl, self._stage.size
        before = {_READ: self._bound(_READ_BINDING), _DRAW: self._bound(_DRAW_BINDING)}
        gl.glBindFramebuffer(_READ, source)
        gl.glBindFramebuffer(_DRAW, target)
        first, last = (height, 0) if self._in_a_window else (0, height)
        gl.glBlitFramebuffer(0, first, width, last, 0, 0, width, height, _COLOUR, _NEAREST)
        for role, framebuffer in before.items():
            gl.glBindFramebuffer(role, framebuffer)

    def _bound(self, what: int) -> int:
        name = ctypes.c_int()
        self._gl.glGetIntegerv(what, ctypes.byref(name))
        return name.value
