"""All that can be done to a game between two ticks."""

from typing import Literal

from msgspec import Struct

from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position


class Press(Struct, frozen=True, gc=False):
    action: Action


class Release(Struct, frozen=True, gc=False):
    action: Action


class Prime(Struct, frozen=True, gc=False):
    """A key that was already down: it charges, but does not act."""

    action: Action


class Pause(Struct, frozen=True, gc=False):
    pass


class Countdown(Struct, frozen=True, gc=False):
    """It also ends a pause."""

    ticks: int


class Stall(Struct, frozen=True, gc=False):
    ticks: int


class Incoming(Struct, frozen=True, gc=False):
    rows: int


class Stop(Struct, frozen=True, gc=False):
    why: Literal["given_up", "won", "forfeit"]


class Check(Struct, frozen=True, gc=False):
    """What the game's state summed to when it was played."""

    sum: int


Entry = Press | Release | Prime | Pause | Countdown | Stall | Incoming | Stop | Check | Handling | Position
