from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.screens.choice import Choice
from blockwell.screens.menu import Menu
from blockwell.store.rulesets import copy_ruleset
from blockwell.ui import panels
from blockwell.ui.widgets import Page, Row

if TYPE_CHECKING:
    from blockwell.screens.routes import Routes


class NewGameScreen(Menu):
    def __init__(self, app: App, routes: "Routes", choice: Choice) -> None:
        super().__init__(app)
        self._routes, self._choice = routes, choice
        choice.look_in_the_folder()

    def page(self) -> Page:
        choice = self._choice
        rules = choice.rules_row()
        attempt = self.app.attempt
        rows = [
            Row(
                "Start", self._start, help=rules.help if rules.warns else choice.about_mode, warns=rules.warns
            ),
            *(choice.mode_row(), rules, *choice.size_rows(), choice.level_row()),
            *[Row("Lesson", lambda: self._start(lesson=True), help="The moves, one at a time.")]
            * choice.in_pit,
            Row(
                "Copy these rules",
                lambda: attempt(self._copy),
                help="Into your folder of rulesets, to change as you like.",
            ),
            Row(
                "Open your folder",
                lambda: attempt(lambda: show_folder(self.app.profile.rulesets)),
                help="Every ruleset file in it is listed under Rules.",
            ),
        ]
        best = panels.total("Your best", choice.best() or "None yet")
        return Page("The pit" if choice.in_pit else "Play", rows, above=[best])

    def _start(self, lesson: bool = False) -> None:
        self._choice.look_in_the_folder()  # the file may have been edited since it was picked
        if setup := self._choice.setup():
            first_time = self._choice.in_pit and not self.app.settings.game.pit_taught
            self._routes.to_lesson(setup) if lesson or first_time else self._routes.to_game(setup)

    def _copy(self) -> None:
        path = copy_ruleset(self._choice.listed.path, self.app.profile.rulesets)
        self._choice.look_in_the_folder()
        self._choice.remember("rules", path.name)
        self.app.tell(f"Copied to {path}", seconds=8)
