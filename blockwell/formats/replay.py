"""The lines of a replay file, and how to read one. docs/replays.md describes the format."""

import zlib
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from blockwell.errors import InputError, inside
from blockwell.formats import fumen
from blockwell.formats.diagrams import check_fits_fumen
from blockwell.formats.mode import MAX_CHARACTERS as MAX_MODE
from blockwell.formats.mode import parse_mode
from blockwell.formats.mode_flags import ModeFlags
from blockwell.formats.outline import SavedOutline, outline_from_data
from blockwell.formats.position import State, parse_position
from blockwell.formats.replay_entries import MAX_JSON, parse_entries, parse_object
from blockwell.formats.ruleset import MAX_CHARACTERS, parse_ruleset, parse_size
from blockwell.formats.text import decode
from blockwell.formats.typed import Total, Word, convert
from blockwell.formats.version import NewerFormatError, contents
from blockwell.i18n import _
from blockwell.play.entries import AimRule
from blockwell.play.options import MOST_WINS, AttackPercent, MatchOptions
from blockwell.play.setup import MOST_SEATS, BuiltInBot, ExternalBot, MatchSetup, PiecesASecond, Remote, Seat
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules.game import REVISION
from blockwell.rules.handling import Handling
from blockwell.rules.ruleset import Ruleset

FORMAT = 2
"""A game that needs nothing of format 2 is written as format 1, which older releases read."""
MAX_BYTES = 16 * 1024 * 1024
"""The limit holds for the file both packed and unpacked."""
MAX_WORDS = 2_000_000
FIRST_LINE_BYTES = 16 * 1024
LAST_LINE = "end"
PIT_PREFIX = "Pit "
"""In format 1, the title of a game in a pit is this, and then its mode's title in small letters."""

LONGEST_NAME = 60
"""Names are cut to this, so that eight of them fit in the first line whatever their letters."""

_UNNAMED_PEOPLE = ("", "You", "Left", "Right")


class SavedSeat(Struct, frozen=True):
    name: Word = ""
    bot: Word = ""
    """The strength of our own bot, if it played."""
    pace: PiecesASecond | UnsetType = UNSET
    """The pace that the player chose for it. Format 1 lacks it and those below, so they may be left out."""
    person: bool | UnsetType = UNSET
    """It is true for a named person at this machine, and false for anyone who played over a network."""
    attack_percent: AttackPercent | UnsetType = UNSET
    aim: AimRule | UnsetType = UNSET

    @classmethod
    def of(cls, seats: Sequence[Seat], number: int) -> "SavedSeat":
        seat = seats[number]
        saved = cls(
            seat.name[:LONGEST_NAME],
            attack_percent=UNSET if seat.attack_percent == 100 else seat.attack_percent,
            aim=UNSET if seat.aim == "next" or len(seats) < 3 else seat.aim,
        )
        if isinstance(seat.player, BuiltInBot):
            return structs.replace(saved, bot=seat.player.strength, pace=seat.player.pace or UNSET)
        if isinstance(seat.player, Remote) or (seat.is_human and seat.name):
            return structs.replace(saved, person=seat.is_human)
        if seat.name or len(seats) == 1:
            return saved
        if sum(each.is_human for each in seats) == 1:
            return structs.replace(saved, name="You")
        return structs.replace(saved, name="Right" if number else "Left")

    @property
    def is_of_format_1(self) -> bool:
        return self == SavedSeat(self.name, self.bot)

    def to_seat(self) -> Seat:
        """Format 1 marks a person only by giving them one of a few fixed names."""
        seat = Seat(self.name, attack_percent=self.attack_percent or 100, aim=self.aim or "next")
        if self.bot:
            return structs.replace(seat, player=BuiltInBot(self.bot, self.pace or None))
        if self.person is not UNSET:
            return seat if self.person else structs.replace(seat, player=Remote())
        if self.name in _UNNAMED_PEOPLE:
            return structs.replace(seat, name="")
        return structs.replace(seat, player=ExternalBot())


