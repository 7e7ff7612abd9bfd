"""One game as a person plays it: counted in, paused, measured, and ended by its mode."""

import zlib
from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import Literal

from blockwell.play import entries
from blockwell.play.finesse import Fault, Finesse
from blockwell.play.garbage import MOST_WAITING
from blockwell.play.setup import MatchSetup
from blockwell.rules import events
from blockwell.rules.actions import SHIFTS, TURNS, Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.units import TICKS_PER_SECOND

FULL_COUNTDOWN = 144
SHORT_COUNTDOWN = 45
ROWS_A_SPLIT = 10

Outcome = events.Ending | Literal["goal", "time_up", "given_up", "won", "forfeit"]


class Session:
    """Only `apply` and `tick` change it."""

    def __init__(self, setup: MatchSetup, handling: Handling) -> None:
        self.setup, self.mode = setup, setup.mode.under(setup.ruleset)
        self.game, self.garbage = setup.new_game(handling)
        self.game.listener = self._on_event
        self.listener: Callable[[events.Event], None] | None = None
        self.start_level = self.game.tally.level
        self.outcome: Outcome | None = "no_room" if self.game.over else None
        self.paused = False
        self.countdown = self.pauses = self.keys = self.faults = self.sent = self.last_lock_time = 0
        self.fault: Fault | None = None
        """Of the last piece that locked."""
        self.clears: Counter[str] = Counter()
        self.cleared: Counter[str | int] = Counter()
        """Blocks, by their letter; or in a pit by their layer."""
        self.splits: tuple[int, ...] = ()
        self._finesse = Finesse(setup.ruleset)
        self._lost_ticks = self._steering_keys = 0

    def copy(self) -> "Session":
        twin = copy(self)
        twin.game, twin.garbage, twin.listener = self.game.copy(), self.garbage.copy(), None
        twin.clears, twin.cleared = self.clears.copy(), self.cleared.copy()
        twin.game.listener = twin._on_event
        return twin

    @property
    def ticks(self) -> int:
        """Against the clock, what was dropped in a stall counts too."""
        return self.game.ticks + self._lost_ticks

    @property
    def rows_done(self) -> int:
        return self.garbage.cleared if self.mode.garbage else self.game.tally.lines

    @property
    def pace(self) -> float:
        """Pieces a second."""
        return self.game.pieces * TICKS_PER_SECOND / self.ticks if self.ticks else 0

    @property
    def is_running(self) -> bool:
        return not (self.paused or self.countdown or self.outcome)

    def checksum(self) -> int:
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
            case entries.Pause():
                self.pauses += not self.paused
                self.paused = True
                game.keys.down.clear()
            case entries.Countdown():
                self.paused, self.countdown = False, entry.ticks
            case entries.Stall():
                self._lost_ticks += entry.ticks * (self.mode.race and self.is_running)
            case entries.Incoming():
                self.garbage.receive(entry.rows)
            case entries.Stop():
                self.paused = False
                self._end(self.outcome or entry.why)
            case Handling():
                game.set_handling(entry)
            case Position():
                self.game, self.fault, self._steering_keys = game.rearranged(entry), None, 0
                self.game.listener, self.outcome = self._on_event, "no_room" if self.game.over else None

    def tick(self) -> None:
        if self.paused:
            return
        if self.countdown:
            self.countdown -= 1
            self.game.keys.charge()
        elif not self.outcome:
            self.game.tick()
            self._check_goal()

    def _press(self, action: Action) -> None:
        if self.is_running:
            if action in self.game.ruleset.actions and action not in self.game.keys.down:
                self.keys += 1
                self._steering_keys += action in SHIFTS or action in TURNS
            self.game.press(action)
            self._check_goal()
        elif self.countdown and not self.paused:
            self.game.prime(action)

    def _check_goal(self) -> None:
        """A goal that is reached counts, even if the next piece then had no room."""
        mode = self.mode
        if mode.rows and self.rows_done >= mode.rows:
            self._end("goal")
        elif mode.seconds and not mode.practice and self.game.ticks >= mode.seconds * TICKS_PER_SECOND:
            self._end("time_up")

    def _end(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.game.stop()

    def _on_event(self, event: events.Event) -> None:
        attack = self.mode.attack
        match event:
            case events.Held():
                self._steering_keys = 0
            case events.Locked():
                self.fault = self._finesse.judge(self.game, event, self._steering_keys)
                self.faults += self.fault.extra if self.fault else 0
                self.last_lock_time, self._steering_keys = self.ticks, 0
                if attack and not event.lines and self.game.well.height() < MOST_WAITING:
                    self.game.rising += self.garbage.rise(attack.most_rising)
            case events.Cleared():
                for y, layer in event.layers.items():
                    self.cleared.update([y] * len(layer) if self.game.ruleset.size.is_pit else layer)
                self.garbage.count(event.layers.values())
                self.game.rising += self.garbage.top_up()
            case events.Scored(lock=lock):
                self.clears.update(_kinds_of(lock))
                if self.mode.race and self.mode.rows:
                    self.splits += (self.ticks,) * (
                        min(self.rows_done, self.mode.rows) // ROWS_A_SPLIT - len(self.splits)
                    )
                if attack:
                    self.sent += self.garbage.cancel(attack.rows_for(event))
            case events.Ended():
                if self.mode.rows and self.rows_done >= self.mode.rows:
                    return
                self.outcome = event.why
        if self.listener:
            self.listener(event)


KINDS_OF_CLEAR = ("Singles", "Doubles", "Triples", "Quads", "Spins", "All clears")


def _kinds_of(lock: events.Locked) -> list[str]:
    kind = "Spins" if lock.spin != "none" else KINDS_OF_CLEAR[min(lock.lines, 4) - 1]
    return [kind, *["All clears"] * lock.all_clear]
