"""Where a piece can lock, on each of many stacks.

These are plans for pieces that have not come yet, so only the common ways are tried: a straight drop, a
slide of a cell or two after it, and last a quarter turn if the piece can spin. `Reach` finds every way.
"""

from typing import NamedTuple

import numpy as np

from blockwell.bots.batch.columns import SOLID, Bits, Flags, Numbers, count, filled_down
from blockwell.rules.actions import Action
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Piece, Shape

FACINGS = 4
SLIDES = 2
NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)


class Landings(NamedTuple):
    """Each array has one entry for each landing."""

    stack: Numbers
    pose: Numbers
    """The shape, the facing and the column together, as `Poses` numbers them."""
    y: Numbers
    turned: Flags
    """Whether a turn can be what puts the piece there."""

    def picked(self, which: Numbers) -> "Landings":
        return Landings._make(array.take(which) for array in self)


class Poses:
    """Every shape of a flat ruleset in each facing and column, as tables for numpy."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.shapes = list(ruleset.shapes.values())
        self._width = width = ruleset.size.width
        self._actions = ruleset.actions
        self.can_tuck = {Action.SONIC_DROP, Action.LEFT, Action.RIGHT} <= ruleset.actions
        self.is_t = np.array([bool(shape.facings[0].spin_corners) for shape in self.shapes])
        tallest = np.array([max(facing.height for facing in shape.facings) for shape in self.shapes])
        self.is_i = (tallest >= ruleset.points.difficult_rows) & ~self.is_t
        """The shapes that can make a Quad, whatever this ruleset calls them."""
        facings = [facing for shape in self.shapes for facing in shape.facings]
        most = max(len(facing.cells) for facing in facings)
        # A smaller piece repeats its blocks, so that all have as many.
        cells = np.array([(facing.cells * most)[:most] for facing in facings])
        self._cells = cells.reshape(-1, FACINGS, most, 3).transpose(3, 1, 2, 0)
        self._margin = int(cells.max()) + 1
        corners = [facing.spin_corners or [(0, 0)] * 4 for facing in facings]
        self._corners = np.array(corners).transpose(2, 1, 0)
        self._is_distinct = np.array([self._distinct_facings(shape) for shape in self.shapes]).T
        self._columns = np.zeros((width, len(facings) * width), np.uint32)
        for number, facing in enumerate(facings):
            for x in range(facing.max_x + 1):
                for dx, dy, _dz in facing.cells:
                    self._columns[x + dx, number * width + x] |= 1 << dy

    def number_of(self, piece: Piece) -> int:
        return (self.shapes.index(piece.shape) * FACINGS + piece.facing.number) * self._width + piece.x

    def shape_of(self, poses: Numbers) -> Numbers:
        return poses // (FACINGS * self._width)

    def piece_at(self, pose: int, y: int) -> Piece:
        facing, x = divmod(pose, self._width)
        shape = self.shapes[facing // FACINGS]
        return Piece(shape, shape.facings[facing % FACINGS], x, y, 0)

    def placed(self, stacks: Bits, landings: Landings) -> Bits:
        """Return a new stack for each landing, with its piece added and any full rows still there."""
        pieces = self._columns.take(landings.pose, axis=1)
        pieces <<= landings.y.astype(np.uint32)
        pieces |= stacks.take(landings.stack, axis=1)
        return pieces

    def spins(self, stacks: Bits, landings: Landings) -> Numbers:
        """Return the kind of spin that each landing is, by the corners round the piece."""
        facing, x = np.divmod(landings.pose, self._width)
        x = x + self._corners[0].take(facing, axis=1)
        y = landings.y + self._corners[1].take(facing, axis=1)
        is_outside = (x < 0) | (x >= self._width) | (y < 0)
        solid = is_outside | (stacks[x % self._width, landings.stack] >> y & 1 == 1)
        is_a_spin = landings.turned & (solid.sum(axis=0) >= 3)
        return np.where(is_a_spin, np.where(solid[0] & solid[1], FULL_SPIN, MINI_SPIN), NO_SPIN)

    def landings(self, stacks: Bits, shapes: Numbers) -> Landings:
        """Find the landings of `shapes[n]` on stack n.

        The arrays of places in between are indexed by facing, column and stack, with a bit for each row.
        """
        taken = self._taken(stacks, shapes)
        free = ~taken & SOLID
        places = (filled_down(taken) + 1) & free
        turned = np.zeros_like(places)
        if self.can_tuck:
            for _slide in range(SLIDES):
                beside = np.zeros_like(places)
                beside[:, 1:] = places[:, :-1]
                beside[:, :-1] |= places[:, 1:]
                places |= _dropped(beside & free, free)
            for number in np.flatnonzero(self.is_t):
                if (which := np.flatnonzero(shapes == number)).size:
                    shape = self.shapes[number]
                    turned[..., which] = self._turned(shape, places.take(which, 2), free.take(which, 2))
            places |= _dropped(turned, free)
        places *= self._is_distinct.take(shapes, axis=1)[:, None]
        return self._listed(places, turned, shapes)

    def _distinct_facings(self, shape: Shape) -> list[bool]:
        """Say for each facing whether the keys can give it, and no facing before it looks the same."""
        turns = [action for action in shape.facings[0].turns if action in self._actions]
        reached = {0}
        for _again in range(FACINGS):
            reached |= {shape.facings[number].turns[action].facing for number in reached for action in turns}
        first_with = {shape.facings[number].mask: number for number in sorted(reached, reverse=True)}
        return [number in first_with.values() for number in range(FACINGS)]

    def _taken(self, stacks: Bits, shapes: Numbers) -> Bits:
        """Return the places at which each piece would overlap a block or the right wall."""
        many = len(shapes)
        walled = np.full((self._width + self._margin, many), ~np.uint32(0))
        walled[: self._width] = stacks
        dx, dy, _dz = self._cells.take(shapes, axis=3)[:, :, :, None]
        under_cells = walled.take(dx * many + np.arange(stacks.size).reshape(stacks.shape))
        # A signed shift keeps the wall solid all the way up.
        lowered = under_cells.view(np.int32) >> dy.astype(np.int32)
        taken: Bits = np.bitwise_or.reduce(lowered.view(np.uint32), axis=1)
        return taken

    def _turned(self, shape: Shape, places: Bits, free: Bits) -> Bits:
        """Return where one quarter turn takes a piece from these places, by the first kick that fits."""
        turned = np.zeros_like(places)
        for facing in shape.facings:
            for action in self._actions & {Action.ROTATE_CW, Action.ROTATE_CCW}:
                turn, untried = facing.turns[action], places[facing.number].copy()
                for kick in turn.kicks:
                    start = slice(max(-kick.dx, 0), max(self._width - kick.dx, 0))
                    end = slice(max(kick.dx, 0), max(self._width + kick.dx, 0))
                    fitting = _raised(untried[start], kick.dy) & free[turn.facing, end]
                    turned[turn.facing, end] |= fitting
                    untried[start] ^= _raised(fitting, -kick.dy)
        return turned

    def _listed(self, places: Bits, turned: Bits, shapes: Numbers) -> Landings:
        at = np.flatnonzero(places != 0)
        bits = places.take(at)
        ats, lowest = [at[:0]], [bits[:0]]
        while at.size:
            ats.append(at)
            lowest.append(bits & -bits)
            bits = bits ^ lowest[-1]
            more = np.flatnonzero(bits != 0)
            at, bits = at.take(more), bits.take(more)
        at, bits = np.concatenate(ats), np.concatenate(lowest)
        facing_and_x = at // len(shapes)
        stack = at - facing_and_x * len(shapes)
        pose = shapes.take(stack) * (FACINGS * self._width) + facing_and_x
        return Landings(stack, pose, count(bits - 1), turned.take(at) & bits != 0)


def _raised(bits: Bits, rows: int) -> Bits:
    if rows == 0:
        return bits
    return bits << rows if rows > 0 else bits >> -rows


def _dropped(places: Bits, free: Bits) -> Bits:
    """Return where pieces at these places come to rest."""
    resting = ~(free << 1)
    for by in (1, 2, 4, 8, 16):
        places = places | free & places >> by
        free = free & free >> by
    return places & resting
