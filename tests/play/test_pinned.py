"""Seeded games, played by the bot, are written word for word as the first release wrote them."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from blockwell.formats.replay_writer import ReplayWriter
from tests.helpers import match_of

PINNED = json.loads((Path(__file__).parents[1] / "samples" / "pinned-games.json").read_text())
MOST_TICKS = 7300


def replay_text(mode, rules, seed, *strengths):
    """The descriptions are free to change, and so is the mode's goal in the other kind of well."""
    match = match_of(mode, rules, int(seed), seats=strengths)
    while match.result is None and match.timelines[0].length < MOST_TICKS:
        match.tick()
    text = ReplayWriter(match.timelines, "now").text(finished=True)
    other_goal = "lines" if match.setup.ruleset.size.is_pit else "layers"
    return re.sub(rf'"about":"[^"]*",|about = \\"[^"]*"|"{other_goal}":\d+,', "", text)


@pytest.mark.parametrize("game", PINNED)
def test_a_seeded_game_is_recorded_as_it_was_released(game):
    assert hashlib.sha256(replay_text(*game.split()).encode()).hexdigest() == PINNED[game]
