from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.screens.common.game_picker import GamePicker
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.store.rulesets import copy_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row


class NewGameScreen(Menu):
    def __init__(self, app: App, routes: Routes, picker: GamePicker) -> None:
        super().__init__(app)
        self._routes, self._picker = routes, picker
        picker.look_in_the_folder()

    def page(self) -> MenuPage:
        picker = self._picker
        rules = picker.rules_row()
        show_errors_of = self.app.show_errors_of
        rows = [
            Row(
                "Start", self._start, help=rules.help if rules.warns else picker.about_mode, warns=rules.warns
            ),
            *(picker.mode_row(), rules, *picker.size_rows(), picker.level_row()),
            *[Row("Lesson", lambda: self._start(lesson=True), help="The moves, one at a time.")]
            * picker.in_pit,
            Row(
                "Copy these rules",
                lambda: show_errors_of(self._copy),
                help="Into your folder of rulesets, to change as you like.",
            ),
            Row(
                "Open your folder",
                lambda: show_errors_of(lambda: show_folder(self.app.profile.rulesets)),
                help="Every ruleset file in it is listed under Rules.",
            ),
        ]
        best = panels.total("Your best", picker.best() or "None yet")
        return MenuPage("The pit" if picker.in_pit else "Play", rows, above=[best])

    def _start(self, lesson: bool = False) -> None:
        self._picker.look_in_the_folder()  # the file may have been edited since it was picked
        if setup := self._picker.setup():
            first_time = self._picker.in_pit and not self.app.settings.game.pit_taught
            self._routes.lesson(setup) if lesson or first_time else self._routes.play(setup)

    def _copy(self) -> None:
        path = copy_ruleset(self._picker.listed.path, self.app.profile.rulesets)
        self._picker.look_in_the_folder()
        self._picker.remember("rules", path.name)
        self.app.notify(f"Copied to {path}", seconds=8)
