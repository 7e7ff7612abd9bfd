"""What a match adds to the player's stock, stars, records and histories."""

from collections import Counter
from datetime import date

from blockwell.host.earnings import Earnings
from blockwell.host.recorder import FIRST_MOMENTS, Recorder, time_stamp
from blockwell.host.report import Report
from blockwell.play import records
from blockwell.play.history import History, day_of
from blockwell.play.match import Match
from blockwell.play.result import Result
from blockwell.play.rivals import rounds_won
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.store.config import Config
from blockwell.store.profile import Profile
from blockwell.valley.blocks import Block


class Scorekeeper:
    """Follows one match for its `Playthrough`, and is the only writer of what that match earns.

    With no profile it keeps nothing, and with no recorder it keeps only stock.
    """

    def __init__(
        self,
        chosen: MatchSetup,
        match: Match,
        config: Config,
        profile: Profile | None,
        recorder: Recorder | None,
        earns: bool,
        is_seed_chosen: bool,
    ) -> None:
        """`chosen` is the setup before it was dealt, which says what table the game ranks in."""
        self._chosen, self._match = chosen, match
        self._config, self._profile, self._recorder = config, profile, recorder
        self._earns, self._pay = earns, Earnings(chosen.ruleset, config.theme)
        self._is_seed_chosen = is_seed_chosen
        self.is_a_repeat = False
        """Whether the player has seen this deal before, so that it sets no record."""
        self._credited = self._cleared()
        self._lines_credited: list[int] = []

    def credit_stock(self) -> None:
        # This runs after every key and tick, so the blocks are looked at only when rows have been cleared.
        lines = [timeline.session.game.tally.lines for timeline in self._match.timelines]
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

    def finish(self, result: Result) -> Report:
        session, mode = self._match.own, self._chosen.mode
        stars = (
            0
            if self._chosen.is_practice or self._match.is_online
            else mode.stars_for(session.stats, session.outcome)
        )
        report = Report(result, self._earnings(self._cleared()), stars, self._is_seed_chosen)
        if not (self._profile and self._recorder):
            return report
        # Stars cannot be counted twice, so they are saved first, and no kill can lose them.
        star_pay = self._profile.journey.add_stars(mode, stars)
        self._recorder.finish()
        # If the record were written first, a kill could leave a suspended game that would make it again.
        self._profile.replays.wait()
        if self._match.is_online:  # A room's games make no records, since its host sets their terms.
            return report._replace(replay=self._recorder.path)
        for seat in result.seats:
            if seat.fault:
                self._profile.messages.say(f"{seat.fault}.")
        rank, best_before = None, next(iter(self.best_records()), None)
        record = records.record_of(session, time_stamp(), self._recorder.path.name, self._is_seed_chosen)
        if record and not self.is_a_repeat:
            self._profile.records.add(record)
            rank = next((rank for rank, each in enumerate(self.best_records(), 1) if each == record), None)
        self._count_the_round(result)
        history = self._count_the_try(stars)
        return report._replace(
            replay=self._recorder.path, rank=rank, best_before=best_before, history=history, star_pay=star_pay
        )

    def abandon(self) -> None:
        """Count a game that is restarted before its end as lost."""
        self._count_the_try(stars=0)
        if self._match.own.ticks >= FIRST_MOMENTS:
            self._count_the_round(None)

    def best_records(self) -> list[records.Record]:
        if self._profile is None:
            return []
        return records.best(records.table_for(self._profile.records.records, self._chosen))

    def _cleared(self) -> Counter[str | int]:
        """Return the blocks that the people in this match have cleared."""
        cleared: Counter[str | int] = Counter()
        if self._earns:
            for seat in self._chosen.people:
                cleared.update(self._match.session(seat).cleared)
        return cleared

    def _earnings(self, cleared: Counter[str | int]) -> Counter[Block]:
        settings = self._profile.settings.now if self._profile else self._config.settings
        return self._pay.of(cleared, settings)

    def _count_the_round(self, result: Result | None) -> None:
        if self._profile and self._recorder:
            for strength, won in rounds_won(self._chosen, result).items():
                self._profile.add_round(strength, date.today(), won)

    def _count_the_try(self, stars: int) -> History | None:
        """Add this game to its mode's history, unless it has no goal, a chosen seed or no move in it."""
        session, profile = self._match.own, self._profile
        if not (profile and self._recorder and session.mode.goals) or self._is_seed_chosen:
            return None
        if not (session.game.pieces or stars):
            return None
        day = date.today()
        # A daily game that is finished after midnight, or on a later day, belongs to the day of its seed.
        if session.mode.is_daily:
            day = day_of(self._match.setup.seed or 0) or day
        profile.add_try(self._chosen, day, stars > 0 and not session.stats[Count.HINTS], stars)
        return profile.history_of(self._chosen)
