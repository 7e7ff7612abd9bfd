"""The words that stand for a timeline's entries in a replay. docs/replays.md lists them."""

import json
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec import to_builtins

from blockwell.errors import InputError, inside
from blockwell.formats.position import Edit, edit_of, parse_edit
from blockwell.formats.typed import convert, show
from blockwell.i18n import _
from blockwell.play import entries
from blockwell.play.setup import MOST_SEATS
from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.units import TICKS_PER_SECOND

MAX_CHANGES = 50_000
"""The most changes of position or handling, which cost much more to read than other entries."""
MAX_FRAMES = 24 * 3600 * TICKS_PER_SECOND
MAX_JSON = 2 * 1024 * 1024

_KEYS: dict[str, Callable[[Action], entries.Entry]] = {
    "+": entries.Press,
    "-": entries.Release,
    "~": entries.Prime,
}
_COUNTS: dict[str, Callable[[int], entries.Entry]] = {
    "countdown": entries.Countdown,
    "stall": entries.Stall,
}
_FIXED: dict[str, entries.Entry] = {
    **{sign + action: kind(action) for sign, kind in _KEYS.items() for action in Action},
    **{f"stop:{why}": entries.Stop(why) for why in get_args(get_type_hints(entries.Stop)["why"])},
    "pause": entries.Pause(),
    "hint": entries.Hinted(),
    **{f"aim:{at}": entries.Aim(at) for at in (*get_args(entries.AimRule), *range(MOST_SEATS))},
    **{f"target:{seat}": entries.Targeted(seat) for seat in range(MOST_SEATS)},
    **{f"place:{place}": entries.Placed(place) for place in range(1, MOST_SEATS + 1)},
}
_WAIT = re.compile(r"(?<![^ ])\d{1,19}(?![^ ])")
_FIXED_WORDS = {entry: word for word, entry in _FIXED.items()}


class ParsedLine(NamedTuple):
    entries: list[entries.Entry]
    frames: list[int]
    """The frame of each entry."""
    length: int


def parse_entries(line: str, ruleset: Ruleset, seats: int = 1) -> ParsedLine:
    if sum(int(match[0]) for match in _WAIT.finditer(line)) > MAX_FRAMES:
        raise InputError(_("is longer than the limit of {most:,} ticks").format(most=MAX_FRAMES))
    if line.count(":{") > MAX_CHANGES:
        cause = _("has more than the limit of {most:,} changes of position or handling")
        raise InputError(cause.format(most=MAX_CHANGES))
    check_seats(line, seats)
    found, frames, frame = [], [], 0
    rarer = lru_cache(1000)(partial(_rarer_entry, ruleset=ruleset))
    for word in line.split(" "):
        if word.isdecimal() and len(word) < 20:
            frame += int(word)
        elif word:
            found.append(_FIXED.get(word) or rarer(word))
            frames.append(frame)
    if not found or not isinstance(found[-1], entries.Check) or frames[-1] != frame:
        raise InputError(_("is cut short or damaged: it does not end with a checksum"))
    return ParsedLine(found, frames, frame)


def check_seats(words: str, seats: int) -> None:
    if stranger := re.search(rf"(?:@|aim:|target:)[{seats}-9]", words):
        raise InputError(show(stranger[0]), _("names a player who is not in this match"))


def entry_for(word: str, ruleset: Ruleset) -> entries.Entry:
    return _FIXED.get(word) or _rarer_entry(word, ruleset)


def _rarer_entry(word: str, ruleset: Ruleset) -> entries.Entry:
    name, _colon, value = word.partition(":")
    if re.fullmatch("=[0-9a-f]{8}", word):
        return entries.Check(int(word[1:], 16))
    if name in _COUNTS and re.fullmatch("[0-9]{1,15}", value):
        return _COUNTS[name](int(value))
    if attack := re.fullmatch(r"incoming:([0-9]{1,3})(?:@([0-7]))?(?:\+([0-9]{1,3}))?", word):
        return entries.Incoming(int(attack[1]), int(attack[2]) if attack[2] else None, int(attack[3] or 0))
    with inside(show(word)):
        if name == "handling":
            return convert(parse_object(value), Handling)
        if name == "position":
            return parse_edit(convert(parse_object(value), Edit), ruleset, "position")
        raise InputError(_("is not an entry"))


def word_for(entry: entries.Entry, ruleset: Ruleset) -> str:
    """Return the word for an entry, or raise InputError if the reader would refuse it."""
    match entry:
        case entries.Check():
            return f"={entry.sum:08x}"
        case entries.Incoming(rows, sender, travelled):
            word = f"incoming:{rows}" if sender is None else f"incoming:{rows}@{sender}"
            word += f"+{travelled}" if travelled else ""
        case entries.Countdown(count) | entries.Stall(count):
            word = f"{type(entry).__name__.lower()}:{count}"
        case Handling():
            word = f"handling:{compact_json(entry)}"
        case Position():
            word = f"position:{compact_json(edit_of(entry, ruleset))}"
        case _:
            return _FIXED_WORDS[entry]
    _rarer_entry(word, ruleset)
    return word


def compact_json(value: object) -> str:
    return json.dumps(to_builtins(value), separators=(",", ":"))


def parse_object(text: str) -> dict[str, Any]:
    if len(text) > MAX_JSON:
        raise InputError(
            _("has a line of JSON longer than the limit of {most} MiB").format(most=MAX_JSON >> 20)
        )
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(_("is cut short or damaged: it is not JSON")) from None
    return convert(data, dict[str, Any])
