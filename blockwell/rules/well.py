"""The blocks that have locked in a well."""

from collections.abc import Iterator, Sequence
from copy import copy

from blockwell.rules.shapes import Facing, Piece, Size

EMPTY = "."
GREY = "X"
_EMPTY_BYTE = EMPTY.encode()
_AS_BLOCKS = bytes(byte if byte == ord(EMPTY) else ord("#") for byte in range(256))


def without_layers(bits: int, layers: Sequence[int], area: int) -> int:
    """Return blocks, as bits, after these layers have been taken out. They must be listed lowest first."""
    for y in reversed(layers):
        start, end = y * area, (y + 1) * area
        bits = bits >> end << start | bits & ((1 << start) - 1)
    return bits


def height_of(bits: int, area: int) -> int:
    """Return how many layers it takes to hold these blocks."""
    return -(-bits.bit_length() // area)


def bits_of(piece: Piece, size: Size) -> int:
    return piece.facing.mask << size.index(piece.x, piece.y, piece.z)


def indices_in(bits: int) -> Iterator[int]:
    """Yield the place of each bit that is set, highest first."""
    while bits:
        index = bits.bit_length() - 1
        yield index
        bits ^= 1 << index


class Well:
    """The locked blocks of one game, in layers. A row of the flat game is a layer one cell deep.

    `Game` changes it, and bots and views read it. `bits` is one integer with a bit for each block, which
    makes collision tests fast, and `letters` says which piece each block came from. Both are indexed by
    `Size.index`, and a bit is set exactly where the letter is not EMPTY.

    The methods that run at every move spell out `Size.index` and `min`, since the calls would slow them.
    """

    def __init__(self, size: Size, layers: Sequence[str] = ()) -> None:
        """`layers` go from the floor up, with one letter for each cell."""
        self.size = size
        self._width = size.width
        self._area = size.width * size.depth
        self._full = b"#" * self._area
        self.letters = bytearray("".join(layers), "ascii")
        self.bits = sum(1 << index for index, letter in enumerate(self.letters) if letter != ord(EMPTY))

    def copy(self) -> "Well":
        twin = copy(self)
        twin.letters = self.letters.copy()
        return twin

    def fits(self, facing: Facing, x: int, y: int, z: int) -> bool:
        return (
            0 <= x <= facing.max_x
            and 0 <= z <= facing.max_z
            and y >= 0
            and not (self.bits >> (y * self._area + z * self._width + x)) & facing.mask
        )

    def is_resting(self, piece: Piece) -> bool:
        below = (piece.y - 1) * self._area + piece.z * self._width + piece.x
        return piece.y == 0 or (self.bits >> below) & piece.facing.mask != 0

    def room_below(self, piece: Piece) -> int:
        """Return how many rows the piece can fall. The empty rows above the stack need no test."""
        stack = height_of(self.bits, self._area)
        y = piece.y if piece.y < stack else stack
        column = self.bits >> piece.z * self._width + piece.x
        mask = piece.facing.mask
        while y and not column >> (y - 1) * self._area & mask:
            y -= 1
        return piece.y - y

    def is_solid(self, x: int, y: int, z: int) -> bool:
        """Return whether the cell is a block, a wall or the floor."""
        inside = 0 <= x < self._width and 0 <= z < self.size.depth and y >= 0
        return not inside or bool(self.bits >> self.size.index(x, y, z) & 1)

    def height(self) -> int:
        return height_of(self.bits, self._area)

    def add(self, piece: Piece, up_to: int | None = None) -> None:
        """Lock the piece's blocks into the well. Any on layer `up_to` or higher vanish."""
        start = piece.y * self._area + piece.z * self._width + piece.x
        top = piece.y + piece.facing.height if up_to is None else up_to
        end = top * self._area
        if end > len(self.letters):
            self.letters = self.letters.ljust(end, _EMPTY_BYTE)
        letter = ord(piece.shape.name[0])
        for index in piece.facing.indices:
            if start + index < end:
                self.letters[start + index] = letter
        self.bits |= (piece.facing.mask << start) & ((1 << end) - 1)

    def full_layers(self) -> list[int]:
        # On bytes, `find` is faster than `in`, which first tries to read what it seeks as a number.
        if self.letters.translate(_AS_BLOCKS).find(self._full) < 0:
            return []
        return [y for y in range(self.height()) if EMPTY not in self.layer(y)]

    def remove(self, layers: Sequence[int]) -> None:
        """Take out these layers, which must be listed lowest first. The layers above them drop."""
        self.bits = without_layers(self.bits, layers, self._area)
        for y in reversed(layers):
            del self.letters[y * self._area : (y + 1) * self._area]

    def after(self, pieces: Sequence[Piece]) -> "Well":
        """Return a copy in which these pieces have locked in turn, and their full layers have gone."""
        well = self.copy()
        for piece in pieces:
            well.add(piece)
            well.remove(well.full_layers())
        return well

    def raise_on(self, layers: Sequence[str]) -> None:
        """Put these layers, given from the floor up, under the stack."""
        under = Well(self.size, layers)
        self.bits = self.bits << len(under.letters) | under.bits
        self.letters[:0] = under.letters

    def holes(self) -> int:
        """Return, as bits, the empty cells that have a block somewhere above them."""
        covered = 0
        for down in range(1, self.height()):
            covered |= self.bits >> down * self._area
        return covered & ~self.bits

    def layer(self, y: int) -> str:
        return self.letters[y * self._area : (y + 1) * self._area].decode()

    def layers(self) -> list[str]:
        """Return the layers from the floor up to the highest block."""
        return [self.layer(y) for y in range(self.height())]
