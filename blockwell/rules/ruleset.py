"""Everything in which rulesets differ. The engine never asks for a ruleset's name."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from blockwell.rules.actions import Action
from blockwell.rules.shapes import Shape, Size

MAX_LEVEL = 999
_ENDLESS_RESETS = 1_000_000

Level = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
PointsTable = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=100)]


def entry(table: Sequence[int], place: int) -> int:
    """Return the table's entry at `place`. The last entry stands for all that would follow it."""
    return table[place] if place < len(table) else table[-1]


class Levels(Struct, frozen=True):
    first: Level = 1
    last: Level | None = None
    lines: Count = 10
    carry_surplus: bool = True


class Points(Struct, frozen=True):
    rows: PointsTable = (100, 300, 500, 800)
    times_level: Literal["before", "after", "no"] = "before"
    level_plus: Count = 0
    times_cells: bool = False
    mini_spin: PointsTable = (0,)
    full_spin: PointsTable = (0,)
    all_spins: Literal["none", "mini", "full"] = "none"
    """What it counts as when any piece is turned into a place that it cannot slide or be lifted out of."""
    all_clear: PointsTable = (0,)
    all_clear_back_to_back: Count | None = None
    difficult_rows: Annotated[int, Meta(ge=1, le=100)] = 4
    back_to_back_percent: Annotated[int, Meta(ge=100, le=1000)] = 100
    combo: Count = 0
    soft_drop_row: Count = 0
    hard_drop_row: Count = 0
    hard_drop: Count = 0


class Locking(Struct, frozen=True):
    delay_ticks: Annotated[int, Meta(ge=1, le=3600)] | None = None
    resets: Count = 15
    above_well: Literal["stay", "vanish", "game_over"] = "stay"
    marked_percent: Annotated[int, Meta(ge=0, le=1000)] = 0


class SoftDrop(Struct, frozen=True):
    press: Literal["nothing", "row", "row_or_lock"]
    uses_sdf: bool
    row_time: int | None


class Deal(Struct, frozen=True):
    preview: int
    pools: tuple[tuple[int, tuple[str, ...]], ...]
    """Pairs of a level and the pieces to draw from, from that level on.

    A piece is listed as many times as its weight. A ruleset that deals from a bag has no pools.
    """
    ends: bool = False
    """Whether nothing is drawn after the queue that the game starts with. Only a mode sets this."""


class Ruleset(Struct, frozen=True):
    """All the rules of one kind of game: its well, pieces, speeds, locking and points.

    `formats.ruleset` builds it from a file and checks it, so the engine trusts every value. It never
    changes, and so any number of games can share it.
    """

    name: str
    about: str
    fingerprint: str
    """A hash of what the file says. Its layout, comments and `about` make no difference."""
    source: str
    """The file's text, which a replay carries."""
    size: Size
    actions: frozenset[Action]
    shapes: Mapping[str, Shape]
    steps_down: bool
    deal: Deal
    levels: Levels
    row_times: tuple[int, ...]
    timer_restarts: bool
    soft_drop: SoftDrop
    locking: Locking
    points: Points
    lock_delays: tuple[int, ...] = ()
    """The lock delay in ticks at each level, where a mode gives these in place of the one in `locking`."""
    is_still: bool = False
    """Whether a piece falls only under soft drop, and locks only by a hard drop. Only a mode sets this."""

    def __repr__(self) -> str:
        return f"<ruleset {self.name!r}>"

    def row_time(self, level: int) -> int:
        """Return the time that a piece takes to fall one row at this level, in 1/3000 s."""
        return entry(self.row_times, level - self.levels.first)

    def lock_delay(self, level: int) -> int | None:
        """Return the ticks for which a piece may rest, or None if it locks as soon as it cannot fall."""
        if self.lock_delays:
            return entry(self.lock_delays, level - self.levels.first)
        return self.locking.delay_ticks

    def with_height(self, height: int) -> "Ruleset":
        """Return these rules for a well of another height, with the spawns moved to match."""
        by = height - self.size.height
        shapes = {
            name: structs.replace(shape, spawn=(shape.spawn[0], shape.spawn[1] + by, shape.spawn[2]))
            for name, shape in self.shapes.items()
        }
        return structs.replace(self, size=structs.replace(self.size, height=height), shapes=shapes)

    def at_one_speed(self) -> "Ruleset":
        """Return these rules with a level that never rises."""
        return structs.replace(self, levels=structs.replace(self.levels, lines=0))

    def standing_still(self) -> "Ruleset":
        """Return these rules with no hurry in them: a piece hangs, and can be turned any number of times."""
        return structs.replace(
            self.at_one_speed(),
            is_still=True,
            # A row time of 0 would put each piece straight onto the stack.
            row_times=tuple(max(time, 1) for time in self.row_times),
            locking=structs.replace(self.locking, resets=_ENDLESS_RESETS),
        )

    def spawn_top(self) -> int:
        """Return how many rows it takes to hold any new piece, even one that is turned where it spawns."""
        tops = []
        for shape in self.shapes.values():
            first = shape.facings[0]
            tops.append(shape.spawn[1] + first.height)
            for turn in first.turns.values():
                tops.append(shape.spawn[1] + turn.kicks[0].dy + shape.facings[turn.facing].height)
        return max(tops)
