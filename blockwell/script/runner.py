"""Playing one case and reporting on it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

from blockwell.bots.strengths import BotFile
from blockwell.formats.typed import fold
from blockwell.host.seating import Seating
from blockwell.play.entries import Press, Release
from blockwell.play.match import Match
from blockwell.play.observation import observe_session
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.script.case import Case, Fill, Paste, Step
from blockwell.valley.building import Builder
from blockwell.valley.stock import Stock
from blockwell.valley.strokes import fill, paste
from blockwell.valley.world import Sign, Valley, ValleyId

Photographer = Callable[[Game | Valley, Path], None]


def run_case(case: Case, bots: BotFile, photograph: Photographer) -> dict[str, Any]:
    run = _Run(case, bots)
    for step in case.steps:
        if isinstance(step, Position):
            run.start(step)
        elif isinstance(step, Fill | Paste):
            run.edit(step)
        elif step.expect:
            run.check(step.expect)
        elif step.screenshot:
            photograph(run.subject, Path(step.screenshot))
        else:
            run.take(step)
    report = {
        "name": case.name,
        "ok": not run.failures,
        "failures": run.failures,
        "observation": run.observe(),
    }
    return report if case.trace is None else {**report, "trace": run.trace}


class _Run:
    def __init__(self, case: Case, bots: BotFile) -> None:
        self._case = case
        self._seating = Seating(bots)
        self.failures: list[dict[str, Any]] = []
        self.start()

    def start(self, position: Position | None = None) -> None:
        """Begin from the mode's start, or from a position in its place."""
        case = self._case
        self._played: Match | Builder
        if case.setup:
            # Nothing is ranked here, and only such a game takes attacks from outside.
            setup = structs.replace(case.setup, mode=structs.replace(case.setup.mode, ranking="none"))
            setup = setup.with_position(position) if position else setup
            self._played = Match(setup, self._seating.controllers_for(setup))
        else:
            valley = Valley(ValleyId.of(case.seed, plain=True), sign=Sign(free=True))
            self._played = Builder(valley, Stock(Counter(), Counter()))
        self.trace: dict[str, list[list[Any]]] = {key: [] for key in case.trace or ()}
        self._note_changes()

    @property
    def subject(self) -> Game | Valley:
        return self._played.session(0).game if isinstance(self._played, Match) else self._played.valley

    def observe(self) -> dict[str, Any]:
        played = self._played
        return observe_session(played.session(0)) if isinstance(played, Match) else played.valley.observe()

    def take(self, step: Step) -> None:
        if isinstance(self._played, Match):
            for _ in _play(self._played, step):
                self._note_changes()
            return
        builder = self._played
        can_go, go = (builder.can_undo, builder.undo) if step.undo else (builder.can_redo, builder.redo)
        for _ in range(step.undo or step.redo or 0):
            if not can_go():
                break
            go()
            self._note_changes()

    def edit(self, step: Fill | Paste) -> None:
        assert isinstance(self._played, Builder)
        valley = self._played.valley
        self._played.make(fill(valley, *step) if isinstance(step, Fill) else paste(valley, *step))
        self._note_changes()

    def check(self, expectations: Mapping[str, Any]) -> None:
        seen = self.observe()
        for key, expected in expectations.items():
            actual = look_up(seen, key)
            if not same(expected, actual):
                self.failures.append({"key": key, "expected": expected, "actual": actual})

    def _note_changes(self) -> None:
        if not self.trace:
            return
        seen = self.observe()
        for key, changes in self.trace.items():
            value = look_up(seen, key)
            if not changes or changes[-1][1] != value:
                changes.append([seen.get("tick", 0), value])


def _play(match: Match, step: Step) -> Iterator[None]:
    """Play one step in the first seat, and yield after each thing that may have changed the game."""
    if step.tap:
        for _ in range(1 if step.times is None else step.times):
            match.send(0, Press(step.tap))
            match.send(0, Release(step.tap))
            yield
    elif step.press:
        match.send(0, Press(step.press))
        yield
    elif step.release:
        match.send(0, Release(step.release))
    elif step.incoming:
        match.attack(step.incoming)
        yield
    for _ in range(step.wait or 0):
        if match.session(0).outcome:
            return
        match.tick()
        yield


def look_up(value: Any, key: str) -> Any:
    """Follow a dotted key into the value. Return None if there is nothing there."""
    for part in map(fold, key.split(".")):
        if isinstance(value, dict):
            value = value.get(part)
        elif not isinstance(value, list | str):
            return None
        elif part == "length":
            value = len(value)
        else:
            is_place = part.isdecimal() and len(part) < 10 and int(part) < len(value)
            value = value[int(part)] if is_place else None
    return value


def same(expected: Any, actual: Any) -> bool:
    """Return whether two values are equal as JSON, in which true is not 1."""
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(same, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(same(expected[key], actual[key]) for key in actual)
    return isinstance(expected, bool) == isinstance(actual, bool) and bool(expected == actual)
