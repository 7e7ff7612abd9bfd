"""What stands too near the well to be shown behind a game."""

import numpy as np

from blockwell.valley.blocks import PLACEABLE, Block, table_of
from blockwell.valley.boxes import Box
from blockwell.valley.landscape import TOWER
from blockwell.valley.noise import Field
from blockwell.valley.world import CHUNK, Valley

FOREGROUND = Box((TOWER[0] - 2 * CHUNK, 0, 0), (TOWER[0] + 2 * CHUNK, 1000, 2 * CHUNK))
"""The chunks round the well. From the player's place, a block here is as large as a piece or larger."""
CEILING = TOWER[1] + 2
"""What stays below this, such as a path, a fence or a lantern on a post, is clear of the boards."""


def too_tall(valley: Valley) -> Field:
    """Return in which columns of the foreground something was built that would loom over a game."""
    tall = np.zeros(valley.heights().shape, bool)
    if not valley.name.plain:
        tall[FOREGROUND.slices[::2]] = _built(valley)[:, CEILING:].any(axis=1)
    return tall


def as_played(valley: Valley) -> Valley:
    """Return the valley without what would loom over a game. If nothing would, that is the valley itself.

    Otherwise it is a copy, whose `revisions` say which chunks differ.
    """
    tall = too_tall(valley)[FOREGROUND.slices[::2]]
    if not tall.any():
        return valley
    # The whole column goes, so that a house leaves no stump.
    goes = tall[:, None] & _built(valley)
    played, box = valley.copy(), FOREGROUND.within(valley.bounds)
    played.write(box, np.where(goes, np.uint8(Block.AIR), valley.blocks[box.slices]))
    return played


def _built(valley: Valley) -> Field:
    """Return which cells of the foreground hold a player's block above the land."""
    box = FOREGROUND.within(valley.bounds)
    return np.asarray(table_of(*PLACEABLE)[valley.blocks[box.slices]] & ~valley.under_ground(box))
