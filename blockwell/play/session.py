"""One seat's game as a person plays it: counted in, paused, measured, and ended by its mode."""

import zlib
from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from blockwell.play import entries
from blockwell.play.finesse import Fault, Finesse
from blockwell.play.garbage import MOST_WAITING
from blockwell.play.modes import Outcome
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count, Stats
from blockwell.rules import events
from blockwell.rules.actions import SHIFTS, TURNS, Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.rules.well import GREY

FULL_COUNTDOWN = 144
SHORT_COUNTDOWN = 45
ROWS_A_SPLIT = 10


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
        self.mode = setup.mode_in_force()
        self.game, self.garbage = setup.new_game(seat)
        self.game.listener = self._on_event
        self.listener: Callable[[events.Event], None] | None = None
        self.stats = Stats(self.game)
        self.start_level = self.game.tally.level
        self.outcome: Outcome | None = "no_room" if self.game.over else None
        self.paused = False
        self.countdown = 0
        self.last_lock_time = 0
        self.last_attack: LastAttack | None = None
        self.fault: Fault | None = None
        """The finesse fault of the last piece that locked."""
        self.cleared: Counter[str | int] = Counter()
        """The blocks that have been cleared, by their letter, or in a pit by their layer."""
        self.splits: tuple[int, ...] = ()
        self._finesse = Finesse(setup.ruleset)
        self._steering_keys = 0
        self._follows_a_difficult_clear = False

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
                self.garbage.receive(entry.rows)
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
        self.game = self.stats.game = self.game.rearranged(position)
        self.game.listener = self._on_event
        self.outcome = "no_room" if self.game.over else None
        self.fault = None
        self._steering_keys = 0

    def _ask_the_mode(self) -> None:
        if outcome := self.mode.outcome(self.stats):
            self._end(outcome)

    def _end(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.game.stop()

    def _on_event(self, event: events.Event) -> None:
        match event:
            case events.Held():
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
        self._follows_a_difficult_clear = self.game.tally.last_was_difficult
        if self.mode.attack and not lock.lines and self.game.well.height() < MOST_WAITING:
            self.game.rising += self.garbage.rise(self.mode.attack.most_rising)

    def _on_clear(self, cleared: events.Cleared) -> None:
        for y, layer in cleared.layers.items():
            if self.game.ruleset.size.is_pit:
                self.cleared[y] += len(layer)
            else:
                self.cleared.update(layer)
            if GREY in layer:
                self.stats.add(Count.RUBBLE)
        self.game.rising += self.garbage.top_up(self.stats[Count.RUBBLE])

    def _on_score(self, lock: events.Locked) -> None:
        self.stats.add_clear(lock)
        if self.mode.is_race and (progress := self.mode.progress(self.stats)):
            while len(self.splits) < progress.done // ROWS_A_SPLIT:
                self.splits += (self.ticks,)
        if self.mode.attack:
            # These are read from the tally, since the event names only what the ruleset pays points for.
            tally = self.game.tally
            back_to_back = self._follows_a_difficult_clear and tally.last_was_difficult
            rows = self.mode.attack.rows_for(lock, back_to_back, tally.clears_in_a_row - 1)
            sent = self.garbage.cancel(rows)
            self.last_attack = LastAttack(sent, rows - sent)
            self.stats.add(Count.ATTACK, rows)
            self.stats.add(Count.SENT, sent)
