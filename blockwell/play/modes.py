from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from blockwell.errors import InputError
from blockwell.rules.events import Scored
from blockwell.rules.ruleset import Ruleset, entry

Goal = Annotated[int, Meta(ge=1, le=100_000)]
Rows = Annotated[int, Meta(ge=0, le=40)]
RowsTable = Annotated[tuple[Rows, ...], Meta(min_length=1, max_length=100)]
Words = Annotated[str, Meta(max_length=200)]


class Attack(Struct, frozen=True):
    """The rows that a clear sends. Each table is for 1, 2, 3... rows, or clears in a row."""

    plain: RowsTable
    mini_spin: RowsTable
    full_spin: RowsTable
    combo: RowsTable
    back_to_back: Rows
    all_clear: Rows
    most_rising: Rows

    def rows_for(self, scored: Scored) -> int:
        lock = scored.lock
        if not lock.lines:
            return 0
        table = {"none": self.plain, "mini": self.mini_spin, "full": self.full_spin}[lock.spin]
        extra = self.back_to_back * scored.back_to_back + self.all_clear * lock.all_clear
        return entry(table, lock.lines - 1) + entry(self.combo, scored.combo) + extra


class Mode(Struct, frozen=True, omit_defaults=True):
    """What a game is for. It comes from config/modes.toml."""

    title: Words
    about: Words
    lines: Goal | None = None
    layers: Goal | None = None
    """In place of `lines`, in a pit."""
    garbage: Goal | None = None
    seconds: Goal | None = None
    race: bool = False
    speed: Literal["rising", "steady", "first"] = "rising"
    """Steady stays on the start level, and first on the ruleset's first."""
    forgiving: bool = False
    practice: bool = False
    """No goal ends it, and it earns nothing."""
    attack: Attack | None = None
    name: Words = ""

    @property
    def rows(self) -> int | None:
        """How many must be cleared, of whichever kind counts."""
        return None if self.practice else self.garbage or self.lines

    def as_practice(self) -> "Mode":
        return structs.replace(self, practice=True, title="Practice")

    def under(self, ruleset: Ruleset) -> "Mode":
        if not ruleset.size.is_pit:
            return structs.replace(self, about=self.about.replace("{goal}", f"{self.lines} lines"))
        if self.garbage or self.attack:
            raise InputError("mode", f"{self.name} needs a flat well")
        return structs.replace(
            self, lines=self.layers, about=self.about.replace("{goal}", f"{self.layers} layers")
        )
