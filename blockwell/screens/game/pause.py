from collections.abc import Callable

from blockwell.app.app import App
from blockwell.rules.game import Game
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.screens.game.restart import RestartKey
from blockwell.screens.settings.settings import SettingsScreen
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.widgets import MenuPage, Row

Then = Callable[[], None]


class PauseScreen(Menu):
    back_says = "Resume"

    def __init__(
        self,
        app: App,
        game: Game,
        over: str,
        resume: Then,
        restart: Then,
        finish: Then,
        more_rows: Callable[[], list[Row]],
        keys: Callable[[], list[Hint]],
    ) -> None:
        """`over` names the game's keys."""
        super().__init__(app)
        self.keymap = f"pause over {over}"
        self._more_rows, self._keys = more_rows, keys
        self._game, self._resume, self._finish = game, resume, finish
        self._restart_key = RestartKey(app, lambda: self.app.pop_and(restart))

    def page(self) -> MenuPage:
        app = self.app
        rows = [
            Row("Resume", self.back, "resume"),
            *self._more_rows(),
            Row("Restart", lambda: self._restart_key.press(self._game), "restart"),
            Row("Settings", lambda: app.push(SettingsScreen(app))),
            Row("Finish", self._ask_to_finish, "finish"),
        ]
        return MenuPage("Paused", rows, aside=[panels.keys(keys)] if (keys := self._keys()) else ())

    def back(self) -> None:
        self.app.pop_and(self._resume)

    def press(self, action: str) -> None:
        self._restart_key.release()
        super().press(action)

    def release(self, action: str) -> None:
        super().release(action)
        if action in ("restart", "choose"):
            self._restart_key.release()

    def tick(self) -> None:
        super().tick()
        self._restart_key.tick()

    def _ask_to_finish(self) -> None:
        says = "Finish this game?", "You keep the blocks you earned.", "Finish"
        self.app.push(Question(self.app, *says, lambda: self.app.pop_and(self._finish)))
