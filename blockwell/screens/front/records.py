"""The table of the player's best games in each mode."""

from msgspec import structs

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.play import records
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.game_picker import RecordsPicker
from blockwell.screens.common.menu import Menu
from blockwell.ui.game.readout import achievement, clock_face
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row


class RecordsScreen(Menu):
    """Shows the best ten and a graph of the latest games, for whichever mode and rules are picked."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._picker = RecordsPicker(app)
        self._on_chosen_seeds = False

    def page(self) -> MenuPage:
        picker = self._picker
        well = Row(_("Well"), value=_("The pit") if picker.in_pit else _("Flat"), step=self._other_well)
        rows = [well, picker.mode_row(), picker.rules_row(), *picker.size_rows()]
        table = picker.table()
        if of_chosen_seeds := self._games_on_chosen_seeds():
            seeds = pgettext("seeds", "Chosen") if self._on_chosen_seeds else pgettext("seeds", "Random")
            rows.append(Row(_("Seeds"), value=seeds, step=self._other_seeds))
            if self._on_chosen_seeds:
                table = of_chosen_seeds
        # The table needs the room, so a row keeps its help only if that is a warning.
        rows = [row if row.warns else row._replace(help="") for row in rows]
        if not table:
            return MenuPage(_("Records"), rows, below=[panels.words(_("Nothing here yet."), self.app.fonts)])
        below = [self._best(table)]
        if len(table) > 1:
            below.append(self._latest(table[-records.RECENT :]))
        return MenuPage(_("Records"), rows, below=below)

    def _games_on_chosen_seeds(self) -> list[records.Record]:
        setup = self._picker.setup()
        if setup is None:
            return []
        # All chosen seeds share one table, so any seed finds it.
        return records.table_for(self.app.profile.records.records, structs.replace(setup, seed=0))

    def _best(self, table: list[records.Record]) -> panels.Panel:
        achieved = _("Time") if self._picker.mode.is_race else _("Score")
        cleared = _("Layers") if self._picker.in_pit else _("Lines")
        last = pgettext("calendar", "Date") if table[0].seed is None else _("Seed")
        lines = [("", achieved, cleared, _("Pace"), last)]
        for rank, record in enumerate(records.best(table), 1):
            pace = record.pieces * TICKS_PER_SECOND / max(record.ticks, 1)
            mark = record.when[:10] if record.seed is None else str(record.seed)
            lines.append((str(rank), achievement(record), str(record.lines), f"{pace:.2f}", mark))
        return panels.table(lines, (0.07, 0.36, 0.53, 0.69, 1))

    def _latest(self, latest: list[records.Record]) -> panels.Panel:
        title = _("Your last {count}").format(count=len(latest))
        if self._picker.mode.is_race:
            return panels.graph(title, [each.ticks for each in latest], lambda ticks: clock_face(int(ticks)))
        return panels.graph(title, [each.score for each in latest], "{:,.0f}".format)

    def _other_seeds(self, way: int) -> None:
        self._on_chosen_seeds = not self._on_chosen_seeds

    def _other_well(self, way: int) -> None:
        self._picker.in_pit = not self._picker.in_pit
