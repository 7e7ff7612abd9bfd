"""A game that can be undone, rearranged and asked about."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.app.clipboard import copy_fumen, paste_fumen
from blockwell.bots.search import Bot, Placement
from blockwell.formats import diagrams, fumen
from blockwell.formats.replay import PracticeState
from blockwell.play.entries import Release
from blockwell.play.finesse import Fault
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.position import Position
from blockwell.rules.shapes import Piece
from blockwell.screens.common.action_names import ACTION_NAMES, MOVES
from blockwell.screens.game.paint import PaintScreen
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.game.queue import QueueScreen
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.widgets import Row

if TYPE_CHECKING:
    from blockwell.screens.router import Routes

LONGEST_COMMENT = 300


class PracticeScreen(PlayScreen):
    """After an undo or an edit the clock waits for the next move, so that what was undone can be redone."""

    def __init__(
        self,
        app: App,
        routes: "Routes",
        setup: MatchSetup,
        pages: Sequence[fumen.FumenPage] = (),
        origin: Timeline | None = None,
    ) -> None:
        """A game that was taken over restarts from its `origin`."""
        super().__init__(app, routes, setup)
        self.keymap = "pit practice" if self.in_pit else "play practice"
        self._first_pages, self._origin = pages, origin
        self._opened = [(Moment(0, 0), pages, 0)]
        """Where in the timeline each page was turned to, so that undo turns it back."""
        self._bot = Bot(setup.ruleset, app.config.bot.weights, app.config.bot.coach)
        self._target: Piece | None = None
        self._thinking: Iterator[Placement | None] | None = None
        self._tools: dict[str, tuple[str, Callable[[], None]]] = {
            "undo": ("Undo", self.undo),
            "redo": ("Redo", self.redo),
            "hint": ("Hint", self._ask_for_a_hint),
            "paint": ("Paint", lambda: app.push(PaintScreen(self))),
            "queue": ("Queue", lambda: app.push(QueueScreen(self))),
            "paste": ("Paste", lambda: self._open(paste_fumen(app), 0)),
            "copy": ("Copy", lambda: copy_fumen(app, [diagrams.page_of(self.session.game)])),
            "last_page": ("Last page", partial(self._turn_page, -1)),
            "next_page": ("Next page", partial(self._turn_page, 1)),
        }

    def start(self) -> None:
        if self._origin:
            self.attach(self.new_timelines())
            self._wait()
        else:
            super().start()

    def attach(self, timelines: Sequence[Timeline], path: Path | None = None) -> None:
        super().attach(timelines, path)
        self._is_waiting = False
        self._opened = [(Moment(0, 0), self._first_pages, 0)]
        self._taken_over = self.timeline.now if self._origin else None
        self._new_piece()
        self._point_to_the_pages_piece()

    def recall(self, study: PracticeState) -> None:
        """Once a suspended game has been taken up."""
        timeline = self.timeline
        self._opened = [(Moment(0, 0), study.pages, study.page)]
        if study.taken_over:
            self._taken_over = timeline.nearest(study.taken_over)
            timeline.seek(self._taken_over)
            self._origin = timeline.taken_over()
            timeline.seek(timeline.end)

    def study(self) -> PracticeState:
        return PracticeState(self._pages, self._page, self._taken_over)

    def new_timelines(self) -> list[Timeline]:
        return [self._origin.taken_over()] if self._origin else super().new_timelines()

    # Tools

    def undo(self) -> None:
        self._wait()
        self._stepped(self.timeline.step_back(), "undo")

    def redo(self) -> None:
        self._wait()
        self._stepped(self.timeline.step_on(), "redo")

    def rearrange(self, position: Position) -> None:
        self._wait()
        self._forget_the_future()
        self.timeline.add(position)
        self._new_piece()
        self.after_change()

    def _stepped(self, moved: bool, verb: str) -> None:
        self.app.sounds.play("turn") if moved else self.app.notify(f"There is nothing to {verb}.")
        self.wells.first.happened.clear()
        self._new_piece()
        self._point_to_the_pages_piece()
        self.after_change()

    def _ask_for_a_hint(self) -> None:
        self._thinking = self._bot.think(self.session.copy())

    def _turn_page(self, way: int) -> None:
        if 0 <= self._page + way < len(self._pages):
            self._open(self._pages, self._page + way)

    def _open(self, pages: Sequence[fumen.FumenPage], page: int) -> None:
        self.rearrange(diagrams.position_on(pages, page, self.setup.ruleset))
        self._opened.append((self.timeline.marks[-1].moment, pages, page))
        self._point_to_the_pages_piece()

    def _last_opened(self) -> tuple[Moment, Sequence[fumen.FumenPage], int]:
        return next(each for each in reversed(self._opened) if each[0] <= self.timeline.now)

    @property
    def _pages(self) -> Sequence[fumen.FumenPage]:
        return self._last_opened()[1]

    @property
    def _page(self) -> int:
        return self._last_opened()[2]

    def _forget_the_future(self) -> None:
        now = self.timeline.now
        self._opened = [each for each in self._opened if each[0] <= now]
        self._taken_over = self._taken_over and min(self._taken_over, now)

    def _point_to_the_pages_piece(self) -> None:
        moment, pages, page = self._last_opened()
        piece = pages and pages[page].piece
        if piece and not any(moment < mark.moment <= self.timeline.now for mark in self.timeline.marks):
            self._target = piece.under(self.setup.ruleset)

    def _offered(self) -> list[str]:
        return [
            name
            for name in self._tools
            if name in ("undo", "redo", "hint", "queue")
            or (not self.in_pit and ("page" not in name or len(self._pages) > 1))
        ]

    # The clock

    def _wait(self) -> None:
        self._is_waiting = True

    def _go_on(self) -> None:
        self._is_waiting = False
        self._forget_the_future()
        for action in list(self.session.game.keys.down):
            self.timeline.add(Release(action))
        self.count_in(0)

    def stop_the_clock(self) -> None:
        self.let_go()
        self._wait()

    def resume(self) -> None:
        """The first move will start the clock."""
        self._wait()

    def restart(self) -> None:
        pages, page = self._pages, self._page
        super().restart()
        if pages:
            self._open(pages, page)

    def play_a_tick(self) -> None:
        if self._thinking:
            self._think()
        if not (self._is_waiting or self.session.outcome):
            super().play_a_tick()

    def countdown_word(self) -> str:
        return "" if self._is_waiting or self.session.outcome else super().countdown_word()

    def press(self, action: str) -> None:
        if action in self._tools:
            if action in self._offered():
                self.app.show_errors_of(self._tools[action][1])
        elif not (action in MOVES and self.session.outcome):
            if action in MOVES and self._is_waiting:
                self._go_on()
            super().press(action)

    def release(self, action: str) -> None:
        if not (self._is_waiting and action in MOVES):
            super().release(action)

    # Advice

    def _new_piece(self) -> None:
        self._piece_number, self._tip = self.session.game.pieces, ""
        self._target = self._thinking = None

    def _think(self) -> None:
        assert self._thinking
        choice = next(self._thinking, False)
        if choice is False:
            self._thinking = None
        elif isinstance(choice, Placement):
            self._target, self._tip = choice.piece, "Hold first, then put it here." * choice.holds

    def after_change(self) -> None:
        if self.session.game.pieces != self._piece_number:
            fault = self.session.fault
            self._new_piece()
            if fault:
                self._point_out(fault)
        super().after_change()

    def _point_out(self, fault: Fault) -> None:
        keys = ", ".join(f"{'hold ' * key.held}{ACTION_NAMES[key.action]}" for key in fault.shortest)
        if self.app.settings.game.retry_faults:
            self._wait()
            before = (mark for mark in reversed(self.timeline.marks) if mark.pieces < self._piece_number)
            self.timeline.seek(next(before).moment)
            self.wells.first.happened.clear()
            self._new_piece()
            self._target = fault.piece
        self._tip = f"{fault.extra} too many. The shortest is: {keys}{', ' * bool(keys)}Hard drop."

    def advice(self) -> str:
        lines = [self._tip]
        if self._pages:
            page = self._pages[self._page]
            count = f"Page {self._page + 1} of {len(self._pages)}." * (len(self._pages) > 1)
            lines += [count, "" if page.quiz() else _shortened(page.comment)]
        if self.session.outcome:
            lines = [f"The well is full. Undo{', paint' * (not self.in_pit)} or restart."]
        elif self._is_waiting and not any(lines):
            lines = ["Move to go on."]
        return " ".join(filter(None, lines)) or super().advice()

    def foot_words(self) -> str:
        return "" if self.in_pit else f"Faults {self.session.faults}"

    def foot_hints(self) -> list[Hint]:
        tools = [self.app.hint(self.keymap, self._tools[name][0], name, keys=1) for name in self._offered()]
        return [*super().foot_hints(), *tools]

    def pause_rows(self) -> list[Row]:
        """Every tool is here too, for a pad and for a narrow window."""
        app, retries = self.app, self.app.settings.game.retry_faults

        def row(says: str, tool: Callable[[], None]) -> Row:
            return Row(says, partial(app.pop_and, tool))

        rows = [*super().pause_rows(), *(row(*self._tools[name]) for name in self._offered())]
        if not self.in_pit:
            rows.append(
                row(
                    "Copy the whole game",
                    lambda: copy_fumen(app, diagrams.pages_of(self.timeline, self.timeline.now)),
                )
            )
            rows.append(
                Row(
                    "Retry faults",
                    value="On" if retries else "Off",
                    step=lambda _: app.change("game", "retry_faults", not retries),
                )
            )
        return rows

    def draw(self, covered: bool) -> None:
        if not covered:
            self.wells.first.show_target(self._target.cells() if self._target else [])
        super().draw(covered)


def _shortened(comment: str) -> str:
    return comment if len(comment) <= LONGEST_COMMENT else f"{comment[:LONGEST_COMMENT]}..."
