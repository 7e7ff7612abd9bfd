"""Turns vertical sync on or off in an open window. Panda3D sets it only when it opens one."""

import ctypes
import sys

import panda3d.core as p3d

_CGL_SWAP_INTERVAL = 222


def set_vsync(gsg: p3d.GraphicsStateGuardian, on: bool) -> bool:
    """Turn vertical sync on or off, and return False if the driver offers no way to do it.

    The window's context must be current, as it is between frames.
    """
    pointer, number = ctypes.c_void_p, ctypes.c_int
    try:
        if sys.platform == "win32":
            find = ctypes.WinDLL("opengl32").wglGetProcAddress
            find.restype = pointer
            address = find(b"wglSwapIntervalEXT")
            return bool(address and ctypes.WINFUNCTYPE(number, number)(address)(on))
        elif sys.platform == "darwin":  # noqa: RET505 (mypy follows only this form)
            gl = ctypes.CDLL("/System/Library/Frameworks/OpenGL.framework/OpenGL")
            gl.CGLGetCurrentContext.restype = pointer
            return not gl.CGLSetParameter(
                pointer(gl.CGLGetCurrentContext()), _CGL_SWAP_INTERVAL, ctypes.byref(number(on))
            )
        else:
            gl = ctypes.CDLL("libGL.so.1")
            gl.glXGetProcAddress.restype = gl.glXGetCurrentDisplay.restype = (
                gl.glXGetCurrentDrawable.restype
            ) = pointer
            if not gsg.has_extension("GLX_EXT_swap_control") or not gl.glXGetCurrentDrawable():
                return False
            swap = ctypes.CFUNCTYPE(None, pointer, pointer, number)(
                gl.glXGetProcAddress(b"glXSwapIntervalEXT")
            )
            swap(gl.glXGetCurrentDisplay(), gl.glXGetCurrentDrawable(), on)
            return True
    except (OSError, AttributeError):
        return False
