"""A mode file: reading it, and making from it the setup of a game. docs/modes.md describes every key."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from blockwell.errors import InputError, inside, plain
from blockwell.formats.fingerprint import fingerprint_of
from blockwell.formats.mode_start import dealing_of, start_of
from blockwell.formats.mode_tables import ModeTable, OutlineTable, PitTable, StarsTable, StartTable
from blockwell.formats.outline import outline_as_data
from blockwell.formats.position import state_of
from blockwell.formats.text import parse_toml
from blockwell.formats.typed import choose, convert, fold
from blockwell.formats.version import contents
from blockwell.i18n import _
from blockwell.play.garbage import RubbleTimer
from blockwell.play.goals import Grade, Stars, Threshold, Thresholds
from blockwell.play.modes import Mode, Start
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.stats import PUBLIC_COUNTS, Count
from blockwell.rules.actions import Action
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.units import MILLISECOND, TICKS_PER_SECOND

FORMAT = 1
MAX_CHARACTERS = 256 * 1024
MOST_GRADES = 50
FIRST_MODES = (
    *("endless", "marathon", "sprint", "ultra", "dig"),
    *("dig-18", "dig-100", "zen", "practice", "versus"),
)
"""The first release kept these modes' records by name alone, and wrote their replays with flags."""


class ModeFile(Struct, frozen=True):
    """A mode as its file gives it, checked as far as it can be without a ruleset.

    Menus list these. A stack or a queue means nothing until the ruleset is known, so `setup` checks the rest.
    """

    name: str
    table: ModeTable
    source: str = ""
    path: Path | None = None
    is_shipped: bool = False

    @property
    def title(self) -> str:
        return plain(self.table.title.strip() or self.name)

    def setup(
        self,
        ruleset: Ruleset,
        seed: int | None = None,
        level: int | None = None,
        seats: tuple[Seat, ...] = (Seat(),),
    ) -> MatchSetup:
        """Return a game of this mode under the ruleset, which must be its own if it names one."""
        table = self.table.in_a_pit() if ruleset.size.is_pit else self.table
        with inside(str(self.path or "")):
            if table.speed == "still" and Action.HARD_DROP not in ruleset.actions - set(table.without):
                raise InputError("speed", _("cannot be still with no hard drop, since no piece could lock"))
            start = start_of(table, ruleset)
            mode = self._mode(table, ruleset, start)
        return MatchSetup(ruleset, mode, seed, level, seats).with_start(start)

    def _mode(self, table: ModeTable, ruleset: Ruleset, start: Start) -> Mode:
        is_known_by_name = self.is_shipped and self.name in FIRST_MODES
        return Mode(
            name=self.name,
            title=self.title,
            about=plain(table.about),
            hint=plain(table.hint),
            goals=_thresholds(table.goal, "goal"),
            limits=_thresholds(table.limit, "limit"),
            stars=_stars(table.stars, "stars"),
            grades=_grades(table),
            ranking=table.rank,
            speed=table.speed,
            row_times=tuple(ms * MILLISECOND for ms in table.pace.row_ms),
            lock_delays=table.pace.lock_ticks,
            without=frozenset(table.without),
            queue_ends=table.queue_ends,
            dealing=dealing_of(table, ruleset, start),
            rubble=table.rubble.rows,
            rubble_timer=_rubble_timer(table),
            fade_ticks=table.fade_seconds * TICKS_PER_SECOND,
            when_full=table.when_full,
            attack=table.attack.to_attack(),
            opponents=table.opponents,
            is_daily=table.daily,
            only_practice=table.practice,
            is_shipped=self.is_shipped,
            source=self.source,
            fingerprint="" if is_known_by_name else _fingerprint(table, ruleset, start),
        )


def parse_mode(text: str, name: str, path: Path | None = None, is_shipped: bool = False) -> ModeFile:
    table = _checked(convert(contents(parse_toml(text), FORMAT), ModeTable))
    return ModeFile(plain(name), table, text, path, is_shipped)


def inline_mode(data: Mapping[str, Any]) -> ModeFile:
    """Read the mode that a script holds in place of a name. It needs no format number."""
    if any(fold(key) == "format" for key in data):
        data = contents(data, FORMAT)
    return ModeFile("mode", _checked(convert(data, ModeTable)))


