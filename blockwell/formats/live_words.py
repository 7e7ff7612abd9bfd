"""The words in which a timeline is sent as it is played. They are those of a replay, and two more."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from blockwell.errors import InputError
from blockwell.formats.replay_entries import check_seats, entry_for, word_for
from blockwell.formats.typed import show
from blockwell.i18n import _
from blockwell.play import entries
from blockwell.play.timeline import Timeline
from blockwell.rules.ruleset import Ruleset


class Take(Struct, frozen=True):
    """A player has heard of the next attack on them, and it waits in their well from this moment."""


Step = int | entries.Entry | entries.Resign | Take
"""A number is so many frames."""

_OWN_WORDS: dict[str, Step] = {"take": Take(), "resign": entries.Resign()}
_KEYS = (entries.Press, entries.Release, entries.Prime, entries.Aim)
FROM_A_PLAYER = (int, *_KEYS, entries.Check, entries.Resign, Take)
FROM_A_SERVER = (
    int,
    *_KEYS,
    entries.Countdown,
    entries.Incoming,
    entries.Targeted,
    entries.Stop,
    entries.Placed,
)


class ForbiddenError(InputError):
    """A word is one that only the other side may say."""


def step_reader(ruleset: Ruleset, seats: int, allowed: tuple[type, ...]) -> Callable[[str], list[Step]]:
    """Return a function that reads words. It raises InputError unless all are of the `allowed` kinds."""

    @lru_cache(256)
    def step_for(word: str) -> Step:
        if word.isascii() and word.isdecimal() and len(word) < 7:
            return int(word)
        check_seats(word, seats)
        # No position or handling is ever allowed, so the work of reading one is saved.
        step = None if "{" in word else _OWN_WORDS.get(word) or entry_for(word, ruleset)
        if step is None or not isinstance(step, allowed):
            raise ForbiddenError(show(word), _("is not an entry"))
        return step

    return lambda words: [step_for(word) for word in words.split()]


class Narrator:
    """Puts into words what has been added to a timeline since it was last asked."""

    def __init__(self, timeline: Timeline, word_of: Callable[[entries.Entry], str | None]) -> None:
        """`word_of` may give an entry another word, or "" to leave it out, or None to leave it as it is."""
        self._timeline, self._word_of = timeline, word_of
        self._frame = self._entry = 0

    def news(self) -> list[str]:
        timeline, words = self._timeline, []
        for place in range(self._entry, len(timeline.entries)):
            entry = timeline.entries[place]
            word = self._word_of(entry)
            if word == "":
                continue
            if timeline.frames[place] > self._frame:
                words.append(str(timeline.frames[place] - self._frame))
                self._frame = timeline.frames[place]
            words.append(word or word_for(entry, timeline.setup.ruleset))
        if timeline.length > self._frame:
            words.append(str(timeline.length - self._frame))
        self._frame, self._entry = timeline.length, len(timeline.entries)
        return words


def as_a_player_says(entry: entries.Entry) -> str | None:
    if isinstance(entry, entries.Incoming):
        return "take"
    if isinstance(entry, entries.Stop):
        return "resign"
    return "" if isinstance(entry, entries.Countdown | entries.Targeted) else None


def as_a_server_says(entry: entries.Entry) -> str | None:
    """Every copy of a timeline works out the same checksums for itself."""
    return "" if isinstance(entry, entries.Check) else None
