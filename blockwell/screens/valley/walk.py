"""A walk in the valley, in the first person."""

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.valley.hours import hour_hints
from blockwell.screens.valley.looking import LookingScreen
from blockwell.screens.valley.photo import PhotoScreen
from blockwell.screens.valley.steering import OnFoot
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.valley.strip import Item
from blockwell.valley.walker import Walker


class WalkScreen(LookingScreen):
    """Gives the scene's camera to a walker, until the player goes back to building."""

    keymap = "walk"
    holds_the_pointer = True

    def __init__(self, app: App, scene: ValleyScene, walker: Walker) -> None:
        super().__init__(app, scene)
        scene.walker = walker
        self._steering = OnFoot(app, scene, walker)
        self._tapped: set[str] = set()
        """What was pressed since the last tick, so that a tap within one frame still jumps."""

    def strip(self) -> list[Item]:
        if self.app.keyboard.is_pad:
            walk, look = _("Left stick"), _("Right stick")
            walking = Hint([Cap(walk, walk)], _("Walk"))
        else:
            look = _("Mouse")
            walking = self.hint(_("Walk"), "pan_ahead", "pan_left", "pan_back", "pan_right")
        return [
            walking,
            Hint([Cap(look, look)], _("Look")),
            self.hint(_("Jump"), "jump"),
            hour_hints(self.app, self.keymap, self.scene.hour)[-1],
            self.hint(_("Photo"), "photo"),
            self.hint(pgettext("menu", "Back"), "leave"),
        ]

    def press(self, action: str) -> None:
        self._tapped.add(action)
        if action == "photo":
            self.app.push(PhotoScreen(self.app, self.scene, self._steering))
        else:
            super().press(action)

    def click(self, button: str, down: bool) -> None:
        """The pointer is hidden, so a click is on nothing."""

    def look(self, right: float, down: float) -> None:
        self._steering.drag("", right, down)

    def tick(self) -> None:
        super().tick()
        self._steering.tick({*self.held(), *self._tapped})
        self._tapped.clear()

    def close(self) -> None:
        super().close()
        self.scene.walker = None
        self.scene.scenery.open_doors = frozenset()
