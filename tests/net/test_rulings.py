"""What the server decides when attacks cross, and when a player is away."""

import pytest

from blockwell.formats import messages
from blockwell.play.entries import Press, Release
from blockwell.rules.actions import Action
from tests.net.simulated import Net, fight_from

READY_FOR_A_QUAD = ["XXXXX.XXXX"] * 4 + ["XXXXXXXX.."]


def fight(delay=0.1):
    net = Net()
    clients = [net.join(name, delay) for name in "AB"]
    net.start(*clients, game=fight_from(READY_FOR_A_QUAD, 'queue = "IOOOOOOOOOOOOOO"'), travel_ms=500)
    net.wait(3.5)
    return net, *clients


def tap(client, *actions):
    for action in actions:
        client.round.send(client.round.seat, Press(action))
        client.round.send(client.round.seat, Release(action))


def quad(client):
    tap(client, Action.ROTATE_CW, Action.HARD_DROP)


def top_out(net, client):
    while not client.round.own.outcome:
        tap(client, Action.HARD_DROP)
        net.step()


def waiting_rows(client):
    return [len(timeline.session.garbage.waiting) for timeline in client.round.timelines]


def test_a_key_acts_at_once_at_any_delay():
    _net, one, _other = fight(delay=0.9)
    before = one.round.own.game.piece.x
    tap(one, Action.LEFT)
    assert one.round.own.game.piece.x == before - 1


def test_an_attack_arrives_on_every_screen():
    net, one, other = fight()
    quad(one)
    net.wait(2)
    assert waiting_rows(one) == waiting_rows(other) == [0, 4]


@pytest.mark.parametrize("later", [0, 0.05, 0.15, 0.25, 0.4])
def test_attacks_that_cross_in_the_network_cancel(later):
    net, one, other = fight()
    quad(one)
    net.wait(later)
    quad(other)
    net.wait(2)
    assert [each.round.own.game.tally.lines for each in (one, other)] == [4, 4]
    assert waiting_rows(one) == waiting_rows(other) == [0, 0]


@pytest.mark.parametrize("silently", [False, True])
@pytest.mark.parametrize("seconds", [1, 20])
def test_a_drop_costs_no_key_and_an_attack_waits_for_the_return(seconds, silently):
    net, one, other = fight()
    other.route.cut(seconds, silently)
    quad(one)
    tap(other, Action.LEFT, Action.LEFT, Action.HOLD)
    net.wait(seconds + 6)
    assert not other.ending
    assert one.round.session(1).game.hold == "I"
    assert other.round.own.rows_received == one.round.session(1).rows_received == 4


def test_the_others_see_how_long_a_dropped_player_has_and_then_win():
    net, one, other = fight()
    other.route.cut(100)
    net.wait(10)
    assert 19 <= one.room.members[1].seconds_to_return <= 21
    assert 19 <= other.seconds_to_return(net.now) <= 21
    assert [(seat.place, seat.cause) for seat in net.finish().seats] == [(1, None), (2, "dropped")]
    assert other.ending == "The connection to the server was lost"


def test_an_attack_made_while_away_hurts_nobody():
    net, one, other = fight()
    other.route.cut(6)
    quad(other)
    net.wait(10)
    assert one.round.session(1).game.tally.lines == 4
    assert one.round.own.rows_received == 0


def test_one_who_filled_their_well_while_away_still_went_out_first():
    net, one, other = fight()
    other.route.cut(10)
    top_out(net, other)
    net.wait(2)
    top_out(net, one)
    assert [seat.place for seat in net.finish().seats] == [1, 2]


def test_leaving_is_a_loss_at_once():
    net, one, other = fight()
    other.leave()
    net.wait(1)
    assert [(seat.place, seat.cause) for seat in one.round.result.seats] == [(1, None), (2, "left")]


def test_wins_are_counted_until_the_match_is_won():
    net = Net()
    one, other = net.join("A"), net.join("B")
    tallies = []
    for options in ({"first_to": 2}, {}, {}):
        net.start(one, other, **options)
        net.wait(3.5)
        top_out(net, other)
        net.finish()
        net.wait(0.2)
        tallies.append(([each.wins for each in other.room.members], one.round.setup.champion_after(0)))
    assert tallies == [([1, 0], None), ([2, 0], 0), ([1, 0], None)]


def test_the_host_can_end_a_round_and_the_lowest_stack_wins():
    net, one, other = fight()
    tap(one, Action.HARD_DROP)
    net.wait(0.5)
    one.say(messages.Hurry())
    assert [seat.place for seat in net.finish().seats] == [2, 1]
    assert other.round.result.winner == 1
