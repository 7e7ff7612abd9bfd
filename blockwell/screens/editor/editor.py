"""The screen on which a puzzle or a drill is made."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import structs

from blockwell.app.app import App
from blockwell.app.clipboard import paste_fumen
from blockwell.formats.draft import pieces_to_deal
from blockwell.formats.fumen import write_fumen
from blockwell.host.workbench import Workbench
from blockwell.i18n import _, pgettext
from blockwell.play.stats import PLAIN_CLEARS, SPIN_CLEARS, Count
from blockwell.rules.position import Position
from blockwell.scene.backdrop.backdrop import AT_LEISURE
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.text_entry import NameScreen
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.paint import PaintScreen
from blockwell.screens.game.queue import QueueScreen
from blockwell.ui.game.count_words import amount_of, count_name
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

GOALS = (
    *(Count.LINES, Count.ALL_CLEARS, *PLAIN_CLEARS, *SPIN_CLEARS, Count.MINI_SPINS),
    *(Count.COMBO, Count.BACK_TO_BACKS, Count.ATTACK, Count.RUBBLE),
)
MOST_OF_A_COUNT = 100
SECONDS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300)
MOST_PAGES = 100


class EditorScreen(Menu):
    """Shows a `Workbench`'s well, with the rows that change it beside it, and says whether it can be won."""

    keymap = "editor"
    may_rest = False

    def __init__(self, app: App, routes: Routes, bench: Workbench) -> None:
        self.wells = Wells(app, bench.ruleset, 1)
        super().__init__(app)
        self._routes = routes
        self.bench = bench

    def page(self) -> MenuPage:
        app, draft = self.app, self.bench.draft
        goals = (Count.OUTLINED, *GOALS) if draft.fumen else GOALS
        rows = [Row(_("Paint the stack"), self._paint)]
        if not draft.dealt:
            rows.append(Row(_("Pieces"), self._set_the_queue, value=self._queue_in_words()))
        rows += [
            self._choice(_("Goal"), "goal", goals, count_name(draft.goal)),
            self._number_row(_("How many"), "amount", 1),
            self._number_row(_("Piece limit"), "most_pieces", 0),
            self._choice(_("Time limit"), "most_seconds", SECONDS, self._time_limit_in_words()),
            self._switch(pgettext("board", "Hold"), "allows_hold", (False, True)),
            *self._outline_rows(),
            Row(
                _("Name"),
                lambda: app.push(NameScreen(app, draft.title, partial(self._set, "title"))),
                value=draft.title,
            ),
            Row(_("Try it"), lambda: app.show_errors_of(partial(self._routes.try_out, self.bench.setup))),
            Row(_("Save"), lambda: app.show_errors_of(self._save), "save"),
        ]
        answer = panels.answer(*self._verdict())
        return MenuPage(_("Make your own"), rows, [answer], beside_the_well=True)

    def tick(self) -> None:
        super().tick()
        if not self.bench.is_settled:
            self.bench.think()
            if self.bench.is_settled:
                self.refresh()

    def back(self) -> None:
        if self.bench.has_changed:
            words = _("What you have made here has not been saved.")
            self.app.push(
                Question(
                    self.app,
                    _("Leave without saving?"),
                    words,
                    _("Leave"),
                    self._routes.leave,
                    loses_work=True,
                )
            )
        else:
            self._routes.leave()

    def restyle(self) -> None:
        self.wells.restyle()

    def lay_out(self) -> None:
        self.wells.lay_out()
        super().lay_out()

    def draw(self, covered: bool) -> None:
        if not covered:
            self.wells.first.show_target(())
        self.wells.draw([self.bench.session], [""], AT_LEISURE)
        super().draw(covered)

    def close(self) -> None:
        super().close()
        self.wells.close()

    def _verdict(self) -> tuple[str, bool | None]:
        bench = self.bench
        if not bench.is_settled:
            return _("Thinking..."), None
        if bench.can_be_won is not None:
            return _("It can be won.") if bench.can_be_won else _("It cannot be won yet."), bench.can_be_won
        return _("No order of the pieces was found that builds it.") if bench.draft.dealt else _(
            "No way to win was found."
        ), None

    # Rows

    def _set(self, field: str, value: object) -> None:
        self.app.show_errors_of(
            lambda: self.bench.change(structs.replace(self.bench.draft, **{field: value}))
        )

    def _choice(self, says: str, field: str, choices: Sequence[Any], shown: str) -> Row:
        now = getattr(self.bench.draft, field)
        return Row(says, value=shown, step=lambda way: self._set(field, next_of(choices, now, way)))

    def _switch(self, says: str, field: str, off_and_on: Sequence[Any]) -> Row:
        is_on = getattr(self.bench.draft, field)
        return self._choice(
            says, field, off_and_on, pgettext("setting", "On") if is_on else pgettext("setting", "Off")
        )

    def _number_row(self, says: str, field: str, least: int) -> Row:
        def set_number(number: int) -> None:
            self._set(field, min(max(number, least), MOST_OF_A_COUNT))

        now = getattr(self.bench.draft, field)
        shown = str(now) if now else pgettext("limit", "None")
        return Row(says, value=shown, step=lambda way: set_number(now + way), set_number=set_number)

    def _outline_rows(self) -> list[Row]:
        app, draft = self.app, self.bench.draft
        if not draft.fumen:
            return [
                Row(
                    _("Paste an outline"),
                    partial(app.show_errors_of, self._paste),
                    "paste",
                    help=_(
                        "First copy a fumen, which is the code that players share diagrams in. "
                        "Its pieces become a shape to build."
                    ),
                )
            ]
        rows = [self._switch(_("Mirror half the time"), "mirror", (False, True))]
        if count := pieces_to_deal(sum(map(len, self.bench.setup.outline))):
            rows.append(self._switch(_("Shuffle pieces"), "dealt", (0, count)))
        return [*rows, Row(_("Remove the outline"), lambda: self.bench.change(draft.without_outline()))]

    def _queue_in_words(self) -> str:
        draft = self.bench.draft
        queue = " ".join(draft.queue)
        return _("{queue}, holding {piece}").format(queue=queue, piece=draft.hold) if draft.hold else queue

    def _time_limit_in_words(self) -> str:
        seconds = self.bench.draft.most_seconds
        return amount_of(Count.SECONDS, seconds) if seconds else pgettext("limit", "None")

    # Commands

    def _paint(self) -> None:
        self.app.push(PaintScreen(self.app, self.bench, self.wells, self.bench.undo, self.bench.redo))

    def _set_the_queue(self) -> None:
        def keep(position: Position) -> None:
            self.bench.change(structs.replace(draft, queue=tuple(position.queue), hold=position.hold))

        draft = self.bench.draft
        position = Position(queue=draft.queue, hold=draft.hold)
        self.app.push(QueueScreen(self.app, self.bench.ruleset, position, keep, ends=True))

    def _paste(self) -> None:
        fumen = write_fumen(paste_fumen(self.app)[:MOST_PAGES])
        self.bench.change(self.bench.draft.with_outline(fumen, self.bench.ruleset))

    def _save(self) -> None:
        path = self.bench.save(self.app.profile.modes)
        self.app.change("game", "mode", path.name)
        self._routes.picker()
        self.app.notify(_("Saved as {name}, in your folder of modes.").format(name=path.name), seconds=5)
