from random import Random

import pytest

from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from tests.helpers import PITS, RULESETS, ruleset
from tests.soak import sized


def random_game(rules, chance):
    times = [chance.choice([0, 1, 33, 150]) for _ in range(5)]
    handling = Handling(
        *times[:3], chance.random() < 0.5, *times[3:], chance.random() < 0.5, chance.random() < 0.5
    )
    level = chance.randint(rules.levels.first, rules.levels.last or 22)
    nearly_full = Position(("X" * (rules.size.area - 2) + "..",) * 3)  # so that random keys clear some
    return Game(rules, chance.getrandbits(32), level, handling, nearly_full)


@pytest.mark.parametrize("name", RULESETS + PITS)
def test_random_ticks_lose_and_overlap_no_block(name):
    rules, chance, game, cleared = ruleset(name), Random(name), None, 0
    actions, size = sorted(rules.actions), rules.size

    def count(event):
        nonlocal blocks, cleared
        if isinstance(event, events.Locked):
            vanishes = rules.locking.above_well == "vanish"
            blocks += sum(y < size.height or not vanishes for _, y, _ in event.piece.cells())
        elif isinstance(event, events.Cleared):
            blocks, cleared = blocks - size.area * len(event.layers), cleared + 1

    for _ in range(sized(15_000, 1_000_000)):
        if game is None or game.over:
            game = random_game(rules, chance)
            blocks, game.listener = game.well.bits.bit_count(), count
        action = chance.choice(actions)
        if "drop" not in action or chance.random() < 0.2:
            chance.choice([game.press, game.release])(action)
        game.tick()
        assert game.well.bits.bit_count() == blocks == len(game.well.letters) - game.well.letters.count(b".")
        assert game.over or game.marked or not any(game.well.is_solid(*cell) for cell in game.piece.cells())
    assert cleared