def _checked(table: ModeTable) -> ModeTable:
    """Refuse keys that cannot work together under any ruleset."""
    goals = _thresholds(table.goal, "goal")
    named = {"goal": goals, "limit": _thresholds(table.limit, "limit")}
    named["pit.goal"] = _thresholds(table.pit.goal, "pit.goal")
    _grades(table)
    for place, stars in (("stars", table.stars), ("pit.stars", table.pit.stars or StarsTable())):
        if _stars(stars, place) != Stars() and not goals:
            raise InputError(place, _("need a goal, since only a win earns them"))
    if table.rank in ("time", "pieces") and not goals:
        raise InputError("rank", _("needs a goal, since only a won game ranks by time or pieces"))
    for place, thresholds in named.items():
        for each in thresholds:
            if each.count in (Count.OUTLINED, Count.MISSES) and not table.has_outline:
                raise InputError(f"{place}.{each.count}", _("needs an outline"))
    if table.size is not None and table.rules is None:
        raise InputError("size", _("needs rules as well, which must be a pit's"))
    if table.opponents and (table.queue_ends or table.practice):
        raise InputError("opponents", _("cannot go with practice, or with a queue that ends"))
    if table.has_outline and (table.rubble.rows or table.rubble.every_ms or table.opponents):
        raise InputError("outline", _("cannot go with rubble or opponents, which would push the stack up"))
    deal = table.deal
    if sum(map(bool, (deal.winnable, deal.carve, deal.targets))) > 1:
        raise InputError("deal", _("takes only one of winnable, carve and targets"))
    if (deal.winnable or deal.carve) and not goals:
        raise InputError("deal", _("needs a goal, to deal games that can reach it"))
    if deal.tucks and not deal.carve:
        raise InputError("deal.tucks", _("needs carve as well"))
    return table


def _thresholds(table: Mapping[str, int] | None, place: str) -> Thresholds:
    amounts: dict[Count, int] = {}
    for word, amount in (table or {}).items():
        count = Count(choose(word, PUBLIC_COUNTS, "count", place))
        if count in amounts:
            raise InputError(f"{place}.{count}", _("is given twice"))
        amounts[count] = amount
    return tuple(Threshold(count, amount) for count, amount in amounts.items())


def _stars(table: StarsTable, place: str) -> Stars:
    return Stars(_thresholds(table.two, f"{place}.two"), _thresholds(table.three, f"{place}.three"))


def _grades(table: ModeTable) -> tuple[Grade, ...]:
    grades = table.grades or {}
    if len(grades) > MOST_GRADES:
        raise InputError("grades", _("are more than the limit of {most}").format(most=MOST_GRADES))
    return tuple(
        Grade(plain(title[:40]), _thresholds(marks, f"grades.{title[:40]}"))
        for title, marks in grades.items()
    )


def _rubble_timer(table: ModeTable) -> RubbleTimer | None:
    rubble = table.rubble
    if rubble.every_ms is None:
        return None
    least = min(rubble.least_ms, rubble.every_ms)
    return RubbleTimer(rubble.every_ms * MILLISECOND, rubble.faster_ms * MILLISECOND, least * MILLISECOND)


def _fingerprint(table: ModeTable, ruleset: Ruleset, start: Start) -> str:
    """Hash what decides a game. Words, stars, grades, order and letter case make no difference.

    The ruleset is left out too, since it has a fingerprint of its own.
    """

    def in_order(counts: Mapping[str, int] | None) -> dict[str, int] | None:
        return dict(sorted((fold(word), amount) for word, amount in counts.items())) if counts else None

    stacks = tuple(tuple(row.upper() for row in stack) for stack in table.deal.stacks)
    said = structs.replace(
        table,
        title="",
        about="",
        hint="",
        rules=None,
        size=None,
        grades=None,
        stars=StarsTable(),
        pit=PitTable(),
        without=tuple(sorted(set(table.without))),
        opponents=tuple(map(fold, table.opponents)),
        goal=in_order(table.goal),
        limit=in_order(table.limit),
        start=StartTable(then=table.start.then),
        outline=OutlineTable(),
        deal=structs.replace(table.deal, stacks=stacks),
    )
    return fingerprint_of((said, state_of(start.position, ruleset), outline_as_data(start.outline)))
