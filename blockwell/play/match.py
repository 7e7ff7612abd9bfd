"""The referee of one to eight games that are played side by side."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Self

from msgspec import structs

from blockwell.errors import InputError
from blockwell.i18n import _
from blockwell.play.aiming import target_for
from blockwell.play.controller import Controller, SeatView
from blockwell.play.entries import Countdown, Incoming, Input, Pause, Placed, Resign, Stall, Stop, Targeted
from blockwell.play.result import Result, SeatResult
from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.stats import Count
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.events import Event
from blockwell.rules.position import Position


class Match:
    """Plays a setup to its result: it takes each seat's input, passes attacks on, and gives out the places.

    Everything that runs a game goes through it, in a window or not. It has no clock, file or window, and
    nothing else writes to its timelines. An attack is an entry in the timeline of the seat that gets it, so
    each seat replays without the others.
    """

    is_online = False
    """Whether it is a copy of a match that a server referees, and so can be neither paused nor resumed."""

    def __init__(
        self,
        setup: MatchSetup,
        controllers: Mapping[int, Controller] | None = None,
        timelines: Sequence[Timeline] | None = None,
    ) -> None:
        """A seat with no controller is played through `send`."""
        setup.check()
        # Several seats can race only on a server, whose replay may then be loaded here.
        if len(setup.seats) > 1 and not (setup.mode.opponents or self.is_online or timelines):
            raise InputError("mode", _("{mode} is for one player").format(mode=setup.mode.name))
        self.setup = setup.seeded()
        if timelines is None:
            timelines = [Timeline(self.setup, seat) for seat in range(len(setup.seats))]
        self.timelines = list(timelines)
        self._own_seat = setup.own_seat
        self.result: Result | None = None
        """None until the match is over."""
        self.on_change: Callable[[], None] | None = None
        """It is called after each input and each tick, including every key of a controller."""
        self._controllers = dict(controllers or {})
        self._delivered = self._rows_sent()
        self._faults: dict[int, str] = {}
        self._has_resigned = False
        self._aimed_at = [self._aiming_moment(timeline.session) for timeline in self.timelines]
        self._out_at = {
            seat: timeline.session.game.ticks
            for seat, timeline in enumerate(self.timelines)
            if timeline.session.outcome
        }
        """For each seat whose game has ended, the tick of the match on which it did."""
        self._settle()

    @classmethod
    def resumed(
        cls, timelines: Sequence[Timeline], controllers: Mapping[int, Controller] | None = None
    ) -> Self:
        """Go on from where these timelines stand."""
        return cls(timelines[0].setup, controllers, timelines)

    # Looking

    @property
    def seats(self) -> list[Seat]:
        """The seats of the setup, with the names that their controllers have given since."""
        seats = list(self.setup.seats)
        for number, controller in self._controllers.items():
            if controller.name:
                seats[number] = structs.replace(seats[number], name=controller.name)
        return seats

    def session(self, seat: int) -> Session:
        return self.timelines[seat].session

    @property
    def own(self) -> Session:
        """The game of the first person or, among bots, of the first seat."""
        return self.timelines[self._own_seat].session

    @property
    def recorded(self) -> Sequence[Timeline]:
        """The timelines of which its replay is made."""
        return self.timelines

    @property
    def living(self) -> list[int]:
        return [seat for seat, timeline in enumerate(self.timelines) if not timeline.session.outcome]

    def view(self, seat: int) -> SeatView:
        return SeatView.of(self.session(seat))

    def listen(self, listener: Callable[[int, Event], None]) -> None:
        """Tell this listener, and no other, of every seat's events from now on."""
        for seat, timeline in enumerate(self.timelines):
            timeline.listen(partial(listener, seat))

    # Playing

    def send(self, seat: int, entry: Input) -> None:
        """Take a player's input. It acts at once, and so does any attack or ending that comes of it."""
        if self.result is None:
            self._write(seat, entry)
            self._settle()

    def tick(self, seats: Iterable[int] | None = None) -> None:
        """Let 1/60 s pass for these seats, or for all. Nothing passes in a pause or after the end."""
        if self.result is not None:
            return
        numbers = range(len(self.timelines)) if seats is None else seats
        ticking = [seat for seat in numbers if not self.session(seat).paused]
        # Nothing is settled until every controller has acted, so no seat gains by its place in the order.
        for seat in ticking:
            if seat in self._controllers and self.session(seat).is_running:
                self._controllers[seat].act(partial(self.view, seat), partial(self._write, seat))
        for seat in ticking:
            self.timelines[seat].tick()
        self._settle()
        if self.on_change:
            self.on_change()

    def pause(self) -> None:
        self._rule(Pause())
        self.stop_controllers()

    def count_in(self, ticks: int) -> None:
        """End any pause, and let play begin after so many ticks."""
        self._rule(Countdown(ticks))

    def lose_time(self, ticks: int) -> None:
        """Note that the computer stalled for so many ticks. Only a race counts them."""
        if ticks and self.setup.mode.is_race and not self.setup.is_practice:
            self._rule(Stall(ticks))

    def call_off(self) -> None:
        """End a match among those who still stand. The lowest stack wins, and then the most rows sent."""

        def standing(seat: int) -> tuple[int, int]:
            session = self.session(seat)
            return session.game.well.height() + len(session.garbage.waiting), -session.stats[Count.SENT]

        if self.result is None:
            standings = {seat: standing(seat) for seat in self.living}
            for seat in sorted(standings, key=standing)[1:]:
                ahead = sum(other < standings[seat] for other in standings.values())
                self.timelines[seat].add(Stop("beaten"))
                self.timelines[seat].add(Placed(max(ahead + 1, 2)))
            self._settle()

    def close(self) -> None:
        for controller in self._controllers.values():
            controller.close()

    def stop_controllers(self) -> None:
        for controller in self._controllers.values():
            controller.stop()

    # Practice

    def rearrange(self, position: Position) -> None:
        """Set the stack, the hold and the queue."""
        self._check_it_is_alone()
        self._check_nothing_is_at_stake()
        self.timelines[0].add(position)

    def attack(self, rows: int) -> None:
        """Send rows to the first seat, as an opponent would."""
        self._check_nothing_is_at_stake()
        if self.result is None:
            self.timelines[0].add(Incoming(rows))

    def seek(self, moment: Moment) -> None:
        """Go back or on to a moment. What lies after it is forgotten at the next input or tick."""
        self._check_it_is_alone()
        self._check_nothing_is_at_stake()
        self.timelines[0].seek(moment)
        self._delivered = self._rows_sent()

    def _check_nothing_is_at_stake(self) -> None:
        if not self.setup.is_practice and self.setup.mode.ranking != "none":
            raise ValueError("a game that counts cannot be rearranged or undone")

    def _check_it_is_alone(self) -> None:
        if len(self.timelines) > 1:
            raise ValueError("a match counts for all its seats, so it cannot be rearranged or undone")

    # Refereeing

    def _write(self, seat: int, entry: Input) -> None:
        if isinstance(entry, Resign):
            self._has_resigned = True
            self._faults[seat] = entry.fault
            self.timelines[seat].add(Stop("forfeit" if entry.fault else "given_up"))
        else:
            self.timelines[seat].add(entry)
        if self.on_change:
            self.on_change()

    def _rule(self, ruling: Pause | Countdown | Stall) -> None:
        if self.result is None:
            for timeline in self.timelines:
                timeline.add(ruling)

    def _rows_sent(self) -> list[int]:
        return [timeline.session.stats[Count.SENT] for timeline in self.timelines]

    def _settle(self) -> None:
        # A full well does not end practice, since the move can be undone.
        if len(self.timelines) == 1 and self.setup.is_practice and not self._has_resigned:
            return
        if len(self.timelines) == 1 and not self.timelines[0].session.outcome:
            return
        living = self.living
        if len(self.timelines) > 1:
            self._deliver_attacks(living)
            if any(timeline.session.outcome == "goal" for timeline in self.timelines):
                while living:
                    self.timelines[living.pop()].add(Stop("beaten"))
            elif len(living) == 1:
                self.timelines[living.pop()].add(Stop("won"))
        if len(living) + len(self._out_at) != len(self.timelines):
            self._note_who_is_out(living)
        if len(self.timelines) > 2:
            self._take_aim(living)
        if not living:
            self.result = self._final_result()

    def _deliver_attacks(self, living: Sequence[int]) -> None:
        """Send each seat's new rows to the target that it was shown, or else to a new one."""
        for seat, sent in enumerate(self._rows_sent()):
            rows = sent - self._delivered[seat]
            if not rows:
                continue
            self._delivered[seat] = sent
            target = self.session(seat).target
            if target not in living:
                target = target_for(seat, [timeline.session for timeline in self.timelines])
            if target is not None:
                self.timelines[target].add(Incoming(rows, seat if len(self.timelines) > 2 else None))

    def _take_aim(self, living: Sequence[int]) -> None:
        """Give a seat a new target only between its pieces, so that it hits the well that it was shown."""
        for seat in living:
            session = self.session(seat)
            moment = self._aiming_moment(session)
            if moment != self._aimed_at[seat] or session.target not in living:
                self._aimed_at[seat] = moment
                target = target_for(seat, [timeline.session for timeline in self.timelines])
                if target is not None and target != session.target:
                    self.timelines[seat].add(Targeted(target))

    @staticmethod
    def _aiming_moment(session: Session) -> tuple[int, object]:
        # A lock counts only once its rows have gone, since that is when its attack leaves.
        return session.game.pieces - bool(session.game.marked), session.aim

    def _note_who_is_out(self, living: Sequence[int]) -> None:
        now = max(timeline.session.game.ticks for timeline in self.timelines)
        for seat in range(len(self.timelines)):
            if seat not in living and seat not in self._out_at:
                self._out_at[seat] = now
                if seat in self._controllers:
                    self._controllers[seat].stop()

    def _final_result(self) -> Result:
        def standing(seat: int) -> tuple[bool, int, bool]:
            outcome = self.session(seat).outcome
            return outcome in ("won", "goal", "time_up"), self._out_at[seat], outcome == "beaten"

        results = []
        for number, seat in enumerate(self.seats):
            session = self.session(number)
            assert session.outcome is not None
            place = 1 + sum(standing(other) > standing(number) for other in self._out_at)
            has_won = session.outcome in ("won", "goal")
            if session.place:
                place = session.place
                has_won = place == 1 and [each.session.place for each in self.timelines].count(1) == 1
            fault = self._faults.get(number, "")
            results.append(SeatResult(seat.name, place, session.outcome, dict(session.stats), has_won, fault))
        return Result(tuple(results))
