"""Finds a way to win a game whose queue ends, or proves that there is none."""

import time
from collections.abc import Generator, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from blockwell.analysis.bounds import Hope
from blockwell.analysis.landings import Landing, Landings
from blockwell.analysis.steering import Placement, Steering, Step
from blockwell.play.outline import Outline, Target, after_lock
from blockwell.play.session import Session
from blockwell.play.stats import PLAIN_CLEARS, SPIN_CLEARS, Count, counts_of_clear
from blockwell.rules.actions import Action
from blockwell.rules.events import Locked
from blockwell.rules.handling import Handling
from blockwell.rules.scoring import Tally
from blockwell.rules.shapes import Piece, Shape
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.rules.well import GREY, height_of, without_layers

MOST_REMEMBERED = 1_000_000
LANDINGS_A_STEP = 60
_DEPEND_ON_SPINS = {
    *PLAIN_CLEARS,
    *SPIN_CLEARS,
    Count.MINI_SPINS,
    Count.BACK_TO_BACKS,
    Count.ATTACK,
    Count.SCORE,
}
_DEPEND_ON_EARLIER_CLEARS = {Count.COMBO, Count.BACK_TO_BACKS, Count.ATTACK, Count.SCORE}
_DEPEND_ON_THE_KEYS = {Count.SECONDS, Count.FAULTS}
"""The search leaves these out, and they are tested when a solution is played."""


class Answer(NamedTuple):
    solvable: bool | None
    """False is a proof. None means that the search was cut short, or could not be sure."""
    placements: Sequence[Placement] = ()
    steps: Sequence[Step] = ()
    """The keys and waits that win, with the default handling."""


Search = Generator[None, None, Answer]
"""It yields after every small piece of work, so that it can be spread over frames or given up."""


class _Node(NamedTuple):
    """The game as a piece comes into play."""

    bits: int
    grey: int
    next_piece: int
    """The place in the queue of the piece that comes into play."""
    hold: str | None
    counts: tuple[int, ...]
    outline: Outline
    tally: Tally


class _Move(NamedTuple):
    shape: Shape
    landing: Landing
    holds: bool


_Child = tuple[_Move, _Node, bool]
"""A move, the node after it, and whether the game goes on there."""


def landings_for(session: Session) -> Landings:
    """Return what finds the landings for this game. Games of one mode and ruleset can share it."""
    game, mode = session.game, session.mode
    counts = {each.count for each in (*mode.goals, *mode.limits)}
    levels = range(game.tally.level, game.ruleset.levels.first + len(game.ruleset.row_times))
    instant = not any(map(game.ruleset.row_time, [game.tally.level, *levels]))
    return Landings(game.ruleset, bool(counts & _DEPEND_ON_SPINS), instant)


def search(session: Session, landings: Landings | None = None, tidy: bool = False) -> Search:
    """Search from where the session stands, which is left as it is. `tidy` keys make no finesse faults."""
    return _Solver(session, landings or landings_for(session), tidy).search()


def within_seconds(work: Search, seconds: float) -> Answer:
    return work_on(work, seconds) or Answer(None)


def work_on(work: Search, seconds: float) -> Answer | None:
    """Go on with a search for so long. Return None if it has not ended by then."""
    deadline = time.perf_counter() + seconds
    try:
        while time.perf_counter() < deadline:
            next(work)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
    return None