class Summary(Struct, frozen=True, omit_defaults=True):
    """The first line, which is all that a list of replays reads."""

    when: Word
    finished: bool
    title: Word
    rules: Word
    race_won: bool
    score: Total
    ticks: Total
    players: Annotated[tuple[SavedSeat, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    pit: bool | None = None
    """It is given only with a mode file. Otherwise the title tells."""
    own_mode: bool = False
    """Whether the title is a player's own words, which are never translated."""

    @property
    def seats(self) -> list[Seat]:
        return [player.to_seat() for player in self.players]

    @property
    def in_pit(self) -> bool:
        return self.title.startswith(PIT_PREFIX) if self.pit is None else self.pit

    @property
    def mode_title(self) -> str:
        if self.pit is None and self.in_pit:
            return self.title.removeprefix(PIT_PREFIX).capitalize()
        return self.title


class PracticeState(NamedTuple):
    """What suspended practice restarts from."""

    pages: Sequence[fumen.FumenPage] = ()
    page: int = 0
    taken_over: Moment | None = None


class SavedPractice(Struct, frozen=True):
    fumen: str | None
    page: Total
    taken_over: tuple[Total, Total] | None


class SavedMode(Struct, frozen=True):
    name: Word
    source: Annotated[str, Meta(max_length=MAX_MODE)]
    shipped: bool
    practice: bool
    outline: SavedOutline
    """The outline as it was dealt, so that no replay depends on the solver."""


class _SetupLine(Struct, frozen=True, kw_only=True):
    revision: Annotated[int, Meta(ge=1, le=10**6)]
    ruleset: Annotated[str, Meta(max_length=MAX_CHARACTERS)]
    size: Word | None
    mode: ModeFlags | None = None
    mode_file: SavedMode | None = None
    seed: int
    level: int | None
    position: State
    handling: Annotated[tuple[Handling, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    study: SavedPractice | None = None
    chosen_seed: bool = False
    options: MatchOptions = MatchOptions()
    wins: Annotated[tuple[Annotated[int, Meta(ge=0, le=MOST_WINS)], ...], Meta(max_length=MOST_SEATS)] = ()
    to_beat: Total | None = None


class Replay(NamedTuple):
    summary: Summary
    timelines: list[Timeline]
    practice: PracticeState
    is_seed_chosen: bool = False
    """Whether this is a suspended game on a seed that the player chose."""

    @property
    def mismatch(self) -> int | None:
        """The first tick at which any seat no longer plays as it was recorded."""
        return min((each.mismatch for each in self.timelines if each.mismatch is not None), default=None)


def read_summary(start: bytes) -> Summary:
    """Read the summary from the first FIRST_LINE_BYTES of a file."""
    return _summary(decode(_unpack(start, FIRST_LINE_BYTES)[0].partition(b"\n")[0]))


def read_replay(raw: bytes) -> Replay:
    """Read a whole file. Each timeline has been played through, and stands at its end."""
    unpacked, is_whole = _unpack(raw, MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise InputError(_("unpacks to more than the limit of {most} MiB").format(most=MAX_BYTES >> 20))
    # A long replay is all ASCII. Any other byte would make its text take four times the memory.
    if len(unpacked) > 2 * MAX_JSON and not unpacked[4:].isascii():
        raise InputError(_("is damaged: it holds bytes that no replay has"))
    lines = decode(unpacked).strip().split("\n", MOST_SEATS + 3)
    if not is_whole and len(lines) < 2:
        raise InputError(_("is cut short"))
    summary = _summary(lines[0])
    if not is_whole or lines[-1] != LAST_LINE or len(lines) != len(summary.players) + 3:
        raise InputError(_("is cut short or damaged: it does not end where it should"))
    if sum(line.count(" ") + 1 for line in lines[2:-1]) > MAX_WORDS:
        raise InputError(_("has more than the limit of {most:,} entries").format(most=MAX_WORDS))
    with inside(_("line {number}").format(number=2)):
        head = _setup_line(lines[1])
        setup, practice = _setup(head, summary)
    parsed = []
    for number, line in enumerate(lines[2:-1], 3):
        with inside(_("line {number}").format(number=number)):
            parsed.append(parse_entries(line, setup.ruleset, len(setup.seats)))
    timelines = [Timeline.recorded(setup, seat, *each) for seat, each in enumerate(parsed)]
    return Replay(summary, timelines, practice, head.chosen_seed)


def read_head(summary_line: str, setup_line: str) -> MatchSetup:
    """Return the setup that a replay's first two lines describe."""
    return _setup(_setup_line(setup_line), _summary(summary_line))[0]


def check_summary_line(line: str) -> None:
    """Raise InputError if a list of replays would refuse this first line."""
    read_summary(line.encode())


def check_setup_line(line: str, ruleset: Ruleset) -> None:
    """Raise InputError if the reader would refuse this second line. Its ruleset has been read already."""
    parse_position(_setup_line(line).position, ruleset, "position")


def _unpack(raw: bytes, most: int) -> tuple[bytes, bool]:
    """Return up to so many bytes, and whether the file ended properly. An unpacked file is read too."""
    if not raw.startswith(b"\x1f\x8b"):
        return raw[:most], True
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        return unpacker.decompress(raw, most), unpacker.eof and not unpacker.unused_data
    except zlib.error:
        raise InputError(_("is damaged: it does not unpack")) from None


def _summary(line: str) -> Summary:
    if not line.lstrip().startswith("{"):
        raise InputError(_("is not a Blockwell replay"))
    return convert(contents(parse_object(line), FORMAT), Summary)


def _setup_line(line: str) -> _SetupLine:
    data = parse_object(line)
    if isinstance(data.get("revision"), int) and data["revision"] > REVISION:
        raise NewerFormatError(_("this replay is from a newer Blockwell, whose rules differ"))
    return convert(data, _SetupLine)


def _setup(file: _SetupLine, summary: Summary) -> tuple[MatchSetup, PracticeState]:
    if len(file.handling) != len(summary.players):
        raise InputError(_("is not for as many players as there are"))
    with inside("ruleset"):
        ruleset = parse_ruleset(file.ruleset, summary.rules, parse_size(file.size) if file.size else None)
    position = parse_position(file.position, ruleset, "position")
    seats = tuple(
        structs.replace(seat, handling=handling, position=position)
        for seat, handling in zip(summary.seats, file.handling, strict=True)
    )
    setup = structs.replace(
        _mode_in(file, ruleset), seed=file.seed, level=file.level, seats=seats, revision=file.revision
    )
    setup = structs.replace(setup, options=file.options, wins=file.wins, to_beat=file.to_beat)
    setup.check()
    if file.study is None:
        return setup, PracticeState()
    with inside("study"):
        return setup, _practice(file.study, ruleset)


def _mode_in(file: _SetupLine, ruleset: Ruleset) -> MatchSetup:
    if file.mode:
        return MatchSetup(ruleset, file.mode.to_mode(ruleset))
    saved = file.mode_file
    if saved is None:
        raise InputError("mode", _("is missing"))
    with inside("mode_file"):
        mode = parse_mode(saved.source, saved.name, is_shipped=saved.shipped).setup(ruleset).mode
        return MatchSetup(
            ruleset, mode, practice=saved.practice, outline=outline_from_data(saved.outline, ruleset)
        )


def _practice(saved: SavedPractice, ruleset: Ruleset) -> PracticeState:
    taken_over = Moment(*saved.taken_over) if saved.taken_over else None
    if saved.fumen is None:
        return PracticeState(taken_over=taken_over)
    check_fits_fumen(ruleset)
    pages = fumen.read_fumen(saved.fumen)
    if saved.page >= len(pages):
        raise InputError("page", _("is past the fumen's last"))
    return PracticeState(pages, saved.page, taken_over)
