"""Converts parsed TOML or JSON into typed values, and puts errors in a player's words.

msgspec states and checks the types. This module walks them, because msgspec's messages leave out
the keys of tables and the allowed values, and it cannot ignore letter case.
"""

import difflib
import json
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, inspect

from blockwell.errors import InputError
from blockwell.formats.colour import Colour, parse_colour
from blockwell.i18n import N_, _, ngettext

T = TypeVar("T")

Total = Annotated[int, Meta(ge=0, le=10**18)]
"""A count in one of the player's files."""
Word = Annotated[str, Meta(max_length=300)]
"""A name or a date in one of the player's files."""

_type_info = cache(inspect.type_info)
_UNKNOWN = {
    "action": N_("unknown action {word}"),
    "colour": N_("unknown colour {word}"),
    "count": N_("unknown count {word}"),
    "key": N_("unknown key {word}"),
    "kick table": N_("unknown kick table {word}"),
    "mode": N_("unknown mode {word}"),
    "piece": N_("unknown piece {word}"),
    "ruleset": N_("unknown ruleset {word}"),
    "screen": N_("unknown screen {word}"),
    "strength": N_("unknown strength {word}"),
    "table": N_("unknown table {word}"),
    "turn": N_("unknown turn {word}"),
    "value": N_("unknown value {word}"),
}
"""What `choose` says of a word that it does not know, by the kind of thing that was wanted."""


def convert(value: object, kind: type[T], place: str = "") -> T:
    """Check a parsed value and return it as a `kind`. An error names `place` and the path within it.

    Keys and choices may have any letter case, and spaces around them.
    """
    return cast(T, _convert(value, _type_info(cast(Any, kind)), place))


def fold(word: str) -> str:
    return word.strip().lower()


def choose(word: object, choices: Iterable[str], what: str, place: str = "", examples: str = "") -> str:
    """Return the choice that `word` names, whatever its letter case, or raise InputError.

    `what` selects the error's wording from `_UNKNOWN`, and any kind that is not there is called a value.
    Where the choices are too many to list, the error gives `examples` instead.
    """
    choices = list(choices)
    if isinstance(word, str):
        if word in choices:
            return word
        folded = fold(word)
        for choice in choices:
            if fold(choice) == folded:
                return choice
    unknown = _(_UNKNOWN.get(what, _UNKNOWN["value"])).format(word=show(word))
    if isinstance(word, str):
        close = difflib.get_close_matches(fold(word)[:100], choices, n=1, cutoff=0.75)
        if close:
            raise InputError(
                place, _('{error}; did you mean "{choice}"?').format(error=unknown, choice=close[0])
            )
    if not choices:
        raise InputError(place, _("{error}; none is defined").format(error=unknown))
    known = examples or ", ".join(choices)
    raise InputError(place, _("{error}; it can be {choices}").format(error=unknown, choices=known))


