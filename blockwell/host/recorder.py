"""Keeps one match's replay up to date while it is played."""

import time
from collections.abc import Callable
from pathlib import Path

from blockwell.errors import InputError, inside
from blockwell.formats.replay import PracticeState
from blockwell.formats.replay_writer import ReplayWriter, pack
from blockwell.play.match import Match
from blockwell.play.setup import ExternalBot
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.replays import ReplayStore
from blockwell.store.safe_file import write_atomically
from blockwell.store.worker import SAVE_EVERY

FIRST_MOMENTS = 5 * TICKS_PER_SECOND


def time_stamp() -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S")


def write_replay(match: Match, path: Path) -> None:
    """Write a match as it stands to a file that the player named, as a finished replay."""
    with inside(str(path)):
        text = ReplayWriter(match.recorded, time_stamp()).text(True, match.seats)
    write_atomically(path, pack(text))


class Recorder:
    """Saves a match into the player's replays every few seconds, and at its end.

    Its `Playthrough` calls it. A replay that is not marked as finished is a suspended game, and one that is
    finished is never written again. The game counts as open until `close` or `abandon`.
    """

    def __init__(
        self,
        replays: ReplayStore,
        match: Match,
        path: Path | None = None,
        practice_state: Callable[[], PracticeState] | None = None,
        is_seed_chosen: bool = False,
    ) -> None:
        """`path` is the file of a suspended game that goes on."""
        self.path = path or replays.new_path()
        self._replays = replays
        self._match = match
        self._timeline = match.recorded[match.setup.own_seat]
        self._practice_state = practice_state
        self._writer = ReplayWriter(match.recorded, time_stamp(), is_seed_chosen)
        self._writer.prepare()
        self._activity_at_start = self._timeline.activity
        self._was_suspended = path is not None
        # Going on with a bot program would mean starting it, which no file may do.
        has_a_program = any(isinstance(seat.player, ExternalBot) for seat in match.setup.seats)
        self._can_go_on = not (has_a_program or match.is_online)
        self._saved: object = None
        self._next_save = 0.0
        self._is_finished = False
        self._waiting: list[Callable[[], None]] = []
        self._refusal = ""

    def when_saved(self, callback: Callable[[], None]) -> None:
        """Have this called, on any thread, once the game can no longer be resumed from before now."""
        self._waiting.append(callback)

    def save_if_due(self, now: float, early_by: float = 0) -> bool:
        """Return whether it was due."""
        if now < self._next_save - early_by or self._replays.is_busy:
            return False
        self._next_save = now + SAVE_EVERY
        self.suspend()
        return True

    def suspend(self) -> None:
        has_begun = self._timeline.activity != self._activity_at_start
        if not self._is_finished and (has_begun or self._was_suspended or self._saved):
            self._save(finished=not self._can_go_on)

    def finish(self) -> None:
        if not self._is_finished:
            self._is_finished = True
            self._save(finished=True)

    def close(self) -> None:
        self.suspend()
        self._replays.release(self.path)

    def abandon(self) -> None:
        """Finish the replay of a game that is restarted, or remove it if the game had barely begun."""
        played = self._timeline.activity.since(self._activity_at_start)
        # A single edit may be no more than the opening of a fumen's page.
        if self._is_finished or self._was_suspended or played.edits > 1 or played.ticks >= FIRST_MOMENTS:
            self.finish()
        else:
            self._is_finished = True
            self._replays.discard(self.path, self._take_waiting())
        self._replays.release(self.path)

    def _save(self, finished: bool) -> None:
        state = (self._timeline.now, self._timeline.cuts, finished)
        if state == self._saved:
            return
        self._saved = state
        practice = self._practice_state() if self._practice_state and not finished else None
        try:
            text = self._writer.text(finished, self._match.seats, practice)
        except InputError as error:
            if error.sentence != self._refusal:
                self._refusal = error.sentence
                self._replays.notify(f"{self.path}: {error.sentence}")
            for callback in self._take_waiting():  # No save will come, and the stock must not be lost too.
                callback()
        else:
            self._refusal = ""
            self._replays.save(self.path, text, self._take_waiting())

    def _take_waiting(self) -> list[Callable[[], None]]:
        waiting, self._waiting = self._waiting, []
        return waiting
