"""A game's stay in a room. It has no clock or window: its owner calls `poll` often, with the time."""

from collections import deque
from collections.abc import Callable

from msgspec import structs

from blockwell.errors import InputError, plain
from blockwell.formats import messages
from blockwell.i18n import _
from blockwell.net import limits
from blockwell.net.address import Address
from blockwell.net.link import CONNECT_SECONDS, Line, Link
from blockwell.net.reasons import ending_words, refusal_words, version_words
from blockwell.net.round_copy import RoundCopy

QUIET_SECONDS = 4
"""A server speaks every second, so after this long the connection is taken for dead and another is made."""
RETRY_SECONDS = 0.5
CHAT_KEPT = 50


class Client:
    """Joins, comes back after a drop, and keeps a copy of the room and of its latest round.

    Once `ending` is set nothing more happens. Whatever a server sends, `poll` raises nothing.
    """

    def __init__(
        self, address: Address, hello: messages.Hello, now: float, dial: Callable[[Address], Line] = Link
    ) -> None:
        self.address, self._hello, self._dial = address, hello, dial
        self.member = 0
        self.room: messages.Room | None = None
        self.round: RoundCopy | None = None
        self.chat: deque[messages.Said] = deque(maxlen=CHAT_KEPT)
        self.refusals: deque[str] = deque(maxlen=3)
        """What the server has refused, in words, for the owner to take and show."""
        self.ending = ""
        """Why the stay is over, as a sentence without its full stop."""
        self.reason: messages.Reason | None = None
        self._token = ""
        self._heard_at = now
        self._open(now)

    @property
    def me(self) -> messages.Listed | None:
        return (
            next((each for each in self.room.members if each.member == self.member), None)
            if self.room
            else None
        )

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.member

    def seconds_to_return(self, now: float) -> int | None:
        """Return how long is left to get back in touch, or None while the server is heard."""
        if self._is_welcome and now < self._heard_at + limits.AWAY_AFTER_SECONDS:
            return None
        return max(round(self._heard_at + limits.GRACE_SECONDS - now), 0)

    def say(self, message: messages.FromAGame) -> None:
        """Send a request. In a drop it is lost, and the room's description goes on showing that."""
        if self._is_welcome:
            self._line.send(messages.encode(message))

    def leave(self) -> None:
        if not self.ending:
            self._send_keys()
            self.say(messages.Leave())
            self._end(_("You have left the room"))

    def poll(self, now: float) -> None:
        if self.ending:
            return
        try:
            if self.round:
                self.round.catch_up(now)
            for text in self._line.receive():
                if not self.ending:
                    self._hear(text, now)
            if self.round and self.round.is_told_to_the_end:
                self.round.catch_up(now)
        except InputError as error:
            self._end(_("The server sent something that this game cannot use ({cause})").format(cause=error))
        if not self.ending:
            self._send_keys()
            self._keep_connected(now)

    def _open(self, now: float) -> None:
        self._line = self._dial(self.address)
        self._opened_at = now
        self._has_greeted = self._is_welcome = False

    def _keep_connected(self, now: float) -> None:
        line = self._line
        if line.is_open and not self._has_greeted:
            self._has_greeted = True
            played = self.round
            at = {"round": played.number, "received": played.received} if played else {}
            line.send(messages.encode(structs.replace(self._hello, token=self._token, **at)))
        quiet = now - max(self._heard_at, self._opened_at)
        if not self._token:
            if line.failure or quiet > 2 * CONNECT_SECONDS:
                words = _("{address} cannot be reached: {cause}")
                self._end(words.format(address=self.address, cause=line.failure or _("it does not answer")))
        elif now > self._heard_at + limits.GRACE_SECONDS:
            self._end(_("The connection to the server was lost"))
        elif quiet > QUIET_SECONDS or (line.failure and now > self._opened_at + RETRY_SECONDS):
            line.close()
            self._open(now)

    def _send_keys(self) -> None:
        for keys in self.round.keys_to_send() if self.round else ():
            self.say(keys)

    def _hear(self, text: bytes, now: float) -> None:
        if not self._is_welcome and (version := messages.version_in(text)) is not None:
            self.reason = "version"
            self._end(version_words(version))
            return
        self._heard_at = now
        match message := messages.read_from_a_server(text):
            case messages.Feed() if self.round:
                self.round.take_in(message, now)
            case messages.Ping():
                self.say(messages.Pong(message.number))
            case messages.Room():
                names = (structs.replace(each, name=plain(each.name)) for each in message.members)
                self.room = structs.replace(message, members=tuple(names))
            case messages.Said() if not self.chat or message.number > self.chat[-1].number:
                self.chat.append(messages.Said(message.number, plain(message.name), plain(message.text)))
            case messages.Start() if not self.round or message.round > self.round.number:
                if self.round:
                    self.round.finish_early()
                self.round = RoundCopy(message, self.member, now)
            case messages.Welcome():
                self._be_welcomed(message)
            case messages.Refused():
                self.refusals.append(plain(refusal_words(message)))
            # Being silent is no fault, and the seat is still there.
            case messages.Bye() if message.reason != "silent":
                self.reason = message.reason
                self._end(ending_words(message.reason))

    def _be_welcomed(self, welcome: messages.Welcome) -> None:
        self.member, self._token, self._is_welcome = welcome.member, welcome.token, True
        if self.round and self.round.number == welcome.round:
            for keys in self.round.sent[welcome.keys :]:
                self.say(keys)

    def _end(self, why: str) -> None:
        self.ending = plain(why)
        self._line.close()
        if self.round:
            self.round.finish_early()
