"""The ruleset, size and level that the player has picked."""

from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.formats.ruleset import PIT_HEIGHTS, PIT_SIDES, parse_size, resized
from blockwell.i18n import _
from blockwell.rules.ruleset import MAX_LEVEL, Ruleset
from blockwell.screens.common.choices import next_of
from blockwell.store.rulesets import Listed, listed_at, may_be_for, ruleset_paths, shipped_rulesets
from blockwell.ui.kit.widgets import Row

START_LEVELS = 20
LONG_NAME = 16


class RulesPicker:
    """Holds the player's picks for one kind of well, and gives the menu rows that change them.

    The picks are remembered in the settings, apart for the flat well and the pit. A remembered pick that is
    no longer on offer gives way to the default.
    """

    def __init__(self, app: App, in_pit: bool, only_looks: bool = False) -> None:
        """One that `only_looks` begins at the remembered picks, and leaves them as they are."""
        self._app = app
        self.in_pit = in_pit
        self._unsaved: dict[str, object] | None = {} if only_looks else None
        self.look_in_the_folder()

    def look_in_the_folder(self) -> None:
        self._paths = ruleset_paths(self._app.profile.rulesets)
        self._read = cache(lambda name: listed_at(name, self._paths[name]))
        self._may_be_for = cache(may_be_for)

    def remember(self, key: str, value: object) -> None:
        if self._unsaved is None:
            self._app.change("game", self._setting(key), value)
        else:
            self._unsaved[key] = value

    def _remembered(self, key: str) -> Any:
        return (self._unsaved or {}).get(key, self._app.settings.get("game", self._setting(key)))

    def _setting(self, key: str) -> str:
        return f"pit_{key}" if self.in_pit else key

    @property
    def _usual(self) -> str:
        return "pit" if self.in_pit else "modern"

    def _is_offered(self, name: str) -> bool:
        return self._may_be_for(self._paths[name], self.in_pit)

    def _next_ruleset(self, way: int) -> str:
        """Return the next name for this kind of well. No file beyond it is looked at."""
        names = list(self._paths)
        start = names.index(self.listed.name)
        others = (names[(start + way * step) % len(names)] for step in range(1, len(names) + 1))
        return next(name for name in others if self._is_offered(name))

    @property
    def listed(self) -> Listed:
        name = self._remembered("rules")
        if name not in self._paths or not self._is_offered(name):
            name = self._usual
        return self._read(name)

    @property
    def ruleset(self) -> Ruleset | None:
        """The picked ruleset, or None if its file is broken. A size that it cannot have is passed over."""
        ruleset = self.listed.ruleset
        if ruleset and ruleset.size.is_pit and self.in_pit and self._remembered("size"):
            with suppress(InputError):
                return resized(ruleset, parse_size(self._remembered("size")))
        return ruleset

    def level(self, ruleset: Ruleset) -> int:
        # It is remembered as steps above the first, since rulesets begin on different levels.
        levels = _levels(ruleset)
        return levels[min(int(self._remembered("level")), len(levels) - 1)]

    def rules_row(self) -> Row:
        def step(way: int) -> None:
            self.look_in_the_folder()
            self.remember("rules", self._next_ruleset(way))
            if self.in_pit:
                self.remember("size", "")

        listed = self.listed
        if listed.ruleset is None:
            about = listed.error
        elif listed.name in shipped_rulesets():
            about = _(listed.ruleset.about)
        elif len(listed.name) > LONG_NAME:
            # The row may have to shorten such a name, so it is given whole here.
            about = f"{listed.name}: {listed.ruleset.about}"
        else:
            about = listed.ruleset.about
        return Row(_("Rules"), value=listed.name, step=step, help=about, warns=listed.ruleset is None)

    def size_rows(self) -> list[Row]:
        if not (self.in_pit and self.ruleset and self.ruleset.size.is_pit):
            return []
        size = self.ruleset.size

        def row(label: str, side: str, choices: range) -> Row:
            def step(way: int) -> None:
                length = next_of(choices, getattr(size, side), way)
                self.remember("size", str(structs.replace(size, **{side: length})))

            about = _("Each size has its own records. Pieces too long for it are left out.")
            return Row(label, value=str(getattr(size, side)), step=step, help=about)

        return [
            row(_("Width"), "width", PIT_SIDES),
            row(_("Depth"), "depth", PIT_SIDES),
            row(_("Height"), "height", PIT_HEIGHTS),
        ]

    def level_row(self, ruleset: Ruleset) -> Row:
        def step(way: int) -> None:
            self.remember("level", next_of(levels, self.level(ruleset), way) - levels[0])

        levels = _levels(ruleset)
        about = (
            _("A higher level is faster, and scores more.")
            if len(levels) > 1
            else _("These rules have only one level.")
        )
        return Row(_("Start level"), value=str(self.level(ruleset)), step=step, help=about)


class MatchRules(RulesPicker):
    """The picks for a match, among which the flat rulesets and the pits are one list."""

    def __init__(self, app: App, table: str = "match") -> None:
        super().__init__(app, in_pit=True)
        self._table = table

    def remember(self, key: str, value: object) -> None:
        self._app.change(self._table, key, value)

    def _remembered(self, key: str) -> Any:
        return self._app.settings.get(self._table, key)

    @property
    def _usual(self) -> str:
        return "modern"

    def _is_offered(self, name: str) -> bool:
        return True


def _levels(ruleset: Ruleset) -> range:
    levels = ruleset.levels
    last = MAX_LEVEL if levels.last is None else levels.last
    return range(levels.first, min(levels.first + min(len(ruleset.row_times), START_LEVELS), last + 1))
