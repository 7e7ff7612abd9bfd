"""The times and sizes that online play keeps to. docs/protocol.md lists them for people."""

from blockwell.formats.messages import Reason
from blockwell.rules.units import TICKS_PER_SECOND

USUAL_PORT, DISCOVERY_PORT = 7420, 7421
MOST_ROOMS, MOST_CONNECTIONS, MOST_BOTS = 64, 512, 24
LONGEST_ROOM_NAME = 32

HELLO_SECONDS, SILENT_SECONDS, GRACE_SECONDS = 5, 10, 30
"""A connection must say hello, and answer a ping, within the first two. A seat is kept for the third."""
AWAY_AFTER_SECONDS = 2
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 60, 1000
"""The second figure lets a game send again all that it said in a drop."""
BYTES_A_MESSAGE = 500
"""A longer message counts as several."""
COST_OF_A_CHOICE = 25
"""Reading a ruleset is slow, so choosing a game counts as so many messages."""
CHATS_A_SECOND, CHATS_AT_ONCE = 0.5, 6
KEYS_A_FRAME, KEYS_AT_ONCE = 2, 300

FRAMES_A_MESSAGE = 3
MOST_AHEAD = TICKS_PER_SECOND // 2
"""How far a seat's clock may run ahead of the server's. An honest one is always a little behind."""
LATE = 2 * TICKS_PER_SECOND
"""An attack that reaches the server later than this is not passed on."""
OVERDUE = TICKS_PER_SECOND
"""An attack is overdue if its receiver plays on for so long without having taken it."""
GRACE = GRACE_SECONDS * TICKS_PER_SECOND
LONGEST_ROUND = 15 * 60 * TICKS_PER_SECOND


class BreachError(Exception):
    """A connection has broken a rule, and is to be ended for this reason."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


class Allowance:
    """A token bucket: it fills at a steady rate, up to a most."""

    def __init__(self, rate: float, most: float, now: float) -> None:
        self._rate, self._most = rate, most
        self._left, self._at = most, now

    def spend(self, amount: float, now: float) -> bool:
        """Take so much, or return False if it is not there."""
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if amount > self._left:
            return False
        self._left -= amount
        return True
