"""What a game and a server say to each other. docs/protocol.md describes it.

Each message is one JSON object. Whatever comes in is checked against these types before anything reads it.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from blockwell.errors import InputError
from blockwell.formats.game_code import GameCode
from blockwell.formats.settings import LONGEST_NAME
from blockwell.play.options import MOST_WINS, AttackPercent, MatchOptions
from blockwell.play.setup import MOST_SEATS
from blockwell.rules.handling import Handling

VERSION = 1
LONGEST_MESSAGE = 64 * 1024
LONGEST_FROM_A_SERVER = 4 * LONGEST_MESSAGE
LONGEST_CHAT, LONGEST_PASSWORD, LONGEST_KEYS = 120, 64, 2000
MOST_MEMBERS = 24

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Short = Annotated[str, Meta(max_length=300)]
Password = Annotated[str, Meta(max_length=LONGEST_PASSWORD)]
Chat = Annotated[str, Meta(max_length=LONGEST_CHAT)]
Number = Annotated[int, Meta(ge=0, le=2**31)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Reason = Literal[
    "version", "password", "full", "crowded", "token", "removed", "replaced", "closing", "silent",
    "flood", "rubbish", "forbidden", "clock", "checksum", "fault",
]  # fmt: skip


class Message(Struct, frozen=True, tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    """Its `type` is the name of its class, in small letters."""


# From a game


class Hello(Message, frozen=True):
    version: int
    name: Name = ""
    password: Password = ""
    watches: bool = False
    players: Annotated[int, Meta(ge=0, le=MOST_SEATS)] = 0
    """If this makes the room, a round starts once so many are ready. With 0 it waits for everyone."""
    token: Short = ""
    """To come back: the member's secret, the round that it was in, and how many of its messages have come."""
    round: Number = 0
    received: Number = 0


class Ready(Message, frozen=True):
    is_ready: bool = True
    handling: Handling = Handling()


class Watch(Message, frozen=True):
    watches: bool


class Say(Message, frozen=True):
    text: Chat


class Keys(Message, frozen=True):
    """What the member has pressed. It names no seat, so there is none to claim but one's own."""

    round: Number
    number: Number
    words: Annotated[str, Meta(max_length=LONGEST_KEYS)]


class Pong(Message, frozen=True):
    number: Number


class Leave(Message, frozen=True):
    pass


class Choose(Message, frozen=True):
    """This and those below are the host's alone."""

    game: GameCode


class Lock(Message, frozen=True):
    password: Password


class AddBot(Message, frozen=True):
    strength: Short


class Remove(Message, frozen=True):
    member: Number


class Handicap(Message, frozen=True):
    member: Number
    attack_percent: AttackPercent


class Hurry(Message, frozen=True):
    """Start with those who are ready or, in a round, end it."""


FromAHost = Choose | Lock | AddBot | Remove | Handicap | Hurry
FromAGame = Hello | Ready | Watch | Say | Keys | Pong | Leave | FromAHost

# From a server


class Welcome(Message, frozen=True):
    member: Number
    token: Short
    round: Number
    keys: Number
    """How many of the member's Keys of that round have come."""


class Listed(Struct, frozen=True, omit_defaults=True):
    member: Number
    name: Short
    is_bot: bool = False
    is_ready: bool = False
    watches: bool = False
    delay_ms: Number = 0
    seconds_to_return: Number | None = None
    """It is given while the member is away."""
    attack_percent: AttackPercent = 100
    wins: Annotated[int, Meta(ge=0, le=MOST_WINS)] = 0


class Terms(Struct, frozen=True, omit_defaults=True):
    """What the next round will be, for showing."""

    title: Short
    is_shipped: bool
    rules: Short
    is_a_fight: bool
    options: MatchOptions = MatchOptions()
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    """With 0, every round has a new one."""


class Room(Message, frozen=True):
    host: Number
    members: Annotated[tuple[Listed, ...], Meta(max_length=MOST_MEMBERS + MOST_SEATS)]
    terms: Terms
    is_locked: bool = False
    is_playing: bool = False


class Said(Message, frozen=True):
    number: Number
    name: Short
    text: Chat


class Refused(Message, frozen=True):
    """A request could not be met, and the member stays."""

    why: Literal["game", "seats", "bots", "chat"]
    detail: Short = ""


class Ping(Message, frozen=True):
    number: Number


class Bye(Message, frozen=True):
    reason: Reason


class Start(Message, frozen=True):
    """A round's first message. `summary` and `setup` are the first two lines of its replay."""

    round: Number
    summary: str
    setup: str
    members: Annotated[tuple[Number, ...], Meta(max_length=MOST_SEATS)]


class Attack(Struct, frozen=True, array_like=True):
    number: Number
    sender: SeatNumber
    receiver: SeatNumber
    rows: Annotated[int, Meta(ge=1, le=999)]
    at: Number
    """The server's frame when it left."""
    seen: Number
    """How many of the receiver's own attacks the server had had by then. Any later one has crossed it."""


class Feed(Message, frozen=True):
    number: Number
    now: Number
    words: Annotated[tuple[str, ...], Meta(max_length=MOST_SEATS)]
    """For each seat, what has been added to its timeline."""
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=1000)] = ()
    is_over: bool = False


FromAServer = Welcome | Room | Said | Refused | Ping | Bye | Start | Feed


class OtherVersion(Struct, frozen=True):
    """What every version's first message has, from either side, so that a mismatch can always be told."""

    version: int


_from_a_game, _from_a_server = msgspec.json.Decoder(FromAGame), msgspec.json.Decoder(FromAServer)
_version = msgspec.json.Decoder(OtherVersion)


def encode(message: Struct) -> str:
    return msgspec.json.encode(message).decode()


def read_from_a_game(text: str | bytes) -> FromAGame:
    try:
        message: FromAGame = _from_a_game.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(str(error)[:200]) from None
    return message


def read_from_a_server(text: str | bytes) -> FromAServer:
    try:
        message: FromAServer = _from_a_server.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(str(error)[:200]) from None
    return message


def version_in(text: str | bytes) -> int | None:
    try:
        return _version.decode(text).version
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
