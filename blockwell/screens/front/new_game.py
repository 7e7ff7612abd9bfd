"""The menu from which a game for one player is started."""

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.i18n import _, pgettext
from blockwell.screens.common.game_picker import GamePicker
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.store.rulesets import copy_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row


class NewGameScreen(Menu):
    """Lets the player pick the mode, rules and level of a game, in a flat well or the pit, and start it."""

    def __init__(self, app: App, routes: Routes, picker: GamePicker) -> None:
        super().__init__(app)
        self._routes = routes
        self._picker = picker
        picker.look_in_the_folder()

    def page(self) -> MenuPage:
        picker = self._picker
        rules = picker.rules_row()
        show_errors_of = self.app.show_errors_of
        rows = [
            Row(
                pgettext("menu", "Start"),
                self._start,
                help=rules.help if rules.warns else picker.about_mode,
                warns=rules.warns,
            ),
            picker.mode_row(),
            rules,
            *picker.size_rows(),
            picker.level_row(),
        ]
        if picker.in_pit:
            rows.append(
                Row(_("Lesson"), lambda: self._start(lesson=True), help=_("The moves, one at a time."))
            )
        rows += [
            Row(
                _("Copy these rules"),
                lambda: show_errors_of(self._copy),
                help=_("Into your folder of rulesets, to change as you like."),
            ),
            Row(
                _("Open your folder"),
                lambda: show_errors_of(lambda: show_folder(self.app.profile.rulesets)),
                help=_("Every ruleset file in it is listed under Rules."),
            ),
        ]
        best = panels.total(_("Your best"), picker.best() or _("None yet"))
        return MenuPage(_("The pit") if picker.in_pit else _("Play"), rows, above=[best])

    def _start(self, lesson: bool = False) -> None:
        """Start the game. The lesson comes first if it was asked for, or if the pit is new to the player."""
        # The ruleset's file may have been edited since it was picked.
        self._picker.look_in_the_folder()
        if setup := self._picker.setup():
            first_time = self._picker.in_pit and not self.app.settings.game.pit_taught
            if lesson or first_time:
                self._routes.lesson(setup)
            else:
                self._routes.play(setup)

    def _copy(self) -> None:
        """Copy the picked ruleset into the player's folder, and pick the copy."""
        path = copy_ruleset(self._picker.listed.path, self.app.profile.rulesets)
        self._picker.look_in_the_folder()
        self._picker.remember("rules", path.name)
        self.app.notify(_("Copied to {path}").format(path=path), seconds=8)
