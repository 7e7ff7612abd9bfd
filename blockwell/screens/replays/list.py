"""The list of replays, or of those that are suspended games."""

from functools import partial

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.formats.replay import Summary
from blockwell.i18n import _, ngettext, pgettext
from blockwell.play.records import replays_of_the_best
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.seats import seat_names
from blockwell.store.replays import MOST_REPLAYS, ReplayFile, load_replay
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row


def game_title(summary: Summary) -> str:
    """Return the name of the replay's mode, such as "Sprint" or "Sprint in the pit"."""
    if summary.own_mode:
        return summary.mode_title
    if summary.in_pit and "pit" not in summary.mode_title.split():
        return _("{mode} in the pit").format(mode=_(summary.mode_title))
    return _(summary.mode_title)


def headline(summary: Summary) -> str:
    if len(summary.players) > 2:
        return _("{mode}, {count} players").format(mode=game_title(summary), count=len(summary.players))
    if len(summary.players) == 2:
        left, right = seat_names(summary.seats)
        return _("{left} v {right}").format(left=left, right=right)
    if summary.race_won:
        return _("{mode}, {time}").format(mode=game_title(summary), time=clock_face(summary.ticks, 2))
    words = ngettext("{mode}, {score:,} point", "{mode}, {score:,} points", summary.score)
    return words.format(mode=game_title(summary), score=summary.score)


class ReplaysScreen(Menu):
    """Lists the player's replays, newest first. A row opens a `ReplayScreen`, or resumes a suspended game."""

    def __init__(self, app: App, routes: Routes, only_suspended: bool = False) -> None:
        super().__init__(app)
        self._routes = routes
        self._only_suspended = only_suspended
        self._rows: list[Row] = []

    def lay_out(self) -> None:
        """Read the folder too, since this is called whenever the player comes to the list or back to it."""
        self._read_the_folder()
        super().lay_out()

    def page(self) -> MenuPage:
        app = self.app
        about = _(
            "Only your latest {count} replays are kept. "
            "Those of your records, and any that you protect, are never deleted."
        )
        open_folder = Row(
            _("Open the folder"),
            lambda: app.show_errors_of(partial(show_folder, app.profile.replays.folder)),
            help=about.format(count=MOST_REPLAYS),
        )
        above = []
        if not self._rows:
            above.append(panels.words(_("Every game that you play is recorded here."), app.fonts))
        title = _("Continue") if self._only_suspended else _("Replays")
        return MenuPage(title, [*self._rows, open_folder], above)

    def _read_the_folder(self) -> None:
        profile = self.app.profile
        of_records = replays_of_the_best(profile.records.records)
        listed = profile.replays.suspended() if self._only_suspended else profile.replays.listed()
        self._rows = [self._row(each, each.path.name in of_records) for each in listed]

    def _row(self, file: ReplayFile, is_record: bool) -> Row:
        def open_it() -> None:
            if self._only_suspended:
                self._routes.resume(file.path)
                # If another window has taken the game since, this list stays, and must stop offering it.
                self._read_the_folder()
            else:
                self.app.push(ReplayScreen(self.app, self._routes, file))

        summary = file.summary
        if summary is None:
            return Row(file.path.stem[:30], open_it, help=file.error, warns=True)
        notes = [summary.rules, clock_face(summary.ticks)]
        if file.is_suspended:
            notes.append(_("suspended"))
        if file.is_open:
            notes.append(_("open in another window"))
        if file.is_kept:
            notes.append(_("protected"))
        if is_record:
            notes.append(_("a record"))
        return Row(headline(summary), open_it, value=summary.when[5:16], help=", ".join(notes))


class ReplayScreen(Menu):
    """Offers what can be done with one replay. It lies over the `ReplaysScreen` that opened it."""

    def __init__(self, app: App, routes: Routes, file: ReplayFile) -> None:
        super().__init__(app)
        self._routes = routes
        self._file = file

    def back(self) -> None:
        super().back()
        self.app.screens[-1].lay_out()

    def page(self) -> MenuPage:
        app, file, summary = self.app, self._file, self._file.summary
        delete = Row(_("Delete"), self._ask_to_delete)
        if summary is None:
            rows = [Row(pgettext("menu", "Back"), self.back), delete]
            return MenuPage(_("Replay"), rows, [panels.words(file.error, app.fonts)])
        rows = [
            Row(_("Watch"), lambda: self._routes.watch_file(file.path)),
            Row(_("Review"), lambda: app.show_errors_of(self._review)),
        ]
        if len(summary.players) == 1 and summary.title != "Practice":
            about = _("Play the same pieces, with this game beside yours.")
            rows.append(Row(_("Race it"), lambda: self._routes.race_file(file.path), help=about))
        if file.is_suspended:
            rows.append(Row(_("Continue"), lambda: self._routes.resume(file.path)))
        kept = pgettext("setting", "On") if file.is_kept else pgettext("setting", "Off")
        rows += [
            Row(
                _("Protect"),
                value=kept,
                step=lambda way: app.show_errors_of(self._keep),
                help=_("Old replays are deleted to make room, but never a protected one."),
            ),
            delete,
        ]
        return MenuPage(
            headline(summary), rows, [panels.words(f"{summary.rules}, {summary.when}", app.fonts)]
        )

    def _review(self) -> None:
        replay = load_replay(self._file.path)
        self._routes.review(replay.timelines, replay.summary.seats)

    def _keep(self) -> None:
        self._file = self.app.profile.replays.keep(self._file, not self._file.is_kept)

    def _ask_to_delete(self) -> None:
        title, words = _("Delete this replay?"), _("It cannot be brought back.")
        self.app.push(Question(self.app, title, words, _("Delete"), self._delete))

    def _delete(self) -> None:
        self.app.show_errors_of(partial(self.app.profile.replays.remove, self._file.path))
        self.back()