def show(value: object) -> str:
    """Return a value as the user wrote it, but short enough for a message."""
    if isinstance(value, Mapping):
        return _("a table")
    if isinstance(value, list | tuple):
        return _("a list of {count}").format(count=len(value))
    if isinstance(value, int) and abs(value) > 10**30:
        return _("a huge number")
    text = json.dumps(value[:50] if isinstance(value, str) else value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


def _convert(value: object, kind: inspect.Type, place: str) -> Any:
    match kind:
        case inspect.AnyType():
            return value
        case inspect.Metadata():
            return _convert(value, kind.type, place)
        case inspect.UnionType():
            return _union(value, kind, place)
        case inspect.NamedTupleType() if kind.cls is Colour:
            return parse_colour(value, place)
        case inspect.StructType() if isinstance(value, Mapping):
            return _struct(value, kind, place)
        case inspect.DictType() if isinstance(value, Mapping):
            return {
                _convert(key, kind.key_type, place): _convert(item, kind.value_type, _join(place, key))
                for key, item in value.items()
            }
        case inspect.VarTupleType() if isinstance(value, list) and _fits(len(value), kind):
            return tuple(_convert(item, kind.item_type, f"{place}[{at}]") for at, item in enumerate(value))
        case inspect.TupleType() if isinstance(value, list) and len(value) == len(kind.item_types):
            pairs = enumerate(zip(value, kind.item_types, strict=True))
            return tuple(_convert(item, item_kind, f"{place}[{at}]") for at, (item, item_kind) in pairs)
        case inspect.LiteralType():
            return choose(value, map(str, kind.values), "value", place)
        case inspect.EnumType():
            return kind.cls(
                choose(value, (member.value for member in kind.cls), fold(kind.cls.__name__), place)
            )
        case inspect.BoolType() if isinstance(value, bool):
            return value
        case inspect.StrType() if isinstance(value, str) and _fits(len(value), kind):
            return value
        case inspect.IntType() if (number := _whole_number(value)) is not None:
            if _in_range(number, kind):
                return number
        case inspect.FloatType() if (fraction := _finite_number(value)) is not None:
            if _in_range(fraction, kind):
                return fraction
    raise InputError(place, _mismatch(kind, show(value)))


def _union(value: object, kind: inspect.UnionType, place: str) -> Any:
    if value is None and kind.includes_none:
        return None
    members = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
    if len(members) == 1:
        return _convert(value, members[0], place)
    causes = []
    # Text is tried first, since a number may be given in quotes and would otherwise claim "100".
    for member in sorted(members, key=lambda member: not isinstance(member, inspect.StrType)):
        try:
            return _convert(value, member, "")
        except InputError as error:
            causes.append(str(error))
    raise InputError(place, _("fits none of its forms ({causes})").format(causes="; ".join(causes)))


def _struct(table: Mapping[Any, object], kind: inspect.StructType, place: str) -> Any:
    fields = {field.encode_name: field for field in kind.fields}
    values = {}
    for key, value in table.items():
        field = fields.get(key) or fields[choose(key, fields, "key", place)]
        if field.name in values:
            raise InputError(_join(place, field.encode_name), _("is given twice"))
        values[field.name] = _convert(value, field.type, _join(place, field.encode_name))
    for field in kind.fields:
        if field.required and field.name not in values:
            raise InputError(_join(place, field.encode_name), _("is missing"))
    return kind.cls(**values)


def _whole_number(value: object) -> int | None:
    if isinstance(value, bool):
        return None
    if hasattr(value, "__index__"):  # This takes numpy's integers too.
        return int(value)
    try:
        return msgspec.convert(value, int, strict=False)  # This takes 100.0 and "100".
    except (msgspec.ValidationError, UnicodeError):
        return None


def _finite_number(value: object) -> float | None:
    try:
        number = msgspec.convert(value, float, strict=False)  # This takes 1 and "1.5", but not true.
    except (msgspec.ValidationError, UnicodeError):
        return None
    return number if math.isfinite(number) else None


def _in_range(number: float, kind: inspect.IntType | inspect.FloatType) -> bool:
    return (kind.ge is None or number >= kind.ge) and (kind.le is None or number <= kind.le)


def _fits(length: int, kind: inspect.VarTupleType | inspect.StrType) -> bool:
    return (kind.min_length or 0) <= length and (kind.max_length is None or length <= kind.max_length)


def _join(place: str, key: str) -> str:
    return f"{place}.{key[:40]}" if place else key[:40]


def _mismatch(kind: inspect.Type, given: str) -> str:
    """Return the cause of an error, which says what was wanted in place of the `given` value."""
    match kind:
        case inspect.IntType(ge=int(low), le=int(high)):
            cause = _("must be a whole number from {low:,} to {high:,}, not {value}")
            return cause.format(low=low, high=high, value=given)
        case inspect.IntType():
            return _("must be a whole number, not {value}").format(value=given)
        case inspect.FloatType() if kind.ge is not None and kind.le is not None:
            cause = _("must be a number from {low:,g} to {high:,g}, not {value}")
            return cause.format(low=kind.ge, high=kind.le, value=given)
        case inspect.FloatType():
            return _("must be a number, not {value}").format(value=given)
        case inspect.BoolType():
            return _("must be true or false, not {value}").format(value=given)
        case inspect.StrType(max_length=int(most)):
            cause = ngettext(
                "must be text of at most {most:,} character, not {value}",
                "must be text of at most {most:,} characters, not {value}",
                most,
            )
            return cause.format(most=most, value=given)
        case inspect.StrType():
            return _("must be text in quotes, not {value}").format(value=given)
        case inspect.VarTupleType(max_length=int(most)):
            cause = ngettext(
                "must be a list of {least} to {most:,} entry, not {value}",
                "must be a list of {least} to {most:,} entries, not {value}",
                most,
            )
            return cause.format(least=kind.min_length or 0, most=most, value=given)
        case inspect.VarTupleType():
            return _("must be a list, not {value}").format(value=given)
        case inspect.TupleType():
            return _("must be a list of {count}, not {value}").format(count=len(kind.item_types), value=given)
        case inspect.StructType() | inspect.DictType():
            return _("must be a table of keys and values, not {value}").format(value=given)
    raise TypeError(f"no value can be converted to {kind}")
