"""The game itself: how a piece moves, falls and locks, and how the next one comes."""

from collections.abc import Callable
from copy import copy

from blockwell.rules import events
from blockwell.rules.actions import SHIFTS, TURNS, Action
from blockwell.rules.dealing import Dealer
from blockwell.rules.falling import Gravity
from blockwell.rules.handling import Handling, Keys
from blockwell.rules.locking import LockDelay, Spin, spin_of
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.scoring import Tally
from blockwell.rules.shapes import Kick, Piece
from blockwell.rules.turning import turned
from blockwell.rules.units import MILLISECOND, TICK, nearest_ticks
from blockwell.rules.well import Well

REVISION = 1
"""The revision of these rules, which every replay records.

If the same input must ever play differently, raise it and keep the old behaviour for old replays.
"""

_DEFAULT_HANDLING = Handling()
_EMPTY_WELL = Position()
_SHIFTED, _HELD = events.Shifted(), events.Held()
# An enum's members are slow to look up, so the busiest ones get plain names.
_SOFT_DROP, _HARD_DROP = Action.SOFT_DROP, Action.HARD_DROP
_TURNED = {action: events.Turned(action) for action in TURNS}


class Game:
    """One player's game under a ruleset: the well, the piece in play, the queue, the keys and the score.

    A session, the public API and the script runner drive it with `press`, `release` and `tick`, and it
    reports what happens to `listener`. It reads no clock and its only chance comes from the seed, so the
    same setup and the same calls always give the same game. Replays rely on that.

    Bots make millions of moves, so the busiest paths do the work of `Piece.moved` and `_act` without a call.

    `piece` is None only while full layers wait to be cleared, and once the game is over.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        seed: int = 0,
        level: int | None = None,
        handling: Handling = _DEFAULT_HANDLING,
        position: Position = _EMPTY_WELL,
        forgiving: bool = False,
        revision: int = REVISION,
    ) -> None:
        """A `forgiving` well empties itself where the game would end. A replay gives its own `revision`."""
        self.revision = revision
        self.ruleset = ruleset
        self.forgiving = forgiving
        self.listener: Callable[[events.Event], None] = events.ignore
        self.well = Well(ruleset.size, position.layers)
        self.dealer = Dealer(ruleset, seed, position.queue)
        self.tally = Tally(ruleset, level, position.lines, position.score)
        self.keys, self.handling, self._dcd_ticks = Keys(handling), handling, nearest_ticks(handling.dcd_ms)
        self.piece: Piece | None = None
        self.hold = position.hold
        self.may_hold = True
        self.ticks = 0
        self.pieces = 0
        self.last_lock: events.Locked | None = None
        self.marked: list[int] = []
        """The full layers that are waiting to be cleared. While they wait, there is no piece."""
        self.rising: list[str] = []
        """Layers, from the floor up, that go under the stack before the next piece comes."""
        self.over = False
        self.ending: events.Ending | None = None
        """Why the game is over, unless it was stopped from outside."""
        self.shut_out = ""
        """The name of the piece that had no room, if that ended the game."""

        self._marked_ticks = 0
        self._gravity = Gravity(ruleset, self.tally.level)
        self._last_kick: Kick | None = None
        self._delay = LockDelay(0, 0)
        self._repeats_from = self._dcd_ticks
        self._guard_ends = 0
        self._bring_first_piece(position)

    def go_on_from(self, position: Position) -> None:
        """Take up a position's stack and hold, with its first piece. Its queue is left to the caller."""
        self.well = Well(self.ruleset.size, position.layers)
        self.hold, self.may_hold = position.hold, True
        self.over, self.ending, self.shut_out = False, None, ""
        self.marked, self._marked_ticks = [], 0
        self._bring_first_piece(position, *position.queue[:1])

    def _bring_first_piece(self, position: Position, name: str = "") -> None:
        first = name or self._next_name()
        if position.piece:
            self._enter(position.piece)
            self._settle()
        else:
            self._spawn(first)

    def copy(self) -> "Game":
        """Return an independent game in the same state, with no listener."""
        twin = copy(self)
        twin.listener = events.ignore
        twin.well = self.well.copy()
        twin.dealer = self.dealer.copy()
        twin.keys = self.keys.copy()
        twin.tally = copy(self.tally)
        twin._delay = copy(self._delay)
        twin._gravity = copy(self._gravity)
        twin.rising = self.rising.copy()
        return twin

    def set_handling(self, handling: Handling) -> None:
        down = self.keys.down
        self.keys = Keys(handling)
        self.keys.down = down
        self.handling = handling
        self._dcd_ticks = nearest_ticks(handling.dcd_ms)

    def stop(self) -> None:
        self.piece = None
        self.over = True

    # Input

    def prime(self, action: Action) -> bool:
        """Put a key down without letting it act, as in a countdown.

        Return False if the key is already down, or is not one of the ruleset's actions.
        """
        if action in self.keys.down or action not in self.ruleset.actions:
            return False
        self.keys.down[action] = 0
        return True

    def press(self, action: Action) -> None:
        if self.piece is None:
            self.prime(action)
        elif action in SHIFTS:
            if self.prime(action):
                self._shift(self.piece, action, 1)
        elif self.prime(action):
            if self.handling.arr_ms == 0:
                self._repeat_shift()
            self._act(self.piece, action)

    def release(self, action: Action) -> None:
        self.keys.release(action)

    def tap(self, action: Action) -> None:
        """Press and release. With no other key down, the commonest moves need no record of the key."""
        if self.piece and not self.keys.down and action in self.ruleset.actions:
            if action in SHIFTS:
                self._shift(self.piece, action, 1)
                return
            if action in TURNS:
                self._turn(self.piece, action)
                self._settle()
                return
            if action is _HARD_DROP:
                self._hard_drop(self.piece)
                return
        self.press(action)
        self.release(action)

    def _act(self, piece: Piece, action: Action) -> None:
        if action in TURNS:
            self._turn(piece, action)
            self._settle()
        elif action is _HARD_DROP:
            self._hard_drop(piece)
        elif action is Action.SOFT_DROP:
            self._soft_drop(piece)
        elif action is Action.SONIC_DROP:
            self._lower(piece, self.well.room_below(piece), 0)
        elif self.may_hold and self._has_a_swap():
            self._spawn(self._swap_with_hold(piece.shape.name))

    # Time

    def tick(self) -> None:
        """Let one tick pass: held shifts repeat, then the piece falls, and then it may lock.

        A spawn is the last thing that happens in its tick.
        """
        if self.over:
            return
        self.ticks += 1
        self.keys.charge()
        if self.piece is None:
            self._marked_ticks -= 1
            if self._marked_ticks == 0:
                self._clear_and_go_on()
            return
        self._repeat_shift()
        if self.ruleset.is_still:
            if _SOFT_DROP in self.keys.down:
                self._fall_for_a_tick(self.piece)
            return
        blocked = self._fall_for_a_tick(self.piece)
        if self._locks_now(self.piece, blocked):
            self._guard_ends = self.ticks * TICK + self.handling.drop_guard_ms * MILLISECOND
            self._lock(self.piece)

    def _row_time(self) -> int:
        if _SOFT_DROP in self.keys.down:
            return self._gravity.soft_row_time(self.handling.sdf)
        return self._gravity.levels_row_time

    def _fall_for_a_tick(self, piece: Piece) -> bool:
        """Let the piece fall for one tick, and return whether the stack or the floor blocked it."""
        row_time = self._row_time()
        if row_time == 0:
            self._gravity.timer = 0
            return not self._fall(piece, self.well.room_below(piece))
        due = self._gravity.rows_due(row_time)
        return due > 0 and self._fall(piece, min(due, self.well.room_below(piece))) < due

    def _locks_now(self, piece: Piece, fall_was_blocked: bool) -> bool:
        delay = self._gravity.lock_delay
        if delay is None:
            return fall_was_blocked
        if fall_was_blocked:
            self._gravity.timer = 0
        if self.well.is_resting(piece):
            self._delay.rested += 1
        return self._delay.rested >= delay

    # Moves

    def _repeat_shift(self) -> None:
        for shift in self.keys.down:
            if self.keys.is_leading(shift) and self.piece and self.ticks >= self._repeats_from:
                self._shift(self.piece, shift, self.keys.repeats_this_tick(shift))

    def _shift(self, piece: Piece, shift: Action, times: int) -> None:
        """Shift the piece up to `times` cells, one at a time, so that it finds every hole on its way."""
        dx, dz = SHIFTS[shift]
        start, spent = piece, False
        while times and self.well.fits(piece.facing, piece.x + dx, piece.y, piece.z + dz):
            if not spent and self.well.is_resting(piece):
                spent = self._delay.spend_reset()
            self.piece = Piece(piece.shape, piece.facing, piece.x + dx, piece.y, piece.z + dz)
            self._last_kick = None
            self._settle()
            piece = self.piece
            times -= 1
        if piece is not start:
            self.listener(_SHIFTED)

    def _turn(self, piece: Piece, action: Action) -> None:
        """Turn the piece, or leave it as it is if it has no room."""
        if found := turned(piece, action, self.well, may_lift=self._delay.resets > 0):
            self.piece, self._last_kick = found
            if self._last_kick.lifts or self.well.is_resting(piece):
                self._delay.spend_reset()
            self._delay.reach(self.piece.y)
            self._repeats_from = self.ticks + self._dcd_ticks
            self.listener(_TURNED[action])

    def _soft_drop(self, piece: Piece) -> None:
        press = self.ruleset.soft_drop.press
        if press != "nothing" and not self.well.is_resting(piece):
            self._fall(piece, 1)
            self._gravity.timer = 0
        elif press == "row_or_lock" and not self.ruleset.is_still:
            self._lock(piece)
        self._settle()

    def _hard_drop(self, piece: Piece) -> None:
        if self.ticks * TICK < self._guard_ends:
            return
        rows = self.well.room_below(piece)
        landed = self._lower(piece, rows, self.ruleset.points.hard_drop_row)
        self.tally.score += self.ruleset.points.hard_drop
        self.listener(events.HardDropped(landed, rows))
        self._lock(landed)

    def _settle(self) -> None:
        """Drop the piece onto the stack if the row time is 0, since it is then never in the air."""
        may_be_instant = not self._gravity.levels_row_time or _SOFT_DROP in self.keys.down
        if may_be_instant and self.piece and self._row_time() == 0:
            self._fall(self.piece, self.well.room_below(self.piece))

    def _fall(self, piece: Piece, rows: int) -> int:
        pay = self.ruleset.points.soft_drop_row if Action.SOFT_DROP in self.keys.down else 0
        self._lower(piece, rows, pay)
        return rows

    def _lower(self, piece: Piece, rows: int, points_a_row: int) -> Piece:
        if rows:
            piece = self.piece = Piece(piece.shape, piece.facing, piece.x, piece.y - rows, piece.z)
            self._last_kick = None
            self._delay.reach(piece.y)
            self.tally.score += rows * points_a_row
        return piece

    # From one piece to the next

    def _lock(self, piece: Piece) -> None:
        self.put(piece, spin_of(piece, self._last_kick, self.well, self.ruleset.points.all_spins))

    def put(self, piece: Piece, spin: Spin) -> None:
        """Lock the piece in play at this place. The caller must know that it can get there."""
        well = self.well
        locking = self.ruleset.locking
        well.add(piece, self.ruleset.size.height if locking.above_well == "vanish" else None)
        self.piece = None
        self.pieces += 1
        self.marked = well.full_layers()
        lines = len(self.marked)
        self.last_lock = events.Locked(piece, lines, spin, lines > 0 and lines == well.height())
        self.listener(self.last_lock)
        if lines:
            wait = self._gravity.levels_row_time * locking.marked_percent
            self._marked_ticks = -(-wait // (100 * TICK))
        if not self._marked_ticks:
            self._clear_and_go_on()

    def _clear_and_go_on(self) -> None:
        lock, level = self.last_lock, self.tally.level
        assert lock is not None
        if self.marked:
            cleared = events.Cleared({y: self.well.layer(y) for y in self.marked})
            self.well.remove(self.marked)
            self.marked = []
            self.listener(cleared)
        if scored := self.tally.count(lock):
            self.listener(scored)
        if self.tally.level != level:
            self._gravity.set_level(self.tally.level)
            self.listener(events.LevelledUp(self.tally.level))
        locked_above = not lock.lines and lock.piece.y >= self.ruleset.size.height
        if locked_above and self.ruleset.locking.above_well == "game_over":
            self._overflow("locked_above")
        if self.rising:
            self.well.raise_on(self.rising)
            self.listener(events.Raised(len(self.rising)))
            self.rising = []
        if not self.over:
            self._bring_next_piece()

    def _bring_next_piece(self) -> None:
        self.may_hold = True
        name = self._next_name()
        if self.handling.ihs and Action.HOLD in self.keys.down and self._has_a_swap():
            name = self._swap_with_hold(name)
        self._spawn(name, self.keys.latest_turn() if self.handling.irs else None)

    def _next_name(self) -> str:
        """Deal a piece. After a queue that ends comes the held piece, and after that "" for none."""
        name = self.dealer.deal(self.tally.level)
        if not name and self.hold:
            name, self.hold = self.hold, None
        return name

    def _has_a_swap(self) -> bool:
        return bool(self.hold) or not self.dealer.has_run_out

    def _swap_with_hold(self, name: str) -> str:
        held = self.hold
        self.hold = name
        self.may_hold = False
        self.listener(_HELD)
        return held or self.dealer.deal(self.tally.level)

    def _spawn(self, name: str, turn: Action | None = None) -> None:
        if not name:
            self._end("no_pieces")
            return
        shape = self.ruleset.shapes[name]
        facing, (x, y, z) = shape.facings[0], shape.spawn
        if not self.well.fits(facing, x, y, z):
            self._overflow("no_room")
        if self.over:
            self.shut_out = name
            return
        piece = self._enter(Piece(shape, facing, x, y, z))
        if turn:
            self._turn(piece, turn)
        if self.ruleset.steps_down and self.piece and not self.well.is_resting(self.piece):
            self._lower(self.piece, 1, 0)
        self._settle()

    def _enter(self, piece: Piece) -> Piece:
        self.piece = piece
        self._last_kick = None
        self._delay = LockDelay(self.ruleset.locking.resets, piece.y)
        self._repeats_from = self.ticks + self._dcd_ticks
        if self.ruleset.timer_restarts:
            self._gravity.timer = 0
        return piece

    def _overflow(self, why: events.Ending) -> None:
        """End the game because the well is full, or empty the well if it is forgiving."""
        if self.forgiving:
            self.listener(events.Emptied(dict(enumerate(self.well.layers()))))
            self.well = Well(self.ruleset.size)
        else:
            self._end(why)

    def _end(self, why: events.Ending) -> None:
        self.stop()
        self.ending = why
        self.listener(events.Ended(why))
