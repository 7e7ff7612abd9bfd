"""The base class of the screens that only look at a valley."""

from abc import ABC, abstractmethod

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.formats.keys import HOURS
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.common.repeat import Repeater
from blockwell.screens.valley.hours import change_the_hour
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.valley.strip import Item, draw_strip


class LookingScreen(Screen, ABC):
    """Lies over the builder's screen, hides its bar, and shows only a strip of hints.

    It sets the hour and goes back. A subclass says what the strip holds, and adds its own actions.
    """

    def __init__(self, app: App, scene: ValleyScene) -> None:
        self.app, self.scene = app, scene
        self.slot = Slot(app.stage.overlay, "hints")
        self.strip_height = 0.0
        self._repeater = Repeater()
        self._shown: object = None

    @abstractmethod
    def strip(self) -> list[Item]:
        """Return what the strip should show now, which may be nothing."""

    def hint(self, does: str, *actions: str) -> Hint:
        return self.app.hint(self.keymap, does, *actions, keys=1)

    def held(self) -> list[str]:
        return self.app.keyboard.held(self.app.keymaps[self.keymap])

    def press(self, action: str) -> None:
        self._repeater.press(action if action in ("earlier", "later") else None)
        if action in HOURS:
            change_the_hour(self.app, self.scene, action)
        elif action == "leave":
            self.app.pop()

    def release(self, action: str) -> None:
        self._repeater.release(action)

    def click(self, button: str, down: bool) -> None:
        if button == "mouse1" and not down and (action := self.slot.action_at(self.app.pointer_on_page)):
            self.press(action)
            self.release(action)

    def tick(self) -> None:
        if action := self._repeater.tick():
            change_the_hour(self.app, self.scene, action)

    def on_covered(self) -> None:
        self._repeater.press(None)

    def lay_out(self) -> None:
        self._shown = None

    def draw(self, covered: bool) -> None:
        items = [] if covered else self.strip()
        if items != self._shown:
            self._shown = items
            sheet, page = self.app.sheet(), self.app.stage.page
            self.strip_height = page[1] / 2 - draw_strip(sheet, page, page[1] / 2 - 10, items)
            self.slot.show(sheet)

    def close(self) -> None:
        self.slot.node.remove_node()
