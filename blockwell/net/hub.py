"""All of a server but its sockets and its clock: the connections, the rooms, and the rules for both."""

import secrets
import traceback
from collections.abc import Callable
from functools import partial

from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.net import limits
from blockwell.net.address import USUAL_ROOM
from blockwell.net.limits import Allowance, BreachError
from blockwell.net.member import Member, Peer
from blockwell.net.room import Room
from blockwell.play.entries import Stop
from blockwell.play.match import Match
from blockwell.store.config import Config

PING_SECONDS = 1


class Visitor:
    """A `Peer` that says why before it closes, with what the hub knows of it."""

    def __init__(self, peer: Peer, room_name: str, now: float) -> None:
        self._peer = peer
        self.room_name = room_name
        self.member: Member | None = None
        self.is_closed = False
        self.allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, now)
        self.ping: int | None = None
        """The number that it must send back. It cannot be guessed, so an answer proves that it reads."""
        self.pinged_at = now

    @property
    def is_congested(self) -> bool:
        return self._peer.is_congested

    def send(self, text: str) -> None:
        if not self.is_closed:
            self._peer.send(text)

    def close(self, reason: messages.Reason) -> None:
        if not self.is_closed:
            # A game of any version can read this much, and so say which side should update.
            words = messages.OtherVersion(messages.VERSION) if reason == "version" else messages.Bye(reason)
            self.send(messages.encode(words))
            self.is_closed = True
            self._peer.close(reason)


class Hub:
    """Its owner calls `connect`, `receive` and `disconnect`, and `advance` twenty times a second.

    A connection that breaks a rule is ended, and nothing else is disturbed. A bug ends only its own room.
    """

    def __init__(
        self, config: Config, on_result: Callable[[str, Match], None], has_one_room: bool = False
    ) -> None:
        """If it `has_one_room`, every name leads to it, so that no guest can get round its host."""
        self._has_one_room = has_one_room
        self._config, self._on_result = config, on_result
        self.rooms: dict[str, Room] = {}
        self._visitors: set[Visitor] = set()

    def connect(self, peer: Peer, room_name: str, now: float) -> Visitor:
        visitor = Visitor(peer, USUAL_ROOM if self._has_one_room else room_name, now)
        if len(self._visitors) >= limits.MOST_CONNECTIONS:
            visitor.close("crowded")
        else:
            self._visitors.add(visitor)
        return visitor

    def receive(self, visitor: Visitor, text: str | bytes, now: float) -> None:
        if visitor.is_closed:
            return
        try:
            self._receive(visitor, text, now)
        except BreachError as breach:
            self.expel(visitor, breach.reason, now)
        except Exception:
            self._close_after_a_bug(visitor.room_name)
            visitor.close("fault")

    def expel(self, visitor: Visitor, reason: messages.Reason, now: float) -> None:
        """End a connection that has broken a rule. Its seat is forfeit, and it cannot come back to it."""
        visitor.close(reason)
        room = self.rooms.get(visitor.room_name)
        if room and visitor.member and visitor.member.peer is visitor:
            room.remove(visitor.member, Stop("forfeit"), now)

    def disconnect(self, visitor: Visitor) -> None:
        """The connection has gone. Its member stays for a while."""
        self._visitors.discard(visitor)
        visitor.is_closed = True
        if visitor.member and visitor.member.peer is visitor:
            visitor.member.peer = None

    def advance(self, now: float) -> None:
        for visitor in list(self._visitors):
            self._keep_in_touch(visitor, now)
        for name, room in list(self.rooms.items()):
            try:
                room.advance(now)
            except Exception:
                self._close_after_a_bug(name)
            if not room.people:
                self.rooms.pop(name, None)

    def close(self) -> None:
        for visitor in self._visitors:
            visitor.close("closing")

    def _receive(self, visitor: Visitor, text: str | bytes, now: float) -> None:
        if not visitor.allowance.spend(1 + len(text) / limits.BYTES_A_MESSAGE, now):
            raise BreachError("flood")
        member = visitor.member
        if member is None and messages.version_in(text) not in (None, messages.VERSION):
            raise BreachError("version")
        try:
            message = messages.read_from_a_game(text)
        except InputError:
            raise BreachError("rubbish") from None
        if member is None:
            self._greet(visitor, message, now)
            return
        member.heard_at, room = now, self.rooms[visitor.room_name]
        if isinstance(message, messages.Pong):
            if message.number == visitor.ping:
                visitor.ping, member.delay = None, now - visitor.pinged_at
        elif isinstance(message, messages.Leave):
            room.remove(member, Stop("given_up"), now)
            visitor.close("closing")
        elif isinstance(message, messages.Choose) and not visitor.allowance.spend(
            limits.COST_OF_A_CHOICE, now
        ):
            raise BreachError("flood")
        else:
            room.hear(member, message, now)

    def _greet(self, visitor: Visitor, hello: messages.FromAGame, now: float) -> None:
        name = visitor.room_name
        if (
            not isinstance(hello, messages.Hello)
            or len(name) > limits.LONGEST_ROOM_NAME
            or not name.isprintable()
        ):
            raise BreachError("rubbish")
        if name not in self.rooms or not self.rooms[name].people:
            if hello.token:
                raise BreachError("token")
            if len(self.rooms.keys() - {name}) >= limits.MOST_ROOMS:
                raise BreachError("crowded")
            self.rooms[name] = Room(
                self._config, hello, partial(self._on_result, name), self._has_room_for_a_bot
            )
        visitor.member = self.rooms[name].admit(hello, visitor, now)
        visitor.pinged_at = now - PING_SECONDS

    def _has_room_for_a_bot(self) -> bool:
        return sum(len(room.members) - len(room.people) for room in self.rooms.values()) < limits.MOST_BOTS

    def _keep_in_touch(self, visitor: Visitor, now: float) -> None:
        waited = now - visitor.pinged_at
        if visitor.member is None:
            if waited > limits.HELLO_SECONDS:
                visitor.close("silent")
        elif visitor.ping is None and waited >= PING_SECONDS:
            visitor.ping, visitor.pinged_at = secrets.randbits(30), now
            visitor.send(messages.encode(messages.Ping(visitor.ping)))
        elif waited > limits.SILENT_SECONDS:
            visitor.close("silent")
        if visitor.is_closed:
            self.disconnect(visitor)

    def _close_after_a_bug(self, name: str) -> None:
        traceback.print_exc()
        room = self.rooms.pop(name, None)
        for member in room.people if room else ():
            if member.peer:
                member.peer.close("fault")
