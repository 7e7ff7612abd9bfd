"""The player's best games in each mode, and their rate of success."""

from functools import partial

from msgspec import structs

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.play import records
from blockwell.play.history import History
from blockwell.play.setup import MatchSetup
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.history_words import latest_wins, streak_words
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.front.game_picker import Entry, GamePicker
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.game.readout import achievement
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.widgets import MenuPage, Row

DAYS_SHOWN = 30
RUNNING_TRIES = 10


class RecordsScreen(Menu):
    """Shows the best ten, each of which opens its replay, and graphs of the latest games."""

    def __init__(self, app: App, routes: Routes, entry: Entry | None = None) -> None:
        """It opens at this mode, or else at the one that was last played."""
        super().__init__(app)
        self._routes = routes
        picker = self._picker = GamePicker(app, only_looks=True)
        if entry:
            picker.pick(entry.key, entry.in_pit)
        elif (setup := picker.setup()) and setup.is_practice:
            picker.pick(app.config.settings.game.mode)
        self._on_chosen_seeds = False

    def page(self) -> MenuPage:
        app, picker = self.app, self._picker
        entry, setup = picker.entry, picker.setup()
        rows = [
            Row(_("Group"), value=_(picker.group.title), step=picker.step_group),
            Row(_("Mode"), value=entry.title, step=picker.step_mode),
        ]
        if entry.file and entry.file.table.rules is None:
            rows += [picker.rules.rules_row(), *picker.rules.size_rows()]
        table = picker.table(setup)
        # All chosen seeds share one table, so any seed finds it.
        if setup and (of_chosen_seeds := picker.table(structs.replace(setup, seed=0))):
            seeds = pgettext("seeds", "Chosen") if self._on_chosen_seeds else pgettext("seeds", "Random")
            rows.append(Row(_("Seeds"), value=seeds, step=self._other_seeds))
            if self._on_chosen_seeds:
                table = of_chosen_seeds
        rows = [row if row.warns else row._replace(help="") for row in rows]
        rows += [self._row_for(rank, record) for rank, record in enumerate(records.best(table), 1)]
        graphs = [_latest(table[-records.RECENT :])] if len(table) > 1 else []
        history = app.profile.history_of(setup) if setup else History()
        if setup and history.tries:
            graphs += _success(history, setup)
        words = _("Play again for a graph.") if table else _("Nothing here yet.")
        if setup and setup.is_practice:
            words = _("Practice sets no records.")
        # The page keeps its shape from mode to mode, so that the arrows stay under the pointer.
        return MenuPage(_("Records"), rows, aside=graphs or [panels.words(words, app.fonts)], hangs_high=True)

    def hints(self) -> list[Hint]:
        watch = self.app.hint(self.keymap, _("Watch it"), "choose", keys=1)
        return [watch if hint.action == "choose" else hint for hint in super().hints()]

    def _row_for(self, rank: int, record: records.Record) -> Row:
        pace = record.pieces * TICKS_PER_SECOND / max(record.ticks, 1)
        figures = _("Rows {lines:,}, time {time}, pieces a second {pace:.2f}")
        if self._picker.entry.in_pit:
            figures = _("Layers {lines:,}, time {time}, pieces a second {pace:.2f}")
        return Row(
            f"{rank}.  {achievement(record)}",
            partial(self._watch, record),
            value=record.when[:10] if record.seed is None else _("Seed {seed}").format(seed=record.seed),
            help=figures.format(lines=record.lines, time=clock_face(record.ticks), pace=pace),
        )

    def _watch(self, record: records.Record) -> None:
        if path := self.app.profile.replays.find(record.replay):
            self._routes.watch_file(path)
        else:
            self.app.notify(_("The replay of this game is no longer in your folder."), seconds=4)

    def _other_seeds(self, way: int) -> None:
        self._on_chosen_seeds = not self._on_chosen_seeds


def _latest(latest: list[records.Record]) -> panels.Panel:
    title = _("Your last {count}").format(count=len(latest))
    if latest[0].race:
        return panels.graph(title, [each.ticks for each in latest], lambda ticks: clock_face(int(ticks)))
    return panels.graph(
        title, [each.pieces if each.fewest else each.score for each in latest], "{:,.0f}".format
    )


def _success(history: History, setup: MatchSetup) -> list[panels.Panel]:
    figures = [
        (_("Wins"), f"{history.wins:,}"),
        (_("Tries"), f"{history.tries:,}"),
        (_("Lately"), latest_wins(history)),
    ]
    if setup.mode.is_daily:
        figures.append((_("Streak"), streak_words(history)))
    rate = panels.total(_("Success rate"), f"{history.wins / history.tries:.0%}")
    shown = [rate, panels.figures(figures, columns=1)]
    latest = history.latest
    if len(latest) > 1:
        windows = (latest[max(end - RUNNING_TRIES, 0) : end] for end in range(1, len(latest) + 1))
        rates = [sum(window) / len(window) for window in windows]
        shown.append(panels.graph(_("Try by try"), rates, "{:.0%}".format, from_zero=True))
    days = [day.wins / day.tries for day in history.days.values() if day.tries][-DAYS_SHOWN:]
    if len(days) > 1:
        shown.append(panels.graph(_("Day by day"), days, "{:.0%}".format, from_zero=True))
    return shown
