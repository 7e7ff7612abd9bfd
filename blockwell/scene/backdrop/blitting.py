"""Shows a canvas by copying its bytes, which Mesa's software renderer does much faster than drawing it.

Panda3D has no call for that, so this module calls OpenGL itself, and restores each binding that it changes.
"""

import ctypes
import sys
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


class Blitter:
    """Copies a canvas to the output whenever its node is drawn.

    The copy is fast only between like formats, so each canvas is first converted to the output's format.
    """

    def __init__(self, gl: Any, stage: Stage) -> None:
        self._gl, self._stage = gl, stage
        self._in_a_window = isinstance(stage.output, p3d.GraphicsWindow)
        self._framebuffer, self._texture = ctypes.c_int(), ctypes.c_int()
        self._canvas: p3d.Texture | None = None
        self.node: p3d.NodePath[Any] = p3d.NodePath(p3d.CallbackNode("copied picture"))
        self.node.node().set_draw_callback(p3d.PythonCallbackObject(self._draw))
        self.node.set_bin("background", 0)

    def take(self, canvas: p3d.Texture) -> None:
        """Show this canvas from now on, with the contents that it has when the next frame is drawn."""
        self._canvas = canvas

    def close(self) -> None:
        self.node.node().clear_draw_callback()
        self.node.remove_node()
        self._gl.glDeleteFramebuffers(1, ctypes.byref(self._framebuffer))
        self._gl.glDeleteTextures(1, ctypes.byref(self._texture))

    def _draw(self, _: object) -> None:
        gl = self._gl
        reading = self._bound(_READ_BINDING)
        if self._canvas is not None:
            self._convert(self._canvas)
            self._canvas = None
        gl.glBindFramebuffer(_READ, self._framebuffer)
        self._copy()
        gl.glBindFramebuffer(_READ, reading)

    def _convert(self, canvas: p3d.Texture) -> None:
        gl = self._gl
        gsg = self._stage.output.get_gsg()
        source = ctypes.c_int()
        drawing, texture = self._bound(_DRAW_BINDING), self._bound(_TEXTURE_BINDING)
        name = canvas.prepare_now(0, gsg.get_prepared_objects(), gsg).get_native_id()
        if not self._texture:
            gl.glGenFramebuffers(1, ctypes.byref(self._framebuffer))
            gl.glGenTextures(1, ctypes.byref(self._texture))
        gl.glBindTexture(_TEXTURE, self._texture)
        order = _BGRA if self._in_a_window else _RGBA
        gl.glTexImage2D(_TEXTURE, 0, _RGBA, *self._stage.size, 0, order, _BYTES, None)
        gl.glGenFramebuffers(1, ctypes.byref(source))
        for role, framebuffer, attached in ((_READ, source, name), (_DRAW, self._framebuffer, self._texture)):
            gl.glBindFramebuffer(role, framebuffer)
            gl.glFramebufferTexture2D(role, _ATTACHMENT, _TEXTURE, attached, 0)
        self._copy()
        gl.glDeleteFramebuffers(1, ctypes.byref(source))
        gl.glBindFramebuffer(_DRAW, drawing)
        gl.glBindTexture(_TEXTURE, texture)

    def _copy(self) -> None:
        """Copy between the bound framebuffers.

        A window stores its top row first, so for a window the picture is kept upside down.
        """
        width, height = self._stage.size
        first, last = (height, 0) if self._in_a_window else (0, height)
        self._gl.glBlitFramebuffer(0, first, width, last, 0, 0, width, height, _COLOUR, _NEAREST)

    def _bound(self, what: int) -> int:
        name = ctypes.c_int()
        self._gl.glGetIntegerv(what, ctypes.byref(name))
        return name.value
