"""Opens a window, or an off-screen buffer where no window is wanted."""

import os
import sys
from pathlib import Path

import panda3d.core as p3d
from direct.showbase.ShowBase import ShowBase
from msgspec import structs

from blockwell.app.silence import STDERR, silenced
from blockwell.app.sizing import DEFAULT_SIZE, first_size
from blockwell.app.vsync import VsyncOutcome, set_vsync
from blockwell.errors import InputError, inside
from blockwell.formats.settings import Video
from blockwell.paths import resource
from blockwell.scene.base.assets import panda_path
from blockwell.scene.base.stage import Stage
from blockwell.store.files import KIB, read_text, trying_to

_LINUX = sys.platform == "linux"


class Window:
    """Starts Panda3D, and owns the window or off-screen buffer that the `Stage` draws into.

    Whoever starts the game opens one, gives it to `App`, and closes it at the end. A process can have only
    one at a time. If there is no display or no working OpenGL, opening it raises `InputError`.
    """

    def __init__(self, video: Video | None = None) -> None:
        """Open a window with these video settings, or an off-screen buffer if there are none."""
        offscreen = video is None
        self._video = video
        self.refused_full_screen = False
        """Whether the last video settings asked for full screen, and got a window instead."""
        # Left to itself Panda3D would try display :0, which may be someone else's.
        if _LINUX and not offscreen and not os.environ.get("DISPLAY"):
            raise InputError("there is no display to open a window on (DISPLAY is not set)")
        self._pages = [p3d.load_prc_file_data("blockwell", _settings(video))]
        # With no sound card or no OpenGL, C libraries print dozens of lines that a player cannot act on.
        with silenced(STDERR):
            self.base = ShowBase(windowType="none")
            opened = self._open(offscreen)
        if not opened:
            self.close()
            what = "no picture can be drawn" if offscreen else "no window can be opened"
            raise InputError(f"{what}: the display cannot be reached, or it has no working OpenGL 2.1 driver")
        self.stage = Stage(self._buffer() if offscreen else self.host)
        if video is not None:
            # On X11 Panda3D uses an extension that can turn vertical sync on, but never off.
            set_vsync(self.host.get_gsg(), video.vsync)
            if video.fullscreen:
                self._set_size(video)
                self.stage.measure()
        self.base.disable_mouse()
        for unused in ("resetPrevTransform", "ivalLoop", "collisionLoop"):
            self.base.task_mgr.remove(unused)
        if self.stage.in_software:
            # In software a vertex buffer is only a second copy in the same memory.
            self._pages.append(p3d.load_prc_file_data("software", "vertex-buffers false"))

    @property
    def host(self) -> p3d.GraphicsOutput:
        assert self.base.win is not None
        return self.base.win

    def resize(self, width: int, height: int) -> None:
        """Resize the off-screen buffer. A real window's size is for the player to choose."""
        assert isinstance(self.stage.output, p3d.GraphicsBuffer)
        self.stage.output.set_size(width, height)

    def follow(self, video: Video) -> VsyncOutcome:
        """Apply changed video settings, and return what came of any change to vertical sync."""
        before = self._video
        if before is None:
            return "done"
        self._video = video
        if (video.fullscreen, video.size) != (before.fullscreen, before.size):
            self._set_size(video)
        if video.vsync == before.vsync:
            return "done"
        return set_vsync(self.host.get_gsg(), video.vsync)

    def minimise(self, minimised: bool) -> None:
        assert isinstance(self.host, p3d.GraphicsWindow)
        self.host.request_properties(p3d.WindowProperties(minimized=minimised))

    def render(self) -> None:
        """Draw a whole frame, outside the task manager's."""
        if self.stage.output.is_active():
            self.stage.redrawing.forget()
        self.base.graphicsEngine.render_frame()

    def finish_drawing(self) -> None:
        """Wait until the driver has finished drawing, by reading one pixel back."""
        output = self.stage.output
        width, height = self.stage.size
        pixel = output.make_display_region(0, 1.4 / width, 0, 1.4 / height)
        pixel.get_screenshot()
        output.remove_display_region(pixel)

    def picture(self) -> p3d.PNMImage:
        image = p3d.PNMImage()
        if not self.stage.output.get_screenshot(image):
            raise InputError("the graphics driver gave no picture")
        image.remove_alpha()
        return image

    def save_picture(self, path: Path) -> None:
        stream = p3d.StringStream()
        self.picture().write(stream, "picture.png")
        with inside(str(path)), trying_to("written"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(stream.get_data())

    def close(self) -> None:
        self.base.destroy()
        for page in self._pages:
            p3d.unload_prc_file(page)

    def _open(self, offscreen: bool) -> bool:
        module = "p3headlessgl" if offscreen and _LINUX else "pandagl"
        self.base.pipe = p3d.GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
        if self.base.pipe is None or not self.base.pipe.is_valid():
            return False
        kind = (
            {"type": "offscreen", "size": (16, 16)}
            if self._video is None
            else {"type": "onscreen", "props": _properties(self.base.pipe, self._video)}
        )
        self.base.openMainWindow(pipe=self.base.pipe, requireWindow=False, **kind)
        return self.base.win is not None and self.host.get_gsg().get_supports_glsl()

    def _set_size(self, video: Video) -> None:
        """Give the window its size, or the whole screen. If full screen is refused, it stays a window."""
        host = self.host
        assert isinstance(host, p3d.GraphicsWindow)
        host.request_properties(_size_properties(host.get_pipe(), video))
        # Panda3D answers a request only as it renders, so render nothing.
        was_active = host.is_active()
        host.set_active(False)
        self.render()
        host.set_active(was_active)
        self.refused_full_screen = video.fullscreen and not host.is_fullscreen()
        if self.refused_full_screen:
            # The window may have been given the screen's size all the same.
            host.request_properties(_size_properties(host.get_pipe(), _windowed(video)))

    def _buffer(self) -> p3d.GraphicsOutput:
        properties = p3d.FrameBufferProperties()
        properties.set_rgba_bits(8, 8, 8, 8)
        properties.set_depth_bits(24)
        flags = p3d.GraphicsPipe.BF_refuse_window | p3d.GraphicsPipe.BF_resizeable
        size = p3d.WindowProperties(size=DEFAULT_SIZE)
        host = self.host
        buffer = host.get_engine().make_output(
            host.get_pipe(), "stage", 0, properties, size, flags, host.get_gsg(), host
        )
        buffer.set_clear_depth_active(True)
        return buffer


def _windowed(video: Video) -> Video:
    return structs.replace(video, fullscreen=False)


def _size_properties(pipe: p3d.GraphicsPipe, video: Video) -> p3d.WindowProperties:
    # Only Windows leaves scaling to the program, and only X11 fits a window to the screen by itself.
    zoom = pipe.get_display_zoom() if sys.platform == "win32" else 1
    if video.size != "auto":
        zoom = int(video.size.partition("x")[0]) / DEFAULT_SIZE[0]
    display = pipe.get_display_width(), pipe.get_display_height()
    size = display if video.fullscreen else first_size(display, zoom, share=1 if _LINUX else 0.85)
    return p3d.WindowProperties(size=size, fullscreen=video.fullscreen)


def _properties(pipe: p3d.GraphicsPipe, video: Video) -> p3d.WindowProperties:
    properties = p3d.WindowProperties(p3d.WindowProperties.get_default())
    # It always opens as a window. If it asked for full screen now and was refused, it would not open at all.
    properties.add_properties(_size_properties(pipe, _windowed(video)))
    if not _LINUX:
        icon = resource("models", "icon.ico" if sys.platform == "win32" else "icon.png")
        properties.set_icon_filename(panda_path(icon))
    return properties


def _settings(video: Video | None) -> str:
    path = resource("config", "blockwell.prc")
    with inside(str(path)):
        return read_text(path, 64 * KIB) + (
            f"\nsync-video {int(video.vsync)}" if video else "\naudio-library-name null"
        )
