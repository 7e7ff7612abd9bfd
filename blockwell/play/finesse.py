"""The fewest keys that bring a piece over a place, and how many more were used."""

from collections.abc import Iterator
from typing import NamedTuple

from blockwell.rules.actions import QUARTER_TURNS, SHIFTS, Action
from blockwell.rules.events import Locked
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Cell, Piece, Shape
from blockwell.rules.turning import turned
from blockwell.rules.well import Well

HEADROOM = 4


class Key(NamedTuple):
    action: Action
    held: bool = False
    """Whether it is held until the piece is at the wall."""


class Fault(NamedTuple):
    piece: Piece
    shortest: tuple[Key, ...]
    extra: int


class Finesse:
    """Judges each lock of a session. The shortest ways for a shape are worked out when it first locks."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset, self._empty = ruleset, Well(ruleset.size)
        self._tables: dict[str, dict[tuple[tuple[Cell, ...], int], tuple[Key, ...]]] = {}

    def shortest(self, piece: Piece) -> tuple[Key, ...] | None:
        """Return the fewest keys that bring a new piece over this place.

        Facings that look alike count as one.
        """
        if piece.shape.name not in self._tables:
            self._tables[piece.shape.name] = self._table(piece.shape)
        return self._tables[piece.shape.name].get((piece.facing.cells, piece.x))

    def judge(self, game: Game, lock: Locked, keys: int) -> Fault | None:
        """Only a piece that could have been dropped straight there, from an open top, is judged."""
        piece, well, size = lock.piece, game.well, self._ruleset.size
        if not keys or size.is_pit or lock.spin != "none" or well.height() > size.height - HEADROOM:
            return None
        shortest = self.shortest(piece)
        if shortest is None or keys <= len(shortest) or not self._ruleset.row_time(game.tally.level):
            return None
        cells, height = piece.cells(), well.height()
        above = {(x, up, z) for x, y, z in cells for up in range(y + 1, height)}.difference(cells)
        if any(well.is_solid(*cell) for cell in above):
            return None
        return Fault(piece, shortest, keys - len(shortest))

    def _table(self, shape: Shape) -> dict[tuple[tuple[Cell, ...], int], tuple[Key, ...]]:
        queue: list[tuple[Piece, tuple[Key, ...]]] = [(Piece(shape, shape.facings[0], *shape.spawn), ())]
        seen = {(0, shape.spawn[0])}
        for piece, keys in queue:
            for key, moved in self._moves(piece):
                if (moved.facing.number, moved.x) not in seen:
                    seen.add((moved.facing.number, moved.x))
                    queue.append((moved, (*keys, key)))
        return {(piece.facing.cells, piece.x): keys for piece, keys in reversed(queue)}

    def _moves(self, piece: Piece) -> Iterator[tuple[Key, Piece]]:
        for action in (Action.LEFT, Action.RIGHT):
            wall = piece.facing.max_x if action is Action.RIGHT else 0
            if action in self._ruleset.actions and piece.x != wall:
                yield Key(action), piece.moved(SHIFTS[action][0], 0, 0)
                yield Key(action, held=True), piece.moved(wall - piece.x, 0, 0)
        for action in QUARTER_TURNS:
            if action in self._ruleset.actions and (found := turned(piece, action, self._empty)):
                yield Key(action), found[0]
