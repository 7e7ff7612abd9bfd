"""Pieces placed a second through the public API, against the PyPI package `tetris`."""

import importlib
import statistics
import time
from collections.abc import Callable
from random import Random
from types import ModuleType

from blockwell.api import Game
from blockwell.bench.figure import Figure
from blockwell.rules.actions import Action
from blockwell.store.rulesets import load_ruleset

ROUNDS = 9
PIECES = 600
BASELINE = "PyPI tetris"

Moves = list[tuple[int, int]]
"""For each piece: clockwise turns, then single steps right (or left, below 0), then a hard drop."""


def measure() -> list[Figure]:
    chance = Random(1)
    moves = [(chance.randrange(4), chance.randint(-4, 4)) for _ in range(PIECES)]
    ours, theirs = _our_player(), _their_player()
    if theirs is None:
        rate = statistics.median(_rate(ours, moves * 5) for _ in range(ROUNDS))
        return [
            Figure(
                "placements", "placements", "a second", rate, BASELINE, note="the package is not installed"
            )
        ]
    # They take turns, and the round with the median ratio counts, so that both meet the same noise.
    rounds = [(_rate(ours, moves * 5), _rate(theirs, moves)) for _ in range(ROUNDS)]
    rate, baseline = sorted(rounds, key=lambda rates: rates[0] / rates[1])[ROUNDS // 2]
    return [Figure("placements", "placements", "a second", rate, BASELINE, baseline)]


def _rate(play: Callable[[Moves], None], moves: Moves) -> float:
    start = time.perf_counter()
    play(moves)
    return len(moves) / (time.perf_counter() - start)


def _our_player() -> Callable[[Moves], None]:
    rules = load_ruleset("modern")

    def play(moves: Moves) -> None:
        game = Game(rules, seed=0)
        for number, (turns, steps) in enumerate(moves):
            for _ in range(turns):
                game.tap(Action.ROTATE_CW)
            for _ in range(abs(steps)):
                game.tap(Action.RIGHT if steps > 0 else Action.LEFT)
            game.tap(Action.HARD_DROP)
            if game.over:
                game = Game(rules, seed=number)

    return play


def _their_player() -> Callable[[Moves], None] | None:
    try:
        # By name, so that it is never taken for a dependency and frozen into the game.
        package: ModuleType = importlib.import_module("tetris")
    except ImportError:
        return None

    def play(moves: Moves) -> None:
        game = package.BaseGame(seed=0)
        for number, (turns, steps) in enumerate(moves):
            for _ in range(turns):
                game.rotate(1)
            for _ in range(abs(steps)):
                game.drag(1 if steps > 0 else -1)
            game.hard_drop()
            if game.lost:
                game = package.BaseGame(seed=number)

    return play
