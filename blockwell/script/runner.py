"""Playing one case and reporting on it."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from blockwell.formats.typed import fold
from blockwell.rules.game import Game
from blockwell.rules.observation import observe
from blockwell.rules.position import Position
from blockwell.script.case import Case, Step
from blockwell.valley.blocks import Block
from blockwell.valley.world import Valley, ValleyId

Photographer = Callable[[Game | Valley, Path], None]


def run_case(case: Case, photograph: Photographer) -> dict[str, Any]:
    run = _Run(case)
    for step in case.steps:
        if isinstance(step, Position):
            run.start(step)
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
    def __init__(self, case: Case) -> None:
        self._case = case
        self.failures: list[dict[str, Any]] = []
        self.start(Position())

    def start(self, position: Position) -> None:
        case = self._case
        self.subject: Game | Valley
        if case.ruleset:
            self.subject = Game(case.ruleset, case.seed, None, case.handling, position)
        else:
            self.subject = Valley(ValleyId.of(case.seed, plain=True))
        self.trace: dict[str, list[list[Any]]] = {key: [] for key in case.trace or ()}
        self._note_changes()

    def observe(self) -> dict[str, Any]:
        return observe(self.subject) if isinstance(self.subject, Game) else self.subject.observe()

    def take(self, step: Step) -> None:
        if isinstance(self.subject, Game):
            for _ in _play(self.subject, step):
                self._note_changes()
        elif cell := step.dig or step.place:
            self.subject.edit(cell, Block.AIR if step.dig else Block[(step.block or "dirt").upper()])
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


def _play(game: Game, step: Step) -> Iterator[None]:
    """Play one step, and yield after each thing that may have changed the game."""
    if step.tap:
        for _ in range(1 if step.times is None else step.times):
            game.press(step.tap)
            game.release(step.tap)
            yield
    elif step.press:
        game.press(step.press)
        yield
    elif step.release:
        game.release(step.release)
    for _ in range(step.wait or 0):
        if game.over:
            return
        game.tick()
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
