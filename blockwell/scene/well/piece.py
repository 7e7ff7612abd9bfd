"""The falling piece, a node for each cell, with its outline, halo and ghost."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.formats.colour import WHITE
from blockwell.rules.game import Game
from blockwell.rules.shapes import Cell, Facing, Piece
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.changes import watch_as_one
from blockwell.scene.base.layout import Opening
from blockwell.scene.base.mesh import Mesh
from blockwell.scene.base.shapes2d import Flats, flat_node
from blockwell.scene.base.stage import set_visible
from blockwell.scene.blocks.mesher import BlockMesher, block_node

WHITENING = 0.2
GUIDES_KEPT = 150
FAR_DROP = 32


class Form(NamedTuple):
    """All that a piece's guides depend on, but for its drop."""

    letter: str
    cells: tuple[Cell, ...]
    rows: int
    """How many of the piece's rows are low enough to be drawn."""
    has_a_ghost: bool


class PieceView:
    def __init__(
        self, parent: "p3d.NodePath[Any]", assets: Assets, mesher: BlockMesher, opening: Opening
    ) -> None:
        self._assets = assets
        self._looks = mesher.looks
        self._opening = opening
        self.node = parent.attach_new_node("piece and guides")
        watch_as_one(self.node)
        self._piece = self.node.attach_new_node("piece")
        self._cells: list[p3d.NodePath[Any]] = []
        self._cells_of = cache(self._new_cells)
        self._blocks = {}
        for letter in mesher.looks:
            mesh = mesher.mesh(letter.encode(), (0.5, 0.5, 0.5), flash=1)
            self._blocks[letter] = block_node("block", p3d.NodePath(), assets, mesh)
            self._blocks[letter].set_shader_input("flash", WHITENING)
        self._guides = self.node.attach_new_node("ghost and outline")
        self._guides.set_bin("fixed", 1)
        self._guides_for = lru_cache(GUIDES_KEPT)(self._new_guides)
        self._far_mesh = lru_cache(GUIDES_KEPT)(partial(self._guide_mesh, drop=FAR_DROP))
        self._ready_for: Sequence[str] = ()
        self._shown: tuple[Piece | None, int] = (None, 0)
        self._pixel = 0.0
        self._with_ghost = True

    def set_pixel(self, cells: float) -> None:
        """Set the width of a pixel, in cells, so that lines can be drawn a whole number of pixels wide."""
        self._pixel = cells
        self._shown = (self._shown[0], -1)
        self._guides_for.cache_clear()
        self._far_mesh.cache_clear()

    def draw(self, game: Game, with_ghost: bool) -> None:
        piece, before = game.piece, self._shown[0]
        drop = game.well.room_below(piece) if piece else 0
        if piece is before and drop == self._shown[1] and with_ghost == self._with_ghost:
            return
        self._with_ghost = with_ghost
        self._shown = (piece, drop)
        if piece is None or before is None or piece.shape is not before.shape:
            self._piece.node().remove_all_children()
            self._cells = self._cells_of(piece.shape.name, len(piece.facing.cells)) if piece else []
            for cell in self._cells:
                cell.reparent_to(self._piece)
        self._guides.node().remove_all_children()
        if piece is None:
            return
        for cell, (x, y, z) in zip(self._cells, piece.cells(), strict=True):
            cell.set_pos(x, z, y)
            set_visible(cell, y < self._opening.rows)
        # The guides are made about the piece's corner, so that the same ones serve in any column.
        self._guides_for(self._form(piece.shape.name, piece.facing, piece.y), drop).instance_to(self._guides)
        self._guides.set_pos(piece.x, -0.01, piece.y)

    def get_ready_for_the_next(self, game: Game) -> bool:
        """Make what the next piece will need. Return False if that has been done."""
        coming = game.dealer.preview()[:1]
        if coming == self._ready_for:
            return False
        self._ready_for = coming
        for name in coming:
            shape = game.ruleset.shapes[name]
            self._cells_of(name, len(shape.facings[0].cells))
            self._far_mesh(self._form(name, shape.facings[0], shape.spawn[1]))
        return True

    def _form(self, letter: str, facing: Facing, y: int) -> Form:
        has_a_ghost = self._with_ghost and self._assets.settings.video.ghost
        return Form(letter, facing.cells, min(self._opening.rows - y, facing.height), has_a_ghost)

    def _new_cells(self, letter: str, count: int) -> "list[p3d.NodePath[Any]]":
        cells: list[p3d.NodePath[Any]] = [p3d.NodePath("cell") for _number in range(count)]
        for cell in cells:
            self._blocks[letter].instance_to(cell)
        return cells

    def _new_guides(self, form: Form, drop: int) -> "p3d.NodePath[Any]":
        if drop <= 1 + max(y for _x, y, _z in form.cells) or form.rows < 1:
            return flat_node("guides", p3d.NodePath(), self._assets, self._guide_mesh(form, drop))
        # A ghost that is clear of its piece looks the same at any drop, and moving one is quick.
        far = self._far_mesh(form)
        rows = far.rows.copy()
        heights = rows["vertex"][:, 2]
        heights[heights < -FAR_DROP / 2] += FAR_DROP - drop
        return flat_node("guides", p3d.NodePath(), self._assets, Mesh(rows, far.indices))

    def _guide_mesh(self, form: Form, drop: int) -> Mesh:
        letter, facing, rows, has_a_ghost = form
        flats = Flats()
        colour = self._looks[letter].colour
        settings = self._assets.settings
        cells = {(x, y) for x, y, _ in facing if y < rows}
        ghost = {(x, y - drop) for x, y, _ in facing if y - drop < rows and has_a_ghost}
        for x, y in cells:
            flats.glow((x + 0.5, 0.5, y + 0.5), 1.6, colour, 0.36)
        if drop and ghost:
            for column in {x for x, _ in cells}:
                foot = max(y for x, y in ghost if x == column) + 1
                head = min(y for x, y in cells if x == column)
                if head > foot:
                    flats.rect(column, foot, column + 1, head, self._assets.colours.lane, 0.07, top=0.015)
        for x, y in ghost - cells:
            flats.rect(x, y, x + 1, y + 1, colour, 0.24)
        flats.outline(
            ghost - cells,
            0,
            self._pixels(0.1),
            colour.towards(WHITE, 1 if settings.access.high_contrast else 0.45),
        )
        flats.outline(cells, self._pixels(0.037), self._pixels(0.037), WHITE)
        return flats.mesh()

    def _pixels(self, cells: float) -> float:
        return max(1, round(cells / self._pixel)) * self._pixel
