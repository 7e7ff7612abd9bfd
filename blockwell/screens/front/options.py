"""What can be changed about the picked mode before it is started."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.errors import InputError
from blockwell.formats.draft import draft_in
from blockwell.formats.mode import ModeFile
from blockwell.i18n import _, pgettext
from blockwell.play import records
from blockwell.play.pacer import can_be_raced
from blockwell.screens.common.menu import ListMenu, Menu
from blockwell.screens.common.question import Question
from blockwell.screens.common.routes import Routes
from blockwell.screens.front.game_picker import GamePicker, has_a_choice_of_level
from blockwell.screens.front.records import RecordsScreen
from blockwell.store.modes import delete_mode, save_new_mode
from blockwell.store.rulesets import copy_ruleset
from blockwell.ui.kit.widgets import MenuPage, Row


class OptionsScreen(Menu):
    """Lies over the picker. Whatever has to do with files is on a page of its own, under Advanced."""

    def __init__(self, app: App, routes: Routes, picker: GamePicker, start: Callable[[bool], None]) -> None:
        """`start` begins the picked mode, with the pit's lesson first if it is given True."""
        super().__init__(app)
        self._routes = routes
        self._picker = picker
        self._start = start

    def page(self) -> MenuPage:
        app, picker = self.app, self._picker
        entry, setup = picker.entry, picker.setup()
        rows = []
        if setup:
            about = setup.mode.shown(setup.mode.about)
            rows.append(
                Row(pgettext("menu", "Start"), partial(app.pop_and, partial(self._start, False)), help=about)
            )
        if entry.file and entry.file.table.rules is None:
            rows += [picker.rules.rules_row(), *picker.rules.size_rows()]
        if setup and has_a_choice_of_level(entry):
            rows.append(picker.rules.level_row(setup.ruleset))
        if setup and setup.ruleset.size.is_pit:
            lesson = partial(app.pop_and, partial(self._start, True))
            rows.append(Row(_("Lesson"), lesson, help=_("The moves, one at a time.")))
        if setup and not setup.mode.is_daily:
            rows.append(self._seed_row())
        if best := self._best_replay():
            about = _("Play the same pieces as in your best game, with it beside yours.")
            rows.append(Row(_("Race your best"), partial(self._routes.race_file, best), help=about))
        if setup and not setup.is_practice:
            rows.append(Row(_("Records"), lambda: app.push(RecordsScreen(app, self._routes, entry))))
        if entry.path and entry.file and (draft := draft_in(entry.file)):
            rows.append(Row(_("Edit"), partial(app.pop_and, partial(self._routes.editor, draft, entry.path))))
        if entry.path:
            rows.append(Row(_("Delete"), partial(self._ask_to_delete, entry.path), help=entry.error))
        rows.append(
            Row(
                _("Advanced"),
                lambda: app.push(ListMenu(app, self._advanced_page)),
                help=_("Edit rules and modes as text files."),
            )
        )
        return MenuPage(entry.title, rows)

    def _seed_row(self) -> Row:
        picker = self._picker

        def set_seed(seed: int) -> None:
            if seed >= 2**32:
                raise InputError(_("A seed can be at most {most}").format(most=2**32 - 1))
            picker.seed = seed

        def step(way: int) -> None:
            seed = (-1 if picker.seed is None else picker.seed) + way
            picker.seed = seed if 0 <= seed < 2**32 else None

        value = pgettext("seeds", "Random") if picker.seed is None else str(picker.seed)
        about = _(
            "Type a number: the same seed always deals the same pieces. Such games have their own records."
        )
        return Row(_("Seed"), value=value, step=step, set_number=set_seed, help=about)

    def _best_replay(self) -> Path | None:
        setup = self._picker.setup()
        best = records.best(self._picker.table(setup)) if setup and can_be_raced(setup) else []
        return self.app.profile.replays.find(best[0].replay) if best else None

    def _advanced_page(self) -> MenuPage:
        app, file = self.app, self._picker.entry.file

        def row(says: str, work: Callable[[], None], about: str) -> Row:
            return Row(says, partial(app.show_errors_of, work), help=about)

        rows = []
        if file and file.table.rules is None:
            rows.append(
                row(
                    _("Make your own rules"),
                    self._copy_rules,
                    _("This copies the chosen rules to a file in your folder, which you can edit."),
                )
            )
        if file:
            rows.append(
                row(
                    _("Make your own mode"),
                    partial(self._copy_mode, file),
                    _("This copies the chosen mode to a file in your folder, which you can edit."),
                )
            )
        rows += [
            row(
                _("Open your rulesets"),
                partial(show_folder, app.profile.rulesets),
                _("Every ruleset file in that folder is listed under Rules."),
            ),
            row(
                _("Open your modes"),
                partial(show_folder, app.profile.modes),
                _("Every mode file in that folder is listed under Yours."),
            ),
        ]
        return MenuPage(_("Advanced"), rows)

    def _copy_rules(self) -> None:
        """Copy the picked ruleset into the player's folder, and pick the copy."""
        rules = self._picker.rules
        path = copy_ruleset(rules.listed.path, self.app.profile.rulesets)
        rules.look_in_the_folder()
        rules.remember("rules", path.name)
        self.app.notify(_("Copied to {path}").format(path=path), seconds=8)

    def _copy_mode(self, file: ModeFile) -> None:
        path = save_new_mode(file.source, file.title, self.app.profile.modes)
        self.app.notify(_("Copied to {path}").format(path=path), seconds=8)

    def _ask_to_delete(self, path: Path) -> None:
        words = _("The file {name} will be gone for good.").format(name=path.name)
        delete = partial(self.app.pop_and, partial(delete_mode, path))
        self.app.push(Question(self.app, _("Delete this mode?"), words, _("Delete"), delete, loses_work=True))
