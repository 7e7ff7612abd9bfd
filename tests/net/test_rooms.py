"""Joining a room, and what its host can do."""

import pytest
from msgspec import structs

from blockwell.formats import messages
from blockwell.host.codes import described
from blockwell.net import limits
from blockwell.net.hub import Hub
from tests.helpers import CONFIG, setup_of, shipped
from tests.net.simulated import Net
from tests.net.test_rulings import top_out


def names(client):
    return [each.name for each in client.room.members]


def test_the_first_comer_hosts_and_the_next_takes_over():
    net = Net()
    one, other = net.join("Ana", 0.1), net.join("")
    net.wait(3)
    assert (one.is_host, other.is_host, names(other)) == (True, False, ["Ana", "Player 2"])
    assert 200 <= other.room.members[0].delay_ms <= 240
    one.leave()
    net.wait(1.5)
    assert other.is_host
    other.leave()
    net.wait(1)
    assert net.hub.rooms == {}


def test_rooms_share_nothing():
    net = Net()
    one, other = net.join("A", room="north"), net.join("B", room="south")
    one.say(messages.Say("hello"))
    net.wait(1)
    assert ([each.text for each in one.chat], list(other.chat), names(other)) == (["hello"], [], ["B"])


def test_a_round_waits_for_everyone_unless_the_host_hurries():
    net = Net()
    one, other, idle = net.join("A"), net.join("B"), net.join("C")
    for each in (one, other):
        each.say(messages.Ready())
    net.wait(2)
    assert one.round is None
    one.say(messages.Hurry())
    net.wait(1)
    assert [each.round.seat for each in (one, other, idle)] == [0, 1, None]


def test_a_password_keeps_others_out():
    net = Net()
    net.join("A").say(messages.Lock("s\u00e9same"))
    net.wait(1)
    assert [net.join(password=word).reason for word in ("", "sesame", "s\u00e9same")] == [
        "password",
        "password",
        None,
    ]


def test_a_full_room_can_still_be_watched():
    net = Net()
    host = net.join("A")
    for _ in range(8):
        host.say(messages.AddBot("novice"))
    net.wait(1)
    assert (len(names(host)), list(host.refusals)) == (8, ["All eight wells are taken."])
    assert net.join().reason == "full"
    assert net.join(watches=True).me.watches


@pytest.mark.parametrize(("server", "words"), [(2, "Update the game"), (0, "Whoever runs it must update it")])
def test_a_mismatch_of_versions_says_which_side_should_update(server, words):
    net = Net()
    assert net.join(version=99).reason == "version"
    client = net.join(waits=False)
    client.route.lines[0].down.put(f'{{"version": {server}}}')
    net.wait(1)
    assert words in client.ending


def test_the_host_removes_a_player_and_gives_a_handicap():
    net = Net()
    host, strong, rude = net.join("A"), net.join("B"), net.join("C")
    host.say(messages.Remove(rude.member))
    host.say(messages.Handicap(strong.member, 50))
    net.start(host, strong)
    assert rude.ending == "The host has removed you from the room"
    assert [seat.attack_percent for seat in strong.round.setup.seats] == [100, 50]


def test_a_new_game_asks_everyone_to_be_ready_again():
    net = Net()
    host, other = net.join("A"), net.join("B")
    other.say(messages.Ready())
    net.wait(1)
    host.say(messages.Choose(described(setup_of("sprint", "classic"))))
    net.wait(1)
    assert (other.me.is_ready, other.room.terms.rules, other.room.terms.is_a_fight) == (
        False,
        "classic",
        False,
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules_file": "format = 1\nwidth = 9000"}, "width"),
        ({"rules": "../../etc/passwd"}, "rule"),
        ({"mode_file": "[["}, "not valid TOML"),
        ({"fingerprint": 1}, "differ"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_and_the_old_one_stays(change, words):
    net = Net()
    host = net.join("A")
    host.say(messages.Choose(structs.replace(described(setup_of("sprint")), **change)))
    net.wait(1)
    assert words in host.refusals[0]
    assert (host.ending, host.room.terms.title) == ("", "Versus")


def test_a_drill_is_not_played_online():
    net = Net()
    host = net.join("A")
    host.say(messages.Choose(described(shipped("practice"))))
    net.wait(1)
    assert "cannot be played online" in host.refusals[0]


def test_names_and_chat_stay_text():
    net = Net()
    one, other = net.join("\x1b[2J\x01a\x01{0}%s"), net.join("B")
    one.say(messages.Say("one\nB: two\u202e"))
    net.wait(1)
    said = other.chat[0]
    assert said.name.isprintable() and said.text.isprintable()
    assert "{0}%s" in said.name


def test_too_much_chat_is_refused_but_costs_no_seat():
    net = Net()
    one = net.join("A")
    for number in range(10):
        one.say(messages.Say(str(number)))
    net.wait(1)
    assert (len(one.chat), one.ending) == (limits.CHATS_AT_ONCE, "")


@pytest.mark.parametrize("limit", ["MOST_ROOMS", "MOST_CONNECTIONS"])
def test_a_full_server_says_so(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    net = Net()
    assert [net.join(room=name).reason for name in "abc"] == [None, None, "crowded"]


def test_a_mistyped_room_on_a_players_own_server_is_still_the_hosts():
    net = Net()
    net.hub = Hub(CONFIG, print, has_one_room=True)
    net.join("A", password="word")
    assert net.join("B", room="rom").reason == "password"


def test_a_race_ends_soon_after_its_last_person():
    net = Net()
    host = net.join("A")
    host.say(messages.AddBot("novice"))
    net.start(host, game=setup_of("sprint"))
    net.wait(4)
    top_out(net, host)
    net.wait(6)
    assert host.round.result
