"""The keys, menu rows and advice for the tools of practice."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from blockwell.app.app import App
from blockwell.app.clipboard import copy_fumen, paste_fumen
from blockwell.formats import diagrams
from blockwell.formats.quiz import words_in
from blockwell.host.guide import Progress
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import N_, _, pgettext
from blockwell.play.stats import Count
from blockwell.rules.position import Position
from blockwell.rules.rearranging import position_of
from blockwell.screens.common.finesse_words import fault_words
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.screens.game.paint import PaintScreen
from blockwell.screens.game.queue import QueueScreen
from blockwell.ui.kit.widgets import Row

LONGEST_COMMENT = 300
IN_A_PIT = ("undo", "redo", "hint", "queue")
FOR_PAGES = ("last_page", "next_page")
_PROGRESS = {
    Progress.STRAYED: N_("That is not where this page puts its piece. Undo to try again."),
    Progress.MUST_TURN: N_("The next page has another stack or queue. Turn to it to go on."),
    Progress.FINISHED: N_("You have followed the guide to its end."),
}


class _Tool(NamedTuple):
    says: str
    use: Callable[[], None]


class PracticeTools(Aid):
    """Lets the player work a playthrough's `Practice`, and puts its state into words."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._tools = {
            "undo": _Tool(N_("Undo"), self._undo),
            "redo": _Tool(N_("Redo"), self._redo),
            "hint": _Tool(N_("Hint"), lambda: self._practice.ask_for_a_hint()),
            "paint": _Tool(N_("Paint"), self._paint),
            "queue": _Tool(N_("Queue"), self._set_the_queue),
            "paste": _Tool(N_("Paste"), lambda: self._practice.open_page(paste_fumen(app), 0)),
            "copy": _Tool(N_("Copy"), self._copy_the_position),
            "last_page": _Tool(N_("Previous page"), lambda: self._practice.turn_page(-1)),
            "next_page": _Tool(N_("Next page"), lambda: self._practice.turn_page(1)),
        }

    def attach(self, play: Playthrough, wells: Wells) -> None:
        assert play.practice is not None
        self._practice = play.practice
        self._timeline = play.match.timelines[0]
        self._ruleset = play.setup.ruleset
        self._wells = wells
        self._shown_session = self._timeline.session

    def press(self, action: str) -> bool:
        if action in self._offered():
            self._app.show_errors_of(self._tools[action].use)
        # That key is for a retry, which has taken it already if this game is one.
        return action in self._tools or action == "to_review"

    def on_change(self) -> None:
        # A retried fault goes back a piece, whose lock must then not be shown.
        if self._timeline.session is not self._shown_session:
            self._shown_session = self._timeline.session
            self._wells.forget_events()

    def guidance(self) -> Guidance:
        target = self._practice.target
        if self._practice.line:
            # A retry has its own advice and its own few keys, though every tool still works.
            advice = self._advice() if self._timeline.session.outcome else ""
            return Guidance(advice, target.cells() if target else ())
        faults = _("Extra keys: {count}").format(count=self._timeline.session.stats[Count.FAULTS])
        return Guidance(
            advice=self._advice(),
            target=target.cells() if target else (),
            foot_words="" if self._ruleset.size.is_pit else faults,
            foot_keys=[FootKey(_(self._tools[name].says), name) for name in self._offered()],
        )

    def pause_rows(self) -> list[Row]:
        """Every tool is in the pause menu too, for a pad and for a narrow window."""
        app = self._app
        rows = []
        for name in self._offered():
            tool = self._tools[name]
            # The queue opens over the pause menu, so that cancelling it goes back there.
            rows.append(Row(_(tool.says), tool.use if name == "queue" else partial(app.pop_and, tool.use)))
        if not self._ruleset.size.is_pit:
            retries = app.settings.game.retry_faults
            rows.append(Row(_("Copy the whole game"), partial(app.pop_and, self._copy_the_game)))
            rows.append(
                Row(
                    _("Retry finesse faults"),
                    value=pgettext("setting", "On") if retries else pgettext("setting", "Off"),
                    step=lambda way: app.change("game", "retry_faults", not retries),
                    help=_(
                        "Finesse is using the fewest keys. With this on, a piece that took more comes back."
                    ),
                )
            )
        return rows

    # The tools

    def _offered(self) -> list[str]:
        if self._ruleset.size.is_pit:
            return list(IN_A_PIT)
        has_pages = len(self._practice.state.pages) > 1
        return [name for name in self._tools if has_pages or name not in FOR_PAGES]

    def _undo(self) -> None:
        self._after_a_step(self._practice.undo(), _("There is nothing to undo."))

    def _redo(self) -> None:
        self._after_a_step(self._practice.redo(), _("There is nothing to redo."))

    def _after_a_step(self, has_moved: bool, otherwise: str) -> None:
        if has_moved:
            self._app.sounds.play("turn")
        else:
            self._app.notify(otherwise)
        self.on_change()

    def _paint(self) -> None:
        self._practice.is_waiting = True
        self._app.push(PaintScreen(self._app, self._practice, self._wells, self._undo, self._redo))

    def _set_the_queue(self) -> None:
        self._practice.is_waiting = True
        before = position_of(self._practice.game)

        def set_and_play(position: Position) -> None:
            while len(self._app.screens) > 1:
                self._app.pop()
            if position != before:
                self._practice.rearrange(position)

        self._app.push(QueueScreen(self._app, self._ruleset, before, set_and_play))

    def _copy_the_position(self) -> None:
        copy_fumen(self._app, [diagrams.page_of(self._practice.game)])

    def _copy_the_game(self) -> None:
        copy_fumen(self._app, diagrams.pages_of(self._timeline, self._timeline.now))

    # Advice

    def _advice(self) -> str:
        practice = self._practice
        if self._timeline.session.outcome == "no_pieces":
            return _("There are no more pieces. Undo, set the queue or restart.")
        if self._timeline.session.outcome:
            if self._ruleset.size.is_pit:
                return _("The well is full. Undo or restart.")
            return _("The well is full. Undo, paint or restart.")
        sentences = []
        if practice.fault:
            sentences.append(fault_words(practice.fault))
        if practice.must_hold:
            sentences.append(_("Hold first, then put it here."))
        pages, number = practice.state.pages, practice.guide.page
        if len(pages) > 1:
            sentences.append(_("Page {number} of {count}.").format(number=number + 1, count=len(pages)))
        if practice.guide.progress in _PROGRESS:
            sentences.append(_(_PROGRESS[practice.guide.progress]))
        if pages and practice.guide.progress is not Progress.STRAYED:
            sentences.append(_shortened(words_in(pages[number].comment)))
        sentences = list(filter(None, sentences))
        if practice.is_waiting and not sentences:
            return _("Move to go on.")
        return " ".join(sentences)


def _shortened(comment: str) -> str:
    return comment if len(comment) <= LONGEST_COMMENT else f"{comment[:LONGEST_COMMENT]}..."
