"""One valley: its blocks, and what may be done to them."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from blockwell.i18n import _
from blockwell.rules.shapes import Cell
from blockwell.valley.blocks import Block, Volume
from blockwell.valley.boxes import Box
from blockwell.valley.faces import Faces, exposed, faces_of, together
from blockwell.valley.fittings import fitting_faces, without_fittings
from blockwell.valley.landscape import TOWER
from blockwell.valley.noise import Field
from blockwell.valley.stock import price_of
from blockwell.valley.terrain import ground_heights, plain_terrain, wild_terrain

CHUNK = 16
OBSERVATION_KEYS = ("blocks", "dug", "placed", "chunks", "triangles", "heights")

Chunk = tuple[int, int]


_X, _Y, _Z = TOWER
FOOTING = Box((_X - 5, 0, _Z - 1), (_X + 5, _Y, _Z + 4))
MASONRY = Box((_X - 4, _Y, _Z - 1), (_X + 4, _Y + 14, _Z + 3))
KEPT_CLEAR = Box((_X - 5, _Y, 0), (_X + 5, 1000, _Z + 4))
"""Where nothing may be built: the tower, and the space between it and the player's viewpoint."""


class ValleyId(NamedTuple):
    """Which of a player's valleys this is, and what it grew from. Only a seed's low 32 bits count."""

    seed: int
    plain: bool = False
    copy: int = 0
    """A valley that was opened from a file has a number here, since the player may have its seed too."""
    village: bool = False

    @classmethod
    def of(cls, seed: int, plain: bool = False) -> "ValleyId":
        return cls(seed % 2**32, plain)

    def __str__(self) -> str:
        """Return what a valley is called until it is named. It is translated, so it is never a key."""
        if self.village:
            return _("The village")
        if self.plain:
            return _("Plain valley {seed}").format(seed=self.seed)
        return _("Valley {seed}").format(seed=self.seed)


VILLAGE = ValleyId(7, village=True)
"""The Journey's valley. Its own land is made for it, and the hills beyond are those of its seed."""


class Sign(NamedTuple):
    """What the player has said of a valley."""

    title: str = ""
    free: bool = False
    """Whether its blocks cost no stock."""


