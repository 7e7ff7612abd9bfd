"""The game in a real window, on a screen that has no full-screen mode. It prints what becomes of that.

Xvfb cannot change vertical sync, so this also prints what the game asked of the driver.
"""

import json

from blockwell.app import vsync, window
from blockwell.app.app import App
from blockwell.paths import player_folder
from blockwell.screens.router import Router
from blockwell.store.config import load_config
from blockwell.store.profile import Profile
from tests.window.desk import until

usual_size_properties = window._size_properties
intervals = []


def size_properties(pipe, video):
    properties = usual_size_properties(pipe, video)
    # This is how macOS refuses: the window takes the screen's size, but stays a window.
    properties.clear_fullscreen()
    return properties


class AwkwardWindow(window.Window):
    def render(self):
        """On macOS a window has its new size at once, while here it must wait for the window manager."""
        asked = self.host.get_requested_properties()
        render = super().render
        until(lambda: render() or not asked.has_size() or self.host.get_size() == asked.size)


def report(app):
    app.window.render()
    app.step()
    state = {"said": app.notice.text, "size": app.stage.size, "intervals": intervals}
    print(json.dumps(state | {"fullscreen": app.settings.video.fullscreen}))
    app.profile.messages.clear()
    app.notify("")


if __name__ == "__main__":
    window._size_properties = size_properties
    vsync._set_swap_interval = lambda gsg, interval: intervals.append(interval)
    config = load_config()
    profile = Profile(player_folder(), config.settings)
    app = App(AwkwardWindow(profile.settings.now.video), config, profile)
    Router(app).title()
    report(app)
    app.change("video", "fullscreen", True)
    report(app)
    app.change("video", "vsync", True)
    report(app)
