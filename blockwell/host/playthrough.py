"""One match, and what it does to the player's folder."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Self

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import PracticeState
from blockwell.host.practice import Practice
from blockwell.host.recorder import Recorder
from blockwell.host.report import Report
from blockwell.host.scorekeeper import Scorekeeper
from blockwell.host.seating import Seating
from blockwell.host.taking_over import with_opponents
from blockwell.i18n import _
from blockwell.play.entries import Input, Press, Prime, Release, Resign
from blockwell.play.history import seed_of
from blockwell.play.marks import mark_of
from blockwell.play.match import Match
from blockwell.play.pacer import Pacer, can_be_raced
from blockwell.play.session import SHORT_COUNTDOWN
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.timeline import Timeline
from blockwell.rules.actions import Action
from blockwell.rules.shapes import Piece
from blockwell.store.config import Config
from blockwell.store.journey import stage_of
from blockwell.store.profile import Profile
from blockwell.store.replays import load_replay

EARLIEST_SAVE = 0.25


class Playthrough:
    """Plays a `Match` for a player, and keeps its replay, its record and the stock that it earns.

    The play screen drives it, and so can anything else, since it needs no window. Nothing else writes
    those three things. Each is settled once: a finished game has its `report`, and an unfinished one is
    suspended when it is closed.
    """

    def __init__(
        self,
        setup: MatchSetup,
        config: Config,
        profile: Profile | None,
        seating: Seating | None = None,
        *,
        timelines: Sequence[Timeline] | None = None,
        practice: PracticeState | None = None,
        path: Path | None = None,
        guided: bool = False,
        line: Sequence[Piece] = (),
        match: Match | None = None,
    ) -> None:
        """Use one of the class methods to make one, or give it a `match` that is played online."""
        self.setup = setup
        """The setup as it was chosen. If it has no seed, a restart deals afresh."""
        self.report: Report | None = None
        self.mismatch: int | None = None
        """The first tick at which a resumed game no longer plays as it was recorded."""
        self._config = config
        self._profile = profile
        self._seating = seating or Seating(config.bot)
        self._guided = guided
        self.pacer: Pacer | None = None
        """The replay that is being raced."""
        self._origin: Sequence[Timeline] = ()
        """The seats that were taken over, standing at the moment from which practice restarts."""
        self._state_at_first = practice or PracticeState()
        if match is None:
            played = timelines[0].setup if timelines else self._deal(setup)
            match = Match(played, self._seating.controllers_for(played), timelines)
        self.match = match
        self.practice: Practice | None = None
        if setup.is_practice and not guided and len(setup.seats) == 1:
            self.practice = Practice(self.match, config.bot, self._state_at_first, line)
        # A game that was taken over has the replay's seed, which nobody chose.
        self._is_seed_chosen = setup.seed is not None and not (practice and practice.taken_over)
        self._recorder: Recorder | None = None
        # A player may try many moves of one review, and those tries would crowd real games out of the list.
        if profile and not (guided or line):
            state = self._practice_state if setup.is_practice else None
            self._recorder = Recorder(profile.replays, self.match, path, state, self._is_seed_chosen)
        self._keeper = Scorekeeper(
            setup, self.match, config, profile, self._recorder, self.earns, self._is_seed_chosen
        )

    @classmethod
    def begin(
        cls,
        setup: MatchSetup,
        config: Config,
        profile: Profile | None,
        seating: Seating | None = None,
        pages: Sequence[FumenPage] = (),
        guided: bool = False,
    ) -> Self:
        """Begin a new match. With no profile, nothing is kept.

        `pages` are those of the fumen that practice starts from. A `guided` game, such as the pit's lesson,
        keeps nothing and has none of practice's tools.
        """
        return cls(setup, config, profile, seating, practice=PracticeState(pages), guided=guided)

    @classmethod
    def resume(cls, path: Path, config: Config, profile: Profile) -> Self:
        """Go on with a suspended game, exactly as it was left. One that is open or over raises InputError."""
        profile.replays.claim(path)
        try:
            return cls._resume_claimed(path, config, profile)
        except BaseException:
            profile.replays.release(path)
            raise

    @classmethod
    def _resume_claimed(cls, path: Path, config: Config, profile: Profile) -> Self:
        replay = load_replay(path)
        if replay.summary.finished:
            raise InputError(_("This game is over, but it can be watched in Replays"))
        setup = replay.timelines[0].setup
        if not replay.is_seed_chosen:
            setup = structs.replace(setup, seed=None)
        # A replay of format 1 holds its mode without the stars.
        if not setup.mode.fingerprint and setup.mode.name in config.modes:
            stars = config.modes[setup.mode.name].setup(setup.ruleset).mode.stars
            setup = structs.replace(setup, mode=structs.replace(setup.mode, stars=stars))
        play = cls(setup, config, profile, timelines=replay.timelines, practice=replay.practice, path=path)
        play.mismatch = replay.mismatch
        if moment := play._practice_state().taken_over:
            own = replay.timelines[setup.own_seat]
            play._origin = [
                each.standing_at(moment if each is own else each.at(moment.frame)).taken_over(each.setup)
                for each in replay.timelines
            ]
        return play

    @classmethod
    def take_over(
        cls, timeline: Timeline, config: Config, profile: Profile | None, line: Sequence[Piece] = ()
    ) -> Self:
        """Practise from the moment at which this timeline stands. The timeline itself is left alone.

        With a `line` from a review, its pieces are outlined one after another, and no replay is kept.
        """
        taken = timeline.taken_over()
        state = PracticeState(taken_over=taken.now)
        play = cls(taken.setup, config, profile, timelines=[taken], practice=state, line=line)
        play._origin = [timeline]
        play.pause()
        return play

    @classmethod
    def take_over_a_match(
        cls, timelines: Sequence[Timeline], seat: int, config: Config, profile: Profile | None
    ) -> Self:
        """Play on in one seat from where these timelines stand, against bots. It earns nothing."""
        taken = with_opponents(timelines, seat, config.bot)
        state = PracticeState(taken_over=taken[seat].now)
        play = cls(taken[seat].setup, config, profile, timelines=taken, practice=state)
        play._origin = timelines
        play.pause()
        return play

    @classmethod
    def race(cls, recorded: Timeline, config: Config, profile: Profile | None) -> Self:
        """Begin the game of a replay afresh, with the same pieces, and with the replay playing beside it."""
        setup, ending = recorded.setup, recorded.standing_at(recorded.end).session
        if not can_be_raced(setup):
            raise InputError(_("Only a game that one player played for a result can be raced"))
        seat = Seat(position=setup.seats[0].position)
        play = cls(structs.replace(setup, seats=(seat,), to_beat=mark_of(ending)), config, profile)
        play.pacer = Pacer(recorded)
        return play

    @property
    def earns(self) -> bool:
        """Whether the rows that are cleared go to the player's stock, and so to the village."""
        return not (self.setup.is_practice or self._guided)

    @property
    def is_a_challenge(self) -> bool:
        return self.earns and stage_of(self.setup.mode) is not None

    # Playing

    def send(self, seat: int, entry: Input) -> None:
        """Pass on a person's input."""
        if self.practice and isinstance(entry, Press | Release):
            if self.match.session(seat).outcome:
                return
            if self.practice.is_waiting:
                if isinstance(entry, Release):
                    return
                self._start_the_practice_clock(self.practice)
        self.match.send(seat, entry)
        self._settle()

    def tick(self, now: float) -> None:
        """Let 1/60 s pass. `now` is in seconds, and only decides when the next save is due."""
        if self.practice:
            self.practice.think()
        if not self.is_held:
            self.match.tick()
        self._settle()
        if self._recorder:
            self._recorder.save_if_due(now)

    def save_if_nearly_due(self, now: float) -> bool:
        """Call this when there is time to spare, since the next tick may have none. Say whether it saved."""
        return self._recorder is not None and self._recorder.save_if_due(now, EARLIEST_SAVE)

    @property
    def is_held(self) -> bool:
        """Whether practice's clock stands, because it waits for a move or its well is full."""
        return self.practice is not None and (self.practice.is_waiting or bool(self.match.session(0).outcome))

    def pause(self) -> None:
        # An entry in the timeline would forget what can be redone, so practice only holds its clock.
        if self.practice:
            self.practice.is_waiting = True
        else:
            self.match.pause()
        # No tick comes during a pause, so the next save that falls due may be hours away.
        if self._recorder:
            self._recorder.suspend()

    def unpause(self, held: Iterable[tuple[int, Action]] = ()) -> None:
        """Go on after a short countdown or, in practice, at the next move. A still game needs none."""
        if self.practice:
            self.practice.is_waiting = True
        else:
            self.count_in(0 if self.setup.mode.speed == "still" else SHORT_COUNTDOWN, held)

    def count_in(self, ticks: int, held: Iterable[tuple[int, Action]] = ()) -> None:
        """Go on after so many ticks, with the player's present handling.

        `held` gives the seat and action of each key that is already down, which charges meanwhile.
        """
        if self._profile and not self.match.is_online:
            for seat, handling in zip(self.setup.people, self._profile.settings.now.handlings, strict=False):
                if self.match.session(seat).game.handling != handling:
                    self.match.send(seat, handling)
        self.match.count_in(ticks)
        for seat, action in held:
            self.match.send(seat, Prime(action))

    def give_up(self) -> None:
        """Leave the match. Among three or more, it then ends for the rest too."""
        self.send(self.setup.own_seat, Resign())
        if len(self.setup.seats) > 2:
            self.call_off()

    def call_off(self) -> None:
        self.match.call_off()
        self._settle()

    def restarted(self, same_deal: bool = False) -> Self:
        """Leave this match, and return its next round, or else the same one begun again.

        It gets a fresh seed, unless the player chose one or asks for the `same_deal`. A bot program stays
        running for it.
        """
        chosen = self._next_setup()
        setup = self.match.setup if same_deal else self._deal(chosen)
        self.match.stop_controllers()
        if self.report is None:
            self._keeper.abandon()
        if self._recorder:
            self._recorder.abandon()
        config, profile = self._config, self._profile
        if len(self._origin) > 1:
            again = self.take_over_a_match(self._origin, self.setup.own_seat, config, profile)
        elif self._origin:
            again = self.take_over(
                self._origin[0], config, profile, self.practice.line if self.practice else ()
            )
        else:
            timelines = [Timeline(setup, seat) for seat in range(len(setup.seats))]
            again = type(self)(
                chosen, config, profile, self._seating, timelines=timelines, guided=self._guided
            )
        again._keeper.is_a_repeat = same_deal
        again.pacer = self.pacer and Pacer(self.pacer.recorded)
        if again.practice and self.practice:
            again.practice.set_up_like(self.practice)
        return again

    def _next_setup(self) -> MatchSetup:
        """Return the setup with this round's win counted, and each seat aiming as it does now."""
        seats = list(self.setup.seats)
        for number, timeline in enumerate(self.match.timelines):
            if not isinstance(timeline.session.aim, int):
                seats[number] = structs.replace(seats[number], aim=timeline.session.aim)
        setup = structs.replace(self.setup, seats=tuple(seats))
        return setup.next_round(self.match.result.winner) if self.match.result else setup

    def close(self) -> None:
        """Leave the match. If it is unfinished, it can be resumed from its replay."""
        # The save comes first, since a bot program may be slow to close.
        if self._recorder:
            self._recorder.close()
        self.match.close()

    def best_splits(self) -> tuple[int, ...]:
        """Return the splits of the player's best game in this mode, if there is one."""
        best = self._keeper.best_records()
        return best[0].splits if best else ()

    # Keeping

    def _deal(self, setup: MatchSetup) -> MatchSetup:
        """Return the setup as it is played, with a seed, a start and the player's handling."""
        if setup.mode.is_daily and setup.seed is None:
            setup = structs.replace(setup, seed=seed_of(date.today()))
        return dealt(setup.with_handling(*self._profile.settings.now.handlings) if self._profile else setup)

    def _practice_state(self) -> PracticeState:
        return self.practice.state if self.practice else self._state_at_first

    def _start_the_practice_clock(self, practice: Practice) -> None:
        practice.go_on()
        # The keys that were down at the moment gone back to are not down now.
        for action in list(self.match.session(0).game.keys.down):
            self.match.send(0, Release(action))
        self.count_in(0)

    def _settle(self) -> None:
        if self.practice:
            self.practice.follow_the_game(
                bool(self._profile and self._profile.settings.now.game.retry_faults)
            )
        if self.pacer:
            self.pacer.keep_up_with(self.match.own)
        self._keeper.credit_stock()
        if self.match.result and not self.report:
            self.report = self._keeper.finish(self.match.result)
