"""The photo mode: the valley with nothing over it, at any hour, saved as a PNG."""

from typing import Any

import panda3d.core as p3d

from blockwell.app.app import App
from blockwell.formats.keys import CAMERA
from blockwell.i18n import _, pgettext
from blockwell.scene.valley.photograph import Photograph
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.valley.hours import hour_hints
from blockwell.screens.valley.looking import LookingScreen
from blockwell.screens.valley.steering import Steering
from blockwell.store.files import file_stem, unused_path
from blockwell.store.safe_file import write_atomically
from blockwell.ui.valley.strip import Item, Words

HINT_SECONDS = 4
"""The hints go after this long. The pointer brings them back, and so does any key but the camera's."""


class PhotoScreen(LookingScreen):
    """Keeps the camera that the player came with, be it circling or on foot.

    The picture is saved from its own canvas once that is fully painted, so no hint is ever in it.
    """

    keymap = "photo"

    def __init__(self, app: App, scene: ValleyScene, steering: Steering) -> None:
        super().__init__(app, scene)
        self._steering = steering
        self._photograph = Photograph(app.stage, app.assets, scene, self._village_as_it_stands)
        self._hints_until = app.now + HINT_SECONDS
        self._wants_a_picture = False
        self._button: str | None = None
        self._pointer = app.pointer

    @property
    def is_showing(self) -> bool:
        return self._photograph.has_a_view

    def strip(self) -> list[Item]:
        if self._wants_a_picture:
            return [Words(_("The picture is being painted."))]
        is_on_a_hint = self.slot.action_at(self.app.pointer_on_page) is not None
        if self.app.now > self._hints_until and not is_on_a_hint:
            return []
        return [
            self.hint(_("Save a picture"), "snap"),
            *hour_hints(self.app, self.keymap, self.scene.hour),
            self.hint(pgettext("menu", "Back"), "leave"),
        ]

    def press(self, action: str) -> None:
        if action not in CAMERA:
            self._hints_until = self.app.now + HINT_SECONDS
        if action == "snap":
            self._wants_a_picture = True
        super().press(action)

    def click(self, button: str, down: bool) -> None:
        if button in ("wheel_up", "wheel_down"):
            if down:
                self._steering.wheel(1 if button == "wheel_up" else -1)
        elif down:
            self._button = button if self.slot.action_at(self.app.pointer_on_page) is None else None
        elif self._button:
            self.lose_focus()
        else:
            super().click(button, down)

    def point(self) -> None:
        before, now = self._pointer, self.app.pointer
        self._pointer = now
        if self._button and before and now:
            self._steering.drag(self._button, now[0] - before[0], now[1] - before[1])
        else:
            self._hints_until = self.app.now + HINT_SECONDS

    def lose_focus(self) -> None:
        self._button = None
        self._steering.let_go()

    def tick(self) -> None:
        super().tick()
        if not self._wants_a_picture:
            self._steering.tick(self.held())

    def draw(self, covered: bool) -> None:
        self.app.village.is_paused = True
        self._photograph.draw()
        if self._wants_a_picture and self._photograph.is_finished:
            self._wants_a_picture = False
            self.app.show_errors_of(self._save)
        super().draw(covered)

    def close(self) -> None:
        super().close()
        self._photograph.close()

    def _village_as_it_stands(self) -> "list[p3d.NodePath[Any]]":
        scene = self.scene
        if scene.scenery.village is None:
            return []
        return [scene.scenery.still_figures(scene.pose(), scene.light(), self.app.village.seconds)]

    def _save(self) -> None:
        stem = file_stem(self.scene.scenery.valley.title, "valley")
        path = unused_path(self.app.profile.photos, stem, ".png")
        write_atomically(path, self._photograph.png())
        self.app.sounds.play("choose")
        self.app.notify(_("The picture is saved as {path}").format(path=path), seconds=5)
