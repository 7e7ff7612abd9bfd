"""The JSON files that the game keeps for itself. Each is one struct, with a format number in front."""

import json
from typing import Any, TypeVar

from msgspec import Struct, to_builtins

from blockwell.errors import InputError
from blockwell.formats.text import decode
from blockwell.formats.typed import convert
from blockwell.formats.version import contents
from blockwell.i18n import _

T = TypeVar("T")


def encode_json(file: Struct, version: int = 1) -> bytes:
    return json.dumps({"format": version, **to_builtins(file)}, indent=1).encode() + b"\n"


def decode_json(raw: bytes, kind: type[T], known: int = 1) -> T:
    try:
        data: Any = json.loads(decode(raw))
    except (ValueError, RecursionError):
        raise InputError(_("is cut short, or is not JSON")) from None
    return convert(contents(convert(data, dict[str, Any]), known), kind)
