"""The seven pieces as other programs name them: a letter, clockwise quarters from north, and a centre."""

from collections.abc import Iterable
from typing import NamedTuple

from blockwell.rules.polycubes import from_corner
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Offset, Piece, corner_of

WIDTH = 10
_NORTH = {
    "I": ((-1, 0), (1, 0), (2, 0)),
    "O": ((1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (1, 0), (0, 1)),
    "L": ((-1, 0), (1, 0), (1, 1)),
    "J": ((-1, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 1), (1, 1)),
    "Z": ((1, 0), (0, 1), (-1, 1)),
}
LETTERS = tuple(_NORTH)


class Tetromino(NamedTuple):
    letter: str
    quarters: int
    x: int
    y: int

    def cells(self) -> list[Offset]:
        offsets = [(0, 0), *_NORTH[self.letter]]
        for _ in range(self.quarters):
            offsets = [(y, -x) for x, y in offsets]
        return sorted((self.x + x, self.y + y) for x, y in offsets)

    def under(self, ruleset: Ruleset) -> Piece | None:
        """Return this as a piece of the ruleset, or None if the ruleset has no such piece.

        It is matched by its cells, since rulesets count their facings from different spawns.
        """
        shape, cells = ruleset.shapes.get(self.letter), self.cells()
        lie = from_corner((x, y, 0) for x, y in cells)
        for quarters in _beginning_with(self.quarters):
            if shape and shape.facings[quarters].cells == lie:
                return Piece(shape, shape.facings[quarters], *corner_of(cells), 0)
        return None


def tetromino_of(piece: Piece) -> Tetromino | None:
    """Return the piece as other programs name it, or None if it is not one of the seven."""
    if piece.shape.name not in _NORTH:
        return None
    for quarters in _beginning_with(piece.facing.number):
        left, bottom = corner_of(Tetromino(piece.shape.name, quarters, 0, 0).cells())
        found = Tetromino(piece.shape.name, quarters, piece.x - left, piece.y - bottom)
        if found.cells() == [(x, y) for x, y, _ in piece.cells()]:
            return found
    return None


def _beginning_with(quarters: int) -> Iterable[int]:
    return ((quarters + more) % 4 for more in range(4))
