"""The keys of a mode file, with their types and ranges. docs/modes.md describes each."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from blockwell.formats.position import MAX_ROWS
from blockwell.formats.ruleset import Milliseconds
from blockwell.play.attack import Attack
from blockwell.play.modes import Ranking, Speed
from blockwell.play.setup import MOST_SEATS
from blockwell.rules.actions import Action

MOST_DEALT = 30
MOST_STAGES = 200

Words = Annotated[str, Meta(max_length=200)]
Rows = Annotated[int, Meta(ge=0, le=40)]
RowsTable = Annotated[tuple[Rows, ...], Meta(min_length=1, max_length=100)]
Picture = Annotated[tuple[str, ...], Meta(max_length=MAX_ROWS)]
"""A stack's rows, from the top."""
Goals = dict[str, Annotated[int, Meta(ge=1, le=10**9)]]
Marks = dict[str, Annotated[int, Meta(ge=0, le=10**9)]]
Dealt = Annotated[int, Meta(ge=0, le=MOST_DEALT)]
LockTicks = Annotated[int, Meta(ge=1, le=3600)]
Gap = Annotated[int, Meta(ge=100, le=600_000)]

_USUAL = Attack()


class AttackTable(Struct, frozen=True):
    plain: RowsTable = _USUAL.plain
    mini_spin: RowsTable = _USUAL.mini_spin
    full_spin: RowsTable = _USUAL.full_spin
    combo: RowsTable = _USUAL.combo
    back_to_back: Rows = _USUAL.back_to_back
    all_clear: Rows = _USUAL.all_clear
    most_rising: Rows = _USUAL.most_rising

    def to_attack(self) -> Attack:
        return Attack(**structs.asdict(self))


class StartTable(Struct, frozen=True):
    stack: Picture = ()
    queue: Any = ""
    hold: str | None = None
    fumen: str | None = None
    page: int | None = None
    then: Literal["deal", "end"] = "deal"


class StarsTable(Struct, frozen=True):
    two: Marks | None = None
    three: Marks | None = None


class PitTable(Struct, frozen=True):
    """What takes the place of these keys when the mode is played in a pit."""

    about: Words | None = None
    goal: Goals | None = None
    stars: StarsTable | None = None
    attack: AttackTable | None = None


class RubbleTable(Struct, frozen=True):
    rows: Annotated[int, Meta(ge=0, le=100_000)] = 0
    every_ms: Gap | None = None
    faster_ms: Milliseconds = 0
    least_ms: Gap = 500


class PaceTable(Struct, frozen=True):
    row_ms: Annotated[tuple[Milliseconds, ...], Meta(max_length=1000)] = ()
    lock_ticks: Annotated[tuple[LockTicks, ...], Meta(max_length=1000)] = ()


class OutlineTable(Struct, frozen=True):
    stages: Annotated[tuple[Picture, ...], Meta(max_length=MOST_STAGES)] = ()
    fumen: str | None = None


class DealTable(Struct, frozen=True):
    stacks: Annotated[tuple[Picture, ...], Meta(max_length=50)] = ()
    mirror: bool = False
    winnable: Dealt = 0
    carve: Annotated[int, Meta(ge=0, le=8)] = 0
    tucks: bool = False
    targets: Dealt = 0


class ModeTable(Struct, frozen=True):
    title: Words = ""
    about: Words = ""
    hint: Words = ""
    rules: Words | None = None
    size: Words | None = None
    without: Annotated[tuple[Action, ...], Meta(max_length=50)] = ()
    speed: Speed = "rising"
    rank: Ranking = "score"
    when_full: Literal["end", "empty"] = "end"
    fade_seconds: Annotated[int, Meta(ge=0, le=600)] = 0
    daily: bool = False
    practice: bool = False
    opponents: Annotated[tuple[Words, ...], Meta(max_length=MOST_SEATS - 1)] = ()
    start: StartTable = StartTable()
    goal: Goals | None = None
    limit: Goals | None = None
    stars: StarsTable = StarsTable()
    grades: dict[str, Marks] | None = None
    pit: PitTable = PitTable()
    rubble: RubbleTable = RubbleTable()
    pace: PaceTable = PaceTable()
    attack: AttackTable = AttackTable()
    outline: OutlineTable = OutlineTable()
    deal: DealTable = DealTable()

    @property
    def queue_ends(self) -> bool:
        return self.start.then == "end" or bool(self.deal.winnable or self.deal.carve or self.deal.targets)

    @property
    def has_outline(self) -> bool:
        return bool(self.outline.stages or self.outline.fumen or self.deal.targets)

    def in_a_pit(self) -> "ModeTable":
        given = {key: value for key, value in structs.asdict(self.pit).items() if value is not None}
        return structs.replace(self, **given)
