"""Whatever the network does, every player, watcher and replay ends with the server's wells and places."""

import pytest

from blockwell.formats import messages
from blockwell.host.recorder import write_replay
from blockwell.play.match import Match
from blockwell.store.replays import load_replay
from tests.helpers import setup_of
from tests.net.simulated import Net, fight_from, own_mode

NEARLY_FULL = ["X" * 9 + "."] * 10


def quick_fight(seed):
    """Return a fight that has attacks from its first seconds, and is soon over."""
    return fight_from(NEARLY_FULL, "[rubble]\nevery_ms = 700\nfaster_ms = 70\nleast_ms = 100", seed)


def ending_of(match):
    wells = [
        (each.session.checksum(), each.session.game.well.layers(), each.length) for each in match.timelines
    ]
    return wells, [(seat.place, seat.cause, seat.stats) for seat in match.result.seats]


def play_in_bad_weather(seed, folder):
    net = Net(seed)
    dice = net.dice
    players = [
        net.join(
            f"P{number}",
            dice.choice((0.005, 0.05, 0.1, 0.2)),
            dice.choice((0, 0.06)),
            bot=("casual", dice.choice((2, 4, 6))),
        )
        for number in range(dice.choice((2, 2, 2, 3, 4)))
    ]
    if seed % 5 == 0:
        players[0].say(messages.AddBot("casual"))
    net.start(
        *players,
        game=quick_fight(seed + 1),
        travel_ms=dice.choice((0, 500, 1000)),
        ragged_percent=dice.choice((0, 50)),
    )
    net.wait(dice.uniform(2, 5))
    net.join("Watcher", 0.1, 0.05, watches=True)
    for player in players:
        net.wait(dice.uniform(0, 1))
        match dice.choice(("fine", "stall", "cut", "silent cut")):
            case "stall":
                player.route.stalled_until = net.now + dice.uniform(0.2, 3)
            case "cut" | "silent cut" as kind:
                player.route.cut(dice.choice((1, 2, 5, 20)), silently=kind != "cut")
    net.finish()
    [truth] = net.results
    for number, client in enumerate(net.clients):
        assert client.ending == ""
        assert ending_of(client.round) == ending_of(truth)
        write_replay(client.round, folder / f"{number}.replay")
        replay = load_replay(folder / f"{number}.replay")
        assert replay.mismatch is None
        assert ending_of(
            Match.resumed([each.standing_at(each.end) for each in replay.timelines])
        ) == ending_of(truth)
    assert {seat.cause for seat in truth.result.seats} <= {None, "full", "beaten"}
    return sum(timeline.session.rows_received for timeline in truth.timelines)


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(first, marks=pytest.mark.slow) for first in range(10, 200, 10))]
)
def test_200_seeded_matches(first, tmp_path):
    rows_that_arrived = [play_in_bad_weather(seed, tmp_path) for seed in range(first, first + 10)]
    assert sum(map(bool, rows_that_arrived)) >= 5


@pytest.mark.parametrize("rules", ["classic", pytest.param("pit", marks=pytest.mark.slow)])
def test_a_fight_under_other_rules(rules):
    net = Net()
    players = [net.join("A", 0.1, bot=("keen", 3)), net.join("B", 0.1)]
    net.start(*players, game=setup_of("versus", rules), rubble_after_seconds=1)
    assert sorted(seat.place for seat in net.finish().seats) == [1, 2]
    assert all(each.round.setup.ruleset.name == rules for each in players)
    assert all(ending_of(each.round) == ending_of(net.results[0]) for each in players)


def test_a_race_deals_everyone_the_same_pieces_and_the_first_to_the_goal_wins():
    net = Net()
    players = [net.join("Slow", bot=("keen", 3)), net.join("Quick", 0.2, bot=("keen", 6)), net.join("Gone")]
    net.start(*players, game=own_mode('rank = "time"\ngoal = { lines = 4 }', seed=0))
    assert len({each.session.checksum() for each in players[0].round.timelines}) == 1
    players[2].leave()
    assert [(seat.place, seat.cause) for seat in net.finish().seats] == [
        (2, "beaten"),
        (1, None),
        (3, "left"),
    ]
    assert [each.session.rows_received for each in net.results[0].timelines] == [0, 0, 0]
    assert ending_of(players[0].round) == ending_of(net.results[0])
