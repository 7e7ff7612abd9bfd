"""Keeps one game's replay up to date while it is played."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from blockwell.errors import InputError
from blockwell.formats.replay import Player, PracticeState, ReplayWriter
from blockwell.play.timeline import Timeline
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.replays import ReplayStore
from blockwell.store.valleys import SAVE_EVERY

FIRST_MOMENTS = 5 * TICKS_PER_SECOND


def time_stamp() -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S")


class Recorder:
    def __init__(
        self,
        replays: ReplayStore,
        timelines: Sequence[Timeline],
        players: Sequence[Player],
        path: Path | None = None,
        study: Callable[[], PracticeState | None] = lambda: None,
        can_go_on: bool = True,
    ) -> None:
        """`path` is that of a suspended game that goes on."""
        self._study, self._can_go_on = study, can_go_on
        self._replays, self._timeline = replays, timelines[0]
        self.path = path or replays.new_path()
        self._writer = ReplayWriter(timelines, players, time_stamp())
        self._before = self._timeline.input
        self._was_suspended = path is not None
        self._saved: object = None
        self._next_save = 0.0
        self._is_finished = False

    def save_if_due(self, now: float) -> None:
        if now >= self._next_save and not self._replays.is_busy:
            self._next_save = now + SAVE_EVERY
            self.suspend()

    def suspend(self) -> None:
        has_begun = self._timeline.input != self._before
        if not self._is_finished and (has_begun or self._was_suspended or self._saved):
            self._save(finished=not self._can_go_on)

    def finish(self) -> None:
        if not self._is_finished:
            self._is_finished = True
            self._save(finished=True)

    def abandon(self) -> None:
        """A restart in the first moments leaves no replay. One edit may be no more than a fumen's page."""
        played = self._timeline.input.since(self._before)
        if self._is_finished or self._was_suspended or played.edits > 1 or played.ticks >= FIRST_MOMENTS:
            self.finish()
        else:
            self._is_finished = True
            self._replays.remove(self.path)

    def _save(self, finished: bool) -> None:
        state = (self._timeline.now, self._timeline.cuts, finished)
        if state == self._saved and not self._replays.has_failed:
            return
        self._saved = state
        try:
            self._replays.save(self.path, self._writer.text(finished, None if finished else self._study()))
        except InputError as error:
            self._replays.notify(f"{self.path}: {error.sentence}")
