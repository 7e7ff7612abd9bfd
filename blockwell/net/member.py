"""Someone in a room, and the connection that they are on at present."""

import secrets
from typing import Protocol

from blockwell.errors import plain
from blockwell.formats import messages
from blockwell.net import limits
from blockwell.net.limits import Allowance
from blockwell.rules.handling import Handling


class Peer(Protocol):
    """One connection, as the server's rooms see it. No call waits."""

    @property
    def is_congested(self) -> bool:
        """Whether much of what it has been sent is still waiting to go."""

    def send(self, text: str) -> None: ...

    def close(self, reason: messages.Reason) -> None: ...


class Member:
    """It outlives its connection for a while, so that its player can come back. A bot never has one."""

    def __init__(self, number: int, name: str, now: float, strength: str = "") -> None:
        self.number = number
        self.name = plain(name).strip() or f"Player {number}"
        self.strength = strength
        self.token = secrets.token_urlsafe(16)
        self.peer: Peer | None = None
        self.heard_at = now
        self.is_ready = bool(strength)
        self.watches = False
        self.handling = Handling()
        self.attack_percent = 100
        self.wins = 0
        self.delay = 0.0
        self.chats = Allowance(limits.CHATS_A_SECOND, limits.CHATS_AT_ONCE, now)
        self.told = (0, 0)
        """The round whose log it is being sent, and how many of its messages it has had."""

    def is_away(self, now: float) -> bool:
        return not self.strength and (self.peer is None or now > self.heard_at + limits.AWAY_AFTER_SECONDS)

    def send(self, message: messages.Message) -> None:
        if self.peer:
            self.peer.send(messages.encode(message))

    def listed(self, now: float) -> messages.Listed:
        left = max(round(self.heard_at + limits.GRACE_SECONDS - now), 0)
        return messages.Listed(
            member=self.number,
            name=self.name,
            is_bot=bool(self.strength),
            is_ready=self.is_ready,
            watches=self.watches,
            delay_ms=round(self.delay * 1000),
            seconds_to_return=left if self.is_away(now) else None,
            attack_percent=self.attack_percent,
            wins=self.wins,
        )
