"""The online screens, with a server on a simulated network."""

import pytest

from blockwell.formats import messages
from blockwell.net.client import Client
from blockwell.screens.online import entrance
from blockwell.store.replays import load_replay
from tests.net.simulated import Net, Route, fight_from, share_the_clock
from tests.net.test_rulings import READY_FOR_A_QUAD, top_out


@pytest.fixture
def net(monkeypatch):
    made = Net()
    made.route = Route(made, 0.1, 0)
    monkeypatch.setattr(entrance, "Client", lambda *given: Client(*given, made.route.dial))
    return made


@pytest.fixture
def player(new_player, net):
    """Someone on the title screen, whose frames also move the network."""
    return share_the_clock(new_player(start=True), net)


def join(player):
    player.choose("Online").choose("Join by address").frame()
    player.app.type_text("Come to ws://server/room!")
    return player.tap("enter").wait(40)


def start(player, net, *others):
    for other in others:
        other.say(messages.Ready())
    return player.choose("I am ready").wait(230)


def title_of(player):
    return player.top.page().title


def test_a_round_is_played_kept_and_followed_by_another(player, net, player_folder):
    join(player)
    other = net.join("Ben")
    assert player.app.settings.online.address == "ws://server:7420/room"
    start(player, net, other)
    before = player.game.piece.x
    assert player.tap("arrow_left").game.piece.x == before - 1
    top_out(net, other)
    assert player.wait(100).top.summary.verdict == "You win!"
    player.profile.replays.wait()
    [kept] = player_folder.glob("replays/*.replay")
    assert [timeline.session.place for timeline in ends_of(kept)] == [1, 2]
    other.say(messages.Ready())
    assert player.tap("enter").wait(40).match.number == 2


def ends_of(path):
    return [timeline.standing_at(timeline.end) for timeline in load_replay(path).timelines]


def test_no_menu_key_or_lost_focus_stops_the_round(player, net):
    start(join(player), net, net.join("Ben"))
    player.app.lose_focus()
    ticks = player.tap("r", "escape").game.ticks
    assert player.wait(60).game.ticks == ticks + 60
    player.choose("Give up").tap("y").wait(100)
    assert player.top.summary.verdict == "Ben wins"


def test_one_who_is_out_watches_and_gets_the_whole_replay_from_the_room(player, net, player_folder):
    join(player)
    others = [net.join("Ben"), net.join("Cy")]
    start(player, net, *others)
    while not player.session.outcome:
        player.tap("space").frame()
    assert player.wait(150).top.wells.large == [1]
    assert player.tap("tab").frame().top.wells.large == [2]
    player.tap("escape").choose("Back to the room")
    top_out(net, others[0])
    player.wait(60).profile.replays.wait()
    assert [timeline.session.place for timeline in ends_of(*player_folder.glob("replays/*.replay"))] == [
        3,
        2,
        1,
    ]


def test_a_latecomer_watches_and_no_key_of_theirs_counts(player, net):
    others = [net.join("Ben"), net.join("Cy")]
    net.start(*others)
    player.wait(300)
    join(player).tap("space", "arrow_left", "tab").wait(30)
    assert player.top.is_watching and player.match.living == [0, 1]
    others[0].leave()
    assert player.wait(100).top.summary.verdict == "Cy wins"


def test_when_the_server_goes_the_replay_and_the_blocks_are_kept(player, net, player_folder):
    host = net.join("Ben")
    join(player).choose("I am ready")
    net.hub.rooms["room"]._game = fight_from(READY_FOR_A_QUAD, 'queue = "IOOOOOO"')
    host.say(messages.Ready())
    player.wait(240).tap("x", "space").wait(90)
    net.hub.close()
    assert title_of(player.wait(20)) == "Disconnected"
    player.profile.replays.wait()
    assert ends_of(*player_folder.glob("replays/*.replay"))[1].session.game.tally.lines == 4
    assert player.profile.journey.blocks == 40
    assert title_of(player.tap("enter")) == "Online"


def test_a_locked_room_asks_for_its_password(player, net):
    net.join("Ben", password="open")
    join(player).choose("Type the password").frame().tap(*"open", "enter").wait(40)
    assert title_of(player) == "Room"


def test_the_host_chooses_the_game_adds_a_bot_and_chats(player, net):
    join(player)
    other = net.join("Ben")
    player.choose("The game").tap("arrow_right", "arrow_down", "arrow_right", "escape")
    player.choose("Players").choose("Add a bot").tap("escape", "t").frame().tap(*"hi", "enter").wait(30)
    terms = other.room.terms
    assert (terms.is_a_fight, terms.rules) == (False, player.app.settings.online.rules)
    assert terms.rules != "modern"
    assert [each.is_bot for each in other.room.members] == [False, False, True]
    assert [said.text for said in other.chat] == ["hi"]
    player.tap("escape", "y").wait(30)
    assert other.is_host
