"""Turns vertical sync on or off in an open window. Panda3D sets it only when it opens one."""

import ctypes
import sys
from typing import Literal

import panda3d.core as p3d

VsyncOutcome = Literal["done", "at_next_start", "not_offered"]


def set_vsync(gsg: p3d.GraphicsStateGuardian, on: bool) -> VsyncOutcome:
    """Turn vertical sync on or off, and return what came of it.

    The window's context must be current, as it is between frames.
    """
    if sys.platform == "darwin":
        # There Panda3D waits for the display by itself, and decides whether to only as the window opens.
        return "at_next_start"
    try:
        return "done" if _set_swap_interval(gsg, int(on)) else "not_offered"
    except (OSError, AttributeError):  # The library is missing, or lacks a function.
        return "not_offered"


def _set_swap_interval(gsg: p3d.GraphicsStateGuardian, interval: int) -> bool:
    pointer, number = ctypes.c_void_p, ctypes.c_int
    if sys.platform == "win32":
        find = ctypes.WinDLL("opengl32").wglGetProcAddress
        find.restype = pointer
        address = find(b"wglSwapIntervalEXT")
        return bool(address and ctypes.WINFUNCTYPE(number, number)(address)(interval))
    else:  # noqa: RET505 (mypy follows only this form)
        gl = ctypes.CDLL("libGL.so.1")
        for function in (gl.glXGetProcAddress, gl.glXGetCurrentDisplay, gl.glXGetCurrentDrawable):
            function.restype = pointer
        if not gl.glXGetCurrentDrawable():
            return False
        if gsg.has_extension("GLX_EXT_swap_control"):
            address = gl.glXGetProcAddress(b"glXSwapIntervalEXT")
            swap = ctypes.CFUNCTYPE(None, pointer, pointer, number)(address)
            swap(gl.glXGetCurrentDisplay(), gl.glXGetCurrentDrawable(), interval)
            return True
        if gsg.has_extension("GLX_MESA_swap_control"):
            address = gl.glXGetProcAddress(b"glXSwapIntervalMESA")
            error = ctypes.CFUNCTYPE(number, number)(address)(interval)
            return not error
        return False
