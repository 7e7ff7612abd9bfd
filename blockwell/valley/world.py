"""One valley: its blocks, and what may be done to them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from blockwell.i18n import _
from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.faces import Faces, exposed, faces_of
from blockwell.valley.landscape import TOWER
from blockwell.valley.noise import Field
from blockwell.valley.terrain import plain_terrain, wild_terrain

CHUNK = 16
OBSERVATION_KEYS = ("blocks", "dug", "placed", "chunks", "triangles", "heights")

Chunk = tuple[int, int]


class Box(NamedTuple):
    low: Cell
    high: Cell
    """The corner opposite `low`. It lies just outside the box."""

    def holds(self, cell: Cell) -> bool:
        return all(low <= at < high for low, at, high in zip(self.low, cell, self.high, strict=True))


_X, _Y, _Z = TOWER
FOOTING = Box((_X - 5, 0, _Z - 1), (_X + 5, _Y, _Z + 4))
MASONRY = Box((_X - 4, _Y, _Z - 1), (_X + 4, _Y + 14, _Z + 3))
KEPT_CLEAR = Box((_X - 5, _Y, 0), (_X + 5, 1000, _Z + 4))
"""Where nothing may be built: the tower, and the space between it and the player's viewpoint."""


class ValleyId(NamedTuple):
    """What a valley grows from. Seeds that agree in their low 32 bits grow the same one."""

    seed: int
    plain: bool = False

    @classmethod
    def of(cls, seed: int, plain: bool = False) -> "ValleyId":
        return cls(seed % 2**32, plain)

    def __str__(self) -> str:
        """Return the name that a player sees. It is translated, so it must never be used as a key."""
        if self.plain:
            return _("Plain valley {seed}").format(seed=self.seed)
        return _("Valley {seed}").format(seed=self.seed)


class Valley:
    """One valley's blocks, and the rules for what may be dug and placed there.

    `Builder` and scripts edit it, `ValleyStore` saves it and the scene draws it. Every change raises
    `revision`, which is how they know what to save or draw again. The floor cannot be dug, so every column
    always has a block.
    """

    def __init__(self, name: ValleyId, blocks: Volume | None = None, dug: int = 0, placed: int = 0) -> None:
        self.name = name
        self.dug = dug
        self.placed = placed
        if blocks is None:
            blocks = plain_terrain(name.seed) if name.plain else wild_terrain(name.seed)
        self._padded = np.pad(blocks, 1)
        if not name.plain:  # It stands in a landscape, so nobody can see its underside.
            self._padded[:, 0] = Block.STONE
        self.blocks = self._padded[1:-1, 1:-1, 1:-1]
        width, height, depth = blocks.shape
        self.bounds = Box((0, 0, 0), (width, height, depth))
        self.revisions = {(i, j): 0 for i in range(-(-width // CHUNK)) for j in range(-(-depth // CHUNK))}
        """For each chunk, the `revision` at which its faces last changed."""
        self.revision = 0
        self._heights: Field = height - 1 - (blocks[:, ::-1] > 0).argmax(axis=1)

    def at(self, cell: Cell) -> Block:
        """Return the block in a cell. Every cell outside the valley is air."""
        return Block(self.blocks[cell]) if self.bounds.holds(cell) else Block.AIR

    def refusal(self, cell: Cell, block: Block) -> str | None:
        """Return why the cell cannot become this block, or None if it can. To dig is to place air."""
        if not self.bounds.holds(cell):
            return _("That is beyond the edge of the valley.")
        if block is Block.AIR:
            if self.at(cell) is Block.AIR:
                return _("There is nothing there to dig.")
            if cell[1] == 0:
                return _("The valley's floor cannot be dug.")
            if not self.name.plain and FOOTING.holds(cell):
                return _("The well's footing cannot be dug.")
            return None
        if self.at(cell) is not Block.AIR:
            return _("There is a block there already.")
        if not self.name.plain and KEPT_CLEAR.holds(cell):
            return _("Nothing may stand in the way of the well.")
        return None

    def edit(self, cell: Cell, block: Block) -> bool:
        """Put a block in a cell, or air to dig it. If that is refused, change nothing and return False."""
        if self.refusal(cell, block):
            return False
        self._count(block, 1)
        self._set(cell, block)
        return True

    def take_back(self, cell: Cell, before: Block) -> None:
        """Undo an edit: put back the block that was there before, and stop counting the edit."""
        self._count(self.at(cell), -1)
        self._set(cell, before)

    def copy(self) -> "Valley":
        return Valley(self.name, self.blocks, self.dug, self.placed)

    def become(self, other: "Valley", exchange: Callable[[Block, Block], None]) -> None:
        """Take on another copy's blocks and counts. `exchange` is told of each block that goes and comes."""
        self.dug, self.placed = other.dug, other.placed
        for x, y, z in np.argwhere(self.blocks != other.blocks).tolist():
            cell = (x, y, z)
            exchange(self.at(cell), other.at(cell))
            self._set(cell, other.at(cell))

    def faces(self, chunk: Chunk) -> Faces:
        x, z = chunk[0] * CHUNK, chunk[1] * CHUNK
        return faces_of(self._padded[x : x + CHUNK + 2, :, z : z + CHUNK + 2], (x, 0, z))

    def heights(self) -> Field:
        """Return the y of each column's top block, indexed [x, z]."""
        return self._heights

    def observe(self) -> dict[str, Any]:
        return {
            "blocks": int(np.count_nonzero(self.blocks)),
            "dug": self.dug,
            "placed": self.placed,
            "chunks": len(self.revisions),
            "triangles": 2 * sum(int(np.count_nonzero(side)) for side in exposed(self._padded)),
            "heights": self.heights().T.tolist(),
        }

    def _count(self, block: Block, edits: int) -> None:
        if block is Block.AIR:
            self.dug += edits
        else:
            self.placed += edits

    def _set(self, cell: Cell, block: Block) -> None:
        self.blocks[cell] = block
        self._heights[cell[0], cell[2]] = np.flatnonzero(self.blocks[cell[0], :, cell[2]])[-1]
        self.revision += 1
        # A block shades the corners of its diagonal neighbours too.
        for chunk in {((cell[0] + dx) // CHUNK, (cell[2] + dz) // CHUNK) for dx in (-1, 1) for dz in (-1, 1)}:
            if chunk in self.revisions:
                self.revisions[chunk] = self.revision


def merged(base: Valley, ours: Valley, theirs: Valley) -> Valley:
    """Return a valley with both our edits of `base` and theirs. Where both changed a cell, ours stands."""
    return Valley(
        base.name,
        np.where(ours.blocks != base.blocks, ours.blocks, theirs.blocks),
        dug=max(theirs.dug + ours.dug - base.dug, 0),
        placed=max(theirs.placed + ours.placed - base.placed, 0),
    )
