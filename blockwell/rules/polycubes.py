"""The facings of a piece that turns about all three axes."""

from collections.abc import Callable, Iterable, Sequence

from blockwell.rules.actions import Action
from blockwell.rules.shapes import Cell, Facing, Kick, Size, Turn, make_facing

Lie = tuple[Cell, ...]
"""One way that a piece can lie, as `from_corner` gives its cells."""

ROTATIONS: dict[Action, Callable[[int, int, int], Cell]] = {
    Action.ROTATE_CW: lambda x, y, z: (z, y, -x),
    Action.ROTATE_CCW: lambda x, y, z: (-z, y, x),
    Action.TIP_RIGHT: lambda x, y, z: (y, -x, z),
    Action.TIP_LEFT: lambda x, y, z: (-y, x, z),
    Action.TIP_FORWARD: lambda x, y, z: (x, -z, y),
    Action.TIP_BACK: lambda x, y, z: (x, z, -y),
}


def from_corner(cells: Iterable[Cell]) -> Lie:
    """Return the cells sorted, and moved so that the lowest x, y and z are all 0."""
    cells = list(cells)
    left, bottom, near = map(min, zip(*cells, strict=True))
    return tuple(sorted((x - left, y - bottom, z - near) for x, y, z in cells))


def reach_of(lie: Lie) -> Cell:
    """Return the highest x, y and z among the cells."""
    right, top, far = map(max, zip(*lie, strict=True))
    return right, top, far


def solid_facings(cells: Iterable[Cell], kicks: Sequence[Cell], size: Size) -> tuple[Facing, ...]:
    """Return every distinct facing of a solid piece, the lowest first.

    A turn keeps (min + max) // 2 on every axis, so the opposite turn undoes it exactly.
    """
    lies = [from_corner(cells)]
    after: dict[Lie, dict[Action, Lie]] = {}
    for lie in lies:
        after[lie] = {action: from_corner(turn(*cell) for cell in lie) for action, turn in ROTATIONS.items()}
        lies += [each for each in dict.fromkeys(after[lie].values()) if each not in lies]
    reaches = {lie: reach_of(lie) for lie in lies}
    numbers = {lie: number for number, lie in enumerate(sorted(lies, key=lambda lie: reaches[lie][1]))}

    def turn(start: Lie, end: Lie) -> Turn:
        dx, dy, dz = (old // 2 - new // 2 for old, new in zip(reaches[start], reaches[end], strict=True))
        tries = tuple(Kick(dx + x, dy + y, dz + z, y > 0, False) for x, y, z in ((0, 0, 0), *kicks))
        return Turn(numbers[end], tries, pushes_in=True)

    return tuple(
        make_facing(number, lie, size, {action: turn(lie, end) for action, end in after[lie].items()})
        for lie, number in numbers.items()
    )
