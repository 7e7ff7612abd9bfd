"""What a game is for: its goals, its limits, and how it is ranked."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct, structs

from blockwell.errors import InputError
from blockwell.i18n import _
from blockwell.play.attack import Attack
from blockwell.play.garbage import RubbleTimer
from blockwell.play.goals import Grade, Progress, Stars, Thresholds
from blockwell.play.outline import Outline
from blockwell.play.stats import Count
from blockwell.rules import events
from blockwell.rules.actions import Action
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.units import TICKS_PER_SECOND

Outcome = (
    events.Ending | Literal["goal", "time_up", "limit", "given_up", "won", "beaten", "forfeit", "dropped"]
)
"""In a match, "won" is outlasting the others, and "beaten" is another seat reaching the goal."""
Speed = Literal["rising", "steady", "first", "still"]
"""A steady game stays on its start level, and a "first" one on the ruleset's first level."""
Ranking = Literal["time", "score", "pieces", "none"]


class Start(Struct, frozen=True):
    position: Position = Position()
    outline: Outline = ()


class Dealing(Struct, frozen=True):
    """How each game of a drill gets a start of its own. `analysis.deals` does the work."""

    starts: tuple[Start, ...]
    """One is picked, and then changed as the other fields say."""
    winnable: int = 0
    """How many pieces are drawn, again and again until the game can be won with them."""
    carve: int = 0
    """How many pieces are cut out of the stack, to be put back."""
    tucks: bool = False
    """Whether one of the carved pieces must need a tuck or a spin."""
    targets: int = 0
    """How many pieces are drawn, each with a place outlined for it."""


class Mode(Struct, frozen=True):
    """What a game is for under one ruleset, as plain data. `formats.mode` makes it from a file.

    A `Session` asks it after every key and tick whether the game has ended, the HUD asks it for the
    progress, and the records ask it for a rank. It never changes, and no code asks for a mode by name.
    """

    name: str
    title: str
    about: str = ""
    hint: str = ""
    """Advice for a player who is stuck, in a sentence or two."""
    goals: Thresholds = ()
    """The game is won once all of them are reached."""
    limits: Thresholds = ()
    """The game ends once any of them is reached."""
    stars: Stars = Stars()
    grades: tuple[Grade, ...] = ()
    ranking: Ranking = "score"
    speed: Speed = "rising"
    row_times: tuple[int, ...] = ()
    lock_delays: tuple[int, ...] = ()
    without: frozenset[Action] = frozenset()
    queue_ends: bool = False
    dealing: Dealing | None = None
    rubble: int = 0
    rubble_timer: RubbleTimer | None = None
    fade_ticks: int = 0
    """How long the stack takes to fade from sight, from the start and after each clear. With 0 it stays."""
    when_full: Literal["end", "empty"] = "end"
    attack: Attack = Attack()
    opponents: tuple[str, ...] = ()
    """The strengths of the bots that it is played against, unless the player picks other rivals."""
    is_daily: bool = False
    only_practice: bool = False
    """Whether every game of it is played as practice."""
    is_shipped: bool = True
    """Whether its words are the game's own, and so are translated."""
    source: str = ""
    """The file's text, which a replay carries."""
    fingerprint: str = ""
    """A hash of what decides its games. The first release's modes have none, and are known by name."""

    @property
    def is_race(self) -> bool:
        return self.ranking == "time"

    @property
    def plays_for_attack(self) -> bool:
        """Whether the rows that a clear sends are of any use."""
        return bool(self.opponents or self.rubble_timer) or any(
            goal.count is Count.ATTACK for goal in self.goals
        )

    @property
    def can_be_solved(self) -> bool:
        return self.queue_ends and bool(self.goals) and not self.opponents

    @property
    def limits_faults(self) -> bool:
        return any(limit.count is Count.FAULTS for limit in self.limits)

    def shown(self, words: str) -> str:
        """Return its title or other words of its file, as the player reads them."""
        return _(words) if self.is_shipped else words

    def check(self, ruleset: Ruleset, level: int | None = None) -> None:
        """Refuse a ruleset or a start level under which this mode cannot be played."""
        if ruleset.size.is_pit and (self.rubble or self.rubble_timer):
            raise InputError("mode", _("{mode} needs a flat well").format(mode=self.name))
        if self.speed == "first" and level not in (None, ruleset.levels.first):
            raise InputError("level", _("{mode} is always played on the first level").format(mode=self.name))

    def applied_to(self, ruleset: Ruleset) -> Ruleset:
        """Return the rules as this mode changes them."""
        ruleset = structs.replace(
            ruleset,
            actions=ruleset.actions - self.without,
            deal=structs.replace(ruleset.deal, ends=self.queue_ends),
            row_times=self.row_times or ruleset.row_times,
            lock_delays=self.lock_delays,
        )
        if self.speed == "still":
            return ruleset.standing_still()
        return ruleset if self.speed == "rising" else ruleset.at_one_speed()

    def without_an_end(self) -> Self:
        return structs.replace(self, goals=(), limits=(), grades=(), fade_ticks=0)

    def outcome(self, stats: Mapping[Count, int], is_clearing: bool = False) -> Outcome | None:
        """Return how the game ends with these counts, or None if it goes on. The goal is tested first.

        While full rows wait to be cleared, only time can run out, since those rows may yet reach the goal.
        """
        if self.goals and all(goal.is_reached(stats) for goal in self.goals):
            return "goal"
        for limit in self.limits:
            if limit.is_reached(stats):
                if limit.count is Count.SECONDS:
                    return "time_up"
                if not is_clearing:
                    return "limit"
        return None

    def progress(self, stats: Mapping[Count, int]) -> Progress | None:
        """Return the progress towards the first goal, or None if there is no goal."""
        if not self.goals:
            return None
        goal = self.goals[0]
        return Progress(min(stats[goal.count], goal.amount), goal.amount)

    def ticks_left(self, stats: Mapping[Count, int]) -> int | None:
        """Return the time that remains of a time limit, or else of a time to last, or else None."""
        for mark in (*self.limits, *self.goals):
            if mark.count is Count.SECONDS:
                return mark.amount * TICKS_PER_SECOND - stats[Count.TICKS]
        return None

    def stars_for(self, stats: Mapping[Count, int], outcome: Outcome | None) -> int:
        """Return the stars that a game has earned. A win with a hint earns only the first."""
        if not self.goals or outcome not in ("goal", "won"):
            return 0
        return 1 if stats[Count.HINTS] else self.stars.for_a_win(stats)

    def grade_for(self, stats: Mapping[Count, int]) -> Grade | None:
        """Return the last of the grades whose marks the game meets."""
        met = [grade for grade in self.grades if all(each.is_met(stats) for each in grade.needs)]
        return met[-1] if met else None

    def grade_after(self, grade: Grade) -> Grade | None:
        return next(iter(self.grades[self.grades.index(grade) + 1 :]), None)

    def is_ranked(self, stats: Mapping[Count, int], outcome: Outcome) -> bool:
        """Say whether a game makes a record. By score it needs a score, and otherwise it must be won."""
        if self.ranking == "none" or stats[Count.HINTS]:
            return False
        return stats[Count.SCORE] > 0 if self.ranking == "score" else outcome == "goal"
