"""What a game is for: its goals, its limits, and how it is ranked."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from msgspec import Struct, structs

from blockwell.errors import InputError
from blockwell.i18n import _
from blockwell.play.stats import Count
from blockwell.rules import events
from blockwell.rules.ruleset import Ruleset, entry

Outcome = events.Ending | Literal["goal", "time_up", "given_up", "won", "forfeit"]
Speed = Literal["rising", "steady", "first"]
"""A steady game stays on its start level, and a "first" one on the ruleset's first level."""


class Attack(Struct, frozen=True):
    """The rows that a clear sends. The tables are for 1, 2, 3... rows, and `combo` for clears in a row."""

    plain: tuple[int, ...]
    mini_spin: tuple[int, ...]
    full_spin: tuple[int, ...]
    combo: tuple[int, ...]
    back_to_back: int
    all_clear: int
    most_rising: int

    def rows_for(self, lock: events.Locked, back_to_back: bool, combo: int) -> int:
        """`combo` is how many clearing locks came straight before this one."""
        if not lock.lines:
            return 0
        table = {"none": self.plain, "mini": self.mini_spin, "full": self.full_spin}[lock.spin]
        rows = entry(table, lock.lines - 1) + entry(self.combo, combo)
        if back_to_back:
            rows += self.back_to_back
        if lock.all_clear:
            rows += self.all_clear
        return rows


class Threshold(Struct, frozen=True):
    count: Count
    at_least: int

    def is_reached(self, stats: Mapping[Count, int]) -> bool:
        return stats[self.count] >= self.at_least


class Progress(NamedTuple):
    """How far a game has come towards its goal."""

    done: int
    goal: int


class Mode(Struct, frozen=True):
    """What a game is for, as plain data.

    A `Session` asks it after every key and tick whether the game has ended, the HUD asks it for the
    progress, and the records ask it for a rank. It never changes, and no code asks for a mode by name.
    """

    name: str
    title: str
    about: str = ""
    goals: tuple[Threshold, ...] = ()
    """The game is won once all of them are reached."""
    limits: tuple[Threshold, ...] = ()
    """The game ends once any of them is reached."""
    ranking: Literal["time", "score", "none"] = "score"
    speed: Speed = "rising"
    rubble: int = 0
    when_full: Literal["end", "empty"] = "end"
    attack: Attack | None = None
    pit_goals: tuple[Threshold, ...] = ()
    """In a pit these take the place of `goals`, and `pit_about` takes the place of `about`."""
    pit_about: str = ""
    only_practice: bool = False
    """Whether every game of it is played as practice."""

    @property
    def is_race(self) -> bool:
        return self.ranking == "time"

    def can_be_played_in(self, pit: bool) -> bool:
        return not (pit and (self.rubble or self.attack))

    def check(self, ruleset: Ruleset, level: int | None = None) -> None:
        """Refuse a ruleset or a start level under which this mode cannot be played."""
        if not self.can_be_played_in(ruleset.size.is_pit):
            raise InputError("mode", _("{mode} needs a flat well").format(mode=self.name))
        if self.speed == "first" and level not in (None, ruleset.levels.first):
            raise InputError("level", _("{mode} is always played on the first level").format(mode=self.name))

    def under(self, ruleset: Ruleset) -> Self:
        """Return the mode with the goals and the description that hold under this ruleset."""
        if ruleset.size.is_pit:
            return structs.replace(self, goals=self.pit_goals, about=self.pit_about or self.about)
        return self

    def without_an_end(self) -> Self:
        return structs.replace(self, goals=(), limits=())

    def outcome(self, stats: Mapping[Count, int]) -> Outcome | None:
        """Return how the game ends with these counts, or None if it goes on. The goal is tested first."""
        if self.goals and all(goal.is_reached(stats) for goal in self.goals):
            return "goal"
        for limit in self.limits:
            if limit.is_reached(stats):
                return "time_up"
        return None

    def progress(self, stats: Mapping[Count, int]) -> Progress | None:
        """Return the progress towards the first goal, or None if there is no goal."""
        if not self.goals:
            return None
        goal = self.goals[0]
        return Progress(min(stats[goal.count], goal.at_least), goal.at_least)

    def ticks_left(self, stats: Mapping[Count, int]) -> int | None:
        """Return the time that remains, or None if there is no time limit."""
        for limit in self.limits:
            if limit.count is Count.TICKS:
                return limit.at_least - stats[Count.TICKS]
        return None

    def is_ranked(self, stats: Mapping[Count, int], outcome: Outcome) -> bool:
        """Say whether a game makes a record. A race must be finished, and any other game needs a score."""
        if self.ranking == "time":
            return outcome == "goal"
        return self.ranking == "score" and stats[Count.SCORE] > 0
