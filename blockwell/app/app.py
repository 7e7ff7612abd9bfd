"""The frame: input, then whole ticks, then the scene, then drawing. Nothing else moves the game."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from direct.task.Task import Task

from blockwell.app.collecting import collect_the_young, collect_what_a_screen_left
from blockwell.app.gamepads import Gamepads
from blockwell.app.keyboard import SHORTCUT_KEYS, Keyboard
from blockwell.app.screen import Background, Screen
from blockwell.app.sound import Sounds
from blockwell.app.title_picture import TitlePicture
from blockwell.app.village import VillageShow
from blockwell.app.window import Window
from blockwell.errors import InputError
from blockwell.formats.keys import KEY_TABLES, in_force
from blockwell.formats.settings import Settings
from blockwell.i18n import _
from blockwell.play.clock import TickClock
from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.base.assets import Assets
from blockwell.scene.world.scenery import Scenery
from blockwell.store.config import Config
from blockwell.store.languages import speak
from blockwell.store.profile import Profile
from blockwell.ui.kit.fonts import Fonts
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.notice import Notice
from blockwell.ui.kit.sheet import Sheet
from blockwell.valley.world import Valley

# Panda3D delivers events at sort 0 and draws at 50.
TICKS_SORT, SCENE_SORT, PLAN_SORT = 10, 20, 22
RESTYLING = ("ghost", "grid", "previews", "figures", "marks", "high_contrast", "large_text", "language")
"""The settings for which nodes must be made again."""


class App:
    """Runs the stack of screens in a window, and holds what they share: settings, assets, sound and fonts.

    The desktop, or a test, gives it input and calls `step` for each frame. Its tasks then run whole ticks
    and bring the nodes up to date, always in that order. It knows nothing about any one screen or game.
    """

    def __init__(
        self,
        window: Window,
        config: Config,
        profile: Profile,
        read_time: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.window, self.stage, self.config = window, window.stage, config
        self.assets = Assets(config.theme, profile.settings.now)
        self.profile, self.valleys = profile, profile.valleys
        self.backdrop = Backdrop(self.stage, self.assets)
        self.title_picture: TitlePicture | None = None
        """Only a real window has one, so that nothing else depends on an earlier start."""
        self.pointer: tuple[float, float] | None = None
        """Pixels from the window's top left."""
        self.sounds = Sounds(window.base.sfxManagerList[0])
        self.keyboard = Keyboard(window.host)
        self.pads = Gamepads(self, lambda: profile.pads.now)
        self.notice = Notice(self.stage, self.assets)
        self.screens: list[Screen] = []
        self._background: Background | None = None
        self.running = True
        self.village = VillageShow(self.stage, self.assets, self.backdrop, profile)
        self._home = self._new_scenery(self.valleys.home)
        self.now = self._pointing_from = read_time()
        if self.settings.video.quality == "auto":
            profile.settings.fill_in("video", "quality", "medium" if self.stage.in_software else "high")
        self._follow_settings()
        self._lay_out()
        self._read_time = read_time
        self._clock = TickClock(self.now)
        self._key_went_down = self._has_cleared = False
        self._put_off: list[str] = []
        """Keys that are down and have not acted yet, since they may turn out to begin a shortcut."""
        tasks = window.base.task_mgr
        self._tasks = [
            tasks.add(self._run_ticks, "ticks", TICKS_SORT),
            tasks.add(self._draw, "scene", SCENE_SORT),
            tasks.add(self._plan_the_frame, "plan", PLAN_SORT),
        ]

    def step(self) -> None:
        """Run one frame."""
        self.window.base.task_mgr.step()

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        self.clear()
        self.set_background(None)
        self.village.close()
        self.backdrop.close()
        self.notice.close()
        self.sounds.close()
        # Python cannot see that a task refers back to the app, so holding on to one would keep both alive.
        while self._tasks:
            self._tasks.pop().remove()

    # Settings

    @property
    def settings(self) -> Settings:
        return self.profile.settings.now

    def change(self, table: str, key: str, value: Any) -> None:
        """Change a setting. It is applied and saved at once."""
        if key == "language":
            speak(value)
        self.profile.settings.change(table, key, value)
        self._follow_settings()
        if key in ("fullscreen", "size"):
            # The window will move under the pointer, and that must not count as pointing.
            self._pointing_from = self.now + 1
        if key in RESTYLING or key.startswith("colour_"):
            for screen in self.screens:
                screen.restyle()
            self._lay_out()

    def _follow_settings(self) -> None:
        settings, defaults = self.settings, self.config.keymaps
        self.assets.follow(settings)
        self.sounds.set_volumes(settings.audio)
        self.keymaps = in_force(defaults, {table: getattr(settings, table) for table in KEY_TABLES})
        self.backdrop.scenery = None if settings.video.quality == "low" else self._home
        self._follow_video()

    def _follow_video(self) -> None:
        vsync = self.window.follow(self.settings.video)
        if vsync == "at_next_start":
            self.profile.messages.notify(_("Vertical sync will change the next time the game starts."))
        elif vsync == "not_offered":
            self.profile.messages.notify(_("This driver does not let the game change vertical sync."))
        if self.window.refused_full_screen:
            self.profile.settings.change("video", "fullscreen", False)
            self.window.follow(self.settings.video)
            self.profile.messages.append(_("Full screen did not work here, so the game stays in a window."))

    # Screens

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].on_covered()
        self.screens.append(screen)
        screen.lay_out()

    def pop(self) -> None:
        self.screens.pop().close()

    def pop_and(self, work: Callable[[], object]) -> None:
        """Close the top menu and then do its work, which acts on the screen under it."""
        self.pop()
        self.show_errors_of(work)

    def clear(self) -> None:
        while self.screens:
            self.pop()
            self._has_cleared = True

    def set_background(self, background: Background | None) -> None:
        if self._background:
            self._background.close()
        self._background = background

    def scenery_of(self, valley: Valley) -> Scenery:
        """Return a valley's meshes. Those of the home valley are kept, since it stands behind the tower."""
        if valley is not self.valleys.home:
            return self._new_scenery(valley)
        if self._home.valley is not valley:
            self._home = self._new_scenery(valley)
            self._follow_settings()
        return self._home

    def _new_scenery(self, valley: Valley) -> Scenery:
        return self.village.scenery if valley.name.village else Scenery(self.assets, valley)

    def sheet(self) -> Sheet:
        """Return an empty sheet for the overlay."""
        return Sheet(self.assets, self.fonts)

    def hint(self, keymap: str, does: str, *actions: str, keys: int = 2) -> Hint:
        """Return the hint for some actions, showing at most `keys` keys for each."""
        caps = [cap for action in actions for cap in self.keyboard.caps(self.keymaps[keymap], action)[:keys]]
        return Hint(caps, does, actions[0] if len(actions) == 1 else "")

    def notify(self, text: str, progress: float = 0, seconds: float = 1.8) -> None:
        self.notice.show(text, self.now, seconds, progress)

    def show_errors_of(self, work: Callable[[], object]) -> None:
        """Do some work, and show the player any fault in their input or their files."""
        try:
            work()
        except InputError as error:
            self.notify(error.sentence, seconds=8)

    # Input

    def key_down(self, key: str) -> None:
        if key in self.keyboard.down:  # The system is repeating it.
            return
        self._key_went_down = True
        screen = self.screens[-1]
        if not screen.two_pads:  # With two people it would change at every key.
            self._use_pad(key.startswith("pad"))
        keymap = self.keymaps[screen.keymap]
        counts_as = self.keyboard.put_down(key, keymap)
        if screen.capture(key):
            return
        if key in SHORTCUT_KEYS and screen.awaits_shortcuts:
            self._put_off.append(key)
            return
        if counts_as == key:
            self._press_what_was_put_off()
        else:
            self._put_off.clear()
        self._press(counts_as)

    def _press_what_was_put_off(self) -> None:
        while self._put_off:
            self._press(self._put_off.pop(0))

    def _press(self, key: str) -> None:
        screen = self.screens[-1]
        match self.keymaps[screen.keymap].get(key):
            case "mute":
                self.change("audio", "muted", not self.settings.audio.muted)
                self.notify(_("Sound off") if self.settings.audio.muted else _("Sound on"))
            case str(action):
                screen.press(action)

    def key_up(self, key: str) -> None:
        if key not in self.keyboard.down:
            return
        if key in self._put_off:
            self._press_what_was_put_off()
        key = self.keyboard.down.pop(key)
        screen = self.screens[-1]
        keymap = self.keymaps[screen.keymap]
        if key in keymap and keymap[key] not in self.keyboard.held(keymap):
            screen.release(keymap[key])

    def type_text(self, text: str) -> None:
        self.screens[-1].type_text(text)

    def poll_pads(self, devices: Sequence[Any], heard: bool = True) -> None:
        self.pads.poll(devices, self.settings.access.dead_zone / 100, heard, self.screens[-1].two_pads)

    def move_pointer(self, pointer: tuple[float, float] | None) -> None:
        if pointer != self.pointer:
            self.pointer = pointer
            if self.now >= self._pointing_from:
                self.screens[-1].point()

    def click(self, button: str, down: bool) -> None:
        self._use_pad(False)
        self.screens[-1].click(button, down)

    @property
    def pointer_on_page(self) -> tuple[float, float] | None:
        if self.pointer is None:
            return None
        (x, y), (width, height) = self.pointer, self.stage.size
        return (x - width / 2) / self.stage.zoom, (y - height / 2) / self.stage.zoom

    def lose_focus(self) -> None:
        self._put_off.clear()
        # Panda3D sends no key-up once the window has lost focus.
        for key in list(self.keyboard.down):
            self.key_up(key)
        self.screens[-1].lose_focus()

    def _use_pad(self, is_pad: bool) -> None:
        if is_pad != self.keyboard.is_pad:
            self.keyboard.is_pad = is_pad
            for screen in self.screens:
                screen.lay_out()

    def _lay_out(self) -> None:
        self.fonts = Fonts(self.stage.zoom, self.settings.access.large_text)
        self.notice.lay_out(self.fonts)
        for screen in self.screens:
            screen.lay_out()

    # Tasks

    def _run_ticks(self, task: Task) -> int:
        self.now = self._read_time()
        if self._background:
            self._background.poll()
        due = self._clock.ticks_due(self.now, self._key_went_down)
        self.screens[-1].lose_time(self._clock.dropped)
        for _tick in range(due):
            for screen in self.screens[:-1]:
                if screen.ticks_when_covered:
                    screen.tick()
            self.screens[-1].tick()
        # A frame that answers a key leaves slow work to the next.
        self.village.is_busy = self._key_went_down
        self._key_went_down = False
        return Task.cont

    def _draw(self, task: Task) -> int:
        if self._has_cleared:
            self._has_cleared = False
            collect_what_a_screen_left()
        if self.stage.measure():
            self._lay_out()
        for screen in self.screens:
            screen.draw(covered=screen is not self.screens[-1])
        self.village.draw(self.now)
        if not self.village.is_busy:
            collect_the_young()
        self.profile.save_if_due(self.now)
        place = self.screens[0].notice_place()
        if not place.gives_way and (message := self.profile.messages.due(self.notice.text, self.now)):
            self.notify(message, seconds=12)
        self.notice.draw(place, self.now)
        return Task.cont

    def _plan_the_frame(self, task: Task) -> int:
        if self.stage.output.is_active():
            self.backdrop.plan_the_frame()
        return Task.cont
