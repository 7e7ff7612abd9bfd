"""The server's own playing of a round. It has no clock: `now` is the frame that the round has reached."""

from collections.abc import Iterable, Mapping
from functools import partial

from blockwell.formats.live_words import Step, Take
from blockwell.formats.messages import Attack
from blockwell.net import limits
from blockwell.net.crossing import Inbox
from blockwell.net.limits import Allowance, BreachError
from blockwell.play import entries
from blockwell.play.aiming import target_for
from blockwell.play.controller import Controller, SeatView
from blockwell.play.session import FULL_COUNTDOWN
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.play.timeline import Timeline
from blockwell.rules.units import TICKS_PER_SECOND

BOTS_PLAY_ON = 5 * TICKS_PER_SECOND
"""Once every person is out, the round goes on among the bots for only so long."""


class _Seat:
    def __init__(self, setup: MatchSetup, number: int) -> None:
        self.timeline = Timeline(setup, number)
        self.timeline.add(entries.Countdown(FULL_COUNTDOWN))
        self.session = self.timeline.session
        self.inbox = Inbox(setup)
        self.keys = Allowance(limits.KEYS_A_FRAME, limits.KEYS_AT_ONCE, 0)
        self.sent = 0
        self.locks = 0
        self.debt: tuple[int, int] | None = None
        """After an absence: when its first attack left, and the rows that the seat had had by its last."""
        self.lasted: int | None = None
        """Once it is out, the frame until which it counts as having played."""
        self.timely_score = 0
        """Its score, as far as its keys have come in time."""

    @property
    def overdue_since(self) -> int | None:
        oldest = self.inbox.oldest
        return oldest.at if oldest and self.timeline.length > oldest.at + limits.OVERDUE else None

    @property
    def owes_since(self) -> int | None:
        """The frame from which it has played without rows that it should have had to face."""
        if self.debt and self.session.rows_received - len(self.session.garbage.waiting) >= self.debt[1]:
            self.debt = None
        return self.debt[0] if self.debt else self.overdue_since


