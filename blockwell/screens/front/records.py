from blockwell.app.app import App
from blockwell.play import records
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.game_picker import RecordsPicker
from blockwell.screens.common.menu import Menu
from blockwell.ui.game.readout import achievement, clock_face
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row


class RecordsScreen(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._picker = RecordsPicker(app)

    def page(self) -> MenuPage:
        picker, table = self._picker, self._picker.table()
        well = Row("Well", value="The pit" if picker.in_pit else "Flat", step=self._other_well)
        rows = [well, picker.mode_row(), picker.rules_row(), *picker.size_rows()]
        rows = [row._replace(help=row.help * row.warns) for row in rows]
        if not table:
            return MenuPage("Records", rows, below=[panels.words("Nothing here yet.", self.app.fonts)])
        race = picker.mode.race
        lines = [("", "Time" if race else "Score", "Layers" if picker.in_pit else "Lines", "Pace", "Date")]
        for rank, record in enumerate(records.best(table), 1):
            pace = record.pieces * TICKS_PER_SECOND / max(record.ticks, 1)
            lines.append((str(rank), achievement(record), str(record.lines), f"{pace:.2f}", record.when[:10]))
        below = [panels.table(lines, (0.07, 0.36, 0.53, 0.69, 1))]
        recent = [record.ticks if race else record.score for record in table[-records.RECENT :]]
        if len(recent) > 1:
            show = (lambda ticks: clock_face(int(ticks))) if race else "{:,.0f}".format
            below.append(panels.graph(f"Your last {len(recent)}", recent, show))
        return MenuPage("Records", rows, below=below)

    def _other_well(self, way: int) -> None:
        self._picker.in_pit = not self._picker.in_pit
