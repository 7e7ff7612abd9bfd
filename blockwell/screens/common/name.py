"""Typing a name."""

import string
from collections.abc import Callable

from blockwell.app.app import App
from blockwell.i18n import N_, _, pgettext
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

LONGEST = 24
PAD_LETTERS = f"{string.ascii_lowercase}{string.digits}- "
CONTROL_KEYS = ("lcontrol", "rcontrol", "lmeta", "rmeta")


class NameScreen(Menu):
    """Takes letters, digits, hyphens and spaces. The first of them replaces the old name.

    With a gamepad, the letters are chosen from a row.
    """

    back_says = N_("Cancel")

    def __init__(self, app: App, name: str, then: Callable[[str], None]) -> None:
        super().__init__(app)
        self._before = self._name = name
        self._then = then
        self._is_typing = False
        self._letter = 0

    def page(self) -> MenuPage:
        above = [panels.total(_("Type a name"), f"{self._name}_")]
        rows = [Row(_("Done"), self._confirm)]
        if self.app.keyboard.is_pad:
            letter = PAD_LETTERS[self._letter]
            shown = pgettext("key", "Space") if letter == " " else letter.upper()
            rows += [
                Row(
                    _("Add a letter"), lambda: self._type(letter, False), value=shown, step=self._step_letter
                ),
                Row(_("Rub one out"), self._rub_out),
            ]
        return MenuPage(_("Name"), rows, above)

    def capture(self, key: str) -> bool:
        typed = " " if key == "space" else self.app.keyboard.cap(key).printed
        down = self.app.keyboard.down.keys()
        if key == "backspace":
            self._rub_out()
        elif not down.isdisjoint(CONTROL_KEYS):
            return False
        elif typed in (" ", "-") or (len(key) == 1 and typed.isalnum() and self.app.fonts.can_write(typed)):
            self._type(typed, is_shifted=not down.isdisjoint(("lshift", "rshift")))
        else:
            return False
        self.refresh()
        return True

    def _type(self, letter: str, is_shifted: bool) -> None:
        name = self._name if self._is_typing else ""
        self._name = (name + (letter.upper() if is_shifted or not name else letter.lower())).lstrip()[
            :LONGEST
        ]
        self._is_typing = True

    def _rub_out(self) -> None:
        self._name = self._name[:-1]
        self._is_typing = True

    def _step_letter(self, way: int) -> None:
        self._letter = (self._letter + way) % len(PAD_LETTERS)

    def _confirm(self) -> None:
        self.app.pop_and(lambda: self._then(self._name.strip() or self._before))
