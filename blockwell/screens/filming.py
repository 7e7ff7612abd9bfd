"""Draws a replay off screen, picture by picture, for a clip."""

from collections.abc import Generator
from contextlib import closing

from PIL import Image

from blockwell.app.app import App
from blockwell.app.window import Window
from blockwell.formats.clip import SIZE, TICKS_A_PICTURE
from blockwell.formats.replay import Replay
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.replays.viewer import ViewerScreen
from blockwell.screens.router import Router
from blockwell.store.config import Config
from blockwell.store.profile import Profile

SHRUNK_BY = 2
"""Each picture is drawn larger and then shrunk, which smooths it."""


def film(
    replay: Replay, seat: int, frames: range, config: Config, profile: Profile
) -> Generator[Image.Image, None, None]:
    """Yield the viewer's picture at each of these frames, which must be TICKS_A_PICTURE apart."""
    now = 0.0
    with closing(Window()) as window, closing(App(window, config, profile, lambda: now)) as app:
        window.resize(SIZE[0] * SHRUNK_BY, SIZE[1] * SHRUNK_BY)
        start = replay.timelines[seat].at(frames.start)
        viewer = ViewerScreen(app, Router(app), replay.timelines, replay.summary.seats, start, seat)
        viewer.is_filmed = True
        app.push(viewer)
        output = window.stage.output
        output.set_active(False)
        app.step()
        while not app.backdrop.is_finished:
            now += 1
            app.step()
        # A change of the hour would alter every pixel for many pictures, and so double a clip's size.
        app.backdrop.is_frozen = True
        for _frame in frames:
            output.set_active(True)
            app.step()
            pixels = bytes(output.get_screenshot().get_ram_image_as("RGB"))
            yield Image.frombuffer("RGB", window.stage.size, pixels, "raw", "RGB", 0, -1).reduce(SHRUNK_BY)
            output.set_active(False)
            for _tick in range(TICKS_A_PICTURE):
                now += 1 / TICKS_PER_SECOND
                viewer.play_on(1)
                app.step()
