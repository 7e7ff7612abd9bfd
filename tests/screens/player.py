"""Someone at the real app, drawn off screen, with a clock that the test winds."""

import numpy as np
from msgspec import structs

from blockwell.app.app import App
from blockwell.paths import player_folder
from blockwell.rules.observation import observe
from blockwell.screens.common.seats import seats_against
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.router import Router
from blockwell.store.profile import Profile
from tests.helpers import CONFIG, setup_of


class Player:
    def __init__(
        self,
        window,
        rules="modern",
        mode="endless",
        seed=1,
        size=(1280, 720),
        handling=None,
        keys=None,
        start=False,
        trace=None,
        scenery=False,
        valley=None,
        taught=True,
        rival=None,
        **state,
    ):
        """`keys` adds to the bindings of play."""
        self.window, self.time = window, 0.0
        window.resize(*size)
        window.stage.measure()
        config = structs.replace(
            CONFIG, keymaps={name: dict(keymap) for name, keymap in CONFIG.keymaps.items()}
        )
        config.keymaps["play"].update(keys or {})
        settings = config.settings.with_value("game", "taught", taught).with_value(
            "game", "pit_taught", taught
        )
        settings = settings.with_value("video", "quality", "medium" if scenery else "low")
        settings = structs.replace(settings, handling=structs.replace(settings.handling, **(handling or {})))
        self.profile = Profile(player_folder(), settings)
        self.valleys = self.profile.valleys
        self.app = App(window, config, self.profile, lambda: self.time)
        # Painting the tower takes much of a test's time, so it waits until something is looked at.
        if not scenery:
            self.app.backdrop._work = lambda *_: None
        self.heard = []
        self.app.sounds.play = lambda name, semitones=0: self.heard.append((name, semitones))
        routes = self.routes = Router(self.app)
        routes.game_trace = routes.valley_trace = trace
        if start:
            routes.title()
        elif valley:
            routes.valley(valley)
        else:
            setup = setup_of(mode, rules, seed, **state)
            if rival:
                seats = structs.replace(setup, seats=seats_against(rival, config))
                setup = seats.with_position(setup.seats[0].position)
            routes.play(setup)
        self.frame(0)

    def leave(self):
        self.app.close()
        self.profile.close()

    @property
    def screen(self):
        return self.app.screens[-1].keymap.partition(" over ")[0]

    @property
    def session(self):
        screen = self.app.screens[0]
        return screen.session if isinstance(screen, PlayScreen) else screen.timeline.session

    @property
    def match(self):
        return self.app.screens[0].play.match

    @property
    def game(self):
        return self.session.game

    @property
    def seen(self):
        return observe(self.game)

    def frame(self, seconds=1 / 60, draw=False):
        """Drawing is slow in software, so a frame is drawn only when it will be looked at."""
        self.time += seconds
        if draw:
            self.paint()
        self.window.stage.output.set_active(draw)  # the backdrop's canvases are still painted
        self.app.step()
        return self

    def wait(self, ticks):
        for _ in range(ticks):
            self.frame()
        return self

    def wait_for_play(self):
        self.wait(self.session.countdown)
        assert not self.session.countdown
        return self

    def down(self, *keys):
        for key in keys:
            self.app.key_down(key)
            if (len(key) == 1 or key == "space") and "lcontrol" not in self.app.keyboard.down:
                self.app.type_text(" " if key == "space" else key)
        return self

    def up(self, *keys):
        for key in keys:
            self.app.key_up(key)
        return self

    def tap(self, *keys):
        for key in keys:
            self.down(key).up(key)
        return self

    def paint(self):
        vars(self.app.backdrop).pop("_work", None)

    def settle(self):
        """Until the backdrop is finished. Only a fade needs the clock to move."""
        self.paint()
        for _ in range(2000):
            self.frame(1 / 10 if self.app.backdrop.is_fading else 0)
            if self.app.backdrop.is_finished:
                return self
        raise AssertionError("the backdrop was never finished")

    def picture(self, frames=None):
        """The pixels, top row first: after so many frames, or once the backdrop is finished."""
        if frames is None:
            self.settle()
        for left in reversed(range(frames or 1)):
            self.frame(0, draw=not left)
        texture = self.window.stage.output.get_screenshot()
        pixels = np.frombuffer(bytes(texture.get_ram_image_as("RGB")), np.uint8)
        return pixels.reshape(texture.get_y_size(), texture.get_x_size(), 3)[::-1].astype(int)

    def find(self, name):
        return self.window.stage.root.find(f"**/{name}")

    def pixel_of(self, column, row):
        """Where a point of the well's front, in cells, is in the picture: (y, x)."""
        return self.project(self.find("cells"), (column, 0, row))

    def project(self, node, point):
        stage = self.window.stage
        at = stage.camera.get_relative_point(node, point)
        x, y, _, w = stage.camera.node().get_lens().get_projection_mat().xform((*at, 1))
        return int((1 - y / w) / 2 * stage.size[1] // 1), int((1 + x / w) / 2 * stage.size[0] // 1)

    @property
    def top(self):
        return self.app.screens[-1]

    def row(self, says):
        return next(row for row in self.top.rows if row.says == says)

    def go_to(self, says):
        """With the arrow keys."""
        key = "arrow_right" if self.screen in ("result", "picker") else "arrow_down"
        for _ in range((self.top.rows.index(self.row(says)) - self.top.chosen) % len(self.top.rows)):
            self.tap(key)
        return self

    def pick(self, group, mode):
        """In the picker, with the arrow keys."""
        titles = [each.title for each in self.top.picker.groups]
        self.tap(*["arrow_down"] * ((titles.index(group) - self.top.picker.group_number) % len(titles)))
        return self.go_to(mode).frame()

    def choose(self, *rows):
        for says in rows:
            self.go_to(says).tap("enter").frame()
        return self

    def hold(self, key, ticks=3):
        return self.down(key).wait(ticks).up(key)

    def point(self, x, y=None):
        self.app.move_pointer(None if x is None else (x, y))
        return self.frame()

    def click(self, button="mouse1"):
        self.app.click(button, True)
        self.app.click(button, False)
        return self.frame()

    def click_on(self, action):
        self.frame()
        left, top, right, bottom, _ = next(
            each for each in self.app.screens[-1].slot.buttons if each[4] == action
        )
        stage = self.window.stage
        middle = ((left + right) / 2, (top + bottom) / 2)
        return self.point(
            *(at * stage.zoom + side / 2 for at, side in zip(middle, stage.size, strict=True))
        ).click()

    def drag(self, button, pixels):
        x, y = self.app.pointer
        self.app.click(button, True)
        self.point(x + pixels, y).app.click(button, False)
        return self