class Valley:
    """One valley's blocks, and the rules for where they may be dug and placed.

    `Builder` edits it, `ValleyStore` saves it and the scene draws it. Every change raises `revision`, which
    is how they know what to save or draw again. The floor cannot be dug, so every column always has a block.
    """

    def __init__(
        self,
        name: ValleyId,
        blocks: Volume | None = None,
        dug: int = 0,
        placed: int = 0,
        sign: Sign | None = None,
    ) -> None:
        self.name = name
        self.dug = dug
        self.placed = placed
        self.sign = sign or Sign()
        self.sites: tuple[Box, ...] = ()
        """Where the village's landmarks stand. What is there is fixed, and costs the player nothing."""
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
        self._heights = top_blocks(blocks)

    @property
    def title(self) -> str:
        return self.sign.title or str(self.name)

    @cached_property
    def ground(self) -> Field:
        """How many blocks of bare land each column grew with, indexed [x, z]."""
        return ground_heights(self.name.seed, self.name.plain, self.bounds.high)

    def under_ground(self, box: Box) -> Field:
        """Return which cells of a box lie below the surface that the land grew with."""
        return np.asarray(np.arange(box.low[1], box.high[1])[:, None] < self.ground[box.slices[::2]][:, None])

    def at(self, cell: Cell) -> Block:
        """Return the block in a cell. Every cell outside the valley is air."""
        return Block(self.blocks[cell]) if self.bounds.holds(cell) else Block.AIR

    def price(self) -> Counter[Block]:
        """Return how much of the stock stands here."""
        return Counter() if self.sign.free else self.worth()

    def worth(self) -> Counter[Block]:
        """Return how much of the stock would stand here if the valley were not free."""
        worth = price_of(self.blocks)
        for site in self.sites:
            worth -= price_of(self.blocks[site.slices])
        return worth

    def fixed_in(self, box: Box) -> Field:
        """Return which cells of a box can never be changed."""
        fixed = np.zeros(box.size, bool)
        floor = Box((0, 0, 0), (self.bounds.high[0], 1, self.bounds.high[2]))
        for part in (floor,) if self.name.plain else (floor, FOOTING, KEPT_CLEAR, *self.sites):
            fixed[part.slices_in(box)] = True
        return fixed

    def why_fixed(self, cell: Cell) -> str | None:
        """Return a sentence that says why a cell can never be changed, or None if it can."""
        if not self.bounds.holds(cell):
            return _("That is beyond the edge of the valley.")
        if cell[1] == 0:
            return _("The valley's floor cannot be changed.")
        if not self.name.plain and FOOTING.holds(cell):
            return _("The well's footing cannot be changed.")
        if not self.name.plain and KEPT_CLEAR.holds(cell):
            return _("Nothing may stand in the way of the well.")
        if any(site.holds(cell) for site in self.sites):
            return _("This ground is kept for a landmark of the Journey.")
        return None

    def write(self, box: Box, blocks: Volume) -> None:
        """Set the blocks of a box. It asks nothing and counts nothing: that is `Builder`'s work."""
        changed = Box.round(self.blocks[box.slices] != blocks).shifted(box.low)
        if 0 in changed.size:
            return
        self.blocks[box.slices] = blocks
        across, _up, along = changed.slices
        self._heights[across, along] = top_blocks(self.blocks[across, :, along])
        self.revision += 1
        # A block shades the corners of its diagonal neighbours too.
        spans = (range((span.start - 1) // CHUNK, span.stop // CHUNK + 1) for span in (across, along))
        for i, j in product(*spans):
            if (i, j) in self.revisions:
                self.revisions[i, j] = self.revision

    def set_sign(self, sign: Sign) -> None:
        if sign != self.sign:
            self.sign = sign
            self.revision += 1

    def copy(self) -> "Valley":
        return Valley(self.name, self.blocks, self.dug, self.placed, self.sign)

    def become(self, other: "Valley") -> None:
        self.dug, self.placed = other.dug, other.placed
        self.set_sign(other.sign)
        self.write(self.bounds, other.blocks)

    def faces(self, chunk: Chunk, open_doors: Collection[Cell] = ()) -> Faces:
        x, z = chunk[0] * CHUNK, chunk[1] * CHUNK
        padded = self._padded[x : x + CHUNK + 2, :, z : z + CHUNK + 2]
        cubes = faces_of(without_fittings(padded), (x, 0, z))
        return together([cubes, *fitting_faces(padded, (x, 0, z), open_doors)])

    def with_neighbours(self, box: Box) -> Volume:
        """Return a copy of a box's blocks, with one more cell all round."""
        return self._padded[Box.at(box.low, [side + 2 for side in box.size]).slices].copy()

    def heights(self) -> Field:
        """Return the y of each column's top block, indexed [x, z]."""
        return self._heights

    def observe(self) -> dict[str, Any]:
        faces = sum(int(np.count_nonzero(side)) for side in exposed(without_fittings(self._padded)))
        faces += sum(len(each.normals) for each in fitting_faces(self._padded, (0, 0, 0)))
        return {
            "blocks": int(np.count_nonzero(self.blocks)),
            "dug": self.dug,
            "placed": self.placed,
            "chunks": len(self.revisions),
            "triangles": 2 * faces,
            "heights": self.heights().T.tolist(),
        }


def top_blocks(blocks: Field) -> Field:
    """Return the y of the top block of each column of a volume."""
    return np.asarray(blocks.shape[1] - 1 - (blocks[:, ::-1] > 0).argmax(axis=1))


def merged(base: Valley, ours: Valley, theirs: Valley) -> Valley:
    """Return a valley with both our edits of `base` and theirs. Where both changed a thing, ours stands."""
    return Valley(
        base.name,
        np.where(ours.blocks != base.blocks, ours.blocks, theirs.blocks),
        dug=max(theirs.dug + ours.dug - base.dug, 0),
        placed=max(theirs.placed + ours.placed - base.placed, 0),
        sign=Sign(
            title=theirs.sign.title if ours.sign.title == base.sign.title else ours.sign.title,
            free=theirs.sign.free if ours.sign.free == base.sign.free else ours.sign.free,
        ),
    )
