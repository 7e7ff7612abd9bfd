"""What a game's moves are judged for."""

from enum import StrEnum, auto

from blockwell.bots.strengths import BotFile
from blockwell.bots.weight_names import BatchWeights, WeightName
from blockwell.play.modes import Mode
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import SPIN_CLEARS, Count

GOAL_BONUS = 1500
"""What a clear is worth, besides its own weight, where the mode's goal counts clears of its kind."""
_GOAL_WEIGHTS: dict[Count, WeightName] = {
    Count.SINGLES: "single",
    Count.DOUBLES: "double",
    Count.TRIPLES: "triple",
    Count.QUADS: "quad",
    Count.SPIN_SINGLES: "spin_single",
    Count.SPIN_DOUBLES: "spin_double",
    Count.SPIN_TRIPLES: "spin_triple",
    Count.MINI_SPINS: "mini_spin",
    Count.ALL_CLEARS: "all_clear",
    Count.COMBO: "combo",
}


class Aim(StrEnum):
    ATTACK = auto()
    SCORE = auto()
    ROWS = auto()
    DIG = auto()
    SOLVE = auto()

    @property
    def wants_big_clears(self) -> bool:
        return self in (Aim.ATTACK, Aim.SCORE)


def aim_of(setup: MatchSetup) -> Aim:
    mode = setup.mode
    goals = {goal.count for goal in mode.goals}
    if setup.mode_in_force().can_be_solved:
        return Aim.SOLVE
    if setup.ruleset.size.is_pit:
        return Aim.ROWS
    if Count.RUBBLE in goals or mode.rubble_timer:
        return Aim.DIG
    if mode.plays_for_attack:
        return Aim.ATTACK
    pays_for_spins = goals & {Count.SCORE, Count.BACK_TO_BACKS, Count.MINI_SPINS, *SPIN_CLEARS}
    if pays_for_spins or mode.ranking == "score" or mode.only_practice:
        return Aim.SCORE
    return Aim.ROWS


def weights_for(aim: Aim, mode: Mode, bots: BotFile) -> BatchWeights:
    """Points rise with the same clears as attack does, so those two aims share their weights."""
    if aim.wants_big_clears:
        weights = dict(bots.batch_weights.attack)
    else:
        weights = dict(bots.batch_weights.dig if aim is Aim.DIG else bots.batch_weights.rows)
    for goal in mode.goals:
        if name := _GOAL_WEIGHTS.get(goal.count):
            weights[name] = weights.get(name, 0) + GOAL_BONUS
    return weights
