"""Runs an app in a real window: paces its frames, and passes on keys, mouse, pads, focus and closing."""

import signal
import time
from typing import Any, cast

import panda3d.core as p3d
from direct.showbase.DirectObject import DirectObject
from direct.task.Task import Task

from blockwell.app.app import App
from blockwell.app.gamepads import connected_devices
from blockwell.app.held_pointer import HeldPointer

LOWEST_FRAME_CAP, SOFTWARE_FRAME_CAP = 20, 60
FRAME_CAP = 240
"""Vertical sync normally holds the rate below this."""

# Panda3D reads the keyboard at sort -50 and delivers its events at 0.
PUMP_SORT, FOCUS_SORT, SKIP_SORT = -55, 5, 21
REDRAW_SECONDS = 3.0
"""A still picture is drawn again this often, in case something has been over the window."""
RESTING_AFTER, RESTING_RATE = 1.0, 12
"""After RESTING_AFTER seconds with no change, a screen with no clock slows to RESTING_RATE frames a second.
"""


class Desktop(DirectObject):
    """Drives an `App` from a real window, until the player quits.

    It passes Panda3D's events on to the app, and holds the frame rate to its cap. Input is read in every
    frame, but a frame is drawn only if something has changed or REDRAW_SECONDS have passed. An app that runs
    off screen has no `Desktop`.
    """

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        base = app.window.base
        assert isinstance(base.win, p3d.GraphicsWindow) and base.buttonThrowers
        self._window = base.win
        self._due = self._changed_at = self._drawn_at = 0.0
        self._properties = self._window.get_properties()
        self._held_pointer = HeldPointer(self._window)
        self._raw_ups = 0
        self._plain_ups: list[str] = []

        # Raw events name the physical key, whatever the layout, Shift or Caps Lock say.
        thrower = cast(Any, base.buttonThrowers[0]).node()
        # Otherwise a click with Shift or Ctrl down would come under another name, such as shift-mouse1.
        thrower.set_modifier_buttons(p3d.ModifierButtons())
        thrower.set_raw_button_down_event("key-down")
        thrower.set_raw_button_up_event("key-up")
        self.accept("key-down", app.key_down)
        self.accept("key-up", self._key_up)
        thrower.set_keystroke_event("keystroke")
        self.accept("keystroke", app.type_text)
        thrower.set_button_down_event("button-down")
        thrower.set_button_up_event("button-up")
        self.accept("button-down", self._button, [True])
        self.accept("button-up", self._button, [False])
        self._window.set_close_request_event("close-request")
        self.accept("close-request", app.quit)
        # ShowBase's own handler would exit the process, and resize cameras that are not used.
        base.ignore("window-event")
        self.add_task(self._pump, "pump", sort=PUMP_SORT)
        self.add_task(self._watch_focus, "focus", sort=FOCUS_SORT)
        self.add_task(self._draw_only_changes, "skip", sort=SKIP_SORT)

    def run(self) -> None:
        # Quit in the usual way on SIGTERM, so that logging out loses nothing.
        signal.signal(signal.SIGTERM, lambda *_: self._app.quit())
        try:
            while self._app.running:
                self._app.step()
        finally:
            self.ignore_all()
            self.remove_all_tasks()

    def _pump(self, task: Task) -> int:
        """Wait for the frame's time and only then read the keys, so a press shows in the very next frame."""
        cap = self._app.settings.video.frame_cap or (
            SOFTWARE_FRAME_CAP if self._app.stage.in_software else FRAME_CAP
        )
        may_rest = self._app.screens[-1].may_rest or self._properties.minimized
        if may_rest and self._app.now > self._changed_at + RESTING_AFTER:
            cap = RESTING_RATE
        self._due = max(self._due + 1 / max(cap, LOWEST_FRAME_CAP), time.perf_counter())
        time.sleep(max(0.0, self._due - time.perf_counter()))
        # Panda3D reads a window's events only as it renders, so render nothing.
        self._window.set_active(False)
        self._app.window.render()
        screen = self._app.screens[-1]
        is_held = screen.holds_the_pointer and bool(self._properties.foreground)
        self._held_pointer.hold(is_held)
        if is_held:
            screen.look(*self._held_pointer.moved())
        else:
            pointer = self._window.get_pointer(0)
            self._app.move_pointer((pointer.x, pointer.y) if pointer.in_window else None)
        return Task.cont

    def _draw_only_changes(self, task: Task) -> int:
        """Let this frame be drawn only if the picture has changed or is due to be refreshed."""
        now = self._app.now
        shown = not self._properties.minimized
        changed = self._app.stage.has_changed() and shown
        if changed or self._app.keyboard.down:
            self._changed_at = now
        is_due = shown and now > self._drawn_at + REDRAW_SECONDS
        if is_due:
            self._app.stage.redrawing.forget()
        if changed or is_due:
            self._drawn_at = now
            self._window.set_active(True)
        return Task.cont

    def _button(self, down: bool, name: str) -> None:
        if name.startswith(("mouse", "wheel")):
            self._app.click(name, down)
        elif not down:
            self._plain_ups.append(name)

    def _key_up(self, key: str) -> None:
        self._raw_ups += 1
        self._app.key_up(key)

    def _watch_focus(self, task: Task) -> int:
        """Poll the pads, and tell the app if the window has lost the focus or closed.

        This runs after the frame's keys, so that a key pressed just as the focus went is released too.
        """
        before, now = self._properties, self._window.get_properties()
        left = (before.foreground and not now.foreground) or (now.minimized and not before.minimized)
        # Focus that goes and returns within one frame leaves one sign: plain key-ups with no raw ones.
        blinked = not self._raw_ups and any(key in self._app.keyboard.down for key in self._plain_ups)
        self._properties = now
        self._raw_ups = 0
        self._plain_ups.clear()
        self._app.poll_pads(connected_devices(), heard=bool(now.foreground))
        if now != before:
            self._drawn_at = 0
        if not now.open:
            self._app.quit()
        elif left or blinked:
            self._app.lose_focus()
        return Task.cont
