"""Choosing where a piece goes."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import itemgetter
from random import Random
from typing import NamedTuple, Protocol

from blockwell.bots.evaluation import Evaluator
from blockwell.bots.reach import Moves, Reach
from blockwell.bots.strengths import Strength, Styles
from blockwell.play.session import Session
from blockwell.rules.actions import Action
from blockwell.rules.events import Locked, Scored
from blockwell.rules.game import Game
from blockwell.rules.locking import Spin, spin_of
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Facing, Kick, Piece, Shape
from blockwell.rules.well import Well

PLACES_A_STEP = 80
DEADLY = -(10**9)
ATTACKS_BELOW = 0.55
"""Of the well's height. Above that, or with holes to dig out, it plays to survive."""
_ANY_KICK = Kick(0, 0, 0, False, False)


class Placement(NamedTuple):
    piece: Piece
    """Where it will lock."""
    holds: bool
    spins: bool


class Search(Protocol):
    moves: Moves

    def think(self, session: Session) -> Iterator[Placement | None]:
        """Each step, about a millisecond's work in a flat well, gives the best placement so far."""


def is_instant(game: Game) -> bool:
    return game.ruleset.row_time(game.tally.level) == 0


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
    def __init__(self, ruleset: Ruleset, styles: Styles, strength: Strength, seed: int = 0) -> None:
        self.moves, self._evaluator = Moves(ruleset), Evaluator(ruleset.size)
        self._ruleset, self._styles, self._strength = ruleset, styles, strength
        self._holds = strength.holds and Action.HOLD in ruleset.actions
        self._chance = Random(seed)
        self._scratch = Well(ruleset.size)

    def think(self, session: Session) -> Iterator[Placement | None]:
        game, tally = session.game, session.game.tally
        if game.piece is None:
            return
        self._pick_a_style(session)
        coming: list[Piece | Shape] = [
            game.piece,
            *(self._ruleset.shapes[name] for name in game.dealer.preview()),
        ]
        lines = [
            _Line(0, 0, game.well.bits, game.hold, 0, tally.clears_in_a_row, tally.last_was_difficult, None)
        ]
        best = None
        for ahead in range(self._strength.pieces_ahead + 1):
            longer: dict[tuple[int, str | None], _Line] = {}
            for line in lines:
                for start, held in self._options(line, coming, may_hold=ahead > 0 or game.may_hold):
                    for _ in self.moves.learn(start if isinstance(start, Shape) else start.shape):
                        yield best
                    for count, each in enumerate(self._after(held, start, holds=held.hold != line.hold), 1):
                        if count % PLACES_A_STEP == 0:
                            yield best
                        if each.score > longer.setdefault((each.blocks, each.hold), each).score:
                            longer[each.blocks, each.hold] = each
                    yield best
            lines = nlargest(self._strength.beam, longer.values(), key=itemgetter(0))
            if not lines or lines[0].first is None:
                return
            shape, facing, index, holds, spins = lines[0].first
            best = Placement(self.moves.piece_at(shape, facing.number, index), holds, spins)
            yield best

    def _pick_a_style(self, session: Session) -> None:
        game, size, evaluator = session.game, self._ruleset.size, self._evaluator
        self._instant, self._attack, self._lane = is_instant(game), session.mode.attack, 0
        self._weights = self._styles.pit if size.is_pit else self._styles.steady
        blocks, height = game.well.bits, game.well.height() + len(session.garbage.waiting)
        if self._strength.attacks and self._attack and height < size.height * ATTACKS_BELOW:
            lane = min(
                (evaluator.column << x for x in reversed(range(size.width))),
                key=lambda lane: (blocks & lane).bit_length() // size.width + bool(blocks & lane),
            )
            if not evaluator.holes(blocks) >> (blocks & lane).bit_length():
                self._weights, self._lane = self._styles.attacking, lane

    def _options(
        self, line: _Line, coming: Sequence[Piece | Shape], may_hold: bool
    ) -> Iterator[tuple[Piece | Shape, _Line]]:
        """Each piece that can be played next, with the hold and the queue that it leaves."""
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
        evaluator, weights, size, noise = (
            self._evaluator,
            self._weights,
            self._ruleset.size,
            self._strength.noise,
        )
        reach, area, lane, instant = (
            Reach(self.moves, line.blocks, start, self._instant),
            size.area,
            self._lane,
            self._instant,
        )
        for facing, index, turned in reach.landings():
            placed = facing.mask << index
            blocks, lines, eroded = evaluator.cleared(line.blocks | placed, placed)
            earned = line.earned + weights.landing_height * (index // area * 2 + facing.height - 1) // 2
            streak, was_difficult, spin = 0, line.was_difficult, False
            if lines:
                piece = self.moves.piece_at(reach.shape, facing.number, index)
                lock = Locked(piece, lines, self._spin(line.blocks, piece) if turned else "none", not blocks)
                spin = lock.spin != "none"
                streak, was_difficult = line.streak + 1, spin or lines >= self._ruleset.points.difficult_rows
                earned += weights.eroded_cells * lines * eroded + weights.rows_burnt * lines * (
                    not was_difficult
                )
                if self._attack and self._strength.attacks:
                    scored = Scored(lock, 0, was_difficult and line.was_difficult, line.streak)
                    earned += weights.rows_sent * self._attack.rows_for(scored)
            if blocks >> size.height * area:
                earned += DEADLY
            score = (
                earned
                + evaluator.score(blocks, weights, lane, instant)
                + (noise and self._chance.randrange(noise))
            )
            first = line.first or (reach.shape, facing, index, holds, spin)
            yield _Line(score, earned, blocks, line.hold, line.dealt, streak, was_difficult, first)

    def _spin(self, blocks: int, piece: Piece) -> Spin:
        self._scratch.bits = blocks
        return spin_of(piece, _ANY_KICK, self._scratch)
