"""A game as plain data: what scripts check, traces write and bots read."""

import re
from typing import Any

from blockwell.rules.game import Game
from blockwell.rules.shapes import Size

KEYS = (
    *("piece", "facing", "cells", "stack", "filled", "queue", "hold"),
    *("lines", "level", "score", "pieces", "tick", "over", "last_lock"),
)
_BLOCK = re.compile("[^./]")


def observe(game: Game) -> dict[str, Any]:
    piece = game.piece
    lock = game.last_lock
    size = game.ruleset.size
    axes = 3 if size.is_pit else 2
    stack = [in_rows(layer, size) for layer in reversed(game.well.layers())]
    queue = game.dealer.preview()
    return {
        "piece": piece.shape.name if piece else None,
        "facing": piece.facing.number if piece and not size.is_pit else None,
        "cells": [list(cell[:axes]) for cell in piece.cells()] if piece else [],
        "stack": stack,
        "filled": [_BLOCK.sub("#", row) for row in stack],
        "queue": queue if size.is_pit else "".join(queue),
        "hold": game.hold,
        "lines": game.tally.lines,
        "level": game.tally.level,
        "score": game.tally.score,
        "pieces": game.pieces,
        "tick": game.ticks,
        "over": game.over,
        "last_lock": {"lines": lock.lines, "spin": lock.spin, "all_clear": lock.all_clear} if lock else None,
    }


def in_rows(layer: str, size: Size) -> str:
    """Return a layer's letters with a slash between its rows."""
    return "/".join([layer[at : at + size.width] for at in range(0, size.area, size.width)])
