"""The menu over a paused game."""

from collections.abc import Callable
from typing import NamedTuple

from blockwell.app.app import App
from blockwell.i18n import N_, _
from blockwell.rules.game import Game
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.screens.game.restart import RestartKey
from blockwell.screens.settings.settings import SettingsScreen
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.widgets import MenuPage, Row


class PauseActions(NamedTuple):
    """What the pause menu can do to the game under it, and ask of it."""

    resume: Callable[[], None]
    restart: Callable[[], None] | None
    finish: Callable[[], None]
    finish_says: str
    """This and the next are marked with `N_`, since the language can change while the menu is open."""
    what_finishing_keeps: str
    """If this is empty there is too little at stake to ask about, and the game is finished at once."""
    switch_camera: Callable[[], None]
    more_rows: Callable[[], list[Row]]
    key_hints: Callable[[], list[Hint]]


class PauseScreen(Menu):
    back_says = N_("Resume")

    def __init__(self, app: App, game: Game, game_keymap: str, actions: PauseActions) -> None:
        """The keys that pause, restart and switch the camera in `game_keymap` go on working here."""
        super().__init__(app)
        self.keymap = f"pause over {game_keymap}"
        self._game = game
        self._actions = actions
        self._restart_key = RestartKey(app, lambda: app.pop_and(actions.restart or actions.resume))

    def page(self) -> MenuPage:
        app = self.app
        restart = Row(_("Restart"), lambda: self._restart_key.press(self._game), "restart")
        rows = [
            Row(_("Resume"), self.back, "resume"),
            *self._actions.more_rows(),
            *([restart] if self._actions.restart else []),
            Row(_("Settings"), lambda: app.push(SettingsScreen(app))),
            Row(_(self._actions.finish_says), self._ask_to_finish, "finish"),
        ]
        hints = self._actions.key_hints()
        return MenuPage(_("Paused"), rows, aside=[panels.keys(hints)] if hints else ())

    def back(self) -> None:
        self.app.pop_and(self._actions.resume)

    def press(self, action: str) -> None:
        if action == "view":
            self._actions.switch_camera()
        else:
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
        app = self.app
        if not self._actions.what_finishing_keeps:
            app.pop_and(self._actions.finish)
            return
        app.push(
            Question(
                app,
                _("Finish this game?"),
                _(self._actions.what_finishing_keeps),
                _("Finish"),
                lambda: app.pop_and(self._actions.finish),
            )
        )
