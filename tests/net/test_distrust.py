"""Neither side believes the other."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.net import limits
from blockwell.net.address import parse_address
from tests.net.simulated import Net


def three_playing():
    net = Net()
    clients = [net.join(name) for name in "ABC"]
    net.start(*clients)
    net.wait(4)
    return net, *clients


def keys(client, words, **more):
    return json.dumps({"type": "keys", "round": 1, "number": len(client.round.sent), "words": words, **more})


BREACHES = {
    "an invented attack": (lambda cheat: [keys(cheat, "incoming:20")], "forbidden"),
    "an attack that nobody sent": (lambda cheat: [keys(cheat, "take")], "forbidden"),
    "a position": (lambda cheat: [keys(cheat, 'position:{"stack":[]}')], "forbidden"),
    "a pause": (lambda cheat: [keys(cheat, "pause")], "forbidden"),
    "a result": (lambda cheat: [keys(cheat, "stop:won")], "forbidden"),
    "another's seat": (lambda cheat: [keys(cheat, "resign", seat=0)], "rubbish"),
    "a fast clock": (lambda cheat: [keys(cheat, "120")], "clock"),
    "a wrong checksum": (lambda cheat: [keys(cheat, "=00000000")], "checksum"),
    "a gap in its keys": (lambda cheat: [keys(cheat, "1", number=9999)], "forbidden"),
    "an order of the host's": (lambda cheat: ['{"type":"remove","member":1}'], "forbidden"),
    "a second hello": (lambda cheat: ['{"type":"hello","version":1}'], "forbidden"),
    "rubbish": (lambda cheat: [b"\xff\x00"], "rubbish"),
    "deep nesting": (lambda cheat: ["[" * 60000], "rubbish"),
    "a flood of messages": (lambda cheat: ['{"type":"pong","number":1}'] * 2000, "flood"),
    "a flood of keys": (lambda cheat: [keys(cheat, "+hold -hold " * 160)], "flood"),
}


@pytest.mark.parametrize("breach", BREACHES)
def test_a_breach_ends_that_connection_and_the_room_plays_on(breach):
    net, one, other, cheat = three_playing()
    texts, reason = BREACHES[breach]
    for text in texts(cheat):
        cheat.route.lines[0].send(text)
    net.wait(1)
    assert cheat.reason == reason
    assert [one.round.session(seat).outcome for seat in range(3)] == [None, None, "forfeit"]
    assert [one.round.session(seat).rows_received for seat in range(3)] == [0, 0, 0]
    other.leave()
    assert [(seat.place, seat.cause) for seat in net.finish().seats] == [
        (1, None),
        (2, "left"),
        (3, "forfeit"),
    ]


def test_a_wrong_token_takes_no_seat():
    net, one, *_others = three_playing()
    line = one.route.dial(one.address)
    line.send('{"type":"hello","version":1,"token":"a guess"}')
    net.wait(1)
    assert json.loads(line.receive()[0]) == {"type": "bye", "reason": "token"}
    assert (one.ending, one.round.living) == ("", [0, 1, 2])


def test_a_watcher_has_no_keys():
    net, one, *_others = three_playing()
    watcher = net.join(watches=True)
    watcher.say(messages.Keys(1, 0, "resign"))
    net.wait(1)
    assert (watcher.reason, one.round.living) == ("forbidden", [0, 1, 2])


@pytest.mark.parametrize("greeting", [None, '{"type":"hello","version":1,"watches":true}'])
def test_one_that_never_speaks_or_never_reads_is_let_go(greeting):
    net, one, *_others = three_playing()
    line = one.route.dial(one.address)
    if greeting:
        line.send(greeting)
    net.wait(limits.SILENT_SECONDS + 1)
    assert json.loads(line.receive()[-1]) == {"type": "bye", "reason": "silent"}


def feed(client, *words, **more):
    return json.dumps({"type": "feed", "number": client.round.received, "now": 1, "words": words, **more})


def start(client, **changes):
    return json.dumps(json.loads(client.route.net.hub.rooms["room"].round.log[0]) | {"round": 2} | changes)


LIES = {
    "rubbish": lambda client: "<html>",
    "too few seats": lambda client: feed(client, ""),
    "a message out of order": lambda client: feed(client, "", "", "", number=0),
    "an endless wait": lambda client: feed(client, "", "999999", ""),
    "a position": lambda client: feed(client, 'position:{"stack":[]}', "", ""),
    "a target that is no seat": lambda client: feed(client, "", "target:7", ""),
    "an attack from no seat": lambda client: feed(client, "", "", "", attacks=[[0, 7, 0, 4, 0, 0]]),
    "an end with no places": lambda client: feed(client, "", "", "", is_over=True),
    "a broken ruleset": lambda client: start(client, setup='{"ruleset": "width = -1"}'),
    "members for other seats": lambda client: start(client, members=[1]),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_bad_server_ends_the_stay_with_a_sentence(lie):
    net, one, *_others = three_playing()
    down = one.route.lines[0].down
    down.waiting.clear()
    down.put(LIES[lie](one))
    net.wait(0.2)
    assert one.ending.startswith("The server sent something that this game cannot use")


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 2**33)
    | st.integers(0, 9)
    | st.floats()
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)
WORDS = st.lists(
    st.sampled_from(
        [
            "1",
            "30",
            "+left",
            "-left",
            "+hard_drop",
            "-hard_drop",
            "+hold",
            "take",
            "resign",
            "aim:1",
            "aim:9",
            "aim:random",
            "target:1",
            "place:1",
            "place:0",
            "incoming:3@1+9",
            "incoming:-1",
            "countdown:9",
            "stop:won",
            "stop:dropped",
            "+",
            ":",
            "٣",
        ]
    ),
    max_size=12,
).map(" ".join)


def shaped_like(kinds):
    """Messages with the right type and fields, and anything in them."""
    return st.one_of(
        st.fixed_dictionaries(
            {"type": st.just(kind.__name__.lower())}, optional=dict.fromkeys(kind.__struct_fields__, JSON)
        ).map(json.dumps)
        for kind in kinds.__args__
    )


@given(st.binary(max_size=60) | JSON.map(json.dumps) | shaped_like(messages.FromAGame | messages.FromAServer))
def test_the_readers_give_a_message_or_an_input_error(text):
    for read in (messages.read_from_a_game, messages.read_from_a_server):
        try:
            message = read(text)
        except InputError:
            continue
        assert read(messages.encode(message)) == message


@given(st.lists(shaped_like(messages.FromAGame), max_size=3), WORDS)
def test_nothing_that_a_player_sends_closes_the_room(texts, words):
    net = Net()
    cheat, other = net.join("A"), net.join("B")
    net.start(cheat, other)
    net.step(200)
    for text in (keys(cheat, words), *texts):
        cheat.route.lines[0].send(text)
    net.wait(0.3)
    assert other.reason in (None, "removed")


@given(st.lists(shaped_like(messages.FromAServer), max_size=3), WORDS, WORDS, st.booleans())
def test_nothing_that_a_server_sends_raises(texts, own, others, is_over):
    net = Net()
    one, other = net.join("A"), net.join("B")
    net.start(one, other)
    net.step(200)
    down = one.route.lines[0].down
    down.waiting.clear()
    for text in (feed(one, own, others, is_over=is_over), *texts):
        down.put(text)
    net.wait(0.3)
    assert one.ending.isprintable()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("192.168.1.5", "ws://192.168.1.5:7420/room"),
        (" Join me: <ws://Example.org:81/den>!\n", "ws://example.org:81/den"),
        ("wss://example.org/caf%C3%A9.", "wss://example.org/caf%C3%A9"),
        ("[::1]:9", "ws://[::1]:9/room"),
    ],
)
def test_an_address_is_read_as_people_send_it(text, address):
    assert str(parse_address(text)) == address


@given(st.text(max_size=20) | st.text("ws:/[]@.%1a# ", max_size=20).map("ws://".__add__))
def test_any_text_is_an_address_or_an_input_error(text):
    try:
        address = parse_address(text)
    except InputError:
        return
    assert parse_address(address.server).port == address.port
