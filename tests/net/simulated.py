"""A server and its players on a simulated clock and network."""

import json
import math
import random
from collections import deque

from msgspec import structs

from blockwell.formats import messages
from blockwell.formats.mode import parse_mode
from blockwell.host.codes import described
from blockwell.host.seating import Seating
from blockwell.net.address import Address
from blockwell.net.client import Client
from blockwell.net.hub import Hub
from blockwell.play.options import MatchOptions
from blockwell.play.setup import BuiltInBot
from blockwell.store.rulesets import load_ruleset
from tests.helpers import CONFIG, setup_of

CLOSED = object()


def own_mode(text, seed=1):
    """Return the game of a player's own mode file, which travels to the server as text."""
    return parse_mode(f'format = 1\ntitle = "Ours"\n{text}', "ours").setup(load_ruleset("modern"), seed)


def fight_from(stack, more="", seed=1):
    return own_mode(
        f'opponents = ["novice"]\nspeed = "steady"\n[start]\nstack = {json.dumps(stack)}\n{more}', seed
    )


class Route:
    """What lies between one player and the server. Nothing passes before `stalled_until`."""

    def __init__(self, net, delay, jitter):
        self.net, self.delay, self.jitter = net, delay, jitter
        self.stalled_until = self.cut_until = 0
        self.lines = []

    def dial(self, address):
        self.lines.append(Line(self, address.room))
        return self.lines[-1]

    def cut(self, seconds, silently=False):
        """All that is on its way is lost. If it is cut `silently`, neither end is told."""
        self.cut_until = self.net.now + seconds
        for line in self.lines:
            line.die(silently)


class Way:
    """One direction of a connection, which keeps its order."""

    def __init__(self, route):
        self._route, self.waiting = route, deque()

    def put(self, item):
        route = self._route
        due = route.net.now + route.delay + route.net.dice.uniform(0, route.jitter)
        self.waiting.append((due, item))

    def take(self):
        now = self._route.net.now
        while self.waiting and self.waiting[0][0] <= now and now >= self._route.stalled_until:
            yield self.waiting.popleft()[1]


class ServerEnd:
    is_congested = False

    def __init__(self, way):
        self.send = way.put
        self.close = lambda reason: way.put(CLOSED)


class Line:
    def __init__(self, route, room):
        self._net = net = route.net
        self.up, self.down = Way(route), Way(route)
        self.failure, self.is_dead = "", False
        self.visitor = net.hub.connect(ServerEnd(self.down), room, net.now)
        if net.now < route.cut_until:
            self.die(silently=False)
        net.lines.append(self)

    @property
    def is_open(self):
        return not self.failure

    def send(self, text):
        self.up.put(text)

    def receive(self):
        texts = [] if self.is_dead else list(self.down.take())
        if CLOSED in texts:
            self.failure = "closed"
        return [text.encode() if isinstance(text, str) else text for text in texts if text is not CLOSED]

    def close(self):
        self.up.put(CLOSED)

    def die(self, silently):
        self.is_dead = True
        if not silently:
            self.failure = "cut"
            self._net.hub.disconnect(self.visitor)

    def deliver(self):
        for text in () if self.is_dead else self.up.take():
            if text is CLOSED:
                self._net.hub.disconnect(self.visitor)
            else:
                self._net.hub.receive(self.visitor, text, self._net.now)


class Net:
    def __init__(self, seed=0):
        self.dice, self.now, self._frames = random.Random(seed), 0.0, 0
        self.results, self.lines, self.clients = [], [], []
        self.hub = Hub(CONFIG, lambda room, match: self.results.append(match))
        self.pilots = {}

    def join(self, name="", delay=0.02, jitter=0, room="room", bot=None, waits=True, **hello):
        """`bot` is the strength and the pace of a bot that plays for this client."""
        route = Route(self, delay, jitter)
        hello = messages.Hello(**{"version": messages.VERSION, "name": name, **hello})
        client = Client(Address("server", room=room), hello, self.now, route.dial)
        client.route = route
        self.clients.append(client)
        self.pilots[client] = bot
        if waits:
            self.until(lambda: client.room or client.ending)
        return client

    def start(self, *players, game=None, **options):
        """The first player is the host. It returns once all are in the round."""
        if game or options:
            game = structs.replace(game or setup_of("versus"), options=MatchOptions(**options))
            players[0].say(messages.Choose(described(game)))
            self.wait(2)
            assert not players[0].refusals
        before = players[0].round
        for player in players:
            player.say(messages.Ready())
        self.until(
            lambda: all(
                player.round and player.round.number > (before.number if before else 0) for player in players
            )
        )

    def step(self, frames=1):
        self._frames += frames
        self.now = self._frames / 60
        for line in self.lines:
            line.deliver()
        if self._frames % 3 == 0:
            self.hub.advance(self.now)
        for client in self.clients:
            self._seat_its_bot(client)
            client.poll(self.now)

    def wait(self, seconds):
        for _ in range(math.ceil(seconds * 60)):
            self.step()

    def until(self, is_so, seconds=120):
        for _ in range(seconds * 60):
            if is_so():
                return
            self.step()
        raise AssertionError("it never happened")

    def finish(self):
        self.until(
            lambda: all(client.ending or (client.round and client.round.result) for client in self.clients),
            400,
        )
        return self.results[-1].result

    def _seat_its_bot(self, client):
        played, bot = client.round, self.pilots[client]
        if bot and played and played.seat is not None and played.pilot is None:
            seats = list(played.setup.seats)
            seats[played.seat] = structs.replace(seats[played.seat], player=BuiltInBot(*bot))
            played.pilot = Seating(CONFIG.bot).pilot_for(played.setup.with_seats(seats), played.seat)


def share_the_clock(player, net):
    """Have each of a test player's frames move the network too."""
    frame = player.frame

    def with_the_network(seconds=1 / 60, draw=False):
        for _ in range(round(seconds * 60)):
            net.step()
        return frame(net.now - player.time, draw)

    player.frame = with_the_network
    return player
