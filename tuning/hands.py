"""Presses the keys of a solution as a person would: a pause to think, and then one key after another."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from blockwell.analysis.steering import Placement
from blockwell.play.entries import Press, Release
from blockwell.play.match import Match
from blockwell.rules.actions import SHIFTS, TURNS, Action
from blockwell.rules.game import Game
from blockwell.rules.locking import spin_of
from blockwell.rules.shapes import Kick, Piece
from blockwell.rules.turning import turned
from blockwell.rules.units import TICK, TICKS_PER_SECOND
from blockwell.rules.well import bits_of

QUICKEST_KEYS, SLOWEST_KEYS = 6, 16
"""The ticks from one key to the next, which come to ten keys a second at the most."""
KEY_DOWN = 3
FIRST_LOOK = 90
"""A puzzle's board is left alone for so many ticks, so that the watcher can take it in."""
MOST_KEYS = 30
SPARE_TICKS = 6
"""A piece that rests is moved at least this long before it would lock."""


class OutOfReachError(Exception):
    """The piece cannot be brought to its place at this pace."""


class _Key(NamedTuple):
    action: Action
    until: Piece | None = None
    """A key that is held is let go once the piece is here."""


class Hands:
    """Plays the first seat of a match, and keeps below a pace in pieces a second."""

    def __init__(self, match: Match, pace: float) -> None:
        self._match = match
        self._ticks_a_piece = TICKS_PER_SECOND / pace
        self._gap = min(max(round(self._ticks_a_piece / 7), QUICKEST_KEYS), SLOWEST_KEYS)
        self._due = 0.0
        if self._game.ruleset.is_still:
            self._wait(FIRST_LOOK)
            self._due = FIRST_LOOK

    @property
    def _game(self) -> Game:
        return self._match.session(0).game

    def place(self, placement: Placement) -> None:
        """Think, steer the piece to its place, and lock it there."""
        game, pieces = self._game, self._game.pieces
        self._due += self._ticks_a_piece
        if placement.holds:
            self._think(self._gap * 2)
            self._press(_Key(Action.HOLD))
        keys = self._keys_to(placement)
        self._think(max(round(self._due) - game.ticks - self._gap * (len(keys) + 1), self._gap))
        for _key in range(MOST_KEYS):
            # The piece may have fallen since the last key, so the way is found afresh for each.
            if game.pieces > pieces or not (keys := self._keys_to(placement)):
                break
            self._press(keys[0])
            # A search from here would not know that the piece has just been spun.
            if len(keys) == 1 and placement.spin in ("mini", "full"):
                break
        self._think(round(self._due) - game.ticks)
        if game.pieces == pieces:
            self._press(_Key(Action.HARD_DROP))
        while game.marked and not game.over:
            self._wait(1)
        size, lock = game.ruleset.size, game.last_lock
        if not game.over and not (lock and bits_of(lock.piece, size) == bits_of(placement.piece, size)):
            raise OutOfReachError

    def _think(self, ticks: int) -> None:
        """Wait, but not for so long that the piece locks, or falls a third of the way to the stack."""
        game, piece = self._game, self._game.piece
        if piece and not game.ruleset.is_still:
            row_time = game.ruleset.row_time(game.tally.level)
            if row_time:
                ticks = min(ticks, max(piece.y - game.well.height(), 0) * row_time // TICK // 3)
            else:
                delay = game.ruleset.lock_delay(game.tally.level) or 0
                ticks = min(ticks, delay - self._gap - SPARE_TICKS)
        self._wait(ticks)

    def _press(self, key: _Key) -> None:
        game, pieces = self._game, self._game.pieces
        self._match.send(0, Press(key.action))
        if key.until is None:
            self._wait(KEY_DOWN)
        while key.until and game.piece and game.pieces == pieces and not _has_come(game.piece, key):
            self._wait(1)
        self._match.send(0, Release(key.action))
        self._wait(self._gap - KEY_DOWN)

    def _wait(self, ticks: int) -> None:
        for _tick in range(ticks):
            self._match.tick()

    def _keys_to(self, placement: Placement) -> tuple[_Key, ...]:
        """Return the easiest keys after which a hard drop locks the piece as wanted."""
        game, start = self._game, self._game.piece
        if start is None:
            return ()
        size, well = game.ruleset.size, game.well
        wanted = bits_of(placement.piece, size)
        ways: list[tuple[int, int, Piece, Kick | None, tuple[_Key, ...]]] = [(0, 0, start, None, ())]
        seen = set()
        count = 0
        while ways:
            cost, _count, piece, kick, keys = heappop(ways)
            rows = well.room_below(piece)
            spin = spin_of(piece, None if rows else kick, well)
            if bits_of(piece.moved(0, -rows, 0), size) == wanted and placement.spin in (None, spin):
                return keys
            if (place := (piece.facing.number, piece.x, piece.y, piece.z)) in seen:
                continue
            seen.add(place)
            for effort, key, after, last_kick in self._moves(piece):
                count += 1
                heappush(ways, (cost + effort, count, after, last_kick, (*keys, key)))
        raise OutOfReachError

    def _moves(self, piece: Piece) -> Iterator[tuple[int, _Key, Piece, Kick | None]]:
        """Yield each key with its effort, and where it takes the piece. A plain tap is an effort of 10."""
        game = self._game
        well, actions = game.well, game.ruleset.actions
        is_instant = not game.ruleset.row_time(game.tally.level)
        # A person steers in the open air, and saves moves down among the blocks for where they are needed.
        is_low = piece.y < well.height()
        effort = 12 if is_low else 10

        def settled(piece: Piece) -> Piece:
            return piece.moved(0, -well.room_below(piece), 0) if is_instant else piece

        for action in sorted(actions & TURNS):
            if found := turned(piece, action, well):
                after = settled(found[0])
                # A half turn's kicks are a trick that would hide the usual way in.
                extra = 60 if action is Action.ROTATE_180 and is_low else 0
                yield effort + extra, _Key(action), after, found[1] if after.y == found[0].y else None
        for action in sorted(actions & SHIFTS.keys()):
            (dx, dz), after, steps = SHIFTS[action], piece, 0
            while well.fits(after.facing, after.x + dx, after.y, after.z + dz):
                after, steps = settled(after.moved(dx, 0, dz)), steps + 1
                if steps == 1:
                    yield effort, _Key(action), after, None
            if steps > 1:
                yield effort + 1, _Key(action, after), after, None
        rows = well.room_below(piece)
        for down in range(1, rows + 1):
            after = piece.moved(0, -down, 0)
            if down == rows or after.y < well.height():
                yield 20 if down == rows else 100, _Key(Action.SOFT_DROP, after), after, None


def _has_come(piece: Piece, key: _Key) -> bool:
    assert key.until is not None
    if key.action is Action.SOFT_DROP:
        return piece.y <= key.until.y
    return (piece.x, piece.z) == (key.until.x, key.until.z)
