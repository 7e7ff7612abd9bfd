"""A busy game before the finished village, in a real window.

A window stores its rows in another order than a buffer does, so faults can show here alone.
It prints how many pixels were stale after each run of partial frames.
"""

import json

import numpy as np

from blockwell.app.desktop import Desktop
from blockwell.app.window import Window
from blockwell.bench.busy import BusyGame, new_app
from blockwell.scene.base.areas import Area
from tests.helpers import CONFIG, ruleset


def pixels():
    return np.frombuffer(bytes(window.stage.output.get_screenshot().get_ram_image_as("RGB")), np.uint8)


if __name__ == "__main__":
    frames, stale = 0, []
    window = Window(CONFIG.settings.video)
    with new_app(window, lambda: frames / 60) as app:
        game = BusyGame(app, ruleset("modern"))
        Desktop(app)
        app.lose_focus()
        while not app.backdrop.is_idle:
            frames += 6
            app.step()
        last = frames + 600
        while len(stale) < 12 and frames < last:
            frames += 1
            game.press_keys()
            app.step()
            if window.stage.redrawing.areas and frames % 7 == 0:
                drawn = pixels()
                window.stage.output.set_active(True)
                app.backdrop.keep_what_is_over([Area(0, 0, *window.stage.size)])
                window.render()
                stale.append(int(np.count_nonzero(drawn != pixels())))
    print(json.dumps(stale))
