"""A room: who is in it, what they will play, and the round that is being played."""

import secrets
from collections import deque
from collections.abc import Callable
from itertools import count

from msgspec import structs

from blockwell.errors import InputError, plain
from blockwell.formats import messages
from blockwell.host.codes import game_of
from blockwell.host.seating import Seating
from blockwell.net import limits
from blockwell.net.limits import BreachError
from blockwell.net.member import Member, Peer
from blockwell.net.round import Round
from blockwell.net.terms import check_for_a_room, terms_of
from blockwell.play.entries import Stop
from blockwell.play.match import Match
from blockwell.play.setup import MOST_SEATS, BuiltInBot, Remote, Seat
from blockwell.store.config import Config
from blockwell.store.rulesets import load_ruleset

CHAT_KEPT = 20
MESSAGES_A_TURN = 100
"""Someone who comes late gets a round's log so many messages at a time."""


class Room:
    """Its `Hub` gives it each member's messages and the time. It shares nothing with any other room.

    A method raises BreachError if the member's connection must end.
    """

    def __init__(
        self,
        config: Config,
        first: messages.Hello,
        on_result: Callable[[Match], None],
        may_add_a_bot: Callable[[], bool],
    ) -> None:
        self._config = config
        self._on_result, self._may_add_a_bot = on_result, may_add_a_bot
        self._password, self._wanted = first.password, first.players
        usual = config.settings.online
        game = config.modes[usual.mode].setup(load_ruleset(usual.rules))
        self._game = structs.replace(game, options=usual.options)
        self.members: list[Member] = []
        self._numbers = count(1)
        self._chat: deque[messages.Said] = deque(maxlen=CHAT_KEPT)
        self._chat_numbers = count()
        self.round: Round | None = None
        """The latest round. It is kept after its end, for whoever has not yet heard that."""
        self._is_playing = False
        self._described = ""
        self._described_at = 0.0

    @property
    def people(self) -> list[Member]:
        """Everyone but the bots, in the order of their coming. The first is the host."""
        return [member for member in self.members if not member.strength]

    @property
    def is_locked(self) -> bool:
        return bool(self._password)

    @property
    def _players(self) -> list[Member]:
        return [member for member in self.members if not member.watches]

    # Coming and going

    def admit(self, hello: messages.Hello, peer: Peer, now: float) -> Member:
        member = self._returning(hello) if hello.token else self._new_member(hello, now)
        member.peer, member.heard_at = peer, now
        latest = self.round
        keys = latest.keys_received.get(member.number, 0) if latest else 0
        member.send(messages.Welcome(member.number, member.token, latest.number if latest else 0, keys))
        if latest and hello.token and hello.round == latest.number:
            member.told = (latest.number, min(hello.received, len(latest.log)))
        elif latest:
            has_a_part = self._is_playing or member.number in latest.members
            member.told = (latest.number, 0 if has_a_part else len(latest.log))
        for said in self._chat:
            member.send(said)
        self._described = ""
        self._describe(now)
        return member

    def remove(self, member: Member, why: Stop, now: float) -> None:
        if member in self.members:
            self.members.remove(member)
            member.peer, self._described_at = None, 0
            if self.round and self._is_playing:
                self.round.put_out(member.number, why, now)

    def _returning(self, hello: messages.Hello) -> Member:
        for member in self.people:
            if secrets.compare_digest(member.token.encode(), hello.token.encode()):
                if member.peer:
                    member.peer.close("replaced")
                return member
        raise BreachError("token")

    def _new_member(self, hello: messages.Hello, now: float) -> Member:
        if self._password and not secrets.compare_digest(self._password.encode(), hello.password.encode()):
            raise BreachError("password")
        if len(self.people) >= messages.MOST_MEMBERS or (
            len(self._players) >= MOST_SEATS and not hello.watches
        ):
            raise BreachError("full")
        member = Member(next(self._numbers), hello.name, now)
        member.watches = hello.watches
        self.members.append(member)
        return member

    # What members say

    def hear(self, member: Member, message: messages.FromAGame, now: float) -> None:
        match message:
            case messages.Keys():
                # Keys of a round that is over are no fault: they left before its end was heard of.
                if self.round and self._is_playing and message.round == self.round.number:
                    self.round.take_keys(member.number, message, now)
                    if self.round.has_rulings_to_tell:
                        self._tell(now)
                return
            case messages.Ready():
                member.is_ready, member.handling = message.is_ready and not member.watches, message.handling
            case messages.Watch() if (
                member.watches and not message.watches and len(self._players) >= MOST_SEATS
            ):
                member.send(messages.Refused("seats"))
            case messages.Watch():
                member.watches, member.is_ready = message.watches, False
            case messages.Say():
                self._say(member, plain(message.text).strip(), now)
            case _ if isinstance(message, messages.FromAHost) and member is self.people[0]:
                self._obey(member, message, now)
            case _:
                raise BreachError("forbidden")
        self._described_at = 0

    def _say(self, member: Member, text: str, now: float) -> None:
        if not member.chats.spend(1, now):
            member.send(messages.Refused("chat"))
        elif text:
            self._chat.append(messages.Said(next(self._chat_numbers), member.name, text))
            for each in self.people:
                each.send(self._chat[-1])

    def _obey(self, host: Member, order: messages.FromAHost, now: float) -> None:
        match order:
            case messages.Choose():
                self._choose(host, order)
            case messages.Lock():
                self._password = order.password
            case messages.AddBot():
                self._add_a_bot(host, order.strength, now)
            case messages.Hurry() if self.round and self._is_playing:
                self.round.referee.call_off(self.round.frame_at(now), Stop("beaten"))
            case messages.Hurry():
                self._start_if_ready(now, wanted=2)
            case messages.Remove() | messages.Handicap():
                for member in [each for each in self.members if each.number == order.member]:
                    if isinstance(order, messages.Handicap):
                        member.attack_percent = order.attack_percent
                    elif member is not host:
                        if member.peer:
                            member.peer.close("removed")
                        self.remove(member, Stop("forfeit"), now)

    def _choose(self, host: Member, order: messages.Choose) -> None:
        try:
            game = game_of(order.game, self._config)
            check_for_a_room(game)
        except InputError as error:
            host.send(messages.Refused("game", str(error)[:300]))
            return
        # A seed of 0 stands for none.
        self._game = structs.replace(game, seed=game.seed or None)
        for member in self.members:  # Nobody is held to a game other than the one that they were ready for.
            member.is_ready, member.wins = bool(member.strength), 0

    def _add_a_bot(self, host: Member, strength: str, now: float) -> None:
        strengths = self._config.bot.strengths
        if len(self._players) >= MOST_SEATS:
            host.send(messages.Refused("seats"))
        elif strength not in strengths or not self._may_add_a_bot():
            host.send(messages.Refused("bots"))
        else:
            self.members.append(Member(next(self._numbers), strengths[strength].title, now, strength))

    # Time

    def advance(self, now: float) -> None:
        for member in self.people:
            if member.peer is None and now > member.heard_at + limits.GRACE_SECONDS:
                self.remove(member, Stop("dropped"), now)
        if self.round and self._is_playing:
            self.round.referee.advance(self.round.frame_at(now))
        else:
            self._start_if_ready(now, self._wanted)
        self._tell(now)
        self._describe(now)

    def _start_if_ready(self, now: float, wanted: int) -> None:
        present = [member for member in self._players if not member.is_away(now)]
        ready = [member for member in present if member.is_ready]
        if len(ready) < max(wanted or len(present), 2) or all(member.strength for member in ready):
            return
        if max(member.wins for member in self.members) >= self._game.options.first_to:
            for member in self.members:
                member.wins = 0
        setup = self._game.with_seats(list(map(_seat_for, ready))).seeded()
        if any(member.wins for member in ready):
            setup = structs.replace(setup, wins=tuple(member.wins for member in ready))
        bots = Seating(self._config.bot).controllers_for(setup)
        number = self.round.number + 1 if self.round else 1
        try:
            self.round = Round(number, setup, [member.number for member in ready], bots, now)
            self._is_playing, self._described_at = True, 0
        except InputError as error:
            self.people[0].send(messages.Refused("game", str(error)[:300]))
        for member in self.people:
            member.is_ready = False

    def _tell(self, now: float) -> None:
        latest = self.round
        if latest is None:
            return
        latest.tell(now)
        for member in self.people:
            told = member.told[1] if member.told[0] == latest.number else 0
            if member.peer and not member.peer.is_congested:
                for text in latest.log[told : told + MESSAGES_A_TURN]:
                    member.peer.send(text)
                member.told = (latest.number, min(told + MESSAGES_A_TURN, len(latest.log)))
        if self._is_playing and latest.is_told_to_the_end:
            self._finish(latest)

    def _finish(self, ended: Round) -> None:
        self._is_playing, self._described_at = False, 0
        match = Match.resumed(ended.referee.timelines)
        assert match.result
        winner = match.result.winner
        for member in self.members:
            member.wins += winner is not None and member.number == ended.members[winner]
        self._on_result(match)

    def _describe(self, now: float) -> None:
        """Tell everyone how the room stands: at once if someone has changed it, or else each second."""
        if self.people and (not self._described or now >= self._described_at + 1):
            listed = tuple(member.listed(now) for member in self.members)
            room = messages.Room(
                self.people[0].number, listed, terms_of(self._game), self.is_locked, self._is_playing
            )
            before, self._described, self._described_at = self._described, messages.encode(room), now
            for member in self.people:
                if member.peer and self._described != before:
                    member.peer.send(self._described)


def _seat_for(member: Member) -> Seat:
    player = BuiltInBot(member.strength) if member.strength else Remote()
    return Seat(member.name, player, member.handling, attack_percent=member.attack_percent, aim="random")
