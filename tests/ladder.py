"""Each strength of the bot against the one below it: python -m tests.ladder [MATCHES]"""

import sys
from itertools import pairwise

from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.play.match import Match
from tests.helpers import CONFIG, ruleset, timeline_of

LONGEST = 20 * 60 * 60


def match_between(*names, seed):
    timelines, pilots = [timeline_of("versus", seed=seed) for _ in names], []
    for timeline, name in zip(timelines, names, strict=True):
        strength = CONFIG.bot.strengths[name]
        pilots.append(
            Pilot(timeline, Bot(ruleset("modern"), CONFIG.bot.weights, strength, seed), strength.pace)
        )
    match = Match(timelines, pilots)
    while not match.is_over and timelines[0].length < LONGEST:
        match.tick()
    return match


if __name__ == "__main__":
    seeds = range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 21)
    for pair in pairwise(CONFIG.bot.strengths):
        matches = [match_between(*pair, seed=seed) for seed in seeds]
        for seat, name in enumerate(pair):
            sessions = [match.timelines[seat].session for match in matches]
            minutes = sum(each.ticks for each in sessions) / 3600
            print(
                f"{name:8} won {sum(each.outcome == 'won' for each in sessions):2} of {len(seeds)}:",
                f"{sum(each.game.pieces for each in sessions) / minutes / 60:.1f} pieces a second;",
                f"a minute, {sum(each.sent for each in sessions) / minutes:.0f} rows sent",
                f"and {sum(each.clears['Quads'] for each in sessions) / minutes:.1f} Quads",
            )
        print()
