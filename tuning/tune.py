"""Tunes the batch search's weights for attack with CMA-ES. Run it as `python -m tuning.tune`.

It begins from the weights in config/bot.toml, and prints the table that should replace them.
"""

import argparse
import statistics
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import get_args

import cma
from msgspec import structs

from blockwell.bots.strengths import Pace
from blockwell.bots.weight_names import BatchWeights, WeightName
from blockwell.host.seating import Seating
from blockwell.play.match import Match
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.play.stats import Count
from blockwell.store.config import load_config
from blockwell.store.rulesets import load_ruleset

FIRST_SEED = 1_000_000
"""Figures are reported on seeds below this, which tuning never plays."""
KNOCK_OUT = 40
"""A full well counts as so many rows."""
FIXED = ("rows_sent", "gaps_under")
"""Only the ratios of the weights matter, so the first stays as it is. The second would forbid spins."""
NAMES: list[WeightName] = [name for name in get_args(WeightName) if name not in FIXED]
LEAST_SPREAD, SPREAD = 20, 0.25
"""At first each weight is varied by a share of itself, but by no less than the least."""


def play(players: Sequence[BatchWeights], beam: int, seed: int, pieces: int) -> list[float]:
    """Let each set of weights play so many pieces, at one pace, in games of versus that follow one another.

    Return for each the rows of attack that it made a piece, less what its full wells cost.
    """
    config, ruleset = load_config(), load_ruleset("modern")
    strengths = {"grandmaster": structs.replace(config.bot.strengths["grandmaster"], batch=beam)}
    seats = tuple(Seat(player=BuiltInBot("grandmaster")) for _player in players)
    rows, played = [0] * len(players), 0
    while played < pieces:
        setup = config.modes["versus"].setup(ruleset, seed + played, seats=seats)
        controllers = {}
        for seat, weights in enumerate(players):
            aims = structs.replace(config.bot.batch_weights, attack=weights)
            bots = structs.replace(config.bot, batch_weights=aims, strengths=strengths)
            controllers[seat] = Seating(bots, pace=Pace()).controllers_for(setup)[seat]
        match = Match(setup, controllers)
        while match.result is None and played + match.session(0).game.pieces < pieces:
            match.tick()
        played += match.session(0).game.pieces
        for seat in range(len(players)):
            session = match.session(seat)
            rows[seat] += session.stats[Count.ATTACK] - KNOCK_OUT * bool(session.game.ending)
    return [each / pieces for each in rows]


def fitness(weights: BatchWeights, rival: BatchWeights, beam: int, seed: int, pieces: int) -> float:
    """Add its attack alone to its lead over a rival whose garbage comes back."""
    (alone,) = play([weights], beam, seed, pieces // 2)
    ours, theirs = play([weights, rival], beam, seed, pieces)
    return alone + ours - theirs


def tuned(
    start: BatchWeights,
    judge: Callable[[list[BatchWeights], int], list[float]],
    generations: int,
    population: int,
) -> BatchWeights:
    """`judge` gives the fitness of each of a generation's weights. They all get the same pieces."""

    def weights_at(point: Sequence[float]) -> BatchWeights:
        weights = dict(start)
        for name, offset in zip(NAMES, point, strict=True):
            before = start.get(name, 0)
            weights[name] = round(before + offset * max(abs(before) * SPREAD, LEAST_SPREAD))
        return weights

    # The fitness is too noisy to learn how so many weights go together, so each has only its own spread.
    options = {"popsize": population, "CMA_diagonal": True, "seed": 1, "verbose": -9}
    optimiser = cma.CMAEvolutionStrategy([0] * len(NAMES), 1, options)
    means = []
    for generation in range(1, generations + 1):
        points = optimiser.ask()
        scores = judge([weights_at(point) for point in points], generation * FIRST_SEED)
        optimiser.tell(points, [-score for score in scores])
        means.append(optimiser.mean.copy())
        print(f"generation {generation}: mean fitness {statistics.fmean(scores):.3f}", file=sys.stderr)
    # The noise also keeps the mean wandering, and its average over the last generations is steadier.
    last = means[-max(len(means) // 4, 1) :]
    return weights_at([statistics.fmean(offsets) for offsets in zip(*last, strict=True)])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--population", type=int, default=32)
    parser.add_argument("--pieces", type=int, default=1600, help="in each candidate's matches")
    parser.add_argument("--beam", type=int, default=32)
    given = parser.parse_args(arguments)
    start = load_config().bot.batch_weights.attack
    with ProcessPoolExecutor() as pool:

        def judge(candidates: list[BatchWeights], seed: int) -> list[float]:
            work = partial(fitness, rival=start, beam=given.beam, seed=seed, pieces=given.pieces)
            return list(pool.map(work, candidates))

        weights = tuned(start, judge, given.generations, given.population)
    print("[batch_weights.attack]")
    for name in get_args(WeightName):
        print(f"{name} = {weights.get(name, 0)}")


if __name__ == "__main__":
    main()
