"""One round on the server: its referee, and the numbered messages that tell of it."""

from collections.abc import Mapping, Sequence

from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.formats.live_words import (
    FROM_A_PLAYER,
    ForbiddenError,
    Narrator,
    as_a_server_says,
    step_reader,
)
from blockwell.formats.replay_writer import ReplayWriter
from blockwell.net.limits import BreachError
from blockwell.net.referee import Referee
from blockwell.play.controller import Controller
from blockwell.play.entries import Stop
from blockwell.play.setup import MatchSetup
from blockwell.rules.units import TICKS_PER_SECOND

WORDS_A_FEED = 1000


class Round:
    """Everyone in a room gets the same `log`, from wherever they have got to. So a drop loses nothing."""

    def __init__(
        self,
        number: int,
        setup: MatchSetup,
        members: Sequence[int],
        bots: Mapping[int, Controller],
        now: float,
    ) -> None:
        self.number = number
        self.members = list(members)
        """The member in each seat."""
        self.referee = Referee(setup, bots)
        self._started_at = now
        self._read = step_reader(setup.ruleset, len(members), FROM_A_PLAYER)
        self._narrators = [Narrator(timeline, as_a_server_says) for timeline in self.referee.timelines]
        summary, setup_line, *_rest = ReplayWriter(self.referee.timelines, "").text(True).split("\n")
        self.log = [messages.encode(messages.Start(number, summary, setup_line, tuple(members)))]
        self.keys_received = dict.fromkeys(members, 0)
        self._attacks_told = 0
        self.is_told_to_the_end = False

    @property
    def has_rulings_to_tell(self) -> bool:
        return (
            self._attacks_told < len(self.referee.attacks) or self.referee.is_over != self.is_told_to_the_end
        )

    def frame_at(self, now: float) -> int:
        return int((now - self._started_at) * TICKS_PER_SECOND)

    def take_keys(self, member: int, keys: messages.Keys, now: float) -> None:
        if member not in self.keys_received or keys.number > self.keys_received[member]:
            raise BreachError("forbidden")
        if keys.number < self.keys_received[member]:  # It was sent again after a drop, but had got through.
            return
        self.keys_received[member] += 1
        try:
            steps = self._read(keys.words)
        except InputError as error:
            raise BreachError("forbidden" if isinstance(error, ForbiddenError) else "rubbish") from None
        self.referee.play(self.members.index(member), steps, self.frame_at(now))

    def put_out(self, member: int, why: Stop, now: float) -> None:
        if member in self.members:
            self.referee.stop(self.members.index(member), why, self.frame_at(now))

    def tell(self, now: float) -> None:
        """Add what has happened since last time to the log. After an absence that takes several messages."""
        if self.is_told_to_the_end:
            return
        news = [narrator.news() for narrator in self._narrators]
        attacks, self._attacks_told = self.referee.attacks[self._attacks_told :], len(self.referee.attacks)
        self.is_told_to_the_end = self.referee.is_over
        starts = range(0, max(1, *map(len, news)), WORDS_A_FEED)
        for start in starts:
            is_last = start == starts[-1]
            words = tuple(" ".join(each[start : start + WORDS_A_FEED]) for each in news)
            told = tuple(attacks) if is_last else ()
            feed = messages.Feed(
                len(self.log), self.frame_at(now), words, told, is_last and self.referee.is_over
            )
            self.log.append(messages.encode(feed))
