"""Makes the solution that the game shows for each challenge: `python -m tuning.solutions [NAME...]`.

The same challenge always gets the same replay, so only a file whose challenge has changed will differ.
"""

import argparse
import sys
from contextlib import suppress

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.bots.strengths import BotFile
from blockwell.formats.replay_writer import ReplayWriter, pack
from blockwell.host.seating import Seating, challenge_setup
from blockwell.play.match import Match
from blockwell.play.session import SHORT_COUNTDOWN
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import Count
from blockwell.store.config import load_config
from blockwell.store.course import load_challenge, load_course, solution_path
from blockwell.store.modes import rules_of
from blockwell.village.course import MOST_STARS
from tuning.hands import Hands, OutOfReachError
from tuning.plans import Plan, plans_for

PACES = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4, 1.5)
"""The most pieces a second that three stars may take, for each stage."""
PIT_PACE = 0.3
"""A piece in a pit takes far more thought and more keys, whatever the stage."""
EASE = 0.97
"""The hands aim at this share of the pace, since a piece that is about to lock cannot be kept waiting."""
SEEDS = 12
PLAYER = "Solution"
WHEN = "2027-01-01 12:00:00"


def pace_for(name: str) -> float:
    """Return the most pieces a second that three stars in this challenge may take."""
    stage, ruleset = load_course().stage_of(name), rules_of(load_challenge(name))
    assert stage is not None
    return PIT_PACE if ruleset and ruleset.size.is_pit else PACES[stage]


def seeded_setup(name: str, seed: int, bots: BotFile) -> MatchSetup:
    """Return a game of the challenge, dealt and seated as it is for a player."""
    setup = structs.replace(challenge_setup(name, bots), seed=seed)
    player, *rivals = setup.seats
    return dealt(setup.with_seats([structs.replace(player, name=PLAYER), *rivals]))


def played(setup: MatchSetup, plan: Plan, pace: float, bots: BotFile) -> Match:
    """Play the plan until the game ends, or until a piece cannot be placed as planned."""
    match = Match(setup, Seating(bots).controllers_for(setup))
    if setup.mode.speed != "still":
        match.count_in(SHORT_COUNTDOWN)
        while match.session(0).countdown:
            match.tick()
    hands = Hands(match, pace * EASE)
    with suppress(OutOfReachError):
        for placement in plan(match.session(0)):
            hands.place(placement)
    return match


def solution(name: str, seed: int, bots: BotFile) -> Match | None:
    """Return the first game on this seed that earns three stars within the pace."""
    setup, pace = seeded_setup(name, seed, bots), pace_for(name)
    for plan in plans_for(Match(setup).session(0), bots):
        match = played(setup, plan, pace, bots)
        session = match.session(0)
        if session.mode.stars_for(session.stats, session.outcome) == MOST_STARS and session.pace <= pace:
            return match
    return None


def seeds_for(name: str, count: int, bots: BotFile) -> range:
    """A puzzle that is not dealt is the same on every seed, so one is enough."""
    mode = challenge_setup(name, bots).mode
    return range(1 if mode.can_be_solved and not mode.dealing else count)


def remake(name: str, bots: BotFile) -> bool:
    """Write the challenge's solution, and say whether one was found."""
    match = next(filter(None, (solution(name, seed, bots) for seed in seeds_for(name, SEEDS, bots))), None)
    if match is None:
        print(f"{name}: found no way to three stars at {pace_for(name)} pieces a second", file=sys.stderr)
        return False
    solution_path(name).write_bytes(pack(ReplayWriter(match.timelines, WHEN).text(True, match.seats)))
    session = match.session(0)
    counts = (Count.PIECES, Count.LINES, Count.SECONDS)
    figures = ", ".join(f"{count} {session.stats[count]}" for count in counts)
    print(f"{name}: {figures}, pace {session.pace:.2f}", flush=True)
    return True


def is_fair(name: str, count: int, bots: BotFile) -> bool:
    """Say whether three stars can be earned on each of the first so many seeds."""
    seeds = seeds_for(name, count, bots)
    lost = [seed for seed in seeds if solution(name, seed, bots) is None]
    misses = f", but not on {lost}" if lost else ""
    print(f"{name}: three stars on {len(seeds) - len(lost)} of {len(seeds)} seeds{misses}", flush=True)
    return not lost


def main() -> int:
    course = [name for stage in load_course().stages for name in stage.challenges]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a challenge (default: all of them)")
    parser.add_argument("--seeds", type=int, metavar="N", help="write nothing, and try each of N seeds")
    arguments = parser.parse_args()
    names = arguments.names or course
    if unknown := [name for name in names if name not in course]:
        parser.error(f"not in the course: {', '.join(unknown)}")
    if arguments.seeds is not None and arguments.seeds < 1:
        parser.error("--seeds must be at least 1")
    bots = load_config().bot
    done = [is_fair(name, arguments.seeds, bots) if arguments.seeds else remake(name, bots) for name in names]
    return 0 if all(done) else 1


if __name__ == "__main__":
    sys.exit(main())
