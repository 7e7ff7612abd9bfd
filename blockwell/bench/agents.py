"""Steps a second of the Gymnasium environments, against those of the PyPI package `tetris-gymnasium`."""

import importlib
import statistics
import time
from importlib.util import find_spec
from random import Random
from typing import Any

from blockwell.bench.figure import Figure

ROUNDS = 5
SECONDS_A_ROUND = 0.3
NAMES = {"Place": "gym steps, a piece each", "Keys": "gym steps, a key each"}


def measure() -> list[Figure]:
    if not find_spec("gymnasium"):
        note = "gymnasium is not installed"
        return [
            Figure(f"gym_{kind.lower()}", name, "a second", None, note=note) for kind, name in NAMES.items()
        ]
    # By name, so that they are never taken for dependencies and frozen into the game.
    gymnasium = importlib.import_module("gymnasium")
    figures = []
    for kind, name in NAMES.items():
        ours, theirs = gymnasium.make(f"blockwell.gym:Blockwell/{kind}-v0"), None
        if find_spec("tetris_gymnasium"):
            theirs = gymnasium.make("tetris_gymnasium.envs:tetris_gymnasium/Tetris")
            if kind == "Place":
                wrappers = importlib.import_module("tetris_gymnasium.wrappers.grouped")
                theirs = wrappers.GroupedActionsObservations(theirs)
        our_rates, their_rates = [], []
        for seed in range(ROUNDS):  # They take turns, so that both meet the same noise.
            our_rates.append(_rate(ours, seed))
            if theirs:
                their_rates.append(_rate(theirs, seed))
        figures.append(
            Figure(
                f"gym_{kind.lower()}",
                name,
                "a second",
                statistics.median(our_rates),
                "tetris-gymnasium",
                statistics.median(their_rates) if theirs else None,
                "" if theirs else "the package is not installed",
            )
        )
    return figures


def _rate(env: Any, seed: int) -> float:
    """Play at random among the actions that are allowed. The time of each new game is counted too."""
    chance, steps = Random(seed), 0
    start = time.process_time()
    _seen, info = env.reset(seed=seed)
    every_action = range(env.action_space.n)
    while (seconds := time.process_time() - start) < SECONDS_A_ROUND:
        allowed = info["action_mask"].nonzero()[0] if "action_mask" in info else every_action
        _seen, _reward, is_over, _is_cut_short, info = env.step(allowed[chance.randrange(len(allowed))])
        steps += 1
        if is_over:
            _seen, info = env.reset()
    return steps / seconds
