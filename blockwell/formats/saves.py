"""The files in which a player's stock, records and order of play are kept."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, structs, to_builtins

from blockwell.formats.json_file import decode_json, encode_json
from blockwell.formats.typed import Total, Word, choose
from blockwell.play.records import Record
from blockwell.valley.blocks import EARNED, Block

RECORDS_FORMAT = 2
"""Format 2 adds a record's `seed` and `fewest`, and allows a `score` above MOST."""
MOST = 10**18
"""The largest `Total`. A count that has grown past it is saved as this."""
BEST_SCORE = 10**30
"""A ruleset can pay more than a `Total` holds. A score above even this counts as this."""

Seed = Annotated[int, Meta(ge=0, le=2**32 - 1)]


class StockFile(Struct, frozen=True):
    earned: dict[str, Total]


class OrderFile(Struct, frozen=True):
    played: tuple[Word, ...]


class SavedRecord(Struct, frozen=True, omit_defaults=True):
    """It has the fields of a `Record`. Give a new one a default in both, and older files still open."""

    mode: Word
    rules: Word
    fingerprint: Word
    race: bool
    when: Word
    score: Annotated[int, Meta(ge=0)]
    ticks: Total
    lines: Total
    pieces: Total
    level: Total
    splits: tuple[Total, ...] = ()
    replay: Word = ""
    seed: Seed | None = None
    fewest: bool = False


class RecordsFile(Struct, frozen=True):
    games: tuple[SavedRecord, ...]


def encode_stock(earned: Mapping[Block, int]) -> bytes:
    return encode_json(StockFile({block.word: min(earned.get(block, 0), MOST) for block in EARNED.values()}))


def decode_stock(raw: bytes) -> Counter[Block]:
    blocks = {block.word: block for block in EARNED.values()}
    earned = decode_json(raw, StockFile).earned
    return Counter(
        {blocks[choose(word, blocks, "colour", "earned")]: count for word, count in earned.items()}
    )


def encode_order(names: list[str]) -> bytes:
    return encode_json(OrderFile(tuple(names)))


def decode_order(raw: bytes) -> list[str]:
    return list(decode_json(raw, OrderFile).played)


def encode_records(records: list[Record]) -> bytes:
    """Return the contents of records.json, with one game on each line."""
    games = ",\n".join(json.dumps(to_builtins(SavedRecord(**_fields(record)))) for record in records)
    return f'{{"format": {RECORDS_FORMAT}, "games": [\n{games}\n]}}\n'.encode()


def _fields(game: Record | SavedRecord) -> dict[str, Any]:
    return {**structs.asdict(game), "score": min(game.score, BEST_SCORE)}


def decode_records(raw: bytes) -> list[Record]:
    return [Record(**_fields(game)) for game in decode_json(raw, RecordsFile, RECORDS_FORMAT).games]
