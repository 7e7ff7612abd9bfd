"""The tools of practice: undo, edits, a fumen's pages, hints, and retrying a finesse fault."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blockwell.bots.search import Bot, ScoredPlacement
from blockwell.bots.strengths import BotFile
from blockwell.formats import diagrams
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import PracticeState
from blockwell.play.finesse import Fault
from blockwell.play.match import Match
from blockwell.play.timeline import Moment
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.rules.shapes import Piece


class _OpenPage(NamedTuple):
    moment: Moment
    """Where in the timeline the page was opened, so that undo can turn it back."""
    pages: Sequence[FumenPage]
    number: int


class Practice:
    """What a player can do to a practice game besides playing it.

    Its `Playthrough` keeps it up to date, and the screen calls its tools and shows its advice. After an undo
    or an edit the clock waits for the next move, so that what was undone can still be redone.
    """

    def __init__(self, match: Match, bots: BotFile, state: PracticeState) -> None:
        self.is_waiting = False
        self.target: Piece | None = None
        """The place to outline: a hint, a page's piece, or the place of a fault that is being retried."""
        self.must_hold = False
        """Whether the hinted place needs a hold first."""
        self.fault: Fault | None = None
        """The finesse fault of the piece that has just locked."""
        self._match = match
        self._timeline = match.timelines[0]
        self._bot = Bot(match.setup.ruleset, bots.weights, bots.coach)
        self._thinking: Iterator[Sequence[ScoredPlacement]] | None = None
        self._opened = [_OpenPage(Moment(0, 0), state.pages, state.page)]
        self._taken_over = self._timeline.nearest(state.taken_over) if state.taken_over else None
        self._start_on_this_piece()
        self._point_to_the_pages_piece()

    @property
    def state(self) -> PracticeState:
        opened = self._open_page()
        return PracticeState(opened.pages, opened.number, self._taken_over)

    @property
    def game(self) -> Game:
        return self._timeline.session.game

    # Tools

    def undo(self) -> bool:
        """Go back a piece or an edit. Return False if there is nothing to undo."""
        return self._go_to(self._timeline.piece_before())

    def redo(self) -> bool:
        """Go on a piece or an edit. Return False if there is nothing to redo."""
        return self._go_to(self._timeline.piece_after())

    def rearrange(self, position: Position) -> None:
        self.is_waiting = True
        self._forget_the_future()
        self._match.rearrange(position)
        self._start_on_this_piece()

    def open_page(self, pages: Sequence[FumenPage], number: int) -> None:
        self.rearrange(diagrams.position_on(pages, number, self._match.setup.ruleset))
        self._opened.append(_OpenPage(self._timeline.starts[-1].moment, pages, number))
        self._point_to_the_pages_piece()

    def turn_page(self, way: int) -> None:
        opened = self._open_page()
        if 0 <= opened.number + way < len(opened.pages):
            self.open_page(opened.pages, opened.number + way)

    def ask_for_a_hint(self) -> None:
        self._thinking = self._bot.analyse(self._match.view(0))

    # Following the game

    def go_on(self) -> None:
        """Start the clock again, which forgets whatever was undone."""
        self.is_waiting = False
        self._forget_the_future()

    def think(self) -> None:
        """Do one tick's share of the work on a hint."""
        if self._thinking is None:
            return
        placements = next(self._thinking, None)
        if placements is None:
            self._thinking = None
        elif placements:
            self.target = placements[0].placement.piece
            self.must_hold = placements[0].placement.holds
            self.fault = None

    def follow_the_game(self, retry_faults: bool) -> None:
        """Notice whether a piece has locked since the last call, and point out its fault."""
        session = self._timeline.session
        if session.game.pieces == self._piece_number:
            return
        fault = session.fault
        self._start_on_this_piece()
        if fault and retry_faults:
            before = (start for start in reversed(self._timeline.starts) if start.pieces < self._piece_number)
            self._go_to(next(before).moment)
            self.target = fault.piece
        self.fault = fault

    def _go_to(self, moment: Moment) -> bool:
        moves = moment != self._timeline.now
        self.is_waiting = True
        self._match.seek(moment)
        self._start_on_this_piece()
        self._point_to_the_pages_piece()
        return moves

    def _start_on_this_piece(self) -> None:
        self._piece_number = self.game.pieces
        self.target = self.fault = self._thinking = None
        self.must_hold = False

    def _open_page(self) -> _OpenPage:
        return next(each for each in reversed(self._opened) if each.moment <= self._timeline.now)

    def _forget_the_future(self) -> None:
        now = self._timeline.now
        self._opened = [each for each in self._opened if each.moment <= now]
        if self._taken_over:
            self._taken_over = min(self._taken_over, now)

    def _point_to_the_pages_piece(self) -> None:
        moment, pages, number = self._open_page()
        has_moved_on = any(moment < start.moment <= self._timeline.now for start in self._timeline.starts)
        if pages and not has_moved_on and (piece := pages[number].piece):
            self.target = piece.under(self._match.setup.ruleset)
