"""Seeded games, played by the bot, are written word for word as the first release wrote them."""

import hashlib
import json
from pathlib import Path

import pytest

from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.formats.replay import Player, ReplayWriter
from blockwell.play.match import Match
from tests.helpers import CONFIG, timeline_of

PINNED = json.loads((Path(__file__).parents[1] / "samples" / "pinned-games.json").read_text())
MOST_TICKS = 7300


def replay_text(mode, rules, seed, *strengths):
    timelines, pilots = [timeline_of(mode, rules, int(seed)) for _ in strengths], []
    for timeline, name in zip(timelines, strengths, strict=True):
        strength = CONFIG.bot.strengths[name]
        bot = Bot(timeline.setup.ruleset, CONFIG.bot.weights, strength, int(seed))
        pilots.append(Pilot(timeline, bot, strength.pace))
    match = Match(timelines, pilots)
    while not match.is_over and timelines[0].length < MOST_TICKS:
        match.tick()
    players = [Player(name, name) for name in strengths]
    return ReplayWriter(timelines, players, "now").text(finished=True)


@pytest.mark.parametrize("game", PINNED)
def test_a_seeded_game_is_recorded_as_it_was_released(game):
    assert hashlib.sha256(replay_text(*game.split()).encode()).hexdigest() == PINNED[game]
