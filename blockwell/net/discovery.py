"""Finding the games on a home network: one question to everyone on it, and an answer from each host."""

import socket
from contextlib import suppress
from typing import Annotated, NamedTuple, Self

import msgspec
from msgspec import Meta, Struct

from blockwell.errors import plain
from blockwell.formats.messages import Name
from blockwell.net.address import USUAL_ROOM, Address, own_networks
from blockwell.net.hub import Hub
from blockwell.net.limits import DISCOVERY_PORT

QUESTION = b"Blockwell?".ljust(256)
"""It is longer than any answer, so that nobody can use a host to multiply their own traffic."""
MOST_FOUND = 12
MOST_A_TURN = 20


class _Answer(Struct, frozen=True):
    host: Name
    port: Annotated[int, Meta(ge=1, le=65535)]
    people: Annotated[int, Meta(ge=0, le=99)]
    is_locked: bool


class Found(NamedTuple):
    address: Address
    host: str
    people: int
    is_locked: bool


class _Datagrams:
    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._socket.close()

    def _waiting(self) -> list[tuple[bytes, tuple[str, int]]]:
        packets: list[tuple[bytes, tuple[str, int]]] = []
        with suppress(OSError):
            while len(packets) < MOST_A_TURN:
                packets.append(self._socket.recvfrom(len(QUESTION)))
        return packets


class Announcer(_Datagrams):
    """Answers for the usual room of a server. If the port is taken, the game is simply not listed."""

    def __init__(self, hub: Hub, port: int) -> None:
        super().__init__()
        self._hub, self._port = hub, port
        with suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._socket.bind(("", DISCOVERY_PORT))

    def answer(self) -> None:
        for packet, asker in self._waiting():
            room = self._hub.rooms.get(USUAL_ROOM)
            if packet == QUESTION and room and room.people:
                answer = _Answer(room.people[0].name, self._port, len(room.people), room.is_locked)
                with suppress(OSError):
                    self._socket.sendto(msgspec.json.encode(answer), asker)


class Search(_Datagrams):
    """Call `ask` now and then, and `listen` often. Neither waits."""

    def __init__(self) -> None:
        super().__init__()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self._found: dict[Address, tuple[float, Found]] = {}

    def ask(self) -> None:
        for network in own_networks():
            with suppress(OSError):
                self._socket.sendto(QUESTION, (str(network.network.broadcast_address), DISCOVERY_PORT))

    def listen(self, now: float) -> list[Found]:
        """Return the games that have answered in the last few seconds."""
        self._found = {key: each for key, each in self._found.items() if now < each[0] + 4}
        for packet, (host, _port) in self._waiting():
            with suppress(msgspec.DecodeError, UnicodeError):
                answer = msgspec.json.decode(packet, type=_Answer)
                address = Address(host, answer.port)
                if address in self._found or len(self._found) < MOST_FOUND:
                    self._found[address] = (
                        now,
                        Found(address, plain(answer.host), answer.people, answer.is_locked),
                    )
        return [found for _at, found in self._found.values()]
