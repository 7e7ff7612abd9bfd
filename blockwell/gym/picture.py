"""A plain picture of a game, made with numpy alone so that an agent needs no window."""

import numpy as np
from numpy.typing import NDArray

from blockwell.formats.colour import Colour
from blockwell.formats.theme import Theme
from blockwell.play.session import Session
from blockwell.rules.well import indices_in

CELL = 12
"""The pixels along one side of a cell."""
LAYERS_ACROSS = 6


def picture_of(session: Session, theme: Theme) -> NDArray[np.uint8]:
    """Draw the hold, the well and the previews from left to right. A pit's layers lie side by side."""
    game, colours = session.game, theme.colours
    ruleset, size = game.ruleset, game.ruleset.size
    looks = {name[0]: look.colour for name, look in theme.looks(ruleset).items()}
    rows = max(ruleset.spawn_top(), size.height)
    cells = np.empty((rows, size.depth, size.width, 3))
    cells[: size.height], cells[size.height :] = colours.grid, colours.spawn_rows
    painted = [
        (target.cells(size), colours.rule) for target in (session.outline[0] if session.outline else ())
    ]
    if session.visibility:
        painted += [([size.cell(at)], looks[chr(game.well.letters[at])]) for at in indices_in(game.well.bits)]
    if game.piece:
        painted.append((game.piece.cells(), looks[game.piece.shape.name[0]]))
    for places, colour in painted:
        for x, y, z in places:
            if y < rows:
                cells[y, z, x] = colour

    if size.is_pit:
        picture = _side_by_side(cells, colours.panel)
    else:
        box = 1 + max(
            max(facing.cells)[0] + 1 for shape in ruleset.shapes.values() for facing in shape.facings
        )
        picture = np.full((rows + 2, size.width + 2 * box + 2, 3), colours.panel)
        picture[1:-1, box + 1 : -box - 1] = cells[::-1, 0]
        for names, left in (
            ([game.hold] if game.hold else [], 1),
            (game.dealer.preview(), size.width + box + 2),
        ):
            top = 1
            for name in names:
                facing = ruleset.shapes[name].facings[0]
                if top + facing.height <= rows:
                    for x, y, _z in facing.cells:
                        picture[top + facing.height - 1 - y, left + x] = looks[name[0]]
                top += facing.height + 1
    large = picture.repeat(CELL, axis=0).repeat(CELL, axis=1)
    large[::CELL] = large[:, ::CELL] = colours.panel
    return np.round(large * 255).astype(np.uint8)


def _side_by_side(cells: NDArray[np.float64], background: Colour) -> NDArray[np.float64]:
    """Lay the layers out as seen from above, with the floor first."""
    layers, depth, width, _rgb = cells.shape
    picture = np.full(
        (-(-layers // LAYERS_ACROSS) * (depth + 1) + 1, LAYERS_ACROSS * (width + 1) + 1, 3), background
    )
    for number, layer in enumerate(cells):
        line, column = divmod(number, LAYERS_ACROSS)
        top, left = 1 + line * (depth + 1), 1 + column * (width + 1)
        picture[top : top + depth, left : left + width] = layer[::-1]
    return picture
