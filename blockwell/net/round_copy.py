"""A game's copy of a round that a server referees."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import structs

from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.formats.live_words import FROM_A_SERVER, Narrator, Step, Take, as_a_player_says, step_reader
from blockwell.formats.replay import read_head
from blockwell.net import limits
from blockwell.net.crossing import Outbox
from blockwell.net.terms import check_for_a_room
from blockwell.play import entries
from blockwell.play.controller import Controller
from blockwell.play.match import Match
from blockwell.play.session import FULL_COUNTDOWN
from blockwell.play.setup import Human, Remote
from blockwell.play.stats import Count
from blockwell.play.timeline import Timeline
from blockwell.rules.events import Event
from blockwell.rules.units import TICKS_PER_SECOND

LAST_FRAME = limits.LONGEST_ROUND + limits.GRACE
SMOOTHING = 2 * limits.FRAMES_A_MESSAGE
"""Another's well is kept so many frames behind what is known of it, so that it moves evenly."""
STEPS_A_TURN = 400
"""Catching up does no more than this for a seat at a time, so that the window goes on."""
WORDS_A_MESSAGE = 120


class _Mirror:
    """One seat's timeline as the server has it, and the steps that have come but are not yet shown."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._steps: deque[Step] = deque()
        self._known = self._entries = 0

    @property
    def behind(self) -> int:
        return self._known - self.timeline.length

    @property
    def has_caught_up(self) -> bool:
        return not self._steps

    def add(self, steps: Sequence[Step]) -> None:
        self._known += sum(step for step in steps if isinstance(step, int))
        self._entries += len(steps)
        if self._known > LAST_FRAME or self._entries > limits.KEYS_AT_ONCE * 10 + 10 * self._known:
            raise InputError("a seat is longer than any can be")
        self._steps += steps

    def play(self, frames: int, most_steps: float = STEPS_A_TURN) -> None:
        while self._steps and most_steps > 0 and (frames > 0 or not isinstance(self._steps[0], int)):
            step, most_steps = self._steps.popleft(), most_steps - 1
            if isinstance(step, int):
                if step > 1:
                    self._steps.appendleft(step - 1)
                if step:
                    self.timeline.tick()
                frames -= 1
            elif not isinstance(step, Take | entries.Resign):
                self.timeline.add(step)


class RoundCopy(Match):
    """Looks like any `Match` to a screen, but decides nothing.

    The player's own well is played here at once, and its keys are sent on. Every seat, theirs too, is also
    played from what the server says. Those copies make the replay, and take the own well's place at its end.
    """

    is_online = True

    def __init__(self, start: messages.Start, member: int, now: float) -> None:
        """It raises InputError, as `take_in` does, if the server has sent something wrong."""
        setup = read_head(start.summary, start.setup)
        check_for_a_room(setup)
        if len(start.members) != len(setup.seats) or len(setup.seats) < 2:
            raise InputError("the members are not as many as the seats")
        self.number, self.members = start.round, start.members
        self.seat = start.members.index(member) if member in start.members else None
        seats = [structs.replace(seat, player=Remote()) if seat.is_human else seat for seat in setup.seats]
        if self.seat is not None:
            seats[self.seat] = structs.replace(seats[self.seat], player=Human())
        super().__init__(structs.replace(setup, seats=tuple(seats)))
        self._mirrors = [_Mirror(timeline) for timeline in self.timelines]
        self._read = step_reader(setup.ruleset, len(seats), FROM_A_SERVER)
        self._started_at, self._frame = now, 0
        self.received = 1
        self.is_told_to_the_end = False
        self.sent: list[messages.Keys] = []
        """Every message of keys so far, since any may have to be sent again."""
        self.pilot: Controller | None = None
        self._live: Timeline | None = None
        if self.seat is not None:
            self._live = self.timelines[self.seat] = Timeline(self.setup, self.seat)
            self._live.add(entries.Countdown(FULL_COUNTDOWN))
            self._narrator = Narrator(self._live, as_a_player_says)
        self._outbox = Outbox(self.setup)
        self._rows_sent_so_far = self._said_at = 0
        self._is_urgent = False

    @property
    def recorded(self) -> Sequence[Timeline]:
        return [mirror.timeline for mirror in self._mirrors]

    @property
    def is_starting(self) -> bool:
        return self._frame < FULL_COUNTDOWN // 2

    # What a playthrough asks of a match

    def listen(self, listener: Callable[[int, Event], None]) -> None:
        def unless_catching_up(seat: int, event: Event) -> None:
            if seat == self.seat or self._mirrors[seat].behind < TICKS_PER_SECOND:
                listener(seat, event)

        super().listen(unless_catching_up)

    def send(self, seat: int, entry: entries.Input) -> None:
        live = self._live
        if live is None or seat != self.seat or live.session.outcome:
            return
        if isinstance(entry, entries.Resign):
            live.add(entries.Stop("given_up"))
        elif isinstance(entry, entries.Press | entries.Release | entries.Prime | entries.Aim):
            live.add(entry)
        self._after_change(live)

    def tick(self, seats: Iterable[int] | None = None) -> None:
        """Its time is the server's, and passes in `catch_up`."""

    def pause(self) -> None:
        """Nothing stops a round, so this only lets go of the keys."""
        if self.seat is not None:
            for action in list(self.own.game.keys.down):
                self.send(self.seat, entries.Release(action))

    def count_in(self, ticks: int) -> None:
        """The round has one countdown, which the server began."""

    def lose_time(self, ticks: int) -> None:
        """A stall loses none, since `catch_up` plays it."""

    def call_off(self) -> None:
        """That is for the room's host to ask."""

    def _settle(self) -> None:
        """The server does that."""

    # What a client does with it

    def take_in(self, feed: messages.Feed, now: float) -> None:
        if feed.number != self.received or len(feed.words) != len(self._mirrors) or self.is_told_to_the_end:
            raise InputError("a message is out of its order")
        self.received += 1
        self.is_told_to_the_end = feed.is_over
        # The earliest start that any message implies is the truest, and is never before the real one.
        self._started_at = min(self._started_at, now - min(feed.now, LAST_FRAME) / TICKS_PER_SECOND)
        for mirror, words in zip(self._mirrors, feed.words, strict=True):
            mirror.add(self._read(words))
        for attack in feed.attacks:
            if attack.sender >= len(self._mirrors):
                raise InputError("an attack comes from no seat")
            live = self._live
            if live and attack.receiver == self.seat and not live.session.outcome:
                live.add(self._outbox.take(attack, live.length))

    def catch_up(self, now: float) -> None:
        """Play the own well up to now, and the others' as far as they are known."""
        frame = min(int((now - self._started_at) * TICKS_PER_SECOND + 1e-6), LAST_FRAME)
        due, self._frame = max(frame - self._frame, 0), max(frame, self._frame)
        if live := self._live:
            for _frame in range(min(frame - live.length, STEPS_A_TURN)):
                if self.pilot and self.seat is not None and live.session.is_running:
                    self.pilot.act(partial(self.view, self.seat), partial(self.send, self.seat))
                live.tick()
                self._after_change(live)
        for seat, mirror in enumerate(self._mirrors):
            if self.is_told_to_the_end or seat == self.seat:
                mirror.play(mirror.behind)
            else:
                mirror.play(due + max(mirror.behind - due - SMOOTHING + 3, 0) // 4)
        self._follow_the_server()

    def keys_to_send(self) -> list[messages.Keys]:
        """Return the messages that have fallen due, and keep them in `sent`."""
        live = self._live
        if live is None or not (self._is_urgent or live.length >= self._said_at + limits.FRAMES_A_MESSAGE):
            return []
        self._said_at, self._is_urgent = live.length, False
        words, before = self._narrator.news(), len(self.sent)
        for start in range(0, len(words), WORDS_A_MESSAGE):
            self.sent.append(
                messages.Keys(self.number, len(self.sent), " ".join(words[start : start + WORDS_A_MESSAGE]))
            )
        return self.sent[before:]

    def finish_early(self) -> None:
        """Play all that has come, since no more will."""
        for mirror in self._mirrors:
            mirror.play(mirror.behind, most_steps=float("inf"))

    def _after_change(self, live: Timeline) -> None:
        sent = live.session.stats[Count.SENT]
        if sent > self._rows_sent_so_far:
            self._outbox.add(sent - self._rows_sent_so_far, live.length)
            self._rows_sent_so_far, self._is_urgent = sent, True

    def _follow_the_server(self) -> None:
        if self._live and self.seat is not None:
            theirs = self._mirrors[self.seat].timeline
            if theirs.session.outcome:
                self._live, self.timelines[self.seat] = None, theirs
            elif theirs.session.target not in (None, self._live.session.target):
                self._live.add(entries.Targeted(theirs.session.target or 0))
        if self.is_told_to_the_end and not self.result and all(each.has_caught_up for each in self._mirrors):
            if self._live or not all(each.session.outcome and each.session.place for each in self.timelines):
                raise InputError("the round is over, but a seat has no place")
            self._out_at = dict.fromkeys(range(len(self.timelines)), 0)
            self.result = self._final_result()
