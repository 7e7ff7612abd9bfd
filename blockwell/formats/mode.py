"""A mode as flags, the way that config/modes.toml and a replay's second line hold it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from blockwell.play.modes import Attack, Mode, Speed, Threshold
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.rules.units import TICKS_PER_SECOND

Goal = Annotated[int, Meta(ge=1, le=100_000)]
Rows = Annotated[int, Meta(ge=0, le=40)]
RowsTable = Annotated[tuple[Rows, ...], Meta(min_length=1, max_length=100)]
Words = Annotated[str, Meta(max_length=200)]


class AttackTable(Struct, frozen=True):
    plain: RowsTable
    mini_spin: RowsTable
    full_spin: RowsTable
    combo: RowsTable
    back_to_back: Rows
    all_clear: Rows
    most_rising: Rows


class ModeFlags(Struct, frozen=True, omit_defaults=True):
    title: Words
    about: Words
    lines: Goal | None = None
    layers: Goal | None = None
    """In a pit this takes the place of `lines`."""
    garbage: Goal | None = None
    seconds: Goal | None = None
    race: bool = False
    speed: Speed = "rising"
    forgiving: bool = False
    practice: bool = False
    attack: AttackTable | None = None
    name: Words = ""

    @classmethod
    def of(cls, setup: MatchSetup) -> "ModeFlags":
        mode = setup.mode
        ticks = _threshold(mode.limits, Count.TICKS)
        return cls(
            title="Practice" if setup.practice else mode.title,
            about=mode.about,
            lines=_threshold(mode.goals, Count.LINES),
            layers=_threshold(mode.pit_goals, Count.LINES),
            garbage=mode.rubble or None,
            seconds=ticks // TICKS_PER_SECOND if ticks else None,
            race=mode.is_race,
            speed=mode.speed,
            forgiving=mode.when_full == "empty",
            practice=setup.is_practice,
            attack=AttackTable(**structs.asdict(mode.attack)) if mode.attack else None,
            name=mode.name,
        )

    def to_mode(self, name: str) -> Mode:
        ranking: Literal["time", "score", "none"] = "score"
        if self.race:
            ranking = "time"
        elif self.attack:
            ranking = "none"
        return Mode(
            name=name,
            title=self.title,
            about=self.about,
            goals=_thresholds(Count.RUBBLE, self.garbage) or _thresholds(Count.LINES, self.lines),
            limits=_thresholds(Count.TICKS, self.seconds * TICKS_PER_SECOND if self.seconds else None),
            ranking=ranking,
            speed=self.speed,
            rubble=self.garbage or 0,
            when_full="empty" if self.forgiving else "end",
            attack=Attack(**structs.asdict(self.attack)) if self.attack else None,
            pit_goals=_thresholds(Count.LINES, self.layers),
            only_practice=self.practice,
        )


class ShippedMode(ModeFlags, frozen=True):
    pit_about: Words = ""

    def to_mode(self, name: str) -> Mode:
        return structs.replace(super().to_mode(name), pit_about=self.pit_about)


def _thresholds(count: Count, at_least: int | None) -> tuple[Threshold, ...]:
    return (Threshold(count, at_least),) if at_least else ()


def _threshold(thresholds: tuple[Threshold, ...], count: Count) -> int | None:
    return next((each.at_least for each in thresholds if each.count is count), None)
