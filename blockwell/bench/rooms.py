"""A real server under the load of many full rooms, on the loopback address."""

import time
from collections import defaultdict
from contextlib import ExitStack, closing
from typing import NamedTuple

from msgspec import structs

from blockwell.bench.empty_window import mebibytes
from blockwell.bench.figure import Figure
from blockwell.bench.timing import percentile
from blockwell.formats import messages
from blockwell.formats.live_words import Narrator
from blockwell.host.codes import described
from blockwell.host.seating import Seating
from blockwell.net.address import Address
from blockwell.net.hosting import OwnServer
from blockwell.net.limits import FRAMES_A_MESSAGE
from blockwell.net.link import Link
from blockwell.play.entries import Press, Release
from blockwell.play.match import Match
from blockwell.play.options import MatchOptions
from blockwell.play.session import FULL_COUNTDOWN
from blockwell.play.setup import MOST_SEATS, BuiltInBot, MatchSetup, Seat
from blockwell.play.stats import Count
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.config import load_config
from blockwell.store.rulesets import load_ruleset

ROOMS, SECONDS = 25, 15
PERIOD = FRAMES_A_MESSAGE / TICKS_PER_SECOND
OVERHEAD = 60
"""The bytes that WebSocket, TCP and IP add to a message."""
OPTIONS = MatchOptions(travel_ms=10_000)
"""Attacks travel for so long that none rises, since the recorded keys could not answer it."""


class _Said(NamedTuple):
    words: str
    has_an_attack: bool


def measure(rooms: int = ROOMS, seconds: int = SECONDS) -> list[Figure]:
    config = load_config()
    game = structs.replace(config.modes["versus"].setup(load_ruleset("modern"), seed=1), options=OPTIONS)
    recording = _record(game, Seating(config.bot), seconds)
    with ExitStack() as stack:
        server = stack.enter_context(closing(OwnServer(is_open=False, has_one_room=False)))
        while not (address := server.own_address()):
            time.sleep(PERIOD)
        load = [
            stack.enter_context(closing(_Room(address._replace(room=str(number)), game, recording)))
            for number in range(rooms)
        ]
        give_up_at = time.perf_counter() + seconds + 30
        while not all(room.is_done for room in load) and time.perf_counter() < give_up_at:
            for room in load:
                room.poll()
            time.sleep(0.001)
        is_whole = all(room.is_done for room in load)
        memory = mebibytes(server.process_id)
    late = [each for room in load for each in room.lateness]
    name = f"{rooms} rooms of eight: a ruling's delay, 99th percentile"
    if not (late and is_whole):
        return [Figure("ruling_p99", name, "ms", None, note="the server did not carry every room to its end")]
    traffic = max(room.bytes_of_one for room in load) / seconds / 1000
    return [
        Figure("ruling_p99", name, "ms", percentile(late, 99) * 1000, "its limit", 50),
        Figure("server_memory", "  the server's memory", "MiB", memory, "its limit", 300),
        Figure("traffic", "  a player's traffic, both ways", "kB/s", traffic, "its limit", 10),
    ]


def _record(game: MatchSetup, seating: Seating, seconds: int) -> list[list[_Said]]:
    """Return what each of eight bots would send, message by message."""
    setup = game.with_seats(
        [Seat("", BuiltInBot("master", 2 + seat / 10), aim="random") for seat in range(MOST_SEATS)]
    )
    match = Match(setup, seating.controllers_for(setup))
    match.count_in(FULL_COUNTDOWN)
    narrators = [
        Narrator(timeline, lambda entry: None if isinstance(entry, Press | Release) else "")
        for timeline in match.timelines
    ]
    recording = []
    for _message in range(round(seconds / PERIOD)):
        before = [timeline.session.stats[Count.ATTACK] for timeline in match.timelines]
        for _frame in range(FRAMES_A_MESSAGE):
            match.tick()
        recording.append(
            [
                _Said(" ".join(narrator.news()), timeline.session.stats[Count.ATTACK] > attack)
                for narrator, timeline, attack in zip(narrators, match.timelines, before, strict=True)
            ]
        )
    return recording


class _Room:
    """Eight connections that send recorded keys in real time. Only the first reads the feed with care."""

    def __init__(self, address: Address, game: MatchSetup, recording: list[list[_Said]]) -> None:
        self._address, self._game, self._recording = address, game, recording
        self._links = [Link(address)]
        self._greeted = self._next = 0
        self._started_at: float | None = None
        self._frames, self._takes = [0] * MOST_SEATS, [0] * MOST_SEATS
        self._attacks_sent: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        self.lateness: list[float] = []
        self.bytes_of_one = 0

    @property
    def is_done(self) -> bool:
        return self._next == len(self._recording) and all(link.is_open for link in self._links)

    def poll(self) -> None:
        for text in self._links[0].receive():
            self.bytes_of_one += len(text) + OVERHEAD
            self._hear(messages.read_from_a_server(text))
        if self._started_at is None:
            self._gather()
        elif (
            self._next < len(self._recording)
            and time.perf_counter() > self._started_at + (self._next + 1) * PERIOD
        ):
            self._send_keys()
            self._answer_pings()

    def close(self) -> None:
        for link in self._links:
            link.close()

    def _say(self, seat: int, message: messages.Message) -> None:
        text = messages.encode(message)
        self._links[seat].send(text)
        self.bytes_of_one += len(text) + OVERHEAD if seat == 0 else 0

    def _gather(self) -> None:
        self._answer_pings()
        if self._greeted < len(self._links) and self._links[-1].is_open:
            self._say(self._greeted, messages.Hello(messages.VERSION, players=MOST_SEATS))
            if self._greeted == 0:
                self._say(0, messages.Choose(described(self._game)))
            self._say(self._greeted, messages.Ready())
            self._greeted += 1

    def _answer_pings(self) -> None:
        for seat, link in enumerate(self._links[1:], 1):
            for text in link.receive():
                if text.startswith(b'{"type":"ping"') and isinstance(
                    ping := messages.read_from_a_server(text), messages.Ping
                ):
                    self._say(seat, messages.Pong(ping.number))

    def _hear(self, message: messages.FromAServer) -> None:
        match message:
            case messages.Room() if len(message.members) == len(self._links) < MOST_SEATS:
                self._links.append(Link(self._address))
            case messages.Ping():
                self._say(0, messages.Pong(message.number))
            case messages.Start():
                self._started_at, self.bytes_of_one = time.perf_counter(), 0
            case messages.Feed():
                for seat, words in enumerate(message.words):
                    self._frames[seat] += sum(int(word) for word in words.split() if word.isdecimal())
                for attack in message.attacks:
                    self._takes[attack.receiver] += 1
                    sent = self._attacks_sent[attack.sender]
                    if times := [at for frame, at in sent if frame <= self._frames[attack.sender]]:
                        self.lateness.append(time.perf_counter() - times[-1])

    def _send_keys(self) -> None:
        for seat, said in enumerate(self._recording[self._next]):
            if said.has_an_attack:
                self._attacks_sent[seat].append(((self._next + 1) * FRAMES_A_MESSAGE, time.perf_counter()))
            self._say(seat, messages.Keys(1, self._next, "take " * self._takes[seat] + said.words))
            self._takes[seat] = 0
        self._next += 1
