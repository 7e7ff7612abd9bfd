"""The base class of every menu."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.i18n import _, pgettext
from blockwell.screens.common.number_entry import NumberEntry
from blockwell.screens.common.repeat import Repeater
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.kit.sheet import Sheet, Slot
from blockwell.ui.kit.widgets import MenuPage, Row, draw_page

_WAYS = {"up": -1, "down": 1, "less": -1, "more": 1}
"""The direction in which each action moves the choice or steps a value. These actions repeat while held."""


class Menu(Screen, ABC):
    """A screen that shows a page of rows, which the player works with keys, a gamepad or the mouse.

    `App` calls it as it calls any screen, and a subclass need only describe its rows in `page`. The page is
    built afresh after every action, so a row never has to update itself. A page always has at least one row,
    and once the menu is laid out `chosen` is always an index into `rows`. A covered menu is hidden.
    """

    keymap = "menu"
    back_says: str | None = None
    """What the hint for the back key says in place of "Back". Mark it with `N_`; the menu translates it."""
    may_rest = True

    def __init__(self, app: App) -> None:
        self.app = app
        self.slot = Slot(app.stage.overlay, "menu")
        self.chosen = 0
        self.rows: list[Row] = []
        self._first_shown = 0
        self._repeater = Repeater()
        self._number = NumberEntry()
        self._stale = True

    @abstractmethod
    def page(self) -> MenuPage:
        """Build the page as it should look now, with its text translated."""

    def back(self) -> None:
        self.app.pop()

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        """Draw the page on the sheet. A menu with a look of its own overrides this."""
        self._first_shown = draw_page(
            sheet, self.app.stage.page, page, self.chosen, self._first_shown, self.hints()
        )

    def hints(self) -> list[Hint]:
        """Return the key hints for the foot of the page, which depend on the chosen row."""

        def hint(does: str, *actions: str) -> Hint:
            return self.app.hint(self.keymap, does, *actions, keys=1)

        if self._number.digits:
            return [hint(_("Set"), "choose"), hint(_("Cancel"), "back")]
        hints = []
        if len(self.rows) > 1:
            hints.append(hint(pgettext("menu", "Move"), "up", "down"))
        if self.rows[self.chosen].step:
            hints.append(hint(pgettext("menu", "Change"), "less", "more"))
        else:
            hints.append(hint(pgettext("menu", "Select"), "choose"))
        if self.rows[self.chosen].set_number and not self.app.keyboard.is_pad:
            hints.append(Hint([Cap("0-9", "0-9")], pgettext("menu", "Type")))
        back_says = _(self.back_says) if self.back_says else pgettext("menu", "Back")
        return [*hints, hint(back_says, "back")]

    def refresh(self) -> None:
        """Build the page again, to be drawn with the next frame.

        The rows change at once, so that a second key in the same frame acts on the new ones.
        """
        self._page = self.page()
        self.rows = list(self._page.rows)
        self.chosen = min(self.chosen, len(self.rows) - 1)
        self._stale = True

    def capture(self, key: str) -> bool:
        set_number = self.rows[self.chosen].set_number
        if set_number and key.isdecimal():
            self._number.add(key, set_number)
        elif set_number and key in (".", ","):
            self._number.add_point(set_number)
        elif self._number.digits and key == "backspace":
            self._number.erase()
        else:
            return False
        self._stale = True
        return True

    def press(self, action: str) -> None:
        if self._number.digits:
            self._end_typing(confirm=action != "back")
            if action in ("choose", "back"):
                return
        self._repeater.press(action if action in _WAYS else None)
        self.act(action)

    def act(self, action: str) -> None:
        """Carry out an action, whether its key was just pressed or is repeating."""
        row = self.rows[self.chosen]
        if action in ("up", "down"):
            self.chosen = (self.chosen + _WAYS[action]) % len(self.rows)
            self.app.sounds.play("menu")
        elif action == "back":
            self.back()
        elif row.step and (action in _WAYS or (action == "choose" and not row.run)):
            row.step(_WAYS.get(action, 1))
            self.app.sounds.play("menu")
        elif run := self._command_for(action):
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
        _action, place = self._under_pointer()
        if place and int(place) != self.chosen and int(place) < len(self.rows):
            if self._number.digits:
                self._end_typing(confirm=True)
            self.chosen = int(place)
            self._stale = True

    def click(self, button: str, down: bool) -> None:
        action = {"wheel_up": "up", "wheel_down": "down", "mouse3": "back"}.get(button)
        if button == "mouse1":
            self.point()
            action, _place = self._under_pointer()
        if down and action:
            self.press(action)
        elif not down:
            self._repeater.press(None)
            self.release("choose")

    def lay_out(self) -> None:
        # A menu that was closed can be opened again as it was left.
        if not self.slot.node.has_parent():
            self.slot.node.reparent_to(self.app.stage.overlay)
        self.refresh()

    def draw(self, covered: bool) -> None:
        if covered:
            self._repeater.press(None)
            self.slot.node.hide()
            return
        if self.slot.node.is_hidden():
            # The screen that covered this one may have changed what it shows.
            self.slot.node.show()
            self.refresh()
        if self._stale:
            self._stale = False
            sheet = self.app.sheet()
            rows = [
                row._replace(caps=self.app.hint(self.keymap, "", row.action, keys=1).caps)
                if row.action
                else row
                for row in self.rows
            ]
            if self._number.digits:
                rows[self.chosen] = rows[self.chosen]._replace(value=f"{self._number.digits}_")
            self.paint(sheet, self._page._replace(rows=rows))
            self.slot.show(sheet)

    def close(self) -> None:
        self._repeater.press(None)
        self.slot.node.detach_node()

    def _end_typing(self, confirm: bool) -> None:
        if confirm:
            self.app.show_errors_of(self._number.confirm)
        else:
            self._number.cancel()
        self.refresh()

    def _command_for(self, action: str) -> Callable[[], object] | None:
        """Return what an action runs: the chosen row's command, or that of the row whose shortcut it is."""
        if action == "choose":
            return self.rows[self.chosen].run
        return next((row.run for row in self.rows if row.action == action), None)

    def _under_pointer(self) -> tuple[str, str]:
        """Return the action of the button under the pointer and the number of its row. Both may be empty."""
        action, _space, place = (self.slot.action_at(self.app.pointer_on_page) or "").partition(" ")
        return action, place


class ListMenu(Menu):
    """A menu whose page comes from a function, for when it needs no behaviour of its own."""

    def __init__(self, app: App, page: Callable[[], MenuPage]) -> None:
        super().__init__(app)
        self._make_page = page

    def page(self) -> MenuPage:
        return self._make_page()
