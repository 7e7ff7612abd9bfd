"""Shows a canvas by copying its bytes, which Mesa's software renderer does much faster than drawing it.

Panda3D has no call for that, so this module calls OpenGL itself, and restores each binding that it changes.
"""

import ctypes
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.areas import Area
from blockwell.scene.base.knobs import Knob
from blockwell.scene.base.redrawing import ANY_AREA, FIRST_AREA
from blockwell.scene.base.stage import Stage

_READ, _DRAW, _READ_BINDING, _DRAW_BINDING = 0x8CA8, 0x8CA9, 0x8CAA, 0x8CA6
_TEXTURE, _TEXTURE_BINDING, _ATTACHMENT = 0x0DE1, 0x8069, 0x8CE0
_RGBA, _BGRA, _BYTES, _COLOUR, _NEAREST = 0x1908, 0x80E1, 0x1401, 0x4000, 0x2600
_DEPTH, _STENCIL, _SCISSOR = 0x100, 0x400, 0x0C11
_TRIES = 20
_QUEUE_PLACES = 6
_MOST_STALE = 100
_DEPTH_SLICES, _DEPTH_A_SLICE = 8, 0.00375
"""To spare clearing the depth at each step of the figures, a step is drawn nearer than the one before.

All that lies over a picture is within the last slice of the depth's range, and the well is before all eight.
"""
_CALLS = (
    *("GenFramebuffers", "BindFramebuffer", "FramebufferTexture2D", "BlitFramebuffer", "DeleteFramebuffers"),
    *("GenTextures", "BindTexture", "TexImage2D", "DeleteTextures", "GetIntegerv", "Clear", "ReadPixels"),
    *("Enable", "Disable", "Scissor", "Flush", "ReleaseShaderCompiler"),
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


def _keeps_its_pixels(gl: Any, stage: Stage) -> bool:
    """Find out whether a frame begins with the last one's pixels. OpenGL does not promise it of a window."""
    output, pixel = stage.output, (ctypes.c_ubyte * 4)()
    if not isinstance(output, p3d.GraphicsWindow):
        return True
    colour, keeps = p3d.LColor(output.get_clear_color()), False
    with stage.emptied():
        # Panda3D drops frames while it waits for the window manager, so this may take a few tries.
        for red in range(1, _TRIES):
            output.set_clear_color((red / 255, 0, 0, 1))
            output.get_engine().render_frame()
            gl.glReadPixels(0, 0, 1, 1, _RGBA, _BYTES, pixel)
            if keeps := pixel[0] == red:
                break
            time.sleep(0.005)
    output.set_clear_color(colour)
    return keeps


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
    until it is told that they have changed. While the picture stays, it has only a part of each frame drawn.
    """

    def __init__(self, gl: Any, stage: Stage, over_sort: int) -> None:
        self._gl, self._stage = gl, stage
        self._in_a_window = isinstance(stage.output, p3d.GraphicsWindow)
        self._plain, self._kept = _Copy(), _Copy()
        self._canvas: p3d.Texture | None = None
        self._may_keep = self._is_kept = False
        self._stale: Sequence[Area] = ()
        """Where the kept copy is out of date."""
        self._has_changed = True
        self._must_flush = False
        self._may_draw_parts = _keeps_its_pixels(gl, stage)
        self.node = _callback_node("copied picture", self._draw, 0)
        self.over: p3d.NodePath[Any] = p3d.NodePath(p3d.CallbackNode("over the picture"))
        self.over.node().set_cull_callback(p3d.PythonCallbackObject(self._cull_what_is_over))
        self._nearer = Knob(self.over, "nearer", priority=1)
        self._slice = self._drawn_slice = 0
        self._wiper = _callback_node("wiped picture", self._wipe, 0)
        self._keeper = _callback_node("kept picture", self._keep, over_sort + 1)
        for node in (self._wiper, self._keeper):
            node.reparent_to(self.over)
        # Areas are drawn only once the copy is up to date, and the first one puts the picture back for all.
        self.node.hide(ANY_AREA ^ FIRST_AREA)
        self.over.hide(ANY_AREA)

    def take(self, canvas: p3d.Texture) -> None:
        """Show this canvas from now on, with the contents that it has when the next frame is drawn."""
        self._canvas = canvas
        canvas.prepare(self._stage.output.get_gsg().get_prepared_objects())
        self._is_kept, self._has_changed = False, True

    @property
    def has_its_own_copy(self) -> bool:
        """Whether it shows the canvas that it last took, and needs it no more."""
        return self._canvas is None and not self.node.is_hidden()

    def keep_what_is_over(self, may_keep: bool, changed: Sequence[Area]) -> None:
        has_changed = bool(changed)
        if may_keep and self._is_kept and Area(0, 0, *self._stage.size) not in changed:
            if changed:
                # Panda3D may have dropped the frame that was to bring the last areas up to date.
                self._stale = list(dict.fromkeys([*self._stale, *changed])) if self._stale else changed
                self._slice = (self._drawn_slice + 1) % _DEPTH_SLICES
                self._nearer.set(self._slice * _DEPTH_A_SLICE)
            if has_changed := len(self._stale) > _MOST_STALE:
                self._stale = ()
        self._may_keep = may_keep
        self._is_kept &= may_keep and not has_changed
        self._has_changed |= has_changed or (may_keep and not self._is_kept)

    def plan_the_frame(self, must_draw_all: bool) -> None:
        """Call this last before each frame that is drawn."""
        stage = self._stage
        if self.node.is_hidden() or not self._may_draw_parts:
            stage.redrawing.forget()
        else:
            stage.redrawing.plan(stage.size, self.over, self._stale, must_draw_all or self._has_changed)
        # Panda3D may drop the frame, so what it is to show counts as new until it has been drawn.
        self._has_changed = stage.redrawing.areas != []

    def free_what_mesa_keeps(self) -> None:
        """Have the next frame free Mesa's compiler, which takes 6 MB, and the buffers that it still holds."""
        self._must_flush = self._has_changed = True

    def close(self) -> None:
        self._stage.redrawing.forget()
        self.over.node().clear_cull_callback()
        for node in (self._wiper, self._keeper, self.node):
            node.node().clear_draw_callback()
            node.remove_node()
        for copy in (self._plain, self._kept):
            self._gl.glDeleteFramebuffers(1, ctypes.byref(copy.framebuffer))
            self._gl.glDeleteTextures(1, ctypes.byref(copy.texture))

    def _cull_what_is_over(self, data: p3d.CallbackData) -> None:
        if not self._is_up_to_date:
            data.upcall()

    @property
    def _is_up_to_date(self) -> bool:
        return self._is_kept and not self._stale

    def _draw(self, _: object) -> None:
        if self._canvas is not None:
            self._convert(self._canvas)
            self._canvas = None
        self._has_changed = False
        source = (self._kept if self._is_up_to_date else self._plain).framebuffer
        redrawing, gl = self._stage.redrawing, self._gl
        if redrawing.areas is None:
            if self._must_flush:
                self._flush()
            self._copy_between(source, None)
            return
        # A copy waits for all drawing before it to end, so every area is copied before the first is drawn.
        gl.glDisable(_SCISSOR)
        self._copy_between(source, None, redrawing.areas)
        gl.glEnable(_SCISSOR)
        # The first area comes last, since Panda3D takes its scissor to be in force.
        for area in reversed(redrawing.areas):
            gl.glScissor(area.left, area.bottom, area.right - area.left, area.top - area.bottom)
            if redrawing.has_stale_depth(area):
                gl.glClear(_DEPTH)

    def _flush(self) -> None:
        """Each place in Mesa's queue of work holds the buffers that it last used, until it is used again.

        Only a frame that paints reaches the later places, so they are given some idle work here.
        """
        self._must_flush = False
        self._gl.glReleaseShaderCompiler()
        for _place in range(_QUEUE_PLACES):
            self._gl.glClear(_COLOUR)
            self._gl.glFlush()

    def _wipe(self, _: object) -> None:
        if self._stage.redrawing.areas is not None:
            self._copy_between(self._plain.framebuffer, None, self._stale)
            if self._slice == 0 or self._stage.redrawing.has_a_solid_on_the_wiped:
                self._gl.glClear(_DEPTH | _STENCIL)

    def _keep(self, _: object) -> None:
        if self._stage.redrawing.areas is not None:
            self._copy_between(None, self._kept.framebuffer, self._stale)
        elif self._may_keep:
            self._make_room_in(self._kept)
            self._copy_between(None, self._kept.framebuffer)
            self._is_kept = True
        self._stale, self._drawn_slice = (), self._slice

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

    def _copy_between(
        self, source: ctypes.c_int | None, target: ctypes.c_int | None, areas: Sequence[Area] = ()
    ) -> None:
        """None stands for the output. A window stores its top row first, so its copies are upside down."""
        gl, (width, height) = self._gl, self._stage.size
        reading, drawing = self._bound(_READ_BINDING), self._bound(_DRAW_BINDING)
        gl.glBindFramebuffer(_READ, drawing if source is None else source)
        if target is not None:
            gl.glBindFramebuffer(_DRAW, target)
        for left, bottom, right, top in areas or [Area(0, 0, width, height)]:
            if self._in_a_window and target is not None:
                bottom, top = height - top, height - bottom
            first, last = (height - bottom, height - top) if self._in_a_window else (bottom, top)
            gl.glBlitFramebuffer(left, first, right, last, left, bottom, right, top, _COLOUR, _NEAREST)
        gl.glBindFramebuffer(_READ, reading)
        if target is not None:
            gl.glBindFramebuffer(_DRAW, drawing)

    def _bound(self, what: int) -> int:
        name = ctypes.c_int()
        self._gl.glGetIntegerv(what, ctypes.byref(name))
        return name.value
