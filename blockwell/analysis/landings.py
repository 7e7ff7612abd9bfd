"""Every way in which a piece can lock on a stack, with its tucks and spins.

As in `bots.reach`, all places of one facing are one integer, so a move is tried from all of them at once.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from blockwell.bots.reach import Moves
from blockwell.rules.actions import SHIFTS, TURNS, Action
from blockwell.rules.locking import Spin, spin_of
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Facing, Piece, Shape
from blockwell.rules.turning import turned
from blockwell.rules.well import Well, height_of, indices_in

MOST_REMEMBERED = 100_000


class Landing(Struct, frozen=True, gc=False):
    """A search keeps so many of these that the garbage collector would stall a frame to look them over."""

    bits: int
    """The piece's cells, as in `Well.bits`."""
    facing: Facing
    corner: int
    spin: Spin | None
    """It is None where spins are not told apart."""


class _Sky(NamedTuple):
    """The open air, in which a new piece can be brought over any column in any facing."""

    lowest_row: int
    deepest_kick: int


class _Found(NamedTuple):
    """Each list has an entry for each facing, with a bit for each corner."""

    resting: list[int]
    reached: list[int]
    first: list[int]


class Landings:
    """Finds the landings under one ruleset, and remembers them, since searches meet a stack many times.

    It never leaves one out, which is what makes the solver's "no" a proof. It may list one that a player
    could not reach in time, so the solver tries each solution in a real game.
    """

    def __init__(self, ruleset: Ruleset, tells_spins: bool = False, instant: bool = False) -> None:
        """An `instant` piece is never in the air."""
        self.ruleset = ruleset
        self.moves = Moves(ruleset)
        self.tells_spins = tells_spins
        self._instant = instant
        self._area = ruleset.size.area
        # Gravity passes through every row, and in a still game so does soft drop.
        self._stops_anywhere = not instant and (not ruleset.is_still or Action.SOFT_DROP in ruleset.actions)
        self._skies: dict[str, _Sky | None] = {}
        self._known: dict[tuple[int, str], list[Landing]] = {}

    def has_room(self, bits: int, shape: Shape) -> bool:
        return not bits >> self.ruleset.size.index(*shape.spawn) & shape.facings[0].mask

    def of_a_new(self, shape: Shape, bits: int) -> list[Landing]:
        """Return the landings from the spawn. Those that cover no gap come first, and then the lowest."""
        key = bits, shape.name
        if key not in self._known:
            if len(self._known) >= MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = self._find(shape, bits, None)
        return self._known[key]

    def of(self, piece: Piece, bits: int) -> list[Landing]:
        """Return the landings of a piece that is already in play."""
        return self._find(piece.shape, bits, piece)

    def corners(self, shape: Shape, bits: int) -> list[int]:
        """Return for each facing, as bits, where a new piece can lock. This is not remembered."""
        return self._search(shape, bits, None).resting

    def best_spin(self, piece: Piece, bits: int) -> Spin:
        """Return the greatest spin with which a new piece can lock just here."""
        if not piece.facing.spin_corners:
            return "none"
        _resting, reached, first = self._search(piece.shape, bits, None)
        return max(
            self._spins_at(piece, bits, reached, first), key=("none", "mini", "full").index, default="none"
        )

    def _search(self, shape: Shape, bits: int, piece: Piece | None) -> _Found:
        area = self._area
        free = []
        for facing in shape.facings:
            taken = 0
            for index in facing.indices:
                taken |= bits >> index
            free.append(self.moves.inside(facing) & ~taken)
        spins = self.tells_spins and bool(shape.facings[0].spin_corners)
        height = height_of(bits, area)
        sky = None if piece else self._sky_of(shape)
        if sky and height <= sky.lowest_row and not spins and not bits >> area & ~bits:
            # With no overhang, every place is reached by dropping straight down.
            reached = first = free
        elif sky and height + sky.deepest_kick <= sky.lowest_row:
            above = -1 << height * area
            near = (1 << (height + sky.deepest_kick + 1) * area) - 1
            first = [places & above & near for places in free]
            reached = self._flood(shape, free, first, [places & ~near for places in free])
        else:
            first = self._first_places(shape, free, piece)
            reached = self._flood(shape, free, first, [0] * len(free))
        resting = []
        for places, room in zip(reached, free, strict=True):
            if not self._stops_anywhere:
                places = self._with_all_below(places, room)
            resting.append(places & ~(room << area))
        return _Found(resting, reached, first)

    def _find(self, shape: Shape, bits: int, piece: Piece | None) -> list[Landing]:
        area = self._area
        spins = self.tells_spins and bool(shape.facings[0].spin_corners)
        resting, reached, first = self._search(shape, bits, piece)
        found: dict[tuple[int, Spin | None], Landing] = {}
        for facing, corners in zip(shape.facings, resting, strict=True):
            for corner in indices_in(corners):
                cells = facing.mask << corner
                kinds: set[Spin | None] = {"none" if self.tells_spins else None}
                if spins:
                    there = self.moves.piece_at(shape, facing.number, corner)
                    kinds = {*self._spins_at(there, bits, reached, first)}
                for spin in sorted(kinds, key=str):
                    found.setdefault((cells, spin), Landing(cells, facing, corner, spin))
        return sorted(
            found.values(), key=lambda each: (each.bits >> area & ~(bits | each.bits) > 0, each.bits)
        )

    def _first_places(self, shape: Shape, free: list[int], piece: Piece | None) -> list[int]:
        size = self.ruleset.size
        first = [0] * len(free)
        if piece:
            first[piece.facing.number] = 1 << size.index(piece.x, piece.y, piece.z)
        else:
            first[0] = 1 << size.index(*shape.spawn) & free[0]
            if self.ruleset.steps_down:
                first[0] = first[0] >> self._area & free[0] or first[0]
        return first

    def _flood(self, shape: Shape, free: list[int], first: list[int], reached: list[int]) -> list[int]:
        """Add to `reached` every place that moves lead to from the first ones, and return it."""
        arrived = first
        while any(arrived):
            going_on = [0] * len(free)
            for number, places in enumerate(arrived):
                if places and (new := self._fallen(places, free[number]) & ~reached[number]):
                    reached[number] |= new
                    for move in self.moves.of(shape, number):
                        going_on[move.facing] |= move.applied_to(new, free[move.facing])
            arrived = [places & ~seen for places, seen in zip(going_on, reached, strict=True)]
        return reached

    def _fallen(self, places: int, free: int) -> int:
        """Return where pieces at these places can be before their next shift or turn."""
        below = self._with_all_below(places, free)
        if self._stops_anywhere:
            return below
        resting = below & ~(free << self._area)
        if self._instant:
            return resting
        return places | resting if Action.SONIC_DROP in self.ruleset.actions else places

    def _with_all_below(self, places: int, free: int) -> int:
        lower = places
        while lower := lower >> self._area & free & ~places:
            places |= lower
        return places

    def _spins_at(self, piece: Piece, bits: int, reached: list[int], first: list[int]) -> Iterator[Spin]:
        """Yield the spin of each way in which a piece can come to rest just here."""
        size, shape, number = self.ruleset.size, piece.shape, piece.facing.number
        well = Well(size)
        well.bits = bits
        corners = sum(well.is_solid(piece.x + x, piece.y + y, 0) for x, y in piece.facing.spin_corners)
        place = 1 << size.index(piece.x, piece.y, piece.z)
        if corners < 3 or first[number] & place:
            yield "none"
        if corners < 3:
            return
        above = piece.moved(0, 1, 0)
        # Where a piece cannot stop on every row, `reached` does not show what it drops through.
        may_be_above = reached[number] & place << self._area or not self._stops_anywhere
        if may_be_above and well.fits(above.facing, above.x, above.y, 0):
            yield "none"
        for before, places in enumerate(reached):
            for move in self.moves.of(shape, before):
                for mask, up, down in move.tries if move.facing == number else ():
                    if source := place << down >> up & mask & places:
                        if move.action in SHIFTS:
                            yield "none"
                            continue
                        start = self.moves.piece_at(shape, before, source.bit_length() - 1)
                        after = turned(start, move.action, well)
                        if after and (after[0].x, after[0].y) == (piece.x, piece.y):
                            yield spin_of(piece, after[1], well)

    def _sky_of(self, shape: Shape) -> _Sky | None:
        if shape.name not in self._skies:
            self._skies[shape.name] = self._look_at_the_sky(shape)
        return self._skies[shape.name]

    def _look_at_the_sky(self, shape: Shape) -> _Sky | None:
        """Return None unless plain turns and shifts are enough to reach all of the open air."""
        actions, size = self.ruleset.actions, self.ruleset.size
        shifts = SHIFTS if size.is_pit else (Action.LEFT, Action.RIGHT)
        if not (self._stops_anywhere and actions.issuperset(shifts)):
            return None
        turns = sorted(actions & TURNS)
        well = Well(size)
        pieces = [Piece(shape, shape.facings[0], *shape.spawn).moved(0, -self.ruleset.steps_down, 0)]
        for piece in pieces:
            for action in turns:
                after = turned(piece, action, well)
                if after and all(other.facing is not after[0].facing for other in pieces):
                    pieces.append(after[0])
        if len(pieces) < len(shape.facings):
            return None
        kicks = (kick for facing in shape.facings for action in turns for kick in facing.turns[action].kicks)
        return _Sky(min(piece.y for piece in pieces), max([0, *(-kick.dy for kick in kicks)]))
