"""The events that a game sends to its listener, for the scene, the sound and the HUD."""

from typing import Literal

from msgspec import Struct

from blockwell.rules.actions import Action
from blockwell.rules.locking import Spin
from blockwell.rules.shapes import Piece

Ending = Literal["no_room", "locked_above", "no_pieces"]


class Shifted(Struct, frozen=True):
    pass


class Turned(Struct, frozen=True):
    action: Action


class Held(Struct, frozen=True):
    pass


class HardDropped(Struct, frozen=True):
    piece: Piece
    """The piece where it landed."""
    rows: int


class Locked(Struct, frozen=True):
    piece: Piece
    lines: int
    spin: Spin
    all_clear: bool


class Cleared(Struct, frozen=True):
    layers: dict[int, str]
    """The letters of each cleared layer, keyed by the height that it had."""


class Raised(Struct, frozen=True):
    rows: int


class Emptied(Struct, frozen=True):
    """A forgiving well was full, so these layers were taken out of it."""

    layers: dict[int, str]


class Scored(Struct, frozen=True):
    """A lock cleared lines or was a spin, and has been paid for."""

    lock: Locked
    points: int
    back_to_back: bool
    combo: int
    """How many clearing locks came straight before this one, where the ruleset pays for that."""


class LevelledUp(Struct, frozen=True):
    level: int


class Ended(Struct, frozen=True):
    why: Ending


Event = (
    Shifted | Turned | Held | HardDropped | Locked | Cleared | Raised | Emptied | Scored | LevelledUp | Ended
)


def ignore(event: Event) -> None:
    """Do nothing. This is the listener of a game that nothing shows."""
