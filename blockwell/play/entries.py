"""All that can be done to a game between two ticks."""

from typing import Literal

from msgspec import Struct

from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.locking import Spin
from blockwell.rules.position import Position
from blockwell.rules.shapes import Piece

AimRule = Literal["tallest", "attacker", "leader", "random", "next"]


class Press(Struct, frozen=True, gc=False):
    action: Action


class Release(Struct, frozen=True, gc=False):
    action: Action


class Prime(Struct, frozen=True, gc=False):
    """A key that was already down: it charges, but does not act."""

    action: Action


class Put(Struct, frozen=True, gc=False):
    """The piece in play locks at a place that its keys could have reached.

    Only a learning agent plays so, to save the time of the keys. No replay file can hold it.
    """

    piece: Piece
    spin: Spin


class Resign(Struct, frozen=True, gc=False):
    """A player leaves the match. The match writes it down as a `Stop`."""

    fault: str = ""
    """Why a bot program forfeits, in words for the player. It is empty when a person gives up."""


class Pause(Struct, frozen=True, gc=False):
    """The clock stops, and every key is let go."""


class Countdown(Struct, frozen=True, gc=False):
    """Play goes on after so many ticks. It also ends a pause."""

    ticks: int


class Stall(Struct, frozen=True, gc=False):
    """The computer stood still for so many ticks, which were not played but count in a race."""

    ticks: int


class Incoming(Struct, frozen=True, gc=False):
    """An opponent's attack arrives, and waits to rise."""

    rows: int
    sender: int | None = None
    """It is given only among three or more, where it could be anyone."""
    travelled: int = 0
    """How many ticks of its travel it has spent in the network."""


class Aim(Struct, frozen=True, gc=False):
    """A player chooses whom to attack: by a rule, or one seat for as long as it stands."""

    at: AimRule | int


class Targeted(Struct, frozen=True, gc=False):
    """The seat to which this one's next attack will go."""

    seat: int


class Hinted(Struct, frozen=True, gc=False):
    """The player was shown a move, so the game sets no record."""


class Stop(Struct, frozen=True, gc=False):
    """The game is ended from outside."""

    why: Literal["given_up", "won", "beaten", "forfeit", "dropped", "time_up"]


class Placed(Struct, frozen=True, gc=False):
    """The seat's place, where the ticks alone do not tell it: online, or in a round that was ended early."""

    place: int


class Check(Struct, frozen=True, gc=False):
    """The checksum that the game had at this moment when it was played."""

    sum: int


Input = Press | Release | Prime | Put | Handling | Hinted | Aim | Resign
"""What a player may send to a match."""

Ruling = Incoming | Targeted | Placed | Stop | Pause | Countdown | Stall | Position | Check
"""What only the match decides."""

Entry = Press | Release | Prime | Put | Handling | Hinted | Aim | Ruling
"""What a timeline holds."""
