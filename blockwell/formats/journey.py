"""The player's journey.json."""

from typing import Annotated

from msgspec import Meta, Struct

from blockwell.formats.json_file import decode_json, encode_json
from blockwell.formats.typed import Total
from blockwell.village.course import MOST_STARS
from blockwell.village.progress import Best, Progress


class _SavedBest(Struct, frozen=True):
    stars: Annotated[int, Meta(ge=0, le=MOST_STARS)]
    paid: Total


class _JourneyFile(Struct, frozen=True):
    unveiled: Total
    challenges: dict[str, _SavedBest]


def encode_progress(progress: Progress) -> bytes:
    bests = {name: _SavedBest(*best) for name, best in sorted(progress.bests.items())}
    return encode_json(_JourneyFile(progress.unveiled, bests))


def decode_progress(raw: bytes) -> Progress:
    file = decode_json(raw, _JourneyFile)
    bests = {name: Best(saved.stars, saved.paid) for name, saved in file.challenges.items()}
    return Progress(bests, file.unveiled)
