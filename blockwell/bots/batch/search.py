"""A beam search over every previewed piece, with all the lines of one step in one batch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from blockwell.bots.batch.columns import ROWS, Numbers, columns_of
from blockwell.bots.batch.landings import NO_SPIN, Landings, Poses
from blockwell.bots.batch.lines import NO_PIECE, Grower, Grown, Lines
from blockwell.bots.batch.scoring import Scorer
from blockwell.bots.reach import Moves, Reach
from blockwell.bots.search import Plan
from blockwell.bots.weight_names import BatchWeights
from blockwell.play.attack import Attack
from blockwell.play.controller import SeatView
from blockwell.rules.actions import Action
from blockwell.rules.events import Locked
from blockwell.rules.locking import Spin
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Piece, Shape

NARROWEST, WIDEST = 6, 16
MOST_PIECES = 6
TWINS = 3
"""Different orders of moves often end in one stack, so this many lines are sorted for each that is kept."""
_LARGE_BLOCK = 16 << 20
_SPINS: tuple[Spin, ...] = ("none", "mini", "full")


class _Ply(NamedTuple):
    """The lines that were kept after one piece, best first."""

    lines: Lines
    scores: Numbers
    landings: Landings
    """The piece that each line added. Its `stack` is the line's place in the ply before."""
    rows: Numbers
    spins: Numbers


def can_search(ruleset: Ruleset) -> bool:
    """Say whether the well is flat, fits the bits of a column, and has a width that the features suit."""
    size = ruleset.size
    return not size.is_pit and NARROWEST <= size.width <= WIDEST and ruleset.spawn_top() + 4 <= ROWS


