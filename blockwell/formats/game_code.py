"""The code in which a game is sent to a friend. docs/racing.md describes the format."""

import base64
import binascii
import re
import struct
import zlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from blockwell.errors import InputError
from blockwell.formats.text import parse_toml
from blockwell.formats.typed import Total, Word
from blockwell.formats.version import NewerFormatError
from blockwell.i18n import _
from blockwell.play.options import AttackPercent, MatchOptions
from blockwell.play.setup import MOST_SEATS, PiecesASecond
from blockwell.rules.ruleset import Level

FORMAT = 1
PREFIX = f"BW{FORMAT}-"
LONGEST = 1900
"""A chat message commonly holds 2,000 characters."""
MOST_PASTED = 100_000
MOST_UNPACKED = 64 * 1024

_HEAD = struct.Struct(">HI")
"""The length of the packed bytes and their CRC-32."""
_START = re.compile(r"BW(\d{1,3})[-\u2010-\u2015]", re.IGNORECASE)
# A mail program may break a long code into lines, and quote each.
_BREAKS = re.compile(r"[\s>\u00ad\u200b-\u200d\u2060]+")


class CodedSeat(Struct, frozen=True, array_like=True):
    strength: Word = ""
    """It is empty for a person."""
    pace: PiecesASecond | None = None
    attack_percent: AttackPercent = 100


class GameCode(Struct, frozen=True, array_like=True):
    """The fields are written in order and without their names, so a new one can only go at the end."""

    mode: Word
    rules: Word
    seed: Annotated[int, Meta(ge=0, lt=2**32)]
    fingerprint: Annotated[int, Meta(ge=0, lt=2**16)]
    mark: Total | None = None
    level: Level | None = None
    size: Word = ""
    mode_file: str = ""
    """The text of a mode that is not shipped."""
    rules_file: str = ""
    seats: Annotated[tuple[CodedSeat, ...], Meta(max_length=MOST_SEATS)] = ()
    options: MatchOptions = MatchOptions()
    practice: dict[str, Any] | None = None
    """The start of a game that is played as practice."""


def write_code(game: GameCode) -> str:
    fields = list(msgspec.structs.astuple(game))
    usual = GameCode.__struct_defaults__
    while usual and fields[-1] == usual[-1]:
        fields, usual = fields[:-1], usual[:-1]
    packed = zlib.compress(msgspec.msgpack.encode(fields), 9, wbits=-15)
    if len(packed) > LONGEST * 5 // 8 - 10:
        raise InputError(_("This game's own files are too long for a code. Send its replay instead"))
    raw = _HEAD.pack(len(packed), zlib.crc32(packed)) + packed
    return PREFIX + base64.b32encode(raw).decode().rstrip("=")


def read_code(text: str) -> GameCode:
    """Read the first whole code in the text, or raise InputError with what is wrong."""
    if len(text) > MOST_PASTED:
        raise InputError(_("That is far too much text to look for a code in"))
    errors = []
    for start in list(_START.finditer(text))[:20]:
        try:
            if int(start[1]) > FORMAT:
                raise NewerFormatError(_("That code is from a newer Blockwell. Update the game to play it"))
            return _decode(_BREAKS.sub("", text[start.end() : start.end() + 2 * LONGEST]))
        except InputError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    raise InputError(
        _("There is no code in what was pasted. A code begins with {prefix}").format(prefix=PREFIX)
    )


def without_comments(text: str) -> str:
    """Return a TOML file without its blank lines and lines of comment, if it then still says the same."""
    lines = (line.strip() for line in text.splitlines())
    shorter = "\n".join(line for line in lines if line and not line.startswith("#"))
    try:
        return shorter if parse_toml(shorter) == parse_toml(text) else text
    except InputError:
        return text


def _decode(letters: str) -> GameCode:
    try:
        length, checksum = _HEAD.unpack(_bytes_in(letters, _HEAD.size))
        packed = _bytes_in(letters, _HEAD.size + length)[_HEAD.size :]
        if (len(packed), zlib.crc32(packed)) == (length, checksum):
            unpacked = zlib.decompressobj(-15).decompress(packed, MOST_UNPACKED)
            return msgspec.msgpack.decode(unpacked, type=GameCode)
    except (ValueError, binascii.Error, struct.error, zlib.error, msgspec.DecodeError, RecursionError):
        pass
    raise InputError(_("That code is damaged or cut short. Ask for it again, and copy all of it"))


def _bytes_in(letters: str, count: int) -> bytes:
    wanted = letters[: -(-count * 8 // 5)]
    return base64.b32decode(wanted + "=" * (-len(wanted) % 8), casefold=True)[:count]
