"""Reads one case of a script, and checks all of it before any of it runs."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, field, structs

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError, inside
from blockwell.formats.position import State, parse_position
from blockwell.formats.ruleset import parse_size, resized
from blockwell.formats.typed import choose, convert, fold, show
from blockwell.host.seating import seats_for
from blockwell.play import observation
from blockwell.play.garbage import MOST_WAITING
from blockwell.play.setup import MatchSetup
from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Cell
from blockwell.script.finder import Finder
from blockwell.valley import world
from blockwell.valley.blocks import PLACEABLE, Block, Volume
from blockwell.valley.strokes import Shape

MAX_TICKS = 1_000_000
"""The most ticks and taps that one case may have, which is over four hours of play."""

_WELL_STEPS = ("state", "tap", "press", "release", "wait", "incoming", "expect", "screenshot")
_VALLEY_STEPS = ("dig", "place", "fill", "import", "undo", "redo", "wait", "expect", "screenshot")
_COMPANIONS = {"times": ("tap",), "block": ("place", "fill"), "shape": ("fill",), "at": ("import",)}
_BLOCKS = {block.word: block for block in PLACEABLE}

Repeats = Annotated[int, Meta(ge=0, le=MAX_TICKS)]


class Step(Struct, frozen=True):
    state: State | None = None
    tap: Action | None = None
    times: Repeats | None = None
    press: Action | None = None
    release: Action | None = None
    wait: Repeats | None = None
    incoming: Annotated[int, Meta(ge=0, le=MOST_WAITING)] | None = None
    expect: dict[str, Any] | None = None
    screenshot: str | None = None
    dig: tuple[int, int, int] | None = None
    place: tuple[int, int, int] | None = None
    fill: tuple[tuple[int, int, int], tuple[int, int, int]] | None = None
    shape: Shape | None = None
    block: str | None = None
    model: str | None = field(default=None, name="import")
    at: tuple[int, int, int] | None = None
    undo: Repeats | None = None
    redo: Repeats | None = None
    note: Any = None


class Fill(NamedTuple):
    """A step that digs or places, be it one block or a shape."""

    one: Cell
    other: Cell
    shape: Shape
    block: Block


class Paste(NamedTuple):
    low: Cell
    blocks: Volume


class CaseFile(Struct, frozen=True):
    name: str | None = None
    note: Any = None
    mode: Any = None
    rules: str = "modern"
    size: str | None = None
    seed: int = 0
    handling: Handling = Handling()
    steps: tuple[Step, ...] = ()
    expect: dict[str, Any] = {}
    trace: tuple[str, ...] | None = None


class Case(Struct, frozen=True):
    name: str
    setup: MatchSetup | None
    """The game, or None if the case is in the valley."""
    seed: int
    steps: tuple[Step | Position | Fill | Paste, ...]
    trace: tuple[str, ...] | None


def parse_case(data: object, default_name: str, finder: Finder) -> Case:
    if not isinstance(data, Mapping):
        raise InputError(f"a case must be an object in {{ }}, not {show(data)}")
    # Check the length on the raw data first, since converting very many steps takes seconds.
    if isinstance(raw := data.get("steps"), list):
        counts = (step.get(key) for step in raw if isinstance(step, dict) for key in ("wait", "times"))
        _check_length(count for count in counts if isinstance(count, int) and count <= MAX_TICKS)
    file = convert(data, CaseFile)
    setup = _setup(file, finder)
    ruleset = setup.ruleset if setup else None
    _check_length((step.wait or 0) + (step.times or 0) for step in file.steps)
    steps = [_checked(step, ruleset, f"steps[{at}]", finder) for at, step in enumerate(file.steps)]
    steps.append(_checked(Step(expect=file.expect), ruleset, "", finder))
    for key in file.trace or ():
        _check_key(key, ruleset, "trace")
    name = default_name if file.name is None else file.name
    return Case(name, setup, file.seed, tuple(steps), file.trace)


def _setup(file: CaseFile, finder: Finder) -> MatchSetup | None:
    if fold(file.rules) == "valley":
        if file.size is not None:
            raise InputError("size", "the valley has only one")
        if file.mode is not None:
            raise InputError("mode", "has no use in the valley")
        return None
    with inside("mode"):
        mode = finder.mode("endless" if file.mode is None else file.mode)
        ruleset = finder.rules_of(mode)
    if ruleset is None:
        with inside("rules"):
            ruleset = finder.ruleset(file.rules)
    if file.size is not None and mode.table.size is None:
        ruleset = resized(ruleset, parse_size(file.size))
    with inside("mode"):
        setup = mode.setup(ruleset, file.seed)
    if setup.mode.opponents:
        setup = setup.with_seats(seats_for(setup.mode, finder.bots))
    setup.check()
    return dealt(setup.with_handling(file.handling))


def _check_length(counts: Iterable[int]) -> None:
    if sum(counts) > MAX_TICKS:
        raise InputError("steps", f"more than the limit of {MAX_TICKS:,} ticks and taps")


def _checked(
    step: Step, ruleset: Ruleset | None, place: str, finder: Finder
) -> Step | Position | Fill | Paste:
    values = zip(step.__struct_encode_fields__, structs.astuple(step), strict=True)
    given = {key for key, value in values if value is not None} - {"note", *_COMPANIONS}
    kinds = _WELL_STEPS if ruleset else _VALLEY_STEPS
    if len(given) != 1 or not given <= set(kinds):
        where = "a step" if ruleset else "a step in the valley"
        raise InputError(
            place,
            f"{where} has exactly one of {', '.join(kinds)}; this has {', '.join(sorted(given)) or 'none'}",
        )
    for key, partners in _COMPANIONS.items():
        if getattr(step, key) is not None and given.isdisjoint(partners):
            raise InputError(place, f"{key} goes only with {' or '.join(partners)}")
    with inside(place):
        for key in step.expect or ():
            _check_key(key, ruleset, "expect")
        if step.screenshot is not None and not fold(step.screenshot).endswith(".png"):
            raise InputError("screenshot", f"must name a .png file, not {show(step.screenshot)}")
    if step.state and ruleset:
        return parse_position(step.state, ruleset, f"{place}.state")
    return _edit(step, place, finder) or step


def _edit(step: Step, place: str, finder: Finder) -> Fill | Paste | None:
    """Return what a step does to the valley's blocks, if it is one that does."""

    def block_among(blocks: dict[str, Block]) -> Block:
        return blocks[choose("dirt" if step.block is None else step.block, blocks, "block", f"{place}.block")]

    if step.dig:
        return Fill(step.dig, step.dig, "box", Block.AIR)
    if step.place:
        return Fill(step.place, step.place, "box", block_among(_BLOCKS))
    if step.fill:
        return Fill(*step.fill, step.shape or "box", block_among({"air": Block.AIR} | _BLOCKS))
    if step.model is None:
        return None
    if step.at is None:
        raise InputError(place, "import needs at, the cell for the model's lowest corner")
    with inside(f"{place}.import"):
        return Paste(step.at, finder.model(step.model))


def _check_key(key: str, ruleset: Ruleset | None, place: str) -> None:
    choose(key.partition(".")[0], observation.KEYS if ruleset else world.OBSERVATION_KEYS, "key", place)
