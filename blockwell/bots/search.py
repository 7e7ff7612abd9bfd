"""Choosing where a piece goes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from operator import itemgetter
from random import Random
from typing import NamedTuple, Protocol

from blockwell.bots.evaluation import Evaluator
from blockwell.bots.reach import Moves, Reach
from blockwell.bots.strengths import Strength, Styles
from blockwell.play.controller import SeatView
from blockwell.rules.actions import Action
from blockwell.rules.events import Locked
from blockwell.rules.locking import Spin, spin_of
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Facing, Kick, Piece, Shape
from blockwell.rules.well import Well

PLACES_A_STEP = 80
DEADLY = -(10**9)
ATTACKS_BELOW = 0.55
"""The bot attacks while its stack is below this share of the well's height and has no holes to dig out."""
_ANY_KICK = Kick(0, 0, 0, False, False)


class Placement(NamedTuple):
    piece: Piece
    """The piece where it will lock."""
    holds: bool
    spins: bool


class ScoredPlacement(NamedTuple):
    placement: Placement
    score: int
    """Higher is better. Scores can be compared only within one answer of one search."""


class Plan(NamedTuple):
    """The best line that begins with one move. Each lock is on the stack that the one before it left."""

    locks: tuple[Locked, ...]
    holds: bool
    score: int

    @property
    def first_move(self) -> ScoredPlacement:
        lock = self.locks[0]
        return ScoredPlacement(Placement(lock.piece, self.holds, lock.spin != "none"), self.score)


class ForfeitError(Exception):
    """A search can give no more moves. The message says why, in words for the player."""


class Search(Protocol):
    """Chooses where a piece should go. A `Pilot` plays its choices, and practice shows them as hints."""

    moves: Moves
    name: str
    """What it calls itself, or nothing if it has no name of its own."""

    def analyse(self, view: SeatView) -> Iterator[Sequence[ScoredPlacement]]:
        """Yield the best placements so far, best first, after each step of work. At first there may be none.

        In a flat well a step takes about a millisecond.
        """

    def stop(self) -> None:
        """Stop any work in the background until the next `analyse`."""

    def close(self) -> None:
        """Give back whatever it holds."""


class _Line(NamedTuple):
    """One way that the next few pieces might go."""

    score: int
    earned: int
    blocks: int
    hold: str | None
    dealt: int
    streak: int
    was_difficult: bool
    first: tuple[Shape, Facing, int, bool, bool] | None


