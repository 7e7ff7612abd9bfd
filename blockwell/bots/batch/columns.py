"""Many flat stacks in one array.

`stacks[x, n]` is column x of stack n, with a bit for each block and the floor at bit 0. The same column of
every stack lies together in memory, which is what makes numpy quick here.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from blockwell.rules.well import indices_in

Numbers = NDArray[np.integer[Any]]
Bits = Numbers
"""Always uint32. numpy's types cannot say so, since they take a shift of one to be signed."""
Flags = NDArray[np.bool_]

ROWS = 28
"""The rows of a column that are used. The other four bits leave room for shifting."""
SOLID = (1 << ROWS) - 1


def columns_of(blocks: int, width: int) -> Bits:
    """Return `Well.bits` as an array of one stack."""
    columns = [0] * width
    for index in indices_in(blocks):
        y, x = divmod(index, width)
        columns[x] |= 1 << y
    return np.array([[column & SOLID] for column in columns], np.uint32)


def filled_down(bits: Bits) -> Bits:
    """Return each column with every cell filled from its highest block down to the floor."""
    filled = bits | bits >> 1
    for by in (2, 4, 8, 16):
        filled |= filled >> by
    return filled


def count(bits: Bits) -> NDArray[np.int8]:
    return np.bitwise_count(bits).view(np.int8)


def total(numbers: Numbers | Flags) -> Numbers:
    """Add up the columns of each stack."""
    sums: Numbers = np.add.reduce(numbers, axis=0, dtype=np.int16)
    return sums


def highest(columns: Bits) -> Numbers:
    """Return the height of the highest of each stack's columns."""
    return count(filled_down(np.bitwise_or.reduce(columns, axis=0)))


def full_rows(stacks: Bits) -> Bits:
    rows: Bits = np.bitwise_and.reduce(stacks, axis=0)
    return rows


def without_rows(stacks: Bits, rows: Bits) -> Bits:
    """Take these rows out of each stack, and let those above them drop."""
    while rows.any():
        # The lowest row goes first. Where a stack has none, `below` is every row, so nothing moves.
        below = (rows & -rows) - 1
        above = ~below
        stacks = stacks & below | stacks >> 1 & above
        rows = rows >> 1 & above
    return stacks
