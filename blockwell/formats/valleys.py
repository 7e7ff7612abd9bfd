"""The files that hold a valley, a stamp, and which valley stands behind the game."""

import base64
import binascii
import math
import zlib
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from blockwell.errors import InputError, plain
from blockwell.formats.json_file import decode_json, encode_json
from blockwell.formats.saves import MOST, Seed
from blockwell.formats.typed import Total
from blockwell.i18n import _
from blockwell.valley.blocks import AS_PLACEABLE, Block, Volume
from blockwell.valley.landscape import SIZE
from blockwell.valley.terrain import PLAIN_SIZE
from blockwell.valley.tools import Stamp
from blockwell.valley.world import VILLAGE, Sign, Valley, ValleyId

VALLEY_FORMAT = 2
"""Format 2 adds `title`, `free`, and the blocks from timber on."""
HOME_FORMAT = 2
"""Format 2 adds `copy` and `village`."""
LONGEST_TITLE = 40
MOST_COPIES = 9999

Title = Annotated[str, Meta(max_length=LONGEST_TITLE)]
Side = Annotated[int, Meta(ge=1, le=max(SIZE))]


class ValleyFile(Struct, frozen=True):
    seed: Seed
    plain: bool
    size: tuple[int, int, int]
    dug: Total
    placed: Total
    blocks: str
    title: Title = ""
    free: bool = False


class HomeFile(Struct, frozen=True):
    seed: Seed
    copy: Annotated[int, Meta(ge=0, le=MOST_COPIES)] = 0
    village: bool = False


class StampFile(Struct, frozen=True):
    title: Title
    size: tuple[Side, Side, Side]
    blocks: str


def encode_valley(valley: Valley) -> bytes:
    """Return the contents of a valley's file.

    Every block is saved, not just the edits, so that a later generator cannot move what was built.
    """
    name, dug, placed = valley.name, min(valley.dug, MOST), min(valley.placed, MOST)
    file = ValleyFile(
        name.seed, name.plain, valley.bounds.high, dug, placed, _pack(valley.blocks), *valley.sign
    )
    return encode_json(file, VALLEY_FORMAT)


def decode_valley(raw: bytes, name: ValleyId | None = None) -> Valley:
    """Return the valley in a file. If a name is given, the file must hold that one."""
    file = decode_json(raw, ValleyFile, VALLEY_FORMAT)
    found = (name or ValleyId(0))._replace(seed=file.seed, plain=file.plain)
    if name and found != name:
        raise InputError("seed", _("this is {found}, not {wanted}").format(found=found, wanted=name))
    size = PLAIN_SIZE if file.plain else SIZE
    if file.size != size:
        raise InputError("size", _("must be {value}").format(value=list(size)))
    blocks = _unpack(file.blocks, size)
    if not blocks[:, 0].all():
        raise InputError("blocks", _("leave a hole in the floor"))
    return Valley(found, blocks, file.dug, file.placed, Sign(plain(file.title).strip(), file.free))


def encode_home(name: ValleyId) -> bytes:
    return encode_json(HomeFile(name.seed, name.copy, name.village), HOME_FORMAT)


def decode_home(raw: bytes) -> ValleyId:
    file = decode_json(raw, HomeFile, HOME_FORMAT)
    return VILLAGE if file.village else ValleyId(file.seed, copy=file.copy)


def encode_stamp(stamp: Stamp) -> bytes:
    width, height, depth = stamp.blocks.shape
    return encode_json(StampFile(stamp.title, (width, height, depth), _pack(stamp.blocks)))


def decode_stamp(raw: bytes) -> Stamp:
    file = decode_json(raw, StampFile)
    blocks = _unpack(file.blocks, file.size)
    if not blocks.any():
        raise InputError("blocks", _("are all air"))
    return Stamp(plain(file.title), AS_PLACEABLE[blocks])


def _pack(blocks: Volume) -> str:
    return base64.b64encode(zlib.compress(blocks.tobytes())).decode()


def _unpack(text: str, size: tuple[int, int, int]) -> Volume:
    cells = math.prod(size)
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(base64.b64decode(text.encode(errors="replace")), cells + 1)
    except (zlib.error, binascii.Error):
        raise InputError("blocks", _("are damaged")) from None
    if len(unpacked) != cells or not unpacker.eof:
        raise InputError("blocks", _("do not fill the size exactly"))
    blocks = np.frombuffer(unpacked, np.uint8).reshape(size)
    if blocks.max() > max(Block):
        raise InputError("blocks", _("hold an unknown block"))
    return blocks
