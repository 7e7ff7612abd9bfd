"""The locked blocks, as one mesh."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.shapes import Piece, Size
from blockwell.rules.well import EMPTY
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import FlashLimit, Stopwatch, out_quad, share
from blockwell.scene.base.knobs import Knob
from blockwell.scene.base.mesh import set_mesh
from blockwell.scene.base.stage import set_visible
from blockwell.scene.blocks.clearing import ClearingView
from blockwell.scene.blocks.cubes import CubeMesher
from blockwell.scene.blocks.mesher import BlockMesher, block_node

LOCKED_BRIGHTNESS = 0.92
FLASH, FLASH_SECONDS = 0.6, 0.12
FADE_SECONDS = 0.6


class StackView:
    """Draws the locked blocks of a well or pit, and marks locks, clears and the end of the game.

    Its scene calls `take_in` and then `draw` on every frame. Every block is always drawn where the rules have
    it, in the very frame in which it gets there. Effects only change colours, or add to the picture.
    """

    def __init__(
        self, parent: "p3d.NodePath[Any]", assets: Assets, mesher: BlockMesher | CubeMesher, size: Size
    ) -> None:
        """`size` covers all that is drawn, including the rows above the rim."""
        self._assets = assets
        self._mesher = mesher
        self._size = size
        self._game: Game | None = None
        self._letters = b""
        # This table is read by a cell's index, since the frame of a lock has no time to work it out.
        rows, spots = np.divmod(np.arange(size.area * size.height), size.area)
        away, across = np.divmod(spots, size.width)
        self._centres = np.stack([across + 0.5, away + 0.5, rows + 0.5], axis=-1)
        self._walled = np.ones((size.height + 2, size.width + 2), bool)
        """Which cells of a flat well are solid, with the floor and the walls round them."""
        self._walled[-1] = False
        self.node = block_node("stack", parent, assets)
        self.node.set_color_scale(LOCKED_BRIGHTNESS, LOCKED_BRIGHTNESS, LOCKED_BRIGHTNESS, 1)
        self._fade, self._flash = Knob(self.node, "fade"), Knob(self.node, "flash")
        self._clearing = ClearingView(parent, assets, mesher, size)
        self._flashing = Stopwatch(FLASH_SECONDS)
        self._fading = Stopwatch(FADE_SECONDS)
        self._flashes = FlashLimit()
        self._has_a_block_to_flash = False
        self.visibility = 1.0

    def set_block_pixels(self, pixels: float) -> None:
        """Say how wide a block is in the window, where all are about the same. They are then drawn faster."""
        self.node.set_texture(self._assets.block_sheet_for(pixels))

    def set_visibility(self, share: float) -> None:
        if share != self.visibility:
            self.visibility = share
            self.node.set_alpha_scale(share)
            self.node.set_transparency(
                p3d.TransparencyAttrib.M_alpha if share < 1 else p3d.TransparencyAttrib.M_none
            )
            set_visible(self.node, share > 0)

    def take_in(self, game: Game, happened: Iterable[events.Event], now: float) -> None:
        """Apply one frame's events. However many pieces locked in it, the stack is rebuilt only once."""
        locked: Piece | None = None
        cleared: dict[int, str] = {}
        ended = False
        raised = 0
        for event in happened:
            match event:
                case events.Locked():
                    locked = event.piece
                    cleared = {}
                    raised = 0
                case events.Cleared() | events.Emptied():
                    cleared = event.layers
                case events.Raised():
                    raised = event.rows
                case events.Ended():
                    ended = True
        if game is not self._game:
            self._clearing.stop()
        # The stack itself is compared, so the picture is right even if an event was never passed on.
        if game is not self._game or game.well.letters != self._letters:
            self._game = game
            self._rebuild(game, locked, cleared, raised)
        if (locked or cleared) and not self._assets.settings.access.reduced_motion:
            flashes = self._flashes.allows(now)
            if flashes and self._has_a_block_to_flash and not game.marked:
                self._flashing.start(now)
            if cleared:
                self._clearing.show(cleared, now, flashes)
        if ended:
            self._fading.start(now)

    def draw(self, now: float) -> None:
        if (elapsed := self._fading.read(now)) is not None:
            self._fade.set(0.7 * share(elapsed, FADE_SECONDS))
        if (elapsed := self._flashing.read(now)) is not None:
            self._flash.set(FLASH * (1 - out_quad(share(elapsed, FLASH_SECONDS))))
        self._clearing.draw(now)

    def _rebuild(self, game: Game, locked: Piece | None, cleared: Mapping[int, str], raised: int) -> None:
        """Make the mesh.

        Full rows that wait to go take the flash, or else what is left of the locked piece.
        """
        size = self._size
        self._letters = bytes(game.well.letters)
        cells = len(self._centres)
        letters = np.frombuffer(self._letters[:cells].ljust(cells, EMPTY.encode()), np.uint8)
        solid, flashing = letters != ord(EMPTY), np.zeros(cells, bool)
        for y in game.marked:
            flashing[y * size.area : (y + 1) * size.area] = True
        if locked and not game.marked:
            for x, y, z in locked.cells():
                fallen = sum(below < y for below in cleared)
                if y not in cleared and (place := size.index(x, y - fallen + raised, z)) < cells:
                    flashing[place] = True
        self._has_a_block_to_flash = bool(np.count_nonzero(flashing & solid))
        if isinstance(self._mesher, BlockMesher):
            mesh = self._mesher.stack_mesh(letters, self._centres, flashing, solid, self._enclosed(solid))
        else:
            mesh = self._mesher.mesh(letters[solid].tobytes(), self._centres[solid], flash=flashing[solid])
        top = min(len(self._letters) // size.area, size.height)
        set_mesh(self.node, mesh, p3d.BoundingBox((0, 0, 0), (size.width, size.depth, top)))
        self._fade.set(0)
        self._flash.set(FLASH if game.marked else 0)
        self._fading = Stopwatch(FADE_SECONDS)
        self._flashing = Stopwatch(FLASH_SECONDS)

    def _enclosed(self, solid: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return which cells have a block, a wall or the floor on all four sides."""
        walled = self._walled
        walled[1:-1, 1:-1] = solid.reshape(self._size.height, -1)
        return (walled[:-2, 1:-1] & walled[2:, 1:-1] & walled[1:-1, :-2] & walled[1:-1, 2:]).ravel()
