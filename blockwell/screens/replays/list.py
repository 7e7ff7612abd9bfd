"""The list of replays, or of those that are suspended games."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.formats.replay import Summary
from blockwell.play.records import replays_of_the_best
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.store.replays import MOST_REPLAYS, ReplayFile
from blockwell.ui.game.readout import clock_face
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

if TYPE_CHECKING:
    from blockwell.screens.router import Routes


def headline(summary: Summary) -> str:
    if len(summary.players) > 1:
        return " v ".join(player.name for player in summary.players)
    return f"{summary.title}, {clock_face(summary.ticks, 2) if summary.race_won else f'{summary.score:,}'}"


class ReplaysScreen(Menu):
    def __init__(self, app: App, routes: "Routes", only_suspended: bool = False) -> None:
        super().__init__(app)
        self._routes, self._only_suspended = routes, only_suspended
        self._look()

    def page(self) -> MenuPage:
        rows = [
            *self._rows,
            Row(
                "Open the folder",
                partial(self.app.show_errors_of, partial(show_folder, self.app.profile.replays.folder)),
                help=f"The last {MOST_REPLAYS} stay, with your records and those that you keep.",
            ),
        ]
        above = [panels.words("Every game that you play is recorded here.", self.app.fonts)] * (
            not self._rows
        )
        return MenuPage("Continue" if self._only_suspended else "Replays", rows, above)

    def _look(self) -> None:
        profile = self.app.profile
        of_records = replays_of_the_best(profile.records.records)
        listed = profile.replays.suspended() if self._only_suspended else profile.replays.listed()
        self._rows = [self._row(each, each.path.name in of_records) for each in listed]

    def _row(self, file: ReplayFile, is_record: bool) -> Row:
        def open_it() -> None:
            if self._only_suspended:
                self._routes.resume(file.path)
            else:
                self.app.push(ReplayScreen(self.app, self._routes, file, self._look))

        summary = file.summary
        if summary is None:
            return Row(file.path.stem[:30], open_it, help=file.error, warns=True)
        notes = ["suspended"] * file.is_suspended + ["kept"] * file.is_kept + ["a record"] * is_record
        about = ", ".join([summary.rules, clock_face(summary.ticks), *notes])
        return Row(headline(summary), open_it, value=summary.when[5:16], help=about)


class ReplayScreen(Menu):
    """What can be done with one."""

    def __init__(self, app: App, routes: "Routes", file: ReplayFile, changed: Callable[[], None]) -> None:
        super().__init__(app)
        self._routes, self._file, self._changed = routes, file, changed

    def page(self) -> MenuPage:
        app, file, summary = self.app, self._file, self._file.summary
        ask = partial(
            Question, app, "Delete this replay?", "It cannot be brought back.", "Delete", self._delete
        )
        if summary is None:
            return MenuPage(
                "Replay",
                [Row("Back", self.back), Row("Delete", lambda: app.push(ask()))],
                [panels.words(file.error, app.fonts)],
            )
        rows = [
            Row("Watch", lambda: self._routes.watch_file(file.path)),
            *[Row("Continue", lambda: self._routes.resume(file.path))] * file.is_suspended,
            Row(
                "Keep",
                value="For good" if file.is_kept else "For now",
                step=lambda _: app.show_errors_of(self._keep),
            ),
            Row("Delete", lambda: app.push(ask())),
        ]
        return MenuPage(
            headline(summary), rows, [panels.words(f"{summary.rules}, {summary.when}", app.fonts)]
        )

    def _keep(self) -> None:
        self._file = self.app.profile.replays.keep(self._file, not self._file.is_kept)
        self._changed()

    def _delete(self) -> None:
        self.app.profile.replays.remove(self._file.path)
        self._changed()
        self.back()
        self.app.screens[-1].lay_out()
