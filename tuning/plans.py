"""Chooses where the pieces of a solution go: the solver does for a puzzle, and a bot for any other game."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from msgspec import structs

from blockwell.analysis import solver
from blockwell.analysis.steering import Placement
from blockwell.bots.batch.bot import BatchBot
from blockwell.bots.batch.search import BatchSearch, can_search
from blockwell.bots.search import Bot, Search
from blockwell.bots.strengths import BotFile
from blockwell.bots.weight_names import BatchWeights
from blockwell.play.controller import SeatView
from blockwell.play.goals import FEWER_IS_BETTER, Threshold
from blockwell.play.modes import Mode, Start
from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import SPIN_CLEARS, Count
from blockwell.rules.actions import Action
from blockwell.store.modes import shipped_modes

MOST_STEPS = 2_000_000
"""The solver's work is counted in steps and not in time, so that every computer finds the same solution."""
PLAIN_BEAM, BATCH_BEAM = 12, 96
FOR_SPIN_DOUBLES: BatchWeights = {
    "spin_double": 6000,
    "double_slot_1": 2500,
    "double_slot_2": 4000,
    "spin_single": -3000,
    "spin_triple": -3000,
    "mini_spin": -3000,
    "wasted_t": -3000,
    "quad": 0,
    "all_clear": 0,
}
"""The weights for attack like any clear that sends rows, and these make them save every T for a double."""
HAZE = 2000
"""A little misjudging makes each seed after the first a new game, even where the mode fixes the queue."""
_TUCKS = frozenset((Action.SOFT_DROP, Action.SONIC_DROP))
DONE_WITHOUT = (_TUCKS | {Action.HOLD}, _TUCKS, frozenset[Action]())
"""A solution is tried without these actions first, so that it shows no trick that it does not need."""
OPENERS = {"on-the-hour": "dt-cannon"}
"""No bot knows an opener, so these challenges follow the outline of a shipped drill."""

Plan = Callable[[Session], Iterator[Placement]]
"""It yields the place for each piece of a game, and is asked again once that piece has locked."""


def plans_for(session: Session, bots: BotFile) -> list[Plan]:
    """Return the ways to play this game that are worth a try, with the plainest first."""
    mode, ruleset = session.mode, session.game.ruleset
    if mode.can_be_solved:
        return [partial(_solved, without) for without in DONE_WITHOUT]
    if mode.name in OPENERS:
        return [partial(_opened, OPENERS[mode.name])]
    counts = {each.count for each in (*mode.goals, *mode.stars.two, *mode.stars.three)}
    wants_spins = bool(counts & {*SPIN_CLEARS, Count.ATTACK})
    wants_quads = bool(counts & {Count.QUADS, Count.BACK_TO_BACKS, Count.SCORE})
    attacks = wants_spins or wants_quads
    seed = session.setup.seed or 0
    noise = HAZE if seed else 0
    strength = structs.replace(bots.strengths["master"], attacks=attacks, beam=PLAIN_BEAM, noise=noise)
    plain = [
        Bot(
            structs.replace(ruleset, actions=ruleset.actions - without),
            bots.weights,
            structs.replace(strength, holds=Action.HOLD not in without),
            seed,
        )
        for without in dict.fromkeys(each & ruleset.actions for each in DONE_WITHOUT)
    ]
    # These bots never build a spin on purpose.
    searches: list[Search] = [] if counts & set(SPIN_CLEARS) else [*plain]
    if can_search(ruleset) and not wants_quads:
        aims = bots.batch_weights
        weights = aims.attack if wants_spins else aims.dig if Count.RUBBLE in counts else aims.rows
        if Count.SPIN_DOUBLES in counts:
            weights = weights | FOR_SPIN_DOUBLES
        searches.append(BatchBot(plain[-1], BatchSearch(plain[-1].moves, weights, BATCH_BEAM)))
    return [partial(_searched, search) for search in searches]


def _for_three_stars(mode: Mode) -> Mode:
    """Return the mode with its stars made into goals and limits, but for those that the keys decide."""
    goals = {each.count: each.amount for each in mode.goals}
    limits = {each.count: each.amount for each in mode.limits}
    if len(goals) == 1:
        # The real game ends at its goal, so the stars must be earned by then.
        limits |= goals
    for count, amount in map(structs.astuple, (*mode.stars.two, *mode.stars.three)):
        if count not in FEWER_IS_BETTER:
            goals[count] = amount
        elif count not in (Count.SECONDS, Count.FAULTS):
            # A goal is tested before a limit, so the last piece that is allowed can still win.
            limits[count] = amount if count is Count.PIECES else amount + 1
    return structs.replace(
        mode,
        goals=tuple(Threshold(*each) for each in goals.items()),
        limits=tuple(Threshold(*each) for each in limits.items()),
    )


def _solved(without: frozenset[Action], session: Session) -> Iterator[Placement]:
    mode = structs.replace(_for_three_stars(session.mode), without=session.mode.without | without)
    return _answer(structs.replace(session.setup, mode=mode))


def _opened(drill: str, session: Session) -> Iterator[Placement]:
    """Solve the drill with this game's pieces."""
    setup = shipped_modes()[drill].setup(session.setup.ruleset, session.setup.seed)
    assert setup.mode.dealing
    start = Start(session.setup.seats[0].position, setup.mode.dealing.starts[0].outline)
    return _answer(setup.with_start(start))


def _answer(setup: MatchSetup) -> Iterator[Placement]:
    def answered() -> Iterator[solver.Answer | None]:
        answer = yield from solver.search(Session(setup))
        yield answer

    answer = next(filter(None, islice(answered(), MOST_STEPS)), solver.Answer(None))
    return iter(answer.placements)


def _searched(search: Search, session: Session) -> Iterator[Placement]:
    while not session.outcome:
        # A bot builds for Quads only where it believes that they attack.
        view = structs.replace(SeatView.of(session), attack=session.mode.attack)
        *_earlier, best = search.analyse(view)
        if not best:
            return
        piece, holds, spins = best[0].placement
        spin = solver.landings_for(session).best_spin(piece, view.blocks) if spins else None
        yield Placement(piece, spin, holds)
