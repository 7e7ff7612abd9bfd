"""How near each stack is to an all clear.

The stacks on the way to one look bad by every other measure, so without this the beam would drop them.
"""

import numpy as np

from blockwell.bots.batch.columns import Bits, Numbers, count, highest, total

FURTHEST = 7
"""A stack that needs so many more pieces is not near at all."""


def nearness(stacks: Bits, piece_size: int) -> Numbers:
    """Return how many pieces fewer than FURTHEST would fill each stack up exactly, or else 0."""
    width = len(stacks)
    rows = highest(stacks).astype(np.int16)
    gaps = rows * width - total(count(stacks))
    # If whole pieces cannot fill the rows that are begun, they may fill those and one more.
    needs_another = gaps % piece_size != 0
    rows += needs_another
    gaps += needs_another * width
    which = np.flatnonzero((gaps % piece_size == 0) & (gaps < FURTHEST * piece_size))

    # No piece can cross between two columns that have no gap side by side, so each part must fit too.
    empty = ~stacks.take(which, axis=1) & (1 << rows.take(which).astype(np.uint32)) - 1
    is_a_wall = empty[:-1] & empty[1:] == 0
    to_the_left = count(empty[:-1]).cumsum(axis=0, dtype=np.int16)
    is_split_badly = (is_a_wall & (to_the_left % piece_size != 0)).any(axis=0)
    near = np.zeros(len(gaps), np.int32)
    near[which] = (FURTHEST - gaps.take(which) // piece_size) * ~is_split_badly
    return near
