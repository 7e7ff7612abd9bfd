"""The review of one seat's game."""

import math
import statistics
import time
from collections.abc import Generator, Iterator

from blockwell.analysis.review.aims import Aim, aim_of
from blockwell.analysis.review.findings import Kind, Mistake, Move, Point, Reason
from blockwell.analysis.review.judge import Judge
from blockwell.analysis.review.puzzles import last_chance
from blockwell.analysis.review.reasons import reason_for
from blockwell.bots.strengths import BotFile
from blockwell.i18n import _, ngettext
from blockwell.play.controller import SeatView
from blockwell.play.finesse import Fault
from blockwell.play.outline import Target
from blockwell.play.timeline import Timeline
from blockwell.rules.well import bits_of

FREE_COST = 0.1
"""A move that costs no more than this is as good as the best, since the search is not that exact."""
MISTAKE_COST = 0.5
HALVING_COST = 0.25
"""A move's accuracy halves with every so much that it costs."""
MOST_COST = 10
LAST_PIECES = 5
"""In a game that is won, the last few pieces leave a stack that no longer matters."""


def accuracy_of(cost: float) -> float:
    return 100 * math.pow(0.5, max(cost - FREE_COST, 0) / HALVING_COST)


class Review:
    """Judges every move of a timeline by its mode's goal, a little at a time.

    A screen or a command calls `work` until it `is_done`. The timeline is only read, and the same one always
    gets the same review.
    """

    def __init__(self, timeline: Timeline, bots: BotFile) -> None:
        self.timeline = timeline.standing_at(timeline.end)
        self.aim = aim_of(timeline.setup)
        self.pieces = sum(start.lock is not None for start in timeline.starts)
        self.points: list[Point] = []
        """One for each piece that has been looked at."""
        self.mistakes: list[Mistake] = []
        self.is_done = False
        self._ruleset = timeline.setup.rules_in_force()
        self._judge = Judge(timeline.setup, self.aim, bots)
        self._is_won = self.timeline.session.outcome == "goal"
        self._work = self._go_through()

    @property
    def accuracy(self) -> float | None:
        """The mean of the judged moves, out of 100. It is None if there were none."""
        judged = [point.accuracy for point in self.points if point.accuracy is not None]
        return round(statistics.fmean(judged), 1) if judged else None

    def work(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for _step in self._work:
            if time.perf_counter() >= deadline:
                return
        self.is_done = True

    def _go_through(self) -> Iterator[None]:
        starts = self.timeline.starts
        moves: list[Move] = []
        view = targets = None
        for place, session in enumerate(self.timeline.visit(start.moment for start in starts)):
            if view and view.piece and (lock := starts[place].lock):
                move = Move(len(self.points) + 1, starts[place - 1].moment, view, lock)
                accuracy: float | None = 100
                if self.aim is Aim.SOLVE:
                    moves.append(move)
                elif self._is_won and move.number > self.pieces - LAST_PIECES:
                    accuracy = None
                elif not (targets and self._target_of(move) in targets):
                    accuracy = yield from self._weigh(move)
                self.points.append(Point(session.game.well.height(), accuracy))
                if session.fault:
                    self.mistakes.append(_finesse_mistake(move, session.fault))
            view, targets = SeatView.of(session), session.outline[0] if session.outline else None
            yield
        if self.aim is Aim.SOLVE and not self._is_won:
            yield from self._find_the_losing_move(moves)

    def _weigh(self, move: Move) -> Generator[None, None, float | None]:
        comparison = yield from self._judge.compare(move)
        if comparison is None:
            return None
        if comparison.cost >= MISTAKE_COST and (
            reason := reason_for(move, comparison, self.aim, self._ruleset)
        ):
            self.mistakes.append(Mistake(move, reason, min(comparison.cost, MOST_COST)))
        return accuracy_of(comparison.cost)

    def _find_the_losing_move(self, moves: list[Move]) -> Iterator[None]:
        """The moves before it were right, and those after it could not matter."""
        moments = [*(move.moment for move in moves), self.timeline.starts[-1].moment]
        found = yield from last_chance(self.timeline, moments)
        right = found[0] if found else 0
        self.points[right:] = [point._replace(accuracy=None) for point in self.points[right:]]
        if found and right < len(moves):
            self.points[right] = self.points[right]._replace(accuracy=0)
            better = tuple(placement.piece for placement in found[1].placements)
            move = moves[right]
            has_a_fault = any(each.move is move for each in self.mistakes)
            # Where the place was right, it was the keys that lost the game, and that has its mark already.
            if better and not (has_a_fault and better[0].cells() == move.lock.piece.cells()):
                why = _("Until this move the game could be won, and after it there was no way left.")
                if self._has_missed_the_outline(move):
                    why = _("This piece is not on its outline, and after that there was no way to win.")
                self.mistakes.append(Mistake(move, Reason(Kind.LOST_THE_WIN, why, better), MOST_COST))
                self.mistakes.sort(key=lambda mistake: mistake.move.number)

    def _has_missed_the_outline(self, move: Move) -> bool:
        outline = self.timeline.standing_at(move.moment).session.outline
        return bool(outline) and self._target_of(move) not in outline[0]

    def _target_of(self, move: Move) -> Target:
        return Target(move.lock.piece.shape.name, bits_of(move.lock.piece, self._ruleset.size))


def _finesse_mistake(move: Move, fault: Fault) -> Mistake:
    words = ngettext(
        "Finesse is using the fewest keys. This took {count} key more than it needed.",
        "Finesse is using the fewest keys. This took {count} keys more than it needed.",
        fault.extra,
    )
    return Mistake(move, Reason(Kind.FINESSE, words.format(count=fault.extra), (fault.piece,)), 0)
