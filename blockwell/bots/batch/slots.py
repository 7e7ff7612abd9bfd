"""The gaps that a T can spin into, and the stacks that are left once it has.

A gap with a roof would otherwise be judged as a hole, and never be built. The pictures show each kind with
the T in it. Either may also face the other way.

    double  X..      triple  XX.
            TTT              X..
            XTX              XTX
                             XTT
                             XTX
"""

from typing import NamedTuple

import numpy as np

from blockwell.bots.batch.columns import Bits, Flags, Numbers, count, filled_down, full_rows

_T_COLUMNS = np.array([[0b010, 0b011, 0b010], [0b111, 0b010, 0], [0, 0b010, 0b111]], np.uint32).T
"""The three columns of the T in a double, and in a triple that faces right or left."""
_LEFT, _MIDDLE, _RIGHT = slice(0, -2), slice(1, -1), slice(2, None)


class Slots(NamedTuple):
    """One slot of each stack that has any."""

    stack: Numbers
    is_triple: Flags
    rows: Numbers
    """How many rows a T would clear there as the stack now stands."""
    filled: Bits
    """The stack with the T in it."""


def slots_in(stacks: Bits) -> Slots:
    """A double comes before a triple, and then the leftmost counts."""
    under = filled_down(stacks)
    tops = under ^ under >> 1
    # A notch is a gap one cell high. Each of these arrays has a bit at the lowest row of what it finds.
    notches = stacks & ~stacks >> 1 & stacks >> 2
    doubles = (tops[_LEFT] & notches[_RIGHT] | tops[_RIGHT] & notches[_LEFT]) & ~under[_MIDDLE]
    has_a_double = doubles.any(axis=0)
    with_doubles = np.flatnonzero(has_a_double)

    # The rest of a triple is looked for only on the few stacks that have the notch for its nose.
    noses = notches[_MIDDLE] & tops[_MIDDLE] >> 2
    nosed = np.flatnonzero(noses.any(axis=0) & ~has_a_double)
    triples = _triples(stacks.take(nosed, axis=1), under.take(nosed, axis=1), noses.take(nosed, axis=1))
    has_a_triple = np.flatnonzero(triples.any(axis=0))

    double_place, double_bit = _first(doubles.take(with_doubles, axis=1))
    triple_place, triple_bit = _first(triples.take(has_a_triple, axis=1))
    which = np.concatenate([with_doubles, nosed.take(has_a_triple)])
    kind, x = np.divmod(np.concatenate([double_place, triple_place + len(doubles)]), len(doubles))
    filled = stacks.take(which, axis=1)
    cells = (x + np.arange(3)[:, None]) * len(which) + np.arange(len(which))
    the_t = _T_COLUMNS.take(kind, axis=1) * np.concatenate([double_bit, triple_bit])
    filled.put(cells, filled.take(cells) | the_t)
    return Slots(which, kind > 0, count(full_rows(filled)), filled)


def _triples(stacks: Bits, under: Bits, noses: Bits) -> Bits:
    """Return those that face right, and after them those that face left."""
    two_rows = stacks | stacks >> 1
    shafts = ~(two_rows | two_rows >> 2) & stacks >> 4
    is_open = ~(under >> 3)
    return np.concatenate([noses & shafts[_LEFT] & is_open[_RIGHT], noses & shafts[_RIGHT] & is_open[_LEFT]])


def _first(found: Bits) -> tuple[Numbers, Bits]:
    """Return for each stack the place of its first entry that is not 0, and that entry's lowest bit."""
    from_the_end = np.arange(len(found), 0, -1, dtype=np.int8)[:, None]
    place = len(found) - ((found != 0) * from_the_end).max(axis=0).astype(np.intp)
    bits = found.take(place * found.shape[1] + np.arange(found.shape[1]))
    return place, bits & -bits
