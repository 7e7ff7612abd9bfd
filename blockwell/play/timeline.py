"""A game as its setup and its entries. Replays, seeking, undo, taking over and suspending all use it."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import NamedTuple

from msgspec import structs

from blockwell.play.entries import Check, Entry, Press, Release, Stop
from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup
from blockwell.rules import events
from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position

SNAPSHOT_EVERY = 1200
"""Frames and entries. A seek plays no more than so many."""
CHECK_EVERY = 300


class Moment(NamedTuple):
    """After so many frames and entries. Frames are the ticks of the game and of its countdowns."""

    frame: int
    entry: int


class PieceStart(NamedTuple):
    """Where a piece comes into play."""

    moment: Moment
    pieces: int
    ticks: int
    lock: events.Locked | None
    """Of the piece before. None at the start, and where a position was set."""


class Activity(NamedTuple):
    """What has been written into a timeline, whether or not it was undone since."""

    ticks: int = 0
    drops: int = 0
    edits: int = 0

    def since(self, before: "Activity") -> "Activity":
        return Activity(*(now - then for now, then in zip(self, before, strict=True)))


class Timeline:
    def __init__(self, setup: MatchSetup, handling: Handling) -> None:
        self.setup, self.handling = setup.seeded(), handling
        self.session = Session(self.setup, handling)
        self.entries: list[Entry] = []
        self.frames = array("L")
        """The frame of each entry."""
        self.length = self._frame = self._entry = 0
        self.marks = [PieceStart(self.now, 0, 0, None)]
        self.cuts = 0
        """How often a future has been thrown away."""
        self.mismatch: int | None = None
        """The first tick at which the game was found not to be as recorded."""
        self._ticks_added = self._drops_added = self._edits_added = 0
        self._snapshots = [(self.now, self.session.copy())]
        self._snapshot_due = SNAPSHOT_EVERY

    @classmethod
    def recorded(
        cls, setup: MatchSetup, handling: Handling, entries: list[Entry], frames: Iterable[int], length: int
    ) -> "Timeline":
        """It is played through once, and stands at its end."""
        timeline = cls(setup, handling)
        timeline.entries, timeline.frames, timeline.length = entries, array("L", frames), length
        timeline._play_to(timeline.end)
        return timeline

    @property
    def now(self) -> Moment:
        return Moment(self._frame, self._entry)

    @property
    def end(self) -> Moment:
        return Moment(self.length, len(self.entries))

    @property
    def input(self) -> Activity:
        return Activity(self._ticks_added, self._drops_added, self._edits_added)

    def listen(self, listener: Callable[[events.Event], None] | None) -> None:
        self.session.listener = listener

    # Writing. Whatever lay ahead is forgotten.

    def add(self, entry: Entry) -> None:
        self._forget_the_future()
        self.entries.append(entry)
        self.frames.append(self._frame)
        if self._apply_next():
            self._edits_added += isinstance(entry, Position)
            self._drops_added += not isinstance(entry, Position)
            self.add(Check(self.session.checksum()))

    def tap(self, action: Action) -> None:
        self.add(Press(action))
        self.add(Release(action))

    def tick(self) -> None:
        self._forget_the_future()
        self.length += 1
        self._ticks_added += self.session.is_running
        if self._tick() or self._frame % CHECK_EVERY == 0:
            self.add(Check(self.session.checksum()))

    def taken_over(self) -> "Timeline":
        """The game up to now, as practice."""
        twin = Timeline(structs.replace(self.setup, mode=self.setup.mode.as_practice()), self.handling)
        for frame, entry in zip(self.frames, self.entries[: self._entry], strict=False):
            while twin.length < frame:
                twin.tick()
            if not isinstance(entry, Check | Stop):
                twin.add(entry)
        while twin.length < self._frame:
            twin.tick()
        return twin

    # Moving along it

    def play(self, frames: int) -> None:
        """Forwards, with every event heard."""
        self._play_to(self.at(self._frame + frames))

    def at(self, frame: int) -> Moment:
        frame = min(max(frame, 0), self.length)
        return Moment(frame, bisect_right(self.frames, frame))

    def nearest(self, moment: Moment) -> Moment:
        """The closest to it that this timeline has."""
        frame, last = self.at(moment.frame)
        return Moment(frame, min(max(moment.entry, bisect_left(self.frames, frame)), last))

    def seek(self, moment: Moment) -> None:
        listener = self.session.listener
        place = bisect_right(self._snapshots, moment, key=lambda snapshot: snapshot[0]) - 1
        (self._frame, self._entry), snapshot = self._snapshots[place]
        self.session = snapshot.copy()
        self._play_to(moment)
        self.listen(listener)

    def visit(self, moments: Iterable[Moment]) -> Iterator[Session]:
        """The game at each, in rising order. This timeline stays where it is."""
        visitor = copy(self)
        visitor.seek(Moment(0, 0))
        visitor.listen(None)
        for moment in moments:
            visitor._play_to(moment)
            yield visitor.session

    def step_back(self) -> bool:
        """To the start of the piece before this one. False at the very start."""
        place = bisect_right(self.marks, self.now, key=lambda mark: mark.moment) - 1
        return self._step_to(self.marks[max(place - 1, 0)].moment)

    def step_on(self) -> bool:
        """To the start of the next piece, or to the end."""
        place = bisect_right(self.marks, self.now, key=lambda mark: mark.moment)
        return self._step_to(self.marks[place].moment if place < len(self.marks) else self.end)

    def _step_to(self, moment: Moment) -> bool:
        moves = moment != self.now
        self.seek(moment)
        return moves

    def _play_to(self, moment: Moment) -> None:
        while True:
            while self._entry < moment.entry and self.frames[self._entry] == self._frame:
                self._apply_next()
            if self._frame >= moment.frame:
                return
            self._tick()

    def _apply_next(self) -> bool:
        entry = self.entries[self._entry]
        self._entry += 1
        if not isinstance(entry, Check):
            self.session.apply(entry)
        elif self.mismatch is None and entry.sum != self.session.checksum():
            self.mismatch = self.session.game.ticks
        return self._take_note(isinstance(entry, Position))

    def _tick(self) -> bool:
        self._frame += 1
        self.session.tick()
        return self._take_note(False)

    def _take_note(self, rearranged: bool) -> bool:
        """True if a new mark was made."""
        game = self.session.game
        if self._frame + self._entry >= self._snapshot_due:
            self._snapshots.append((self.now, self.session.copy()))
            self._snapshot_due += SNAPSHOT_EVERY
        last = self.marks[-1]
        if not (rearranged or (game.pieces > last.pieces and not game.marked)) or self.now <= last.moment:
            return False
        self.marks.append(
            PieceStart(self.now, game.pieces, self.session.ticks, None if rearranged else game.last_lock)
        )
        return True

    def _forget_the_future(self) -> None:
        if self._entry == len(self.entries) and self._frame == self.length:
            return
        after = Moment(self._frame, self._entry + 1)
        del self.entries[self._entry :], self.frames[self._entry :]
        del self.marks[bisect_left(self.marks, after, key=lambda mark: mark.moment) :]
        del self._snapshots[bisect_left(self._snapshots, after, key=lambda snapshot: snapshot[0]) :]
        self.length, self._snapshot_due = self._frame, sum(self._snapshots[-1][0]) + SNAPSHOT_EVERY
        self.cuts += 1