class _Solver:
    """A depth-first search over placements.

    It plays by a model of the rules that works on bits alone, and allows everything that the rules do. A line
    that wins in the model is then played in a real session, and only one that wins there too is an answer.
    """

    def __init__(self, session: Session, landings: Landings, tidy: bool) -> None:
        self._start = _ready_to_play(session)
        game, mode = self._start.game, self._start.mode
        self._ruleset = game.ruleset
        self._area = game.ruleset.size.area
        self._landings = landings
        self._queue = [game.piece.shape.name, *game.dealer.coming()] if game.piece else []
        self._goals = {
            each.count: each.amount for each in mode.goals if each.count not in _DEPEND_ON_THE_KEYS
        }
        left_out = {*_DEPEND_ON_THE_KEYS, Count.SCORE}
        self._limits = {each.count: each.amount for each in mode.limits if each.count not in left_out}
        self._counts = tuple({**self._goals, **self._limits})
        self._needs_the_tally = not _DEPEND_ON_EARLIER_CLEARS.isdisjoint(self._counts)
        self._tidy = tidy or mode.limits_faults
        self._hopes: dict[object, Hope] = {}
        # A player can earn points without end by turning a piece up and dropping it again.
        can_farm = Count.SCORE in self._goals and game.ruleset.points.soft_drop_row > 0
        # The model knows only a T's spins.
        misses_spins = landings.tells_spins and game.ruleset.points.all_spins != "none"
        self._is_sure = not (can_farm or misses_spins or self._start.garbage.has_more_to_come)

    def search(self) -> Search:
        if self._start.outcome:
            return Answer(self._start.outcome == "goal")
        for name in sorted({*self._queue, self._start.game.hold or self._queue[0]}):
            yield from self._landings.moves.learn(self._ruleset.shapes[name])
        root = self._root()
        if self._is_won(root) and (answer := (yield from self._try([]))):
            return answer
        seen: set[object] = set()
        line: list[_Move] = []
        branches = [self._children(root, is_root=True)]
        while branches:
            try:
                child = next(branches[-1])
            except StopIteration:
                branches.pop()
                del line[-1:]
                child = None
            if child is None:
                yield
                continue
            move, node, goes_on = child
            if self._is_won(node) and (answer := (yield from self._try([*line, move]))):
                return answer
            if goes_on and (key := self._key(node)) not in seen:
                if len(seen) >= MOST_REMEMBERED:
                    seen.clear()
                seen.add(key)
                line.append(move)
                branches.append(self._children(node))
                yield
        return Answer(False if self._is_sure else None)

    def _try(self, line: Sequence[_Move]) -> Generator[None, None, Answer | None]:
        """Play a line in a real session, and return it as the answer if it wins."""
        steering = Steering(self._start.copy(), self._tidy)
        session = steering.session
        seconds = next((goal.amount for goal in session.mode.goals if goal.count is Count.SECONDS), 0)
        if self._ruleset.is_still:
            yield from _wait_until(steering, seconds)
        placements = []
        for shape, landing, holds in line:
            piece = self._landings.moves.piece_at(shape, landing.facing.number, landing.corner)
            placements.append(Placement(piece, landing.spin, holds))
            if not (yield from steering.place(placements[-1])) or session.outcome:
                break
            yield
        yield from _wait_until(steering, seconds)
        if session.outcome == "goal":
            return Answer(True, placements, steering.steps)
        self._is_sure = False
        yield
        return None

    def _root(self) -> _Node:
        game = self._start.game
        grey = sum(1 << index for index, letter in enumerate(game.well.letters) if letter == ord(GREY))
        counts = tuple(self._start.stats[count] for count in self._counts)
        grey = grey if Count.RUBBLE in self._counts else 0
        return _Node(game.well.bits, grey, 0, game.hold, counts, self._start.outline, game.tally)

    def _key(self, node: _Node) -> object:
        if not self._needs_the_tally:
            return node[:-1]
        return node[:-1], node.tally.clears_in_a_row, node.tally.last_was_difficult, node.tally.lines

    def _is_won(self, node: _Node) -> bool:
        # The goals come first among the counts.
        return all(map(int.__ge__, node.counts, self._goals.values()))

    def _children(self, node: _Node, is_root: bool = False) -> Iterator[_Child | None]:
        """Yield each move that wins or leaves hope, and None wherever the search should pause."""
        counts = dict(zip(self._counts, node.counts, strict=True))
        must_follow = (
            counts.get(Count.OUTLINED, 0) < self._goals.get(Count.OUTLINED, 0)
            and Count.MISSES in self._limits
            and counts[Count.MISSES] + 1 >= self._limits[Count.MISSES]
        )
        # Where blocks vanish above the well, a piece can reach into a row without beginning it.
        vanish = self._ruleset.locking.above_well == "vanish"
        forbidden = 0 if vanish else self._hope_at(node).forbidden_cells(node.bits)
        for name, holds, next_piece, hold in self._choices(node, counts, is_root):
            shape = self._ruleset.shapes[name]
            piece = self._start.game.piece
            if is_root and piece and not holds:
                landings = self._landings.of(piece, node.bits)
            elif must_follow and not (node.outline and any(each.piece == name for each in node.outline[0])):
                continue
            else:
                landings = self._landings.of_a_new(shape, node.bits) if self._has_room(node, name) else []
            for number, landing in enumerate(landings, 1):
                if number % LANDINGS_A_STEP == 0:
                    yield None
                if landing.bits & forbidden:
                    continue
                if must_follow and not (node.outline and Target(name, landing.bits) in node.outline[0]):
                    continue
                move = _Move(shape, landing, holds)
                child, is_over = self._after(node, move, next_piece, hold, is_root)
                goes_on = not is_over and self._hope_at(child).remains(child.bits)
                if goes_on or self._is_won(child):
                    yield move, child, goes_on

    def _choices(
        self, node: _Node, counts: dict[Count, int], is_root: bool
    ) -> Iterator[tuple[str, bool, int, str | None]]:
        """Yield each piece that can be played, whether that takes a hold, and the queue and hold after it."""
        queue, at, held = self._queue, node.next_piece, node.hold
        if at == len(queue):
            if held:
                yield held, False, at, None
            return
        if not is_root and not self._has_room(node, queue[at]):
            return
        yield queue[at], False, at + 1, held
        may_hold = Action.HOLD in self._ruleset.actions and (self._start.game.may_hold or not is_root)
        ends_the_game = Count.HOLDS in self._limits and counts[Count.HOLDS] + 1 >= self._limits[Count.HOLDS]
        if not may_hold or (ends_the_game and Count.HOLDS not in self._goals):
            return
        if held:
            # Swapping a piece for its like changes nothing but the count, and where the first piece stands.
            if held != queue[at] or is_root or Count.HOLDS in self._goals:
                yield held, True, at + 1, queue[at]
        elif at + 1 < len(queue):
            yield queue[at + 1], True, at + 2, queue[at]

    def _has_room(self, node: _Node, name: str) -> bool:
        has_room = self._landings.has_room(node.bits, self._ruleset.shapes[name])
        if not has_room and self._start.game.forgiving:
            self._is_sure = False
        return has_room

    def _after(
        self, node: _Node, move: _Move, next_piece: int, hold: str | None, is_root: bool
    ) -> tuple[_Node, bool]:
        """Return the node after a move, and whether the game ends there."""
        ruleset, area, landing = self._ruleset, self._area, move.landing
        cells, row = landing.bits, landing.corner // area
        if ruleset.locking.above_well == "vanish":
            cells &= (1 << ruleset.size.height * area) - 1
        bits, full = node.bits | cells, (1 << area) - 1
        height = height_of(bits, area)
        # Only the stack that a game starts with can have full rows that the piece does not touch.
        rows = range(height) if is_root else range(row, row + landing.facing.height)
        cleared = [y for y in rows if bits >> y * area & full == full]
        added = {Count.PIECES: 1, Count.HOLDS: int(move.holds), Count.NO_CLEARS: int(not cleared)}
        grey, outline, tally = node.grey, node.outline, node.tally
        if outline:
            placed = Target(move.shape.name, landing.bits)
            added[Count.OUTLINED if placed in outline[0] else Count.MISSES] = 1
            outline = after_lock(outline, placed, cleared, area)
        if cleared or self._needs_the_tally:
            piece = Piece(move.shape, landing.facing, *ruleset.size.cell(landing.corner))
            lock = Locked(piece, len(cleared), landing.spin or "none", 0 < len(cleared) == height)
            tally = self._count(lock, node, added)
        if cleared:
            added[Count.RUBBLE] = sum(bool(grey >> y * area & full) for y in cleared)
            bits, grey = without_layers(bits, cleared, area), without_layers(grey, cleared, area)
        counts = []
        is_over = not cleared and row >= ruleset.size.height and ruleset.locking.above_well == "game_over"
        if is_over and self._start.game.forgiving:
            self._is_sure = False
        for count, before in zip(self._counts, node.counts, strict=True):
            now = max(before, tally.clears_in_a_row) if count is Count.COMBO else before + added.get(count, 0)
            is_over = is_over or now >= self._limits.get(count, now + 1)
            counts.append(now)
        return _Node(bits, grey, next_piece, hold, tuple(counts), outline, tally), is_over

    def _count(self, lock: Locked, node: _Node, added: dict[Count, int]) -> Tally:
        """Add to `added` what a lock scores and clears, and return the tally after it."""
        tally, points = copy(node.tally), self._ruleset.points
        scored = tally.count(lock)
        rows_dropped = max(lock.piece.shape.spawn[1] - lock.piece.y + 1, 0)
        most_for_the_drop = rows_dropped * max(points.hard_drop_row, points.soft_drop_row) + points.hard_drop
        added[Count.SCORE] = most_for_the_drop + (scored.points if scored else 0)
        if lock.lines:
            added[Count.LINES] = lock.lines
            added.update(counts_of_clear(lock, tally, self._start.mode.attack))
        return tally

    def _hope_at(self, node: _Node) -> Hope:
        run = node.tally.clears_in_a_row if Count.COMBO in self._goals else 0
        key = node.next_piece, node.hold, node.counts, run
        if key not in self._hopes:
            counts = dict(zip(self._counts, node.counts, strict=True))
            wanted = {
                count: goal - counts[count] for count, goal in self._goals.items() if goal > counts[count]
            }
            if Count.COMBO in wanted:
                wanted[Count.COMBO] = self._goals[Count.COMBO] - run
            names = [*self._queue[node.next_piece :], *filter(None, [node.hold])]
            most = len(names)
            if Count.PIECES in self._limits:
                most = self._limits[Count.PIECES] - counts[Count.PIECES]
            shapes = [self._ruleset.shapes[name] for name in names]
            self._hopes[key] = Hope(self._ruleset, wanted, shapes, most)
        return self._hopes[key]


def _ready_to_play(session: Session) -> Session:
    """Return a copy with no pause or countdown, no key down, the default handling, and a piece in play."""
    twin = session.copy()
    twin.paused = False
    twin.countdown = 0
    twin.game.keys.down.clear()
    twin.game.set_handling(Handling())
    while twin.game.marked and not twin.outcome:
        twin.tick()
    return twin


def _wait_until(steering: Steering, seconds: int) -> Iterator[None]:
    session = steering.session
    while session.stats[Count.SECONDS] < seconds and not session.outcome:
        steering.wait(TICKS_PER_SECOND - session.ticks % TICKS_PER_SECOND)
        yield