class BatchSearch:
    """Plans as far as the previews go. The same view always gets the same plans.

    Hold is treated as a spare piece. At each step a line plays either its spare or the next of the queue,
    and keeps the other. With nothing held, the piece in play is the spare.
    """

    def __init__(self, moves: Moves, weights: BatchWeights, beam: int) -> None:
        self.placements = 0
        """How many it has scored, in all."""
        self._moves = moves
        self._ruleset = moves.ruleset
        self._poses = Poses(moves.ruleset)
        self._weights = {str(name): weight for name, weight in weights.items()}
        self._scorer = Scorer(moves.ruleset, self._poses, self._weights)
        self._beam = beam
        # Once it has freed so large a block, glibc stops asking the system afresh for each of our arrays.
        np.empty(_LARGE_BLOCK, np.uint8)
        self._numbers = {name: number for number, name in enumerate(moves.ruleset.shapes)}
        self._has_hold = Action.HOLD in moves.ruleset.actions

    def plans(
        self, view: SeatView, against: Locked | None = None, pieces: int = MOST_PIECES
    ) -> Iterator[Sequence[Plan]]:
        """Yield the best plan so far after each step of work. At first there is none.

        `against` is a move to compare. It gets a beam of its own, and its plan comes after the best other.
        """
        assert view.piece is not None
        for name in (view.piece.shape.name, view.hold, *view.previews[:1]):
            for _facing in self._moves.learn(self._ruleset.shapes[name]) if name else ():
                yield ()
        grower = Grower(self._ruleset, self._poses, self._weights, view.attack or Attack())
        queue = [view.piece.shape.name, *view.previews]
        spare = None
        if self._has_hold and (view.hold or view.previews):
            spare = view.hold or queue.pop(0)
        lines, landings = self._first_moves(view, spare, queue[0], against)
        first_stacks, compared = landings.stack, len(landings.y) - 1 if against else None
        depth = min(len(queue), pieces)
        plies: list[_Ply] = []
        best: Sequence[Plan] = ()
        for ahead in range(depth):
            if plies:
                lines, landings = self._next_moves(plies[-1].lines, self._numbers[queue[ahead]])
            if not landings.y.size:
                return
            grown = grower.grown(lines, landings, depth - 1 - ahead)
            if plies:
                yield best
            else:
                grown.lines.first[:] = np.arange(len(landings.y))
            scores, stacks = self._scorer.after_spins(grown.lines, self._wait_for_t(queue[ahead + 1 :], view))
            yield best
            scores += self._scorer.shapes(stacks)
            # Hope may guide a comparison, but only what is sure may settle it.
            if against is None or ahead < depth - 1:
                scores += self._scorer.hopes(stacks, grown.lines.risen)
            self.placements += len(scores)
            kept = self._kept(grown.lines, scores, compared)
            plies.append(_ply(grown, scores, landings, kept, len(plies[-1].scores) if plies else 1))
            best = [self._plan(plies, line, first_stacks) for line in _leaders(plies[-1].lines, compared)]
            yield best

    def _first_moves(
        self, view: SeatView, spare: str | None, coming: str, against: Locked | None
    ) -> tuple[Lines, Landings]:
        """Return the game as it stands, without a hold and with one, and every landing from each."""
        assert view.piece is not None
        starts: list[Piece | Shape] = [view.piece]
        spares = [NO_PIECE]
        if spare:
            other = view.hold or coming
            spares = [self._numbers[other], self._numbers[view.piece.shape.name]]
            if view.may_hold and other != view.piece.shape.name:
                starts.append(self._ruleset.shapes[other])
        found = []
        for holds, start in enumerate(starts):
            reach = Reach(self._moves, view.blocks, start, view.is_instant)
            for facing, index, turned in reach.landings():
                piece = self._moves.piece_at(reach.shape, facing.number, index)
                if piece.y + facing.height <= ROWS:
                    found.append((holds, self._poses.number_of(piece), piece.y, turned))
        if against:
            holds = spare is not None and against.piece.shape.name != view.piece.shape.name
            y = min(against.piece.y, ROWS - against.piece.facing.height)
            found.append((holds, self._poses.number_of(against.piece), y, against.spin != "none"))
        stack, pose, rows, turns = np.array(found, np.intp).reshape(-1, 4).T

        def each(amount: int) -> Numbers:
            return np.full(len(spares), amount, np.int32)

        lines = Lines(
            stacks=columns_of(view.blocks, self._ruleset.size.width).repeat(len(spares), axis=1),
            spare=np.array(spares),
            was_difficult=np.full(len(spares), view.last_was_difficult),
            streak=each(view.clears_in_a_row),
            waiting=each(view.rows_waiting),
            risen=each(0),
            earned=each(0),
            first=each(0),
        )
        return lines, Landings(stack, pose, rows, turns != 0)

    def _next_moves(self, lines: Lines, coming: int) -> tuple[Lines, Landings]:
        """Return each line twice, to play the coming piece and to play its spare, with every landing."""
        many = len(lines.spare)
        both = lines.picked(np.tile(np.arange(many), 2))
        shapes = np.concatenate([np.full(many, coming), lines.spare])
        both.spare[many:] = coming
        has_a_choice = (lines.spare != coming) & (lines.spare != NO_PIECE)
        asked = np.flatnonzero(np.concatenate([np.full(many, True), has_a_choice]))
        landings = self._poses.landings(both.stacks.take(asked, axis=1), shapes.take(asked))
        return both, landings._replace(stack=asked.take(landings.stack))

    def _wait_for_t(self, queue: Sequence[str], view: SeatView) -> int:
        """Return how many pieces will come before the next T. Past the previews it is an average."""
        is_t = self._poses.is_t
        for place, name in enumerate(queue):
            if is_t[self._numbers[name]]:
                return place
        bag = view.left_in_bag
        if any(is_t[self._numbers[name]] for name in bag):
            return len(queue) + (len(bag) - 1) // 2
        return len(queue) + len(bag) + len(is_t) // 2

    def _kept(self, lines: Lines, scores: Numbers, compared: int | None) -> Numbers:
        if compared is None:
            return _best_different(lines, scores, np.arange(len(scores)), self._beam)
        groups = np.flatnonzero(lines.first != compared), np.flatnonzero(lines.first == compared)
        return np.concatenate([_best_different(lines, scores, group, self._beam) for group in groups])

    def _plan(self, plies: Sequence[_Ply], line: int, first_stacks: Numbers) -> Plan:
        score, holds = int(plies[-1].scores[line]), bool(first_stacks[plies[-1].lines.first[line]])
        locks = []
        for ply in reversed(plies):
            piece = self._poses.piece_at(int(ply.landings.pose[line]), int(ply.landings.y[line]))
            rows = int(ply.rows[line])
            is_all_clear = bool(rows) and not (ply.lines.stacks[:, line].any() or ply.lines.risen[line])
            locks.append(Locked(piece, rows, _SPINS[ply.spins[line] if rows else NO_SPIN], is_all_clear))
            line = int(ply.landings.stack[line])
        return Plan(tuple(reversed(locks)), holds, score)


def _ply(grown: Grown, scores: Numbers, landings: Landings, kept: Numbers, parents: int) -> _Ply:
    landings = landings.picked(kept)
    landings = landings._replace(stack=landings.stack % parents)
    return _Ply(grown.lines.picked(kept), scores[kept], landings, grown.rows[kept], grown.spins[kept])


def _leaders(lines: Lines, compared: int | None) -> list[int]:
    """Return the best line, and then the best that begins with the compared move."""
    return [0] if compared is None else [0, *np.flatnonzero(lines.first == compared)[:1].tolist()]


def _best_different(lines: Lines, scores: Numbers, among: Numbers, many: int) -> Numbers:
    """Return the places of the best lines, best first. Of lines that end alike, only the best is taken."""
    # With its place in it, each key is different, so every machine breaks ties in the same way.
    keys = among - scores.take(among).astype(np.int64) * len(scores)
    if len(keys) > many * TWINS:
        keys = np.partition(keys, many * TWINS)[: many * TWINS]
    best = np.sort(keys) % len(scores)
    state = lines.spare.take(best) * 2 + lines.was_difficult.take(best)
    ends = np.vstack([lines.stacks.take(best, axis=1), state.astype(np.uint32)])
    as_bytes = np.ascontiguousarray(ends.T).view(f"V{ends.itemsize * len(ends)}")
    _ends, firsts = np.unique(as_bytes, return_index=True)
    kept: Numbers = best.take(np.sort(firsts)[:many])
    return kept
