"""How fast the grandmaster searches, and how long a review takes."""

import time

from blockwell.analysis.review.review import Review
from blockwell.bench.figure import Figure
from blockwell.bench.timing import milliseconds, percentile
from blockwell.bots.batch.search import BatchSearch
from blockwell.bots.reach import Moves
from blockwell.bots.strengths import Pace
from blockwell.host.seating import Seating
from blockwell.play.controller import SeatView
from blockwell.play.match import Match
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.play.timeline import Timeline
from blockwell.store.config import Config, load_config
from blockwell.store.rulesets import load_ruleset

PIECES, SEARCHED = 300, 60
LEAST_PLACEMENTS = 500_000
FRAME_MS, REVIEW_SECONDS = 1000 / 60, 10


def measure() -> list[Figure]:
    config = load_config()
    timeline = _game_of("keen", PIECES, config)
    review = milliseconds(lambda: Review(timeline, config.bot).work(seconds=600)) / 1000

    timeline = _game_of("grandmaster", SEARCHED, config)
    views = [SeatView.of(session) for session in timeline.visit(start.moment for start in timeline.starts)]
    beam = config.bot.strengths["grandmaster"].batch
    search = BatchSearch(Moves(timeline.setup.ruleset), config.bot.batch_weights.attack, beam)
    steps = []
    start = time.process_time()
    for view in views:
        began = time.perf_counter()
        for _plans in search.plans(view):
            steps.append(time.perf_counter() - began)
            began = time.perf_counter()
    rate = search.placements / (time.process_time() - start)
    slow_step = percentile(steps, 99) * 1000
    return [
        Figure("search", "grandmaster's placements", "a CPU s", rate, "target", LEAST_PLACEMENTS),
        Figure("search_step", "its steps, 99th percentile", "ms", slow_step, "a frame", FRAME_MS),
        Figure("review", f"a review of {PIECES} pieces", "s", review, "budget", REVIEW_SECONDS),
    ]


def _game_of(strength: str, pieces: int, config: Config) -> Timeline:
    seats = (Seat(strength, BuiltInBot(strength)),)
    setup = config.modes["versus"].setup(load_ruleset("modern"), 1, seats=seats)
    match = Match(setup, Seating(config.bot, pace=Pace()).controllers_for(setup))
    while match.session(0).game.pieces < pieces and not match.result:
        match.tick()
    return match.timelines[0]
