"""Keeps one game's replay up to date while it is played."""

import time
from collections.abc import Sequence
from pathlib import Path

from blockwell.errors import InputError
from blockwell.formats.replay import Player, ReplayWriter
from blockwell.play.timeline import Timeline
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.estate import SAVE_EVERY
from blockwell.store.replays import Shelf

FIRST_MOMENTS = 5 * TICKS_PER_SECOND


def time_stamp() -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S")


class Recorder:
    def __init__(
        self, shelf: Shelf, timelines: Sequence[Timeline], players: Sequence[Player], path: Path | None = None
    ) -> None:
        """`path` is that of a suspended game that goes on."""
        self._shelf, self._timeline = shelf, timelines[0]
        self.path = path or shelf.new_path()
        self._writer = ReplayWriter(timelines, players, time_stamp())
        self._began, self._first_tick = self._timeline.end, self._timeline.session.ticks
        self._was_suspended = path is not None
        self._saved: object = None
        self._next_save = 0.0
        self._is_finished = False

    def save_if_due(self, now: float) -> None:
        if now >= self._next_save and not self._shelf.is_busy:
            self._next_save = now + SAVE_EVERY
            self.suspend()

    def suspend(self) -> None:
        has_begun = self._ticks_played() > 0 or self._timeline.marks[-1].moment > self._began
        if not self._is_finished and (has_begun or self._was_suspended or self._saved):
            self._save(finished=False)

    def finish(self) -> None:
        if not self._is_finished:
            self._is_finished = True
            self._save(finished=True)

    def abandon(self) -> None:
        """A restart in the first moments leaves no replay. One edit may be no more than a fumen's page."""
        edits = sum(mark.moment > self._began and not mark.lock for mark in self._timeline.marks)
        if self._is_finished or self._was_suspended or edits > 1 or self._ticks_played() >= FIRST_MOMENTS:
            self.finish()
        else:
            self._is_finished = True
            self._shelf.remove(self.path)

    def _ticks_played(self) -> int:
        """Since the recording began, and whether or not they have been undone."""
        return max(self._timeline.session.ticks, self._timeline.marks[-1].ticks) - self._first_tick

    def _save(self, finished: bool) -> None:
        state = (self._timeline.now, self._timeline.cuts, finished)
        if state == self._saved and not self._shelf.has_failed:
            return
        self._saved = state
        try:
            self._shelf.save(self.path, self._writer.text(finished))
        except InputError as error:
            self._shelf.tell(f"{self.path}: {error.sentence}")
