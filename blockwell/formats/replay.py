"""A replay file. docs/replays.md describes it."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints

from msgspec import Meta, Struct, structs, to_builtins

from blockwell.errors import InputError, inside
from blockwell.formats import fumen
from blockwell.formats.diagrams import check_fits_fumen
from blockwell.formats.position import State, parse_position, state_of
from blockwell.formats.ruleset import MAX_CHARACTERS, parse_ruleset, parse_size
from blockwell.formats.text import decode
from blockwell.formats.typed import convert, show
from blockwell.formats.version import NewerFormatError, contents
from blockwell.play import entries
from blockwell.play.modes import Mode
from blockwell.play.records import Total, Word
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.actions import Action
from blockwell.rules.game import REVISION
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.units import TICKS_PER_SECOND

FORMAT = 1
MAX_BYTES = 16 * 1024 * 1024
"""Packed or unpacked."""
MAX_WORDS = 2_000_000
MAX_CHANGES = 50_000
"""Of position or handling, which cost much more to read than other entries."""
MAX_FRAMES = 24 * 3600 * TICKS_PER_SECOND
MAX_JSON = 2 * 1024 * 1024
FIRST_LINE_BYTES = 16 * 1024
LAST_LINE = "end"

_KEYS: dict[str, Callable[[Action], entries.Entry]] = {
    "+": entries.Press,
    "-": entries.Release,
    "~": entries.Prime,
}
_COUNTS: dict[str, Callable[[int], entries.Entry]] = {
    "countdown": entries.Countdown,
    "stall": entries.Stall,
    "incoming": entries.Incoming,
}
_FIXED: dict[str, entries.Entry] = {
    **{sign + action: kind(action) for sign, kind in _KEYS.items() for action in Action},
    **{f"stop:{why}": entries.Stop(why) for why in get_args(get_type_hints(entries.Stop)["why"])},
    "pause": entries.Pause(),
}
_WAIT = re.compile(r"(?<![^ ])\d{1,19}(?![^ ])")
_FIXED_WORDS = {entry: word for word, entry in _FIXED.items()}


class Player(Struct, frozen=True):
    name: Word = ""
    bot: Word = ""
    """The strength of our own bot, if it played."""


class Summary(Struct, frozen=True):
    """The first line, which is all that a list reads."""

    when: Word
    finished: bool
    title: Word
    rules: Word
    race_won: bool
    score: Total
    ticks: Total
    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=2)]


class PracticeState(NamedTuple):
    """What suspended practice restarts from."""

    pages: Sequence[fumen.FumenPage] = ()
    page: int = 0
    taken_over: Moment | None = None


class _StudyObject(Struct, frozen=True):
    fumen: str | None
    page: Total
    taken_over: tuple[Total, Total] | None


class _SetupLine(Struct, frozen=True):
    revision: Annotated[int, Meta(ge=1, le=10**6)]
    ruleset: Annotated[str, Meta(max_length=MAX_CHARACTERS)]
    size: Word | None
    mode: Mode
    seed: int
    level: int | None
    position: State
    handling: Annotated[tuple[Handling, ...], Meta(min_length=1, max_length=2)]
    study: _StudyObject | None = None


class Replay(NamedTuple):
    summary: Summary
    timelines: list[Timeline]
    study: PracticeState

    @property
    def mismatch(self) -> int | None:
        return min((each.mismatch for each in self.timelines if each.mismatch is not None), default=None)


class ReplayWriter:
    """A game is saved again and again as it goes on, so only what is new is put into words."""

    def __init__(self, timelines: Sequence[Timeline], players: Sequence[Player], when: str) -> None:
        self._timelines, self._players, self._when = timelines, players, when
        self._transcripts = [_Transcript(timeline) for timeline in timelines]
        setup, size = timelines[0].setup, timelines[0].setup.ruleset.size
        self._fumen: tuple[Sequence[fumen.FumenPage], str | None] = ((), None)
        self._setup = to_builtins(
            {
                "revision": REVISION,
                "ruleset": setup.ruleset.source,
                "size": str(size) if size.is_pit else None,
                "mode": setup.mode,
                "seed": (setup.seed or 0) % 2**32,
                "level": setup.level,
                "position": state_of(setup.position, setup.ruleset),
                "handling": [timeline.handling for timeline in timelines],
            }
        )

    def text(self, finished: bool, study: PracticeState | None = None) -> str:
        """Up to where the timelines now stand."""
        session, frames = self._timelines[0].session, self._timelines[0].now.frame
        title = session.mode.title
        summary = Summary(
            self._when,
            finished,
            f"Pit {title.lower()}" if session.setup.ruleset.size.is_pit else title,
            session.setup.ruleset.name,
            session.mode.race and session.outcome == "goal",
            min(session.game.tally.score, 10**18),
            session.ticks,
            tuple(self._players),
        )
        setup = self._setup | ({"study": self._as_object(study)} if study else {})
        lines = [_compact({"format": FORMAT, **structs.asdict(summary)}), _compact(setup)]
        text = "\n".join([*lines, *(transcript.line() for transcript in self._transcripts), LAST_LINE, ""])
        words, changes = (
            sum(each.words for each in self._transcripts),
            max(each.changes for each in self._transcripts),
        )
        if max(len(text) / MAX_BYTES, words / MAX_WORDS, changes / MAX_CHANGES, frames / MAX_FRAMES) > 1:
            raise InputError("the game has grown too long for a replay, and is recorded no further")
        return text

    def _as_object(self, study: PracticeState) -> _StudyObject:
        if study.pages is not self._fumen[0]:
            code = fumen.write_fumen(study.pages) if study.pages else None
            self._fumen = study.pages, code if code and len(code) <= fumen.MAX_CHARACTERS else None
        return _StudyObject(self._fumen[1], study.page, study.taken_over)


class _Transcript:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._cuts, self._text, self._frame, self._entry = self._timeline.cuts, "", 0, 0
        self.words, self.changes = 2, 0

    def line(self) -> str:
        timeline, words = self._timeline, []
        if timeline.cuts != self._cuts or timeline.now.entry < self._entry:
            self._start_afresh()
        for place in range(self._entry, timeline.now.entry):
            if timeline.frames[place] > self._frame:
                words.append(f"{timeline.frames[place] - self._frame} ")
            words.append(_word(timeline.entries[place], timeline.setup.ruleset) + " ")
            self._frame = timeline.frames[place]
        more = "".join(words)
        self._text, self._entry = self._text + more, timeline.now.entry
        self.words, self.changes = self.words + len(words), self.changes + more.count(":{")
        return f"{self._text}{timeline.now.frame - self._frame} ={timeline.session.checksum():08x}"


def pack(text: str) -> bytes:
    return gzip.compress(text.encode(), 6, mtime=0)


def read_summary(start: bytes) -> Summary:
    """From the first FIRST_LINE_BYTES of a file."""
    return _summary(decode(_unpack(start, FIRST_LINE_BYTES)[0].partition(b"\n")[0]))


def read_replay(raw: bytes) -> Replay:
    """Each timeline has been played through, and stands at its end."""
    unpacked, is_whole = _unpack(raw, MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
    if len(unpacked) > 2 * MAX_JSON and not unpacked[4:].isascii():  # as text it would be four times the size
        raise InputError("is damaged: it holds bytes that no replay has")
    lines = decode(unpacked).strip().split("\n", 5)
    if not is_whole and len(lines) < 2:
        raise InputError("is cut short")
    summary = _summary(lines[0])
    if not is_whole or lines[-1] != LAST_LINE or len(lines) != len(summary.players) + 3:
        raise InputError("is cut short or damaged: it does not end where it should")
    if sum(line.count(" ") + 1 for line in lines[2:-1]) > MAX_WORDS:
        raise InputError(f"has more than the limit of {MAX_WORDS:,} entries")
    with inside("line 2"):
        setup, handlings, study = _setup(lines[1], summary)
    parsed = []
    for number, line in enumerate(lines[2:-1], 3):
        with inside(f"line {number}"):
            parsed.append(_entries(line, setup.ruleset))
    return Replay(
        summary,
        [Timeline.recorded(setup, handling, *each) for handling, each in zip(handlings, parsed, strict=True)],
        study,
    )


def _unpack(raw: bytes, most: int) -> tuple[bytes, bool]:
    """With whether its end was reached. One that someone has unpacked is read too."""
    if not raw.startswith(b"\x1f\x8b"):
        return raw[:most], True
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        return unpacker.decompress(raw, most), unpacker.eof and not unpacker.unused_data
    except zlib.error:
        raise InputError("is damaged: it does not unpack") from None


def _summary(line: str) -> Summary:
    if not line.lstrip().startswith("{"):
        raise InputError("is not a Blockwell replay")
    return convert(contents(_object(line), FORMAT), Summary)


def _setup(line: str, summary: Summary) -> tuple[MatchSetup, tuple[Handling, ...], PracticeState]:
    data = _object(line)
    if isinstance(data.get("revision"), int) and data["revision"] > REVISION:
        raise NewerFormatError("this replay is from a newer Blockwell, whose rules differ")
    file = convert(data, _SetupLine)
    if len(file.handling) != len(summary.players) or (len(summary.players) > 1 and not file.mode.attack):
        raise InputError("is not for as many players as there are")
    with inside("ruleset"):
        ruleset = parse_ruleset(file.ruleset, summary.rules, parse_size(file.size) if file.size else None)
    setup = MatchSetup(
        ruleset, file.mode, file.seed, file.level, parse_position(file.position, ruleset, "position")
    )
    setup.new_game(file.handling[0])
    with inside("study"):
        return setup, file.handling, _study(file.study, ruleset) if file.study else PracticeState()


def _study(given: _StudyObject, ruleset: Ruleset) -> PracticeState:
    taken_over = Moment(*given.taken_over) if given.taken_over else None
    if given.fumen is None:
        return PracticeState(taken_over=taken_over)
    check_fits_fumen(ruleset)
    pages = fumen.read_fumen(given.fumen)
    if given.page >= len(pages):
        raise InputError("page", "is past the fumen's last")
    return PracticeState(pages, given.page, taken_over)


def _entries(line: str, ruleset: Ruleset) -> tuple[list[entries.Entry], list[int], int]:
    if sum(int(match[0]) for match in _WAIT.finditer(line)) > MAX_FRAMES:
        raise InputError(f"is longer than the limit of {MAX_FRAMES:,} ticks")
    if line.count(":{") > MAX_CHANGES:
        raise InputError(f"has more than the limit of {MAX_CHANGES:,} changes of position or handling")
    found, frames, frame = [], [], 0
    rarer = lru_cache(1000)(partial(_rarer_entry, ruleset=ruleset))
    for word in line.split(" "):
        if word.isdecimal() and len(word) < 20:
            frame += int(word)
        elif word:
            found.append(_FIXED.get(word) or rarer(word))
            frames.append(frame)
    if not found or not isinstance(found[-1], entries.Check) or frames[-1] != frame:
        raise InputError("is cut short or damaged: it does not end with a checksum")
    return found, frames, frame


def _rarer_entry(word: str, ruleset: Ruleset) -> entries.Entry:
    name, _, value = word.partition(":")
    if re.fullmatch("=[0-9a-f]{8}", word):
        return entries.Check(int(word[1:], 16))
    if name in _COUNTS and re.fullmatch("[0-9]{1,3}" if name == "incoming" else "[0-9]{1,9}", value):
        return _COUNTS[name](int(value))
    with inside(show(word)):
        if name == "handling":
            return convert(_object(value), Handling)
        if name == "position":
            return parse_position(convert(_object(value), State), ruleset, "position")
        raise InputError("is not an entry")


def _word(entry: entries.Entry, ruleset: Ruleset) -> str:
    match entry:
        case entries.Check():
            return f"={entry.sum:08x}"
        case entries.Countdown(count) | entries.Stall(count) | entries.Incoming(count):
            return f"{type(entry).__name__.lower()}:{count}"
        case Handling():
            return f"handling:{_compact(entry)}"
        case Position():
            return f"position:{_compact(state_of(entry, ruleset))}"
    return _FIXED_WORDS[entry]


def _compact(value: object) -> str:
    return json.dumps(to_builtins(value), separators=(",", ":"))


def _object(text: str) -> dict[str, Any]:
    if len(text) > MAX_JSON:
        raise InputError(f"has a line of JSON longer than the limit of {MAX_JSON >> 20} MiB")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("is cut short or damaged: it is not JSON") from None
    return convert(data, dict[str, Any])
