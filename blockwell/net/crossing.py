"""How two attacks that pass each other in the network cancel.

The server and the player each work this out, and agree without waiting for each other. The server sets a
player's attack against those on their way to them. The player sets an attack that arrives against those of
their own that the server had not yet seen. Both go oldest first, so both strike off the same rows.
"""

from collections import deque
from dataclasses import dataclass

from blockwell.formats.messages import Attack
from blockwell.play.entries import Incoming
from blockwell.play.setup import MatchSetup
from blockwell.rules.units import nearest_ticks


@dataclass
class _Rows:
    frame: int
    left: int


def _cancel(own: _Rows, coming: _Rows, setup: MatchSetup) -> None:
    # An attack that could already have risen is past cancelling, or being away would be a shield.
    if own.frame <= coming.frame + nearest_ticks(setup.options.travel_ms):
        rows = min(own.left, coming.left)
        own.left -= rows
        coming.left -= rows


def _entry(attack: Attack, rows: int, frame: int, setup: MatchSetup) -> Incoming:
    travelled = min(max(frame - attack.at, 0), nearest_ticks(setup.options.travel_ms))
    return Incoming(rows, attack.sender if len(setup.seats) > 2 else None, travelled)


class Inbox:
    """The server's side, for one seat: the attacks that it has not taken yet."""

    def __init__(self, setup: MatchSetup) -> None:
        self._setup = setup
        self._coming: deque[tuple[Attack, _Rows]] = deque()
        self.attacks_made = 0

    @property
    def oldest(self) -> Attack | None:
        return self._coming[0][0] if self._coming else None

    def add(self, attack: Attack) -> None:
        self._coming.append((attack, _Rows(attack.at, attack.rows)))

    def cross(self, rows: int, frame: int) -> int:
        """Take in an attack of this seat's, and return how many of its rows go on."""
        self.attacks_made += 1
        own = _Rows(frame, rows)
        for _attack, coming in self._coming:
            _cancel(own, coming, self._setup)
        return own.left

    def take(self, frame: int) -> Incoming:
        attack, coming = self._coming.popleft()
        return _entry(attack, coming.left, frame, self._setup)


class Outbox:
    """The player's side: the attacks that they have made."""

    def __init__(self, setup: MatchSetup) -> None:
        self._setup = setup
        self._made: list[_Rows] = []

    def add(self, rows: int, frame: int) -> None:
        self._made.append(_Rows(frame, rows))

    def take(self, attack: Attack, frame: int) -> Incoming:
        coming = _Rows(attack.at, attack.rows)
        for own in self._made[attack.seen :]:
            _cancel(own, coming, self._setup)
        return _entry(attack, coming.left, frame, self._setup)
