"""Where a turn takes a piece."""

from blockwell.rules.actions import Action
from blockwell.rules.shapes import Kick, Piece
from blockwell.rules.well import Well


def kicks_for(piece: Piece, action: Action) -> tuple[Kick, ...]:
    """Return the kicks to try for this turn, including any push out of the walls and the floor."""
    turn = piece.facing.turns[action]
    if not turn.pushes_in:
        return turn.kicks
    facing, first = piece.shape.facings[turn.facing], turn.kicks[0]
    x, y, z = piece.x + first.dx, piece.y + first.dy, piece.z + first.dz
    dx, dy, dz = min(max(x, 0), facing.max_x) - x, max(-y, 0), min(max(z, 0), facing.max_z) - z
    return tuple(Kick(k.dx + dx, k.dy + dy, k.dz + dz, k.lifts or dy > 0, False) for k in turn.kicks)


def turned(piece: Piece, action: Action, well: Well, may_lift: bool = True) -> tuple[Piece, Kick] | None:
    """Return the piece turned by the first kick that fits, and that kick, or None if there is no room."""
    turn = piece.facing.turns[action]
    facing = piece.shape.facings[turn.facing]
    for kick in kicks_for(piece, action) if turn.pushes_in else turn.kicks:
        x, y, z = piece.x + kick.dx, piece.y + kick.dy, piece.z + kick.dz
        if (may_lift or not kick.lifts) and well.fits(facing, x, y, z):
            return Piece(piece.shape, facing, x, y, z), kick
    return None
