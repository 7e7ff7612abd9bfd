"""How a player has done in each mode that can be won: their stars, their rate of success and their streak."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from msgspec import Struct

from blockwell.play.setup import MatchSetup

LATEST = 50


class Day(NamedTuple):
    wins: int = 0
    tries: int = 0


class History(Struct, frozen=True):
    """The tries at one mode under one ruleset."""

    stars: int = 0
    """The most that any one game has earned."""
    latest: tuple[bool, ...] = ()
    """Whether each of the last tries was won, oldest first."""
    days: Mapping[date, Day] = {}

    @property
    def wins(self) -> int:
        return sum(day.wins for day in self.days.values())

    @property
    def tries(self) -> int:
        return sum(day.tries for day in self.days.values())

    def after(self, day: date, won: bool, stars: int) -> "History":
        before = self.days.get(day, Day())
        days = {**self.days, day: Day(before.wins + won, before.tries + 1)}
        return History(max(self.stars, stars), (*self.latest, won)[-LATEST:], dict(sorted(days.items())))

    def streak(self, today: date) -> int:
        """Return on how many days in a row there was a win. Today can still be won, so it breaks none."""
        day = today if self.days.get(today, Day()).wins else today - timedelta(1)
        length = 0
        while self.days.get(day, Day()).wins:
            length += 1
            day -= timedelta(1)
        return length


Histories = Mapping[str, History]


def history_key(setup: MatchSetup) -> str:
    return f"{setup.mode.name} {setup.fingerprint}"


def rival_key(strength: str) -> str:
    return f"against {strength}"


def seed_of(day: date) -> int:
    """Return the seed that everyone plays on a date."""
    return day.year * 10_000 + day.month * 100 + day.day


def day_of(seed: int) -> date | None:
    """Return the date whose seed this is, if there is one."""
    try:
        return date(seed // 10_000, seed // 100 % 100, seed % 100)
    except (ValueError, OverflowError):
        return None
