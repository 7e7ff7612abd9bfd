"""A game as its setup and its entries. Replays, seeking, undo, taking over and suspending all use it."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import NamedTuple

from blockwell.play.entries import Aim, Check, Entry, Incoming, Placed, Stop, Targeted
from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup
from blockwell.rules import events
from blockwell.rules.position import Position

SNAPSHOT_EVERY = 1200
"""A snapshot is taken after so many frames and entries together, so a seek never plays more than that."""
CHECK_EVERY = 300


class Moment(NamedTuple):
    """The point after so many frames and entries. Frames are the ticks of the game and of its countdowns."""

    frame: int
    entry: int


class PieceStart(NamedTuple):
    """The moment at which a piece comes into play."""

    moment: Moment
    pieces: int
    ticks: int
    lock: events.Locked | None
    """The lock of the piece before. It is None at the start, and where a position was set."""


class Activity(NamedTuple):
    """How much has been written into a timeline, whether or not it was undone since."""

    ticks: int = 0
    drops: int = 0
    edits: int = 0

    def since(self, before: "Activity") -> "Activity":
        return Activity(*(now - then for now, then in zip(self, before, strict=True)))


class Timeline:
    """One seat's game as a list of entries, each stamped with its frame, and a place in that list.

    A `Match` writes to it, and the replay viewer moves along it. `session` is always the game as it stood at
    `now`. Seeking keeps what lies ahead, and the next write forgets it.
    """

    def __init__(self, setup: MatchSetup, seat: int = 0) -> None:
        self.setup = setup.seeded()
        self.seat = seat
        self.session = Session(self.setup, seat)
        self.entries: list[Entry] = []
        self.frames = array("L")
        """The frame of each entry."""
        self.length = self._frame = self._entry = 0
        self.starts = [PieceStart(self.now, 0, 0, None)]
        self.cuts = 0
        """How often a future has been thrown away."""
        self.mismatch: int | None = None
        """The first tick at which the game was found not to be as recorded."""
        self._ticks_added = self._drops_added = self._edits_added = 0
        self._snapshots = [(self.now, self.session.copy())]
        self._snapshot_due = SNAPSHOT_EVERY

    @classmethod
    def recorded(
        cls, setup: MatchSetup, seat: int, entries: list[Entry], frames: Iterable[int], length: int
    ) -> "Timeline":
        """Return the timeline of these entries. It has been played through once, and stands at its end."""
        timeline = cls(setup, seat)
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
    def activity(self) -> Activity:
        return Activity(self._ticks_added, self._drops_added, self._edits_added)

    def listen(self, listener: Callable[[events.Event], None] | None) -> None:
        self.session.listener = listener

    # Writing. Whatever lay ahead is forgotten.

    def add(self, entry: Entry) -> None:
        self._forget_the_future()
        self.entries.append(entry)
        self.frames.append(self._frame)
        if self._apply_next():
            if isinstance(entry, Position):
                self._edits_added += 1
            else:
                self._drops_added += 1
            self.add(Check(self.session.checksum()))

    def tick(self) -> None:
        self._forget_the_future()
        self.length += 1
        if self.session.is_running:
            self._ticks_added += 1
        if self._tick() or self._frame % CHECK_EVERY == 0:
            self.add(Check(self.session.checksum()))

    def taken_over(self, setup: MatchSetup | None = None) -> "Timeline":
        """Return a new timeline that holds the game up to now: as practice alone, or in another `setup`."""
        twin = Timeline(setup, self.seat) if setup else Timeline(self.setup.as_practice(self.seat))
        for frame, entry in zip(self.frames, self.entries[: self._entry], strict=False):
            while twin.length < frame:
                twin.tick()
            if not setup and isinstance(entry, Incoming):
                twin.add(Incoming(entry.rows, None, entry.travelled))
            elif not isinstance(entry, Check | Placed) and (
                setup or not isinstance(entry, Stop | Aim | Targeted)
            ):
                twin.add(entry)
        while twin.length < self._frame:
            twin.tick()
        return twin

    # Moving along it

    def play(self, frames: int) -> None:
        """Play so many frames forwards, and tell the listener of every event."""
        self._play_to(self.at(self._frame + frames))

    def at(self, frame: int) -> Moment:
        frame = min(max(frame, 0), self.length)
        return Moment(frame, bisect_right(self.frames, frame))

    def nearest(self, moment: Moment) -> Moment:
        """Return the closest moment that this timeline has."""
        frame, last = self.at(moment.frame)
        return Moment(frame, min(max(moment.entry, bisect_left(self.frames, frame)), last))

    def seek(self, moment: Moment) -> None:
        """Go to a moment without telling the listener of any event. `session` becomes a new object."""
        listener = self.session.listener
        place = bisect_right(self._snapshots, moment, key=lambda snapshot: snapshot[0]) - 1
        (self._frame, self._entry), snapshot = self._snapshots[place]
        self.session = snapshot.copy()
        self._play_to(moment)
        self.listen(listener)

    def standing_at(self, moment: Moment) -> "Timeline":
        """Return a second reader of the same entries, at this moment. It must not be written to."""
        reader = copy(self)
        reader.seek(moment)
        reader.listen(None)
        return reader

    def visit(self, moments: Iterable[Moment]) -> Iterator[Session]:
        """Yield the game at each moment, which must come in rising order. This timeline stays where it is."""
        visitor = self.standing_at(Moment(0, 0))
        for moment in moments:
            visitor._play_to(moment)
            yield visitor.session

    def piece_before(self) -> Moment:
        """Return the start of the piece before the one in play, or else the start of the game."""
        place = bisect_right(self.starts, self.now, key=lambda start: start.moment) - 1
        return self.starts[max(place - 1, 0)].moment

    def piece_after(self) -> Moment:
        """Return the start of the next piece, or else the end."""
        place = bisect_right(self.starts, self.now, key=lambda start: start.moment)
        return self.starts[place].moment if place < len(self.starts) else self.end

    def edits(self) -> Iterator[tuple[Moment, Position]]:
        """Yield each position that was set up to now, with the moment just after it, the latest first."""
        for start in reversed(self.starts[1:]):
            if start.lock is None and start.moment <= self.now:
                edit = self.entries[start.moment.entry - 1]
                assert isinstance(edit, Position)
                yield start.moment, edit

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
        """Take a snapshot if one is due, and note a new piece. Return True if there was a new piece."""
        game = self.session.game
        if self._frame + self._entry >= self._snapshot_due:
            self._snapshots.append((self.now, self.session.copy()))
            self._snapshot_due += SNAPSHOT_EVERY
        last = self.starts[-1]
        if not (rearranged or (game.pieces > last.pieces and not game.marked)) or self.now <= last.moment:
            return False
        self.starts.append(
            PieceStart(self.now, game.pieces, self.session.ticks, None if rearranged else game.last_lock)
        )
        return True

    def _forget_the_future(self) -> None:
        if self._entry == len(self.entries) and self._frame == self.length:
            return
        after = Moment(self._frame, self._entry + 1)
        del self.entries[self._entry :], self.frames[self._entry :]
        del self.starts[bisect_left(self.starts, after, key=lambda start: start.moment) :]
        del self._snapshots[bisect_left(self._snapshots, after, key=lambda snapshot: snapshot[0]) :]
        self.length, self._snapshot_due = self._frame, sum(self._snapshots[-1][0]) + SNAPSHOT_EVERY
        self.cuts += 1
