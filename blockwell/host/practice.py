"""The tools of practice: undo, edits, a fumen's pages, hints, and retrying a finesse fault."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from blockwell.bots.search import Bot, ScoredPlacement
from blockwell.bots.strengths import BotFile
from blockwell.formats import diagrams
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import PracticeState
from blockwell.host.guide import GuidePlace, follow
from blockwell.play.entries import Incoming
from blockwell.play.finesse import Fault
from blockwell.play.match import Match
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.actions import Action
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.rules.rearranging import position_of
from blockwell.rules.shapes import Piece


class _OpenPage(NamedTuple):
    moment: Moment
    """Where in the timeline the page was opened, so that undo can turn it back."""
    pages: Sequence[FumenPage]
    number: int


class _Attack(NamedTuple):
    pieces: int
    """How many pieces had locked when it came."""
    rows: int


class Practice:
    """What a player can do to a practice game besides playing it.

    Its `Playthrough` keeps it up to date, and the screen calls its tools and shows its advice. After an undo
    or an edit the clock waits for the next move, so that what was undone can still be redone.
    """

    def __init__(self, match: Match, bots: BotFile, state: PracticeState, line: Sequence[Piece] = ()) -> None:
        self.is_waiting = False
        self.guide = GuidePlace()
        """How far the player has followed the fumen's pages."""
        self.fault: Fault | None = None
        """The finesse fault of the piece that has just locked."""
        self.line = line
        """A review's better line, from the moment at which the game was taken over."""
        self.followed: int | None = None
        """How many pieces of that line are in place. It is None once the game has gone another way."""
        self._match = match
        self._timeline = match.timelines[0]
        self._bot = Bot(match.setup.rules_in_force(), bots.weights, bots.coach)
        self._thinking: Iterator[Sequence[ScoredPlacement]] | None = None
        self._advised: Piece | None = None
        self._attacks = _attacks_in(self._timeline)
        self._opened = [_OpenPage(Moment(0, 0), state.pages, state.page)]
        if state.pages:
            # A suspended game does not say when its page was opened, but the edit that did so has its stack.
            layers = tuple(state.pages[state.page].layers())
            openings = (moment for moment, edit in self._timeline.edits() if edit.layers == layers)
            if moment := next(openings, None):
                self._opened.append(_OpenPage(moment, state.pages, state.page))
        self._taken_over = self._timeline.nearest(state.taken_over) if state.taken_over else None
        self._start_on_this_piece()

    @property
    def state(self) -> PracticeState:
        opened = self._open_page()
        return PracticeState(opened.pages, opened.number, self._taken_over)

    @property
    def game(self) -> Game:
        return self._timeline.session.game

    @property
    def target(self) -> Piece | None:
        """The place to outline: a hint, a fault that is being retried, a line's piece or a page's."""
        if self.followed is not None and self.followed < len(self.line) and not self._advised:
            return self.line[self.followed]
        if self._advised or not (self.guide.outline and self.game.piece):
            return self._advised
        return self.guide.outline.under(self._match.setup.ruleset)

    @property
    def must_hold(self) -> bool:
        """Whether the outlined place is for the piece that a hold would bring."""
        game, target = self.game, self.target
        if not (target and game.piece and game.may_hold) or target.shape.name == game.piece.shape.name:
            return False
        can_hold = Action.HOLD in game.ruleset.actions
        return can_hold and target.shape.name in ([game.hold] if game.hold else game.dealer.coming()[:1])

    @property
    def has_just_strayed(self) -> bool:
        """Whether the last piece to lock was the first to leave the line."""
        if self.followed is not None or not self.line or self._taken_over is None:
            return False
        placed = [piece.cells() for piece in self._locked(self._taken_over, self._timeline.now)]
        wanted = [piece.cells() for piece in self.line[: len(placed)]]
        return len(placed) == len(wanted) and placed[:-1] == wanted[:-1] and placed != wanted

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
        self._open(pages, number, diagrams.position_on(pages, number, self._match.setup.ruleset))

    def turn_page(self, way: int) -> None:
        pages, number = self._open_page().pages, self.guide.page + way
        if 0 <= number < len(pages):
            self.open_page(pages, number)

    def set_up_like(self, before: "Practice") -> None:
        """Begin from what the player last set up in another game: a page, a painted stack or a queue."""
        opened, pages, number = before._open_page()
        moment, position = next(before._timeline.edits(), (Moment(0, 0), None))
        if position is None or (before._taken_over and moment <= before._taken_over):
            if pages:
                self.open_page(pages, number)
            return
        game = before._timeline.standing_at(moment).session.game
        if not position.new_bag:
            # The queue broke off in the middle of a bag, which this game's dealer could not finish.
            queue = (*position_of(game).queue, *game.dealer.rest_of_bag())
            position = structs.replace(position, queue=queue, new_bag=True)
        self._open(pages, follow(pages, number, before._locked(opened, moment), game).page, position)

    def ask_for_a_hint(self) -> None:
        if self.followed is not None and self.followed < len(self.line):
            return
        self._thinking = self._bot.analyse(self._match.view(0))

    # Following the game

    def go_on(self) -> None:
        """Start the clock again, which forgets whatever was undone."""
        self.is_waiting = False
        self._forget_the_future()
        self._repeat_attacks()

    def think(self) -> None:
        """Do one tick's share of the work on a hint."""
        if self._thinking is None:
            return
        placements = next(self._thinking, None)
        if placements is None:
            self._thinking = None
        elif placements:
            self._advised = placements[0].placement.piece
            self.fault = None

    def follow_the_game(self, retry_faults: bool) -> None:
        """Notice whether a piece has locked since the last call, and point out its fault."""
        session = self._timeline.session
        if session.game.pieces == self._piece_number:
            if self._is_clearing and not session.game.marked:
                self._follow_the_guide()
            return
        fault = session.fault
        self._start_on_this_piece()
        if fault and retry_faults:
            before = (start for start in reversed(self._timeline.starts) if start.pieces < self._piece_number)
            self._go_to(next(before).moment)
            self._advised = fault.piece
        else:
            self._repeat_attacks()
        self.fault = fault

    def _go_to(self, moment: Moment) -> bool:
        moves = moment != self._timeline.now
        self.is_waiting = True
        self._match.seek(moment)
        self._start_on_this_piece()
        return moves

    def _start_on_this_piece(self) -> None:
        self._piece_number = self.game.pieces
        self._advised = self.fault = self._thinking = None
        self._follow_the_guide()

    def _follow_the_guide(self) -> None:
        # While full rows wait to be cleared, the stack is not yet that of the next page.
        self._is_clearing = bool(self.game.marked)
        if not self._is_clearing:
            moment, pages, number = self._open_page()
            self.guide = follow(pages, number, self._locked(moment, self._timeline.now), self.game)
            self.followed = self._pieces_on_the_line()

    def _pieces_on_the_line(self) -> int | None:
        timeline, start = self._timeline, self._taken_over
        if not self.line or start is None or timeline.now < start:
            return None
        placed = len(self._locked(start, timeline.now))
        if placed > len(self.line):
            return None
        # The stacks are compared, since garbage or an edit spoils the line just as a wrong move does.
        expected = timeline.standing_at(start).session.game.well.after(self.line[:placed])
        return placed if expected.bits == self.game.well.bits else None

    def _repeat_attacks(self) -> None:
        """Send again the opponent's attacks that an undo took back, each with the piece that first met it."""
        if not self._attacks:
            return
        entries = self._timeline.entries[: self._timeline.now.entry]
        received = sum(isinstance(entry, Incoming) for entry in entries)
        for attack in self._attacks[received:]:
            if attack.pieces <= self.game.pieces:
                self._match.attack(attack.rows)

    def _open(self, pages: Sequence[FumenPage], number: int, position: Position) -> None:
        self.rearrange(position)
        self._opened.append(_OpenPage(self._timeline.starts[-1].moment, pages, number))
        self._follow_the_guide()

    def _open_page(self) -> _OpenPage:
        return next(each for each in reversed(self._opened) if each.moment <= self._timeline.now)

    def _forget_the_future(self) -> None:
        now = self._timeline.now
        self._opened = [each for each in self._opened if each.moment <= now]
        if self._taken_over:
            self._taken_over = min(self._taken_over, now)

    def _locked(self, after: Moment, until: Moment) -> list[Piece]:
        starts = self._timeline.starts
        return [start.lock.piece for start in starts if start.lock and after < start.moment <= until]


def _attacks_in(timeline: Timeline) -> list[_Attack]:
    attacks = []
    for place, entry in enumerate(timeline.entries):
        if isinstance(entry, Incoming):
            started = bisect_right(timeline.starts, place, key=lambda start: start.moment.entry)
            attacks.append(_Attack(timeline.starts[started - 1].pieces, entry.rows))
    return attacks
