"""One seat's game as a person plays it: counted in, paused, measured, and ended by its mode."""

import zlib
from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import Literal, NamedTuple

from blockwell.play import entries
from blockwell.play.finesse import Fault, Finesse
from blockwell.play.garbage import MOST_WAITING
from blockwell.play.modes import Outcome
from blockwell.play.outline import Target, after_lock
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count, Stats, counts_of_clear
from blockwell.rules import events
from blockwell.rules.actions import SHIFTS, TURNS, Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.rearranging import rearranged
from blockwell.rules.shapes import Piece
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.rules.well import GREY, bits_of

FULL_COUNTDOWN = 144
SHORT_COUNTDOWN = 45
ROWS_A_SPLIT = 10
_COUNTED_IN_ROWS = (Count.LINES, Count.RUBBLE, Count.ATTACK)

Verdict = Literal["won", "lost", "finished"]


class LastAttack(NamedTuple):
    """What became of the rows that the last clear was worth."""

    sent: int
    cancelled: int


class Session:
    """A `Game` with its countdown, pause, garbage, counts and outcome.

    Its `Timeline` calls `apply` and `tick`, and nothing else changes it. So the same setup and the same
    entries always give the same session.
    """

    def __init__(self, setup: MatchSetup, seat: int = 0) -> None:
        self.setup = setup
        self.seat = seat
        self.mode = setup.mode_in_force()
        self.game, self.garbage = setup.new_game(seat)
        self.game.listener = self._on_event
        self.listener: Callable[[events.Event], None] | None = None
        self.stats = Stats(self.game)
        self.start_level = self.game.tally.level
        self.outcome: Outcome | None = self.game.ending
        self.ended_with_a_piece = False
        self.paused = False
        self.countdown = 0
        self.last_lock_time = 0
        self.last_attack: LastAttack | None = None
        self.chain = 0
        """How many clears in a row have been back to back, up to now."""
        self.aim: entries.AimRule | int = setup.seats[seat].aim
        self.target: int | None = None
        """Among three or more, the seat to which its next attack will go."""
        self.last_attacker: int | None = None
        self.rows_received = 0
        self.place: int | None = None
        """Its place, if it has been given one."""
        self._attack_percent = setup.seats[seat].attack_percent
        self._attack_left_over = 0
        """The hundredths of a row that a handicap has left, which count towards the next attack."""
        self.fault: Fault | None = None
        """The finesse fault of the last piece that locked."""
        self.cleared: Counter[str | int] = Counter()
        """The blocks that have been cleared, by their letter, or in a pit by their layer."""
        self.splits: tuple[int, ...] = ()
        self.outline = setup.outline
        """What is still to be built."""
        self._finesse = Finesse(self.game.ruleset)
        self._steering_keys = 0
        self._last_clear_time = 0

    def copy(self) -> "Session":
        twin = copy(self)
        twin.listener = None
        twin.game = self.game.copy()
        twin.game.listener = twin._on_event
        twin.garbage = self.garbage.copy()
        twin.stats = self.stats.copy(twin.game)
        twin.cleared = self.cleared.copy()
        return twin

    @property
    def ticks(self) -> int:
        """The time played. In a race, the time that was dropped in a stall counts too."""
        return self.stats[Count.TICKS]

    @property
    def pace(self) -> float:
        """Pieces a second."""
        return self.game.pieces * TICKS_PER_SECOND / self.ticks if self.ticks else 0

    @property
    def is_running(self) -> bool:
        return not (self.paused or self.countdown or self.outcome)

    @property
    def verdict(self) -> Verdict | None:
        """How the game ended, in the three words that scripts and results use. None while it goes on."""
        if self.outcome is None:
            return None
        if self.outcome in ("goal", "won") or (self.place == 1 and self.outcome != "time_up"):
            return "won"
        was_outlasted = len(self.setup.seats) > 1 and self.outcome not in ("time_up", "limit")
        return "lost" if self.mode.goals or was_outlasted else "finished"

    @property
    def visibility(self) -> float:
        """How much of the stack can be seen, from 0 to 1. It is all shown again once the game is over."""
        if not self.mode.fade_ticks or self.outcome:
            return 1
        return max(0, 1 - (self.game.ticks - self._last_clear_time) / self.mode.fade_ticks)

    def checksum(self) -> int:
        """Sum up the state. Replays hold these sums, so what goes into one can never change."""
        game, piece = self.game, self.game.piece
        falling = f"{piece.shape.name} {piece.facing.number} {piece.x} {piece.y} {piece.z}" if piece else ""
        coming = " ".join([game.hold or "", *game.dealer.preview()])
        totals = f"{game.tally.score} {game.tally.lines} {game.tally.level} {game.pieces} {self.ticks}"
        return zlib.crc32("|".join(["".join(game.well.layers()), falling, coming, totals]).encode())

    def apply(self, entry: entries.Entry) -> None:
        game = self.game
        match entry:
            case entries.Press():
                self._press(entry.action)
            case entries.Release():
                game.release(entry.action)
            case entries.Prime():
                game.prime(entry.action)
            case entries.Put():
                game.put(entry.piece, entry.spin)
                self._ask_the_mode()
            case entries.Pause():
                if not self.paused:
                    self.stats.add(Count.PAUSES)
                self.paused = True
                game.keys.down.clear()
            case entries.Countdown():
                self.paused = False
                self.countdown = entry.ticks
            case entries.Stall():
                if self.mode.is_race and self.is_running:
                    self.stats.add(Count.TICKS, entry.ticks)
            case entries.Incoming():
                self.garbage.receive(entry.rows, game.ticks - entry.travelled)
                self.last_attacker = entry.sender
                self.rows_received += entry.rows
            case entries.Aim():
                self.aim = entry.at
            case entries.Targeted():
                self.target = entry.seat
            case entries.Placed():
                self.place = entry.place
            case entries.Hinted():
                self.stats.add(Count.HINTS)
            case entries.Stop():
                self.paused = False
                self._end(self.outcome or entry.why)
            case Handling():
                game.set_handling(entry)
            case Position():
                self._rearrange(entry)

    def tick(self) -> None:
        if self.paused:
            return
        if self.countdown:
            self.countdown -= 1
            self.game.keys.charge()
        elif not self.outcome:
            self.game.tick()
            self.garbage.follow_the_timer(self.game.ticks)
            self._ask_the_mode()

    def _press(self, action: Action) -> None:
        if self.is_running:
            if action in self.game.ruleset.actions and action not in self.game.keys.down:
                self.stats.add(Count.KEYS)
                if action in SHIFTS or action in TURNS:
                    self._steering_keys += 1
            self.game.press(action)
            self._ask_the_mode()
        elif self.countdown and not self.paused:
            self.game.prime(action)

    def _rearrange(self, position: Position) -> None:
        self.game = self.stats.game = rearranged(self.game, position)
        self.game.listener = self._on_event
        self.outcome = self.game.ending
        self.fault = None
        self.outline = ()
        self._steering_keys = 0

    def _ask_the_mode(self) -> None:
        if outcome := self.mode.outcome(self.stats, bool(self.game.marked)):
            self._end(outcome)

    def _end(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.ended_with_a_piece |= self.game.piece is not None
        self.game.stop()

    def _on_event(self, event: events.Event) -> None:
        match event:
            case events.Held():
                self.stats.add(Count.HOLDS)
                self._steering_keys = 0
            case events.Locked():
                self._on_lock(event)
            case events.Cleared():
                self._on_clear(event)
            case events.Scored():
                self._on_score(event.lock)
            case events.Ended():
                # A goal that is reached counts, even if the next piece then has no room.
                if self.mode.outcome(self.stats) == "goal":
                    return
                self.outcome = event.why
        if self.listener:
            self.listener(event)

    def _on_lock(self, lock: events.Locked) -> None:
        self.fault = self._finesse.judge(self.game, lock, self._steering_keys)
        if self.fault:
            self.stats.add(Count.FAULTS, self.fault.extra)
        self._steering_keys = 0
        self.last_lock_time = self.ticks
        if self.outline:
            self._follow_the_outline(lock.piece)
        if not lock.lines:
            self.stats.add(Count.NO_CLEARS)
            if self.garbage.waiting and self.game.well.height() < MOST_WAITING:
                self.game.rising += self.garbage.rise(self.mode.attack.most_rising, self.game.ticks)

    def _follow_the_outline(self, piece: Piece) -> None:
        size = self.game.ruleset.size
        placed = Target(piece.shape.name, bits_of(piece, size))
        self.stats.add(Count.OUTLINED if placed in self.outline[0] else Count.MISSES)
        self.outline = after_lock(self.outline, placed, self.game.marked, size.area)

    def _on_clear(self, cleared: events.Cleared) -> None:
        self._last_clear_time = self.game.ticks
        for y, layer in cleared.layers.items():
            if self.game.ruleset.size.is_pit:
                self.cleared[y] += len(layer)
            else:
                self.cleared.update(layer)
            if GREY in layer:
                self.stats.add(Count.RUBBLE)
        self.game.rising += self.garbage.top_up(self.stats[Count.RUBBLE])

    def _on_score(self, lock: events.Locked) -> None:
        if lock.spin != "none":
            self.stats.add(Count.SPINS)
        added = counts_of_clear(lock, self.game.tally, self.mode.attack) if lock.lines else {}
        for count, amount in added.items():
            self.stats.add(count, amount)
        self.stats.raise_to(Count.COMBO, self.game.tally.clears_in_a_row)
        if lock.lines:
            self.chain = self.chain + 1 if self.game.tally.last_was_back_to_back else 0
            self.stats.raise_to(Count.CHAIN, self.chain)
        hundredths = added.get(Count.ATTACK, 0) * self._attack_percent + self._attack_left_over
        rows, self._attack_left_over = divmod(hundredths, 100)
        sent = self.garbage.cancel(rows)
        self.last_attack = LastAttack(sent, rows - sent)
        self.stats.add(Count.SENT, sent)
        progress = self.mode.progress(self.stats)
        if self.mode.is_race and progress and self.mode.goals[0].count in _COUNTED_IN_ROWS:
            while len(self.splits) < progress.done // ROWS_A_SPLIT:
                self.splits += (self.ticks,)
