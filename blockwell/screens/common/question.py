from collections.abc import Callable

from blockwell.app.app import App
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row


class Question(Menu):
    keymap = "question"

    def __init__(self, app: App, title: str, words: str, yes_says: str, then: Callable[[], None]) -> None:
        super().__init__(app)
        self._title, self._words, self._yes_says, self._then = title, words, yes_says, then

    def page(self) -> MenuPage:
        rows = [
            Row(self._yes_says, lambda: self.app.pop_and(self._then), "yes"),
            Row("Go back", self.back, "no"),
        ]
        return MenuPage(self._title, rows, [panels.words(self._words, self.app.fonts)])
