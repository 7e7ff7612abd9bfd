"""The mode, ruleset and level that the player has picked. They are remembered in the settings."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.formats.ruleset import PIT_HEIGHTS, PIT_SIDES, parse_size, resized
from blockwell.play import records
from blockwell.play.modes import Mode
from blockwell.play.setup import MatchSetup
from blockwell.rules.ruleset import Ruleset
from blockwell.store.rulesets import Listed, listed_at, ruleset_paths
from blockwell.ui.game.readout import achievement
from blockwell.ui.kit.widgets import Row

T = TypeVar("T")
START_LEVELS = 20
LONG_NAME = 16


def next_of(choices: Sequence[T], current: T, way: int) -> T:
    return choices[(choices.index(current) + way) % len(choices)] if current in choices else choices[0]


class GamePicker:
    """The flat well and the pit are each remembered for themselves."""

    def __init__(self, app: App, in_pit: bool = False) -> None:
        self._app, self.in_pit = app, in_pit
        self.look_in_the_folder()

    def look_in_the_folder(self) -> None:
        self._paths = ruleset_paths(self._app.profile.rulesets)
        self._read = cache(lambda name: listed_at(name, self._paths[name]))

    def remember(self, key: str, value: object) -> None:
        self._app.change("game", "pit_" * self.in_pit + key, value)

    def _remembered(self, key: str) -> Any:
        return self._app.settings.get("game", "pit_" * self.in_pit + key)

    def _is_offered(self, name: str) -> bool:
        """A broken one may be of either kind."""
        ruleset = self._read(name).ruleset
        return ruleset is None or ruleset.size.is_pit == self.in_pit

    @property
    def _modes(self) -> dict[str, Mode]:
        every = self._app.config.modes.items()
        return {name: mode for name, mode in every if not mode.attack and not (self.in_pit and mode.garbage)}

    @property
    def mode(self) -> Mode:
        return self._modes[next_of(list(self._modes), self._remembered("mode"), 0)]

    @property
    def about_mode(self) -> str:
        return self.mode.under(self.ruleset).about if self.ruleset else ""

    @property
    def listed(self) -> Listed:
        name = self._remembered("rules")
        return self._read(
            name if name in self._paths and self._is_offered(name) else "pit" if self.in_pit else "modern"
        )

    @property
    def ruleset(self) -> Ruleset | None:
        """None if its file is broken. A size that it cannot have is passed over."""
        ruleset, size = self.listed.ruleset, self._remembered("size") if self.in_pit else ""
        with suppress(InputError):
            return resized(ruleset, parse_size(size)) if ruleset and size else ruleset
        return ruleset

    def levels(self) -> range:
        if self.ruleset is None:
            return range(1, 2)
        levels = self.ruleset.levels
        most = 1 if self.mode.speed == "first" else min(len(self.ruleset.row_times), START_LEVELS)
        return range(levels.first, min(levels.first + most, 1000 if levels.last is None else levels.last + 1))

    @property
    def level(self) -> int:
        """It is remembered as steps above the first, since rulesets begin on different levels."""
        levels = self.levels()
        return levels[min(int(self._remembered("level")), len(levels) - 1)]

    def setup(self) -> MatchSetup | None:
        return MatchSetup(self.ruleset, self.mode, level=self.level) if self.ruleset else None

    def table(self) -> list[records.Record]:
        setup = self.setup()
        return records.table_for(self._app.profile.records.records, setup) if setup else []

    def best(self) -> str:
        return next(map(achievement, records.best(self.table())), "")

    def mode_row(self) -> Row:
        def step(way: int) -> None:
            self.remember("mode", next_of(list(self._modes), self.mode.name, way))

        return Row("Mode", value=self.mode.title, step=step, help=self.about_mode)

    def rules_row(self) -> Row:
        def step(way: int) -> None:
            self.look_in_the_folder()
            self.remember(
                "rules", next_of(list(filter(self._is_offered, self._paths)), self.listed.name, way)
            )
            if self.in_pit:
                self.remember("size", "")

        listed = self.listed
        about = listed.ruleset.about if listed.ruleset else listed.error
        if listed.ruleset and len(listed.name) > LONG_NAME:  # the row may have shortened it
            about = f"{listed.name}: {about}"
        return Row("Rules", value=listed.name, step=step, help=about, warns=listed.ruleset is None)

    def size_rows(self) -> list[Row]:
        if not (self.in_pit and self.ruleset):
            return []
        size = self.ruleset.size

        def row(side: str, choices: range) -> Row:
            def step(way: int) -> None:
                self.remember(
                    "size", str(structs.replace(size, **{side: next_of(choices, getattr(size, side), way)}))
                )

            about = "Each size has its own records. Pieces too long for it are left out."
            return Row(side.title(), value=str(getattr(size, side)), step=step, help=about)

        return [row("width", PIT_SIDES), row("depth", PIT_SIDES), row("height", PIT_HEIGHTS)]

    def level_row(self) -> Row:
        def step(way: int) -> None:
            self.remember("level", next_of(self.levels(), self.level, way) - self.levels()[0])

        about = (
            "A higher level is faster, and pays more."
            if len(self.levels()) > 1
            else "There is no other here."
        )
        return Row("Start level", value=str(self.level), step=step, help=about)


class RecordsPicker(GamePicker):
    """Begins at what was last played, and leaves that as it is."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._picked: dict[tuple[bool, str], object] = {}

    def remember(self, key: str, value: object) -> None:
        self._picked[self.in_pit, key] = value

    def _remembered(self, key: str) -> Any:
        return self._picked.get((self.in_pit, key), super()._remembered(key))
