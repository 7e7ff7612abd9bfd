"""The stack, queue and hold from which a game starts."""

from collections.abc import Sequence

from msgspec import Struct

from blockwell.rules.shapes import Piece


class Position(Struct, frozen=True):
    """Where a game starts. The default is an empty well."""

    layers: tuple[str, ...] = ()
    """The stack from the floor up, with one letter for each cell."""
    queue: Sequence[str] = ()
    """The pieces that are dealt before any is drawn, beginning with the piece in play."""
    piece: Piece | None = None
    """Where the first piece stands, if not at its spawn."""
    hold: str | None = None
    lines: int = 0
    score: int = 0
    new_bag: bool = False
    """Whether a whole bag follows the queue in a game that is rearranged. In a new game one always does."""
