"""A match's result as a line of JSON. docs/bots.md describes it."""

import json

from blockwell.play.result import Result
from blockwell.play.stats import Count


def result_line(result: Result, seed: int | None, **more: str) -> str:
    seats = [
        {
            "name": seat.name,
            "place": seat.place,
            "pieces": seat.stats[Count.PIECES],
            "attack": seat.stats[Count.ATTACK],
            "cause": seat.cause,
            "sent": seat.stats[Count.SENT],
            "lines": seat.stats[Count.LINES],
            "ticks": seat.stats[Count.TICKS],
        }
        for seat in result.seats
    ]
    return json.dumps({"seats": seats, "seed": seed, **more})
