"""What an agent sees, as arrays. It is no more than a player sees."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from blockwell.play.session import Session
from blockwell.play.setup import MatchSetup
from blockwell.rules.well import bits_of

Observation = dict[str, NDArray[Any]]
PLANES = ("stack", "piece", "outline")
MOST = 255


def unpacked(bits: int, count: int) -> NDArray[np.uint8]:
    """Return so many of an integer's bits as an array, lowest first."""
    packed = np.frombuffer(bits.to_bytes(-(-count // 8), "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little")


class Observer:
    def __init__(self, setup: MatchSetup) -> None:
        ruleset = setup.rules_in_force()
        size = self._size = ruleset.size
        rows = max(ruleset.spawn_top(), size.height)
        self._cells = rows * size.area
        self._shape = (rows, size.depth, size.width) if size.is_pit else (rows, size.width)
        self._numbers = {name: number for number, name in enumerate(ruleset.shapes, 1)}
        self._queue_length = 1 + ruleset.deal.preview
        pieces = len(ruleset.shapes)
        self.space: spaces.Space[Any] = spaces.Dict(
            {
                **{plane: spaces.Box(0, 1, self._shape, np.uint8) for plane in PLANES},
                "queue": spaces.Box(0, pieces, (self._queue_length,), np.uint8),
                "hold": spaces.Box(0, pieces, (1,), np.uint8),
                "status": spaces.Box(0, MOST, (5,), np.uint8),
            }
        )

    def observe(self, session: Session) -> Observation:
        game, numbers = session.game, self._numbers
        piece, tally = game.piece, game.tally
        shown = (1 << self._cells) - 1
        stack = game.well.bits & shown if session.visibility else 0
        falling = bits_of(piece, self._size) & shown if piece else 0
        outline = 0
        for target in session.outline[0] if session.outline else ():
            if piece and target.piece == piece.shape.name:
                outline |= target.bits & shown
        # One call for all three planes is much quicker than one for each.
        together = stack | falling << self._cells | outline << 2 * self._cells
        planes = unpacked(together, 3 * self._cells).reshape(3, *self._shape)
        queue = [numbers[piece.shape.name] if piece else 0, *map(numbers.get, game.dealer.preview())]
        status = (
            game.may_hold,
            tally.last_was_difficult,
            min(tally.clears_in_a_row, MOST),
            len(session.garbage.waiting),
            min(tally.level, MOST),
        )
        return {
            "stack": planes[0],
            "piece": planes[1],
            "outline": planes[2],
            "queue": np.array(queue + [0] * (self._queue_length - len(queue)), np.uint8),
            "hold": np.array([numbers[game.hold] if game.hold else 0], np.uint8),
            "status": np.array(status, np.uint8),
        }