class Bot:
    """Our own `Search`: a beam search over the previewed pieces, scored by an `Evaluator`.

    The same views in the same order always get the same answers, since its noise comes from its seed.
    """

    name = ""

    def __init__(self, ruleset: Ruleset, styles: Styles, strength: Strength, seed: int = 0) -> None:
        self.moves = Moves(ruleset)
        self._evaluator = Evaluator(ruleset.size)
        self._ruleset = ruleset
        self._styles = styles
        self._strength = strength
        self._holds = strength.holds and Action.HOLD in ruleset.actions
        self._chance = Random(seed)
        self._scratch = Well(ruleset.size)

    def analyse(self, view: SeatView) -> Iterator[Sequence[ScoredPlacement]]:
        if view.piece is None:
            return
        self._pick_a_style(view)
        coming: list[Piece | Shape] = [view.piece, *(self._ruleset.shapes[name] for name in view.previews)]
        lines = [_Line(0, 0, view.blocks, view.hold, 0, view.clears_in_a_row, view.last_was_difficult, None)]
        best: Sequence[ScoredPlacement] = ()
        for ahead in range(self._strength.pieces_ahead + 1):
            longer: dict[tuple[int, str | None], _Line] = {}
            for line in lines:
                for start, held in self._options(line, coming, may_hold=ahead > 0 or view.may_hold):
                    for _ in self.moves.learn(start if isinstance(start, Shape) else start.shape):
                        yield best
                    for count, each in enumerate(self._after(held, start, holds=held.hold != line.hold), 1):
                        if count % PLACES_A_STEP == 0:
                            yield best
                        if each.score > longer.setdefault((each.blocks, each.hold), each).score:
                            longer[each.blocks, each.hold] = each
                    yield best
            lines = nlargest(self._strength.beam, longer.values(), key=itemgetter(0))
            if not lines:
                return
            best = self._first_moves_of(lines)
            yield best

    def plans(self, view: SeatView, against: Locked) -> Iterator[Sequence[Plan]]:
        """Set a move against the best there is, looking no further. The last yield has the best, then it."""
        assert view.piece is not None
        self._pick_a_style(view)
        coming: list[Piece | Shape] = [view.piece, *(self._ruleset.shapes[name] for name in view.previews)]
        now = _Line(0, 0, view.blocks, view.hold, 0, view.clears_in_a_row, view.last_was_difficult, None)
        piece = against.piece
        landing = piece.facing, self._ruleset.size.index(piece.x, piece.y, piece.z), against.spin != "none"
        best = played = next(
            self._lines(now, piece.shape, [landing], piece.shape.name != view.piece.shape.name)
        )
        for start, held in self._options(now, coming, view.may_hold):
            for _ in self.moves.learn(start if isinstance(start, Shape) else start.shape):
                yield ()
            for count, each in enumerate(self._after(held, start, holds=held.hold != now.hold), 1):
                if count % PLACES_A_STEP == 0:
                    yield ()
                if each.score > best.score:
                    best = each
        yield [self._plan(view.blocks, best), self._plan(view.blocks, played)]

    def stop(self) -> None:
        """It works only inside `analyse`, so there is nothing to stop."""

    def close(self) -> None:
        """It holds nothing but memory."""

    def _first_moves_of(self, lines: Sequence[_Line]) -> list[ScoredPlacement]:
        """Return each different first move of these lines, with the score of its best line."""
        found: list[ScoredPlacement] = []
        for line in lines:
            assert line.first is not None
            shape, facing, index, holds, spins = line.first
            placement = Placement(self.moves.piece_at(shape, facing.number, index), holds, spins)
            if all(placement != each.placement for each in found):
                found.append(ScoredPlacement(placement, line.score))
        return found

    def _plan(self, blocks: int, line: _Line) -> Plan:
        assert line.first is not None
        shape, facing, index, holds, spins = line.first
        piece, placed = self.moves.piece_at(shape, facing.number, index), facing.mask << index
        _blocks, rows, _eroded = self._evaluator.cleared(blocks | placed, placed)
        lock = Locked(piece, rows, self._spin(blocks, piece) if spins else "none", not line.blocks)
        return Plan((lock,), holds, line.score)

    def _pick_a_style(self, view: SeatView) -> None:
        size, evaluator, blocks = self._ruleset.size, self._evaluator, view.blocks
        self._instant = view.is_instant
        self._attack = view.attack
        self._lane = 0
        self._weights = self._styles.pit if size.is_pit else self._styles.steady
        height = math.ceil(blocks.bit_length() / size.area) + view.rows_waiting
        if self._strength.attacks and self._attack and height < size.height * ATTACKS_BELOW:
            lane = min(
                (evaluator.column << x for x in reversed(range(size.width))),
                key=lambda lane: (blocks & lane).bit_length() // size.width + bool(blocks & lane),
            )
            if not evaluator.holes(blocks) >> (blocks & lane).bit_length():
                self._weights = self._styles.attacking
                self._lane = lane

    def _options(
        self, line: _Line, coming: Sequence[Piece | Shape], may_hold: bool
    ) -> Iterator[tuple[Piece | Shape, _Line]]:
        """Yield each piece that can be played next, with the hold and the queue that it leaves."""
        if line.dealt >= len(coming):
            return
        start = coming[line.dealt]
        name = start.name if isinstance(start, Shape) else start.shape.name
        yield start, line._replace(dealt=line.dealt + 1)
        if self._holds and may_hold and line.hold != name:
            if line.hold:
                yield self._ruleset.shapes[line.hold], line._replace(hold=name, dealt=line.dealt + 1)
            elif line.dealt + 1 < len(coming):
                yield coming[line.dealt + 1], line._replace(hold=name, dealt=line.dealt + 2)

    def _after(self, line: _Line, start: Piece | Shape, holds: bool) -> Iterator[_Line]:
        """Yield the line made one piece longer, once for each place where that piece can lock."""
        reach = Reach(self.moves, line.blocks, start, self._instant)
        return self._lines(line, reach.shape, reach.landings(), holds)

    def _lines(
        self, line: _Line, shape: Shape, landings: Iterable[tuple[Facing, int, bool]], holds: bool
    ) -> Iterator[_Line]:
        # These are looked up once, since the loop below is where the bot spends its time.
        evaluator, weights, noise = self._evaluator, self._weights, self._strength.noise
        size, lane, instant = self._ruleset.size, self._lane, self._instant
        area = size.area
        for facing, index, turned in landings:
            placed = facing.mask << index
            blocks, lines, eroded = evaluator.cleared(line.blocks | placed, placed)
            earned = line.earned + weights.landing_height * (index // area * 2 + facing.height - 1) // 2
            streak, was_difficult, spin = 0, line.was_difficult, False
            if lines:
                piece = self.moves.piece_at(shape, facing.number, index)
                lock = Locked(piece, lines, self._spin(line.blocks, piece) if turned else "none", not blocks)
                spin = lock.spin != "none"
                streak = line.streak + 1
                was_difficult = spin or lines >= self._ruleset.points.difficult_rows
                earned += weights.eroded_cells * lines * eroded
                if not was_difficult:
                    earned += weights.rows_burnt * lines
                if self._attack and self._strength.attacks:
                    back_to_back = was_difficult and line.was_difficult
                    earned += weights.rows_sent * self._attack.rows_for(lock, back_to_back, line.streak)
            if blocks >> size.height * area:
                earned += DEADLY
            score = earned + evaluator.score(blocks, weights, lane, instant)
            if noise:
                score += self._chance.randrange(noise)
            first = line.first or (shape, facing, index, holds, spin)
            yield _Line(score, earned, blocks, line.hold, line.dealt, streak, was_difficult, first)

    def _spin(self, blocks: int, piece: Piece) -> Spin:
        self._scratch.bits = blocks
        return spin_of(piece, _ANY_KICK, self._scratch)
