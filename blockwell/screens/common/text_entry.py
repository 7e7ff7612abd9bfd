"""Typing a line of text."""

import string
import unicodedata
from collections.abc import Callable

from blockwell.app.app import App
from blockwell.app.clipboard import paste_text
from blockwell.i18n import N_, _, pgettext
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.repeat import Repeater
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

PAD_LETTERS = f"{string.ascii_lowercase}{string.digits}-.:/ "
CONTROL_KEYS = ("lcontrol", "rcontrol", "lmeta", "rmeta")


class TextScreen(Menu):
    """Takes a line that is typed or pasted. The first letter replaces the text that it began with.

    With a gamepad, the letters are chosen from a row. The caller translates the title and the prompt.
    """

    back_says = N_("Cancel")
    takes_text = True

    def __init__(
        self, app: App, title: str, prompt: str, text: str, longest: int, then: Callable[[str], None]
    ) -> None:
        super().__init__(app)
        self._title, self._prompt = title, prompt
        self.text, self._longest = text, longest
        self._then = then
        self._is_typing = False
        self._letter = 0
        self._erasing = Repeater()
        self._opened_at: float | None = app.now

    def page(self) -> MenuPage:
        above = [panels.words(self._prompt, self.app.fonts), panels.typed(self.text, not self._is_typing)]
        rows = [Row(_("Done"), self._confirm), Row(_("Paste"), self._paste)]
        if self.app.keyboard.is_pad:
            letter = PAD_LETTERS[self._letter]
            shown = pgettext("key", "Space") if letter == " " else letter
            rows += [
                Row(_("Add a letter"), lambda: self._add(letter), value=shown, step=self._step_letter),
                Row(_("Delete a letter"), self._erase),
            ]
        return MenuPage(self._title, rows, above)

    def capture(self, key: str) -> bool:
        self._opened_at = None
        has_control = not self.app.keyboard.down.keys().isdisjoint(CONTROL_KEYS)
        if key == "backspace":
            self._erasing.press(key)
            self._erase()
        elif has_control and self.app.keyboard.cap(key).printed == "V":
            self._paste()
        # The letter itself comes to `type_text`. Its key must not also mute the sound.
        return len(key) == 1 or key in ("space", "backspace")

    def type_text(self, text: str) -> None:
        # The letter of a key that opened this screen comes in the same frame.
        if self.app.now != self._opened_at and text.isprintable():
            self._add(text)

    def tick(self) -> None:
        super().tick()
        if "backspace" not in self.app.keyboard.down:
            self._erasing.press(None)
        if self._erasing.tick():
            self._erase()

    def _paste(self) -> None:
        self.app.show_errors_of(
            lambda: self._add(" ".join(paste_text(self.app)[: 10 * self._longest].split()))
        )

    def _add(self, text: str) -> None:
        shown = "".join(letter for letter in text if letter.isprintable())
        before = self.text if self._is_typing else ""
        self.text = unicodedata.normalize("NFC", before + shown).lstrip()[: self._longest]
        self._is_typing = True
        self.refresh()

    def _erase(self) -> None:
        self.text = self.text[:-1]
        self._is_typing = True
        self.refresh()

    def _step_letter(self, way: int) -> None:
        self._letter = (self._letter + way) % len(PAD_LETTERS)

    def _confirm(self) -> None:
        self.app.pop_and(lambda: self._then(self.text.strip()))


class NameScreen(TextScreen):
    """Takes the name of something, which keeps its old one if it is given none."""

    def __init__(self, app: App, name: str, then: Callable[[str], None]) -> None:
        super().__init__(app, _("Name"), _("Type a name."), name, 24, lambda typed: then(typed or name))
