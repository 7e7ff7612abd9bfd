"""The modes that are on offer, in their groups, and the one that the player has picked."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError, plain
from blockwell.formats.mode import ModeFile
from blockwell.host.seating import seats_for
from blockwell.i18n import N_, _
from blockwell.play import records
from blockwell.play.setup import MatchSetup
from blockwell.screens.front.rules_picker import RulesPicker
from blockwell.store.modes import players_modes, rules_of, shortened
from blockwell.ui.game.readout import achievement


class Entry(NamedTuple):
    """One mode on offer."""

    key: str
    """What the settings remember it by: a shipped mode's name, or a file's."""
    file: ModeFile | None = None
    in_pit: bool = False
    """Whether it takes the picks for a pit, if it names no rules of its own."""
    error: str = ""
    path: Path | None = None
    """It is given only for a file in the player's folder."""

    @property
    def title(self) -> str:
        if self.file:
            return _(self.file.title) if self.file.is_shipped else self.file.title
        return self.key or _("Make your own")


MAKE_YOUR_OWN = Entry("")


class Group(NamedTuple):
    title: str
    piece: str
    entries: list[Entry]


class GamePicker:
    """Knows which group and mode are picked, and makes the setup of a game for any mode.

    The picker's screen, its options and the records all work through one of these.
    """

    def __init__(self, app: App, in_pit: bool = False, only_looks: bool = False) -> None:
        """It begins at the mode that was last played. One that `only_looks` remembers nothing."""
        self._app = app
        self._only_looks = only_looks
        self._rules = {pit: RulesPicker(app, pit, only_looks) for pit in (False, True)}
        self.seed: int | None = None
        """The seed that the player has typed. It is not remembered, since a game on it ranks apart."""
        self.groups: list[Group] = []
        self.group_number = self.number = 0
        self._read_the_modes()
        last = app.settings.game.pit_mode if in_pit else app.settings.game.mode
        if not self.pick(last, in_pit):
            self.pick(app.config.settings.game.pit_mode if in_pit else app.config.settings.game.mode, in_pit)

    @property
    def group(self) -> Group:
        return self.groups[self.group_number]

    @property
    def entry(self) -> Entry:
        return self.group.entries[self.number]

    @property
    def rules(self) -> RulesPicker:
        return self._rules[self.entry.in_pit]

    def pick(self, key: str, in_pit: bool = False) -> bool:
        """Go to a mode, and return False if it is not on offer."""
        for group_number, group in enumerate(self.groups):
            for number, entry in enumerate(group.entries):
                if entry.key == key and (entry.path or entry.in_pit == in_pit):
                    self.group_number, self.number = group_number, number
                    return True
        return False

    def step_group(self, way: int) -> None:
        self.group_number = (self.group_number + way) % len(self.groups)
        self.number = 0

    def step_mode(self, way: int) -> None:
        self.number = (self.number + way) % len(self.group.entries)

    def remember(self) -> None:
        """Have the picker open at this mode next time."""
        entry = self.entry
        self._app.change("game", "pit_mode" if entry.in_pit and not entry.path else "mode", entry.key)

    def look_in_the_folders(self) -> None:
        """Read the player's modes and rulesets again, since they may have been edited."""
        entry = self.entry
        for rules in self._rules.values():
            rules.look_in_the_folder()
        self._read_the_modes()
        if not self.pick(entry.key, entry.in_pit):
            self.group_number = min(self.group_number, len(self.groups) - 1)
            self.number = min(self.number, len(self.group.entries) - 1)

    def setup_of(self, entry: Entry, rules: RulesPicker | None = None) -> MatchSetup:
        """Return a game of this mode, or raise InputError with the reason that it cannot be played."""
        if entry.file is None:
            raise InputError(entry.error.removesuffix("."))
        rules = rules or self._rules[entry.in_pit]
        try:
            ruleset = self._rules_of(entry.key) if entry.file.table.rules is not None else rules.ruleset
            if ruleset is None:
                raise InputError(rules.listed.error)
            setup = entry.file.setup(ruleset, self.seed)
            if has_a_choice_of_level(entry) and rules in self._rules.values():
                setup = structs.replace(setup, level=rules.level(ruleset))
            setup = setup.with_seats(seats_for(setup.mode, self._app.config.bot))
            setup.check()
        except InputError as error:
            raise InputError(
                shortened(error, entry.path).removesuffix(".") if entry.path else str(error)
            ) from None
        return setup

    def setup(self) -> MatchSetup | None:
        """Return a game of the picked mode, or None if it cannot be played."""
        try:
            return self.setup_of(self.entry)
        except InputError:
            return None

    def table(self, setup: MatchSetup | None) -> list[records.Record]:
        return records.table_for(self._app.profile.records.records, setup) if setup else []

    def best(self, setup: MatchSetup | None) -> str:
        return next(map(achievement, records.best(self.table(setup))), "")

    def _read_the_modes(self) -> None:
        config = self._app.config
        self.groups = [
            Group(
                group.title, group.piece, [Entry(name, config.modes[name], group.pit) for name in group.modes]
            )
            for group in config.groups
        ]
        own = [
            Entry(plain(each.path.name), each.file, _is_for_a_pit(each.file), each.error, each.path)
            for each in players_modes(self._app.profile.modes)
        ]
        if own or not self._only_looks:
            self.groups.append(Group(N_("Yours"), "J", own if self._only_looks else [MAKE_YOUR_OWN, *own]))
        files = {entry.key: entry.file for group in self.groups for entry in group.entries if entry.file}
        self._rules_of = cache(lambda key: rules_of(files[key]))


def has_a_choice_of_level(entry: Entry) -> bool:
    """A mode that names its rules or sets its own pace is the same test for everyone, so it has none."""
    table = entry.file.table if entry.file else None
    return (
        table is not None and table.speed in ("rising", "steady") and not (table.rules or table.pace.row_ms)
    )


def _is_for_a_pit(file: ModeFile | None) -> bool:
    """A pit's layers are written with a slash between their rows."""
    return file is not None and any("/" in row for row in file.table.start.stack)