class Referee:
    """Plays each seat's keys as they come, and alone decides attacks, knock-outs and places.

    Seats stand at different frames, so places go by the frame at which each went out, and nobody wins
    until they have played past everyone else's. Nothing can be gained by being late: see `_pass_on` and
    `_note_the_end`.
    """

    def __init__(self, setup: MatchSetup, bots: Mapping[int, Controller]) -> None:
        self.setup = setup
        self._seats = [_Seat(setup, number) for number in range(len(setup.seats))]
        self.timelines = [seat.timeline for seat in self._seats]
        self._sessions = [seat.session for seat in self._seats]
        self._bots = bots
        self.attacks: list[Attack] = []
        self.is_over = False
        for number in range(len(self._seats)):
            self._take_aim(number)

    def play(self, number: int, steps: Iterable[Step], now: int) -> None:
        """Play what a person has sent, or raise BreachError. What follows their game's end is ignored."""
        seat = self._seats[number]
        for step in steps:
            if seat.session.outcome:
                break
            if isinstance(step, int):
                if seat.timeline.length + step > now + limits.MOST_AHEAD:
                    raise BreachError("clock")
                self._tick(number, step, now)
            elif isinstance(step, Take):
                self._take(seat)
            elif isinstance(step, entries.Check):
                if step.sum != seat.session.checksum():
                    raise BreachError("checksum")
            elif seat.keys.spend(1, seat.timeline.length):
                self._enter(number, now, step)
            else:
                raise BreachError("flood")
        self._judge(now)

    def advance(self, now: int) -> None:
        """Bring the bots and the finished seats up to now, and put out whoever has been away too long."""
        for number, seat in enumerate(self._seats):
            if number in self._bots or seat.session.outcome:
                self._tick(number, now - seat.timeline.length, now)
                continue
            # A seat whose keys come, but which takes no attacks, is as far away as one that sends nothing.
            oldest = seat.inbox.oldest
            if now > min(seat.timeline.length, oldest.at if oldest else now) + limits.GRACE + limits.LATE:
                self.stop(number, entries.Stop("dropped"), now)
        self._judge(now)

    def stop(self, number: int, why: entries.Stop, now: int) -> None:
        if not self._sessions[number].outcome:
            self.timelines[number].add(why)
            self._note_the_end(number, now)

    def call_off(self, now: int, why: entries.Stop) -> None:
        """End the round for all who still play."""
        for number in self._playing():
            self.stop(number, why, now)
        self._judge(now)

    def _playing(self) -> list[int]:
        return [number for number, session in enumerate(self._sessions) if not session.outcome]

    # Playing

    def _tick(self, number: int, frames: int, now: int) -> None:
        seat, bot = self._seats[number], self._bots.get(number)
        for _frame in range(frames):
            if bot and seat.session.is_running:
                bot.act(partial(SeatView.of, seat.session), partial(self._enter, number, now))
            seat.timeline.tick()
            if seat.lasted is None:
                self._after_change(number, now)

    def _enter(self, number: int, now: int, entry: entries.Entry | entries.Resign) -> None:
        if isinstance(entry, entries.Resign):
            self.stop(number, entries.Stop("given_up"), now)
        elif self._seats[number].lasted is None:
            self.timelines[number].add(entry)
            self._after_change(number, now)
            if isinstance(entry, entries.Aim):
                self._take_aim(number)

    def _take(self, seat: _Seat) -> None:
        if seat.inbox.oldest is None:
            raise BreachError("forbidden")
        since = seat.owes_since if seat.overdue_since is not None else None
        seat.timeline.add(seat.inbox.take(seat.timeline.length))
        if since is not None:
            seat.debt = (since, seat.session.rows_received)

    def _after_change(self, number: int, now: int) -> None:
        seat = self._seats[number]
        game = seat.session.game
        # A lock counts only once its rows have gone, since that is when its attack leaves.
        if (locks := game.pieces - bool(game.marked)) != seat.locks:
            seat.locks = locks
            if now <= seat.timeline.length + limits.LATE:
                seat.timely_score = game.tally.score
            sent = seat.session.stats[Count.SENT]
            if sent > seat.sent and self.setup.mode.opponents:
                self._pass_on(number, seat.inbox.cross(sent - seat.sent, seat.timeline.length), now)
            seat.sent = sent
            self._take_aim(number)
        if seat.session.outcome:
            self._note_the_end(number, now)

    def _pass_on(self, number: int, rows: int, now: int) -> None:
        """Send an attack, unless it was made in an absence: those would all land at once, and from safety."""
        seat = self._seats[number]
        target = seat.session.target
        if target is None or self._sessions[target].outcome:
            target = target_for(number, self._sessions)
        is_late = now > seat.timeline.length + limits.LATE or seat.overdue_since is not None
        if not rows or target is None or is_late:
            return
        receiver = self._seats[target]
        attack = Attack(len(self.attacks), number, target, min(rows, 999), now, receiver.inbox.attacks_made)
        self.attacks.append(attack)
        receiver.inbox.add(attack)
        if target in self._bots:
            self._take(receiver)

    def _take_aim(self, number: int) -> None:
        session = self._sessions[number]
        if len(self._seats) > 2 and self.setup.mode.opponents and not session.outcome:
            target = target_for(number, self._sessions)
            if target is not None and target != session.target:
                self.timelines[number].add(entries.Targeted(target))

    # Judging

    def _note_the_end(self, number: int, now: int) -> None:
        seat = self._seats[number]
        if not self.setup.mode.opponents:
            # A race in slow motion is timed by the server's clock.
            seat.lasted = max(seat.timeline.length, now - limits.LATE)
            return
        # The time in an absence counts only for a seat that outlives the rows that were sent in it.
        owes_since = seat.owes_since
        seat.lasted = seat.timeline.length if owes_since is None else owes_since
        for other in self._playing():
            if self._sessions[other].target == number:
                self._take_aim(other)

    def _judge(self, now: int) -> None:
        playing = self._playing()
        if self.is_over:
            return
        if not playing:
            self._give_out_the_places()
        elif now >= limits.LONGEST_ROUND:
            self.call_off(now, entries.Stop("time_up"))
        elif self.setup.mode.opponents and len(playing) == 1:
            latest = max((seat.lasted or 0 for seat in self._seats), default=0)
            last = self._seats[playing[0]]
            if last.timeline.length >= latest and last.owes_since is None:
                self.call_off(now, entries.Stop("won"))
        elif self._bots.keys() >= set(playing):
            people = (seat for number, seat in enumerate(self._seats) if number not in self._bots)
            if now > max((seat.lasted or 0 for seat in people), default=0) + BOTS_PLAY_ON:
                self.call_off(now, entries.Stop("beaten"))

    def _give_out_the_places(self) -> None:
        self.is_over = True
        standings = [self._standing(seat) for seat in self._seats]
        length = max(timeline.length for timeline in self.timelines)
        for timeline, standing in zip(self.timelines, standings, strict=True):
            for _frame in range(length - timeline.length):
                timeline.tick()
            timeline.add(entries.Placed(1 + sum(other > standing for other in standings)))

    def _standing(self, seat: _Seat) -> tuple[int, ...]:
        """Return what the seat is ranked by. More is better."""
        session, mode, lasted = seat.session, self.setup.mode, seat.lasted or 0
        if not mode.opponents and mode.ranking == "score":
            return (session.outcome not in ("forfeit", "dropped", "given_up"), seat.timely_score)
        if session.outcome in ("goal", "won"):
            return 2, -session.game.pieces if mode.ranking == "pieces" else 0, -lasted
        if not mode.opponents:
            progress = mode.progress(session.stats)
            return 0, progress.done if progress else lasted
        if session.outcome == "time_up":
            return (1,)
        # Of those who stood when the round was called off, the lowest stack is first.
        if session.outcome == "beaten":
            return 1, -session.game.well.height() - len(session.garbage.waiting), session.stats[Count.SENT]
        return 0, lasted
