from abc import ABC, abstractmethod
from collections.abc import Callable

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.screens.common.repeat import Repeater
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import Sheet, Slot
from blockwell.ui.kit.widgets import MenuPage, Row, draw_page

_WAYS = {"up": -1, "down": 1, "less": -1, "more": 1}


class Menu(Screen, ABC):
    """A page of rows, worked by keys, pad or mouse."""

    keymap = "menu"
    back_says = "Back"
    may_rest = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.slot = Slot(app.stage.overlay, "menu")
        self.chosen = 0
        self.rows: list[Row] = []
        self._first = 0
        self._repeater = Repeater()
        self._stale = True

    @abstractmethod
    def page(self) -> MenuPage: ...

    def back(self) -> None:
        self.app.pop()

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        self._first = draw_page(sheet, self.app.stage.page, page, self.chosen, self._first, self.hints())

    def hints(self) -> list[Hint]:
        def hint(does: str, *actions: str) -> Hint:
            return self.app.hint(self.keymap, does, *actions, keys=1)

        row = self.rows[self.chosen]
        acts = hint("Change", "less", "more") if row.step else hint("Select", "choose")
        return [*[hint("Move", "up", "down")] * (len(self.rows) > 1), acts, hint(self.back_says, "back")]

    def refresh(self) -> None:
        """Rows change at once, so that a second key in the same frame finds them; they are drawn later."""
        self._page = self.page()
        self.rows = list(self._page.rows)
        self.chosen = min(self.chosen, len(self.rows) - 1)
        self._stale = True

    def press(self, action: str) -> None:
        self._repeater.press(action if action in _WAYS else None)
        self.act(action)

    def act(self, action: str) -> None:
        row = self.rows[self.chosen]
        if action in ("up", "down"):
            self.chosen = (self.chosen + _WAYS[action]) % len(self.rows)
            self.app.sounds.play("menu")
        elif action == "back":
            self.back()
        elif row.step and (action in _WAYS or (action == "choose" and not row.run)):
            row.step(_WAYS.get(action, 1))
            self.app.sounds.play("menu")
        elif run := (
            row.run
            if action == "choose"
            else next((each.run for each in self.rows if each.action == action), None)
        ):
            self.app.sounds.play("choose")
            run()
        if self in self.app.screens:
            self.refresh()

    def release(self, action: str) -> None:
        self._repeater.release(action)

    def lose_focus(self) -> None:
        self._repeater.press(None)

    def tick(self) -> None:
        if action := self._repeater.tick():
            self.act(action)

    def point(self) -> None:
        _, _, place = (self.slot.action_at(self.app.pointer_on_page) or "").partition(" ")
        if place and int(place) != self.chosen and int(place) < len(self.rows):
            self.chosen, self._stale = int(place), True

    def click(self, button: str, down: bool) -> None:
        action = {"wheel_up": "up", "wheel_down": "down", "mouse3": "back"}.get(button)
        if button == "mouse1":
            self.point()
            action = (self.slot.action_at(self.app.pointer_on_page) or "").partition(" ")[0]
        if down and action:
            self.press(action)
        elif not down:
            self._repeater.press(None)
            self.release("choose")

    def lay_out(self) -> None:
        self.refresh()

    def draw(self, covered: bool) -> None:
        if covered:
            self._repeater.press(None)
            self.slot.node.hide()
            return
        if self.slot.node.is_hidden():  # what was over it may have changed what it shows
            self.slot.node.show()
            self.refresh()
        if self._stale:
            self._stale, sheet = False, self.app.sheet()
            rows = [
                row._replace(caps=self.app.hint(self.keymap, "", row.action, keys=1).caps)
                if row.action
                else row
                for row in self.rows
            ]
            self.paint(sheet, self._page._replace(rows=rows))
            self.slot.show(sheet)

    def close(self) -> None:
        self.slot.node.remove_node()


class ListMenu(Menu):
    """One whose page is all that there is to it."""

    def __init__(self, app: App, page: Callable[[], MenuPage]) -> None:
        super().__init__(app)
        self._make_page = page

    def page(self) -> MenuPage:
        return self._make_page()
