"""One match, and what it does to the player's folder."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Self

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import PracticeState
from blockwell.host.earnings import earnings_for
from blockwell.host.practice import Practice
from blockwell.host.recorder import Recorder, time_stamp
from blockwell.host.report import Report
from blockwell.host.seating import Seating
from blockwell.i18n import _
from blockwell.play import records
from blockwell.play.entries import Input, Press, Prime, Release, Resign
from blockwell.play.history import History, day_of, seed_of
from blockwell.play.match import Match
from blockwell.play.result import Result
from blockwell.play.session import SHORT_COUNTDOWN
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.play.timeline import Timeline
from blockwell.rules.actions import Action
from blockwell.rules.shapes import Piece
from blockwell.store.config import Config
from blockwell.store.journey import stage_of
from blockwell.store.profile import Profile
from blockwell.store.replays import load_replay
from blockwell.valley.blocks import Block


class Playthrough:
    """Plays a `Match` for a player, and keeps its replay, its record and the stock that it earns.

    The play screen drives it, and so can anything else, since it needs no window. It is the only writer of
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
    ) -> None:
        """Use `begin`, `resume` or `take_over` to make one."""
        self.setup = setup
        """The setup as it was chosen. If it has no seed, a restart deals afresh."""
        self.report: Report | None = None
        self.mismatch: int | None = None
        """The first tick at which a resumed game no longer plays as it was recorded."""
        self._config = config
        self._profile = profile
        self._seating = seating or Seating(config.bot)
        self._guided = guided
        self._is_a_repeat = False
        """Whether the player has seen this deal before, so that it sets no record."""
        self._origin: Timeline | None = None
        """The game that was taken over, standing at the moment from which practice restarts."""
        played = timelines[0].setup if timelines else self._deal(setup)
        self.match = Match(played, self._seating.controllers_for(played), timelines)
        self.practice: Practice | None = None
        if setup.is_practice and not guided:
            self.practice = Practice(self.match, config.bot, practice or PracticeState(), line)
        # A game that was taken over has the replay's seed, which nobody chose.
        self._is_seed_chosen = setup.seed is not None and not (practice and practice.taken_over)
        self._recorder: Recorder | None = None
        # A player may try many moves of one review, and those tries would crowd real games out of the list.
        if profile and not (guided or line):
            state = self._practice_state if self.practice else None
            self._recorder = Recorder(profile.replays, self.match, path, state, self._is_seed_chosen)
        self._credited = self._cleared()
        self._lines_credited: list[int] = []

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
            play._origin = replay.timelines[0].standing_at(moment).taken_over()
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
        play._origin = timeline
        play.pause()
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
        if self._profile:
            handling = self._profile.settings.now.handling
            for seat in self.setup.people:
                if self.match.session(seat).game.handling != handling:
                    self.match.send(seat, handling)
        self.match.count_in(ticks)
        for seat, action in held:
            self.match.send(seat, Prime(action))

    def give_up(self) -> None:
        self.send(0, Resign())

    def restarted(self, same_deal: bool = False) -> Self:
        """Leave this match, and return the same one begun again. A bot program stays running for it.

        It gets a fresh seed, unless the player chose one or asks for the `same_deal`.
        """
        setup = self.match.setup if same_deal else self._deal(self.setup)
        self.match.stop_controllers()
        if self.report is None:
            self._count_the_try(stars=0)
        if self._recorder:
            self._recorder.abandon()
        if self._origin:
            line = self.practice.line if self.practice else ()
            again = self.take_over(self._origin, self._config, self._profile, line)
        else:
            timelines = [Timeline(setup, seat) for seat in range(len(setup.seats))]
            again = type(self)(
                self.setup,
                self._config,
                self._profile,
                self._seating,
                timelines=timelines,
                guided=self._guided,
            )
        again._is_a_repeat = same_deal
        if again.practice and self.practice:
            again.practice.set_up_like(self.practice)
        return again

    def close(self) -> None:
        """Leave the match. If it is unfinished, it can be resumed from its replay."""
        # The save comes first, since a bot program may be slow to close.
        if self._recorder:
            self._recorder.close()
        self.match.close()

    def best_splits(self) -> tuple[int, ...]:
        """Return the splits of the player's best game in this mode, if there is one."""
        best = self._best_records()
        return best[0].splits if best else ()

    # Keeping

    def _deal(self, setup: MatchSetup) -> MatchSetup:
        """Return the setup as it is played, with a seed, a start and the player's handling."""
        if setup.mode.is_daily and setup.seed is None:
            setup = structs.replace(setup, seed=seed_of(date.today()))
        return dealt(setup.with_handling(self._profile.settings.now.handling) if self._profile else setup)

    def _practice_state(self) -> PracticeState:
        return self.practice.state if self.practice else PracticeState()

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
        self._credit_stock()
        if self.match.result and not self.report:
            self.report = self._finish(self.match.result)

    def _cleared(self) -> Counter[str | int]:
        """Return the blocks that the people in this match have cleared. Practice earns none."""
        cleared: Counter[str | int] = Counter()
        if self.earns:
            for seat in self.setup.people:
                cleared.update(self.match.session(seat).cleared)
        return cleared

    def _earnings(self, cleared: Counter[str | int]) -> Counter[Block]:
        settings = self._profile.settings.now if self._profile else self._config.settings
        return earnings_for(cleared, self.setup.ruleset, self._config.theme, settings)

    def _credit_stock(self) -> None:
        # This runs after every key and tick, so the blocks are looked at only when rows have been cleared.
        lines = [timeline.session.game.tally.lines for timeline in self.match.timelines]
        if self._profile and lines != self._lines_credited:
            self._lines_credited = lines
            cleared = self._cleared()
            earned = self._earnings(cleared - self._credited)
            self._credited = cleared
            if earned and self._recorder:
                # Stock saved ahead of the replay would be earned again if the game were killed and resumed.
                self._recorder.when_saved(self._profile.valleys.earn_unsaved(earned))
            elif earned:
                self._profile.valleys.earn(earned)

    def _finish(self, result: Result) -> Report:
        session = self.match.session(0)
        stars = 0 if self.setup.is_practice else self.setup.mode.stars_for(session.stats, session.outcome)
        report = Report(result, self._earnings(self._cleared()), stars, self._is_seed_chosen)
        if not (self._profile and self._recorder):
            return report
        # Stars cannot be counted twice, so they are saved first, and no kill can lose them.
        star_pay = self._profile.journey.add_stars(self.setup.mode, stars)
        self._recorder.finish()
        # If the record were written first, a kill could leave a suspended game that would make it again.
        self._profile.replays.wait()
        for seat in result.seats:
            if seat.fault:
                self._profile.messages.say(f"{seat.fault}.")
        rank, best_before = None, next(iter(self._best_records()), None)
        name = self._recorder.path.name
        record = records.record_of(session, time_stamp(), name, self._is_seed_chosen)
        if record and not self._is_a_repeat:
            self._profile.records.add(record)
            rank = next((rank for rank, each in enumerate(self._best_records(), 1) if each == record), None)
        history = self._count_the_try(stars)
        return report._replace(
            replay=self._recorder.path, rank=rank, best_before=best_before, history=history, star_pay=star_pay
        )

    def _count_the_try(self, stars: int) -> History | None:
        """Add this game to its mode's history, unless it has no goal, a chosen seed or no move in it."""
        session, profile = self.match.session(0), self._profile
        if not (profile and self._recorder and session.mode.goals) or self._is_seed_chosen:
            return None
        if not (session.game.pieces or stars):
            return None
        day = date.today()
        # A daily game that is finished after midnight, or on a later day, belongs to the day of its seed.
        if session.mode.is_daily:
            day = day_of(self.match.setup.seed or 0) or day
        profile.add_try(self.setup, day, stars > 0 and not session.stats[Count.HINTS], stars)
        return profile.history_of(self.setup)

    def _best_records(self) -> list[records.Record]:
        if self._profile is None:
            return []
        return records.best(records.table_for(self._profile.records.records, self.setup))
