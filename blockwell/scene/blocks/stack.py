"""The locked blocks, as one mesh, and the rows that are leaving it."""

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
from blockwell.scene.base.mesh import set_mesh
from blockwell.scene.blocks.cubes import CubeMesher
from blockwell.scene.blocks.mesher import BlockMesher, block_node

LOCKED_BRIGHTNESS = 0.92
FLASH, FLASH_SECONDS = 0.6, 0.12
WHITEN_SECONDS, SHRINK_SECONDS, FALL_SECONDS = 0.06, 0.14, 0.1
CLEAR_SECONDS = WHITEN_SECONDS + SHRINK_SECONDS + FALL_SECONDS
FADE_SECONDS = 0.6


class StackView:
    """Draws the locked blocks of a well or pit, and animates locks, clears and the end of the game.

    Its scene calls `take_in` and then `draw` on every frame. The mesh always holds the blocks where the rules
    have them. Animation only sets shader inputs, so it never holds up play.
    """

    def __init__(
        self, parent: "p3d.NodePath[Any]", assets: Assets, mesher: BlockMesher | CubeMesher, size: Size
    ) -> None:
        """`size` covers all that is drawn, including the rows above the rim."""
        self._assets = assets
        self._mesher = mesher
        self._size = size
        self._game: Game | None = None
        # These tables are read by a cell's index, since the frame of a lock has no time to work them out.
        self._rows, self._spots = np.divmod(np.arange(size.area * size.height), size.area)
        away, across = np.divmod(self._spots, size.width)
        self._centres = np.stack([across + 0.5, away + 0.5, self._rows + 0.5], axis=-1)
        self._from_middle = abs(across * 2 + 1 - size.width) / size.width
        self._stack = block_node("stack", parent, assets)
        self._stack.set_color_scale(LOCKED_BRIGHTNESS, LOCKED_BRIGHTNESS, LOCKED_BRIGHTNESS, 1)
        self._leaving = block_node("leaving rows", parent, assets)
        self._motion = Stopwatch(CLEAR_SECONDS)
        self._fading = Stopwatch(FADE_SECONDS)
        self._holds_flash = False
        self._flashes = FlashLimit()
        self._flash = 0.0

    def take_in(self, game: Game, happened: Iterable[events.Event], now: float) -> None:
        """Apply one frame's events. However many pieces locked in it, the stack is rebuilt only once."""
        if game is not self._game:
            self._game = game
            self._show(game, now - CLEAR_SECONDS, None, {}, 0)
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
        if locked or cleared:
            self._show(game, now, locked, cleared, raised)
        if ended:
            self._fading.start(now)

    def _show(
        self, game: Game, now: float, locked: Piece | None, cleared: Mapping[int, str], raised: int
    ) -> None:
        """Rebuild the mesh and start its animation. Rows that fell are only drawn as if still falling."""
        size = self._size
        letters = np.frombuffer(bytes(game.well.letters[: len(self._rows)]), np.uint8)
        (places,) = (letters != ord(EMPTY)).nonzero()
        rows, spots = self._rows[places], self._spots[places]
        former_rows = np.array([y for y in range(-raised, size.height + len(cleared)) if y not in cleared])[
            rows
        ]
        flash = np.zeros(len(rows), bool)
        for y in game.marked:
            flash |= rows == y
        if locked and not game.marked:
            new = np.array([size.index(*cell) for cell in locked.cells()])
            flash = ((former_rows * size.area + spots)[:, None] == new).any(axis=1)
        drift = np.zeros((len(rows), 3), np.float32)
        drift[:, 2] = former_rows - rows
        stamping = (letters[places].tobytes(), self._centres[places], drift, flash)
        if isinstance(self._mesher, BlockMesher):
            enclosed = self._enclosed(spots, rows) & self._enclosed(spots, former_rows + raised)
            set_mesh(self._stack, self._mesher.mesh(*stamping, enclosed=enclosed))
        else:
            set_mesh(self._stack, self._mesher.mesh(*stamping))
        self._show_leaving({y: layer for y, layer in cleared.items() if y < size.height})
        self._holds_flash = bool(game.marked)
        reduced_motion = self._assets.settings.access.reduced_motion
        flashes = (locked or cleared) and not reduced_motion and self._flashes.allows(now)
        self._flash = 1.0 if flashes else 0.0
        self._stack.set_shader_input("fade", 0.0)
        self._fading = Stopwatch(FADE_SECONDS)
        self._motion.start(now)

    def draw(self, now: float) -> None:
        if (elapsed := self._fading.read(now)) is not None:
            self._stack.set_shader_input("fade", 0.7 * share(elapsed, FADE_SECONDS))
        if (elapsed := self._motion.read(now)) is None:
            return
        flash = (
            FLASH
            if self._holds_flash
            else self._flash * FLASH * (1 - out_quad(share(elapsed, FLASH_SECONDS)))
        )
        shrink = share(elapsed, SHRINK_SECONDS, WHITEN_SECONDS)
        fallen = share(elapsed, FALL_SECONDS, WHITEN_SECONDS + SHRINK_SECONDS) ** 2
        if self._assets.settings.access.reduced_motion:  # the rows fade, and the rest then snaps down
            shrink = fallen = 1.0 if elapsed == CLEAR_SECONDS else 0.0
            left = 1 - 0.85 * share(elapsed, CLEAR_SECONDS)
            self._leaving.set_color_scale(left, left, left, 1)
        else:
            self._leaving.clear_color_scale()
        self._stack.set_shader_inputs(flash=flash, travel=0.0 if elapsed == CLEAR_SECONDS else 1 - fallen)
        self._leaving.set_shader_inputs(
            flash=self._flash * (0.3 + 0.7 * share(elapsed, WHITEN_SECONDS)), shrink=shrink
        )
        if shrink == 1:
            set_mesh(self._leaving, None)

    def _show_leaving(self, cleared: Mapping[int, str]) -> None:
        if not cleared:
            set_mesh(self._leaving, None)
            return
        area = self._size.area
        layers = (cleared.get(y, EMPTY * area) for y in range(max(cleared) + 1))
        letters = np.frombuffer("".join(layers).encode(), np.uint8)
        (places,) = (letters != ord(EMPTY)).nonzero()
        mesh = self._mesher.mesh(
            letters[places].tobytes(), self._centres[places], flash=1, delay=self._from_middle[places]
        )
        set_mesh(self._leaving, mesh)

    def _enclosed(self, columns: NDArray[Any], rows: NDArray[Any]) -> NDArray[np.bool_]:
        """Return which of these blocks have a block, a wall or the floor on all four sides."""
        solid = np.ones((rows.max(initial=0) + 3, self._size.width + 2), bool)
        solid[1:, 1:-1] = False
        solid[rows + 1, columns + 1] = True
        return np.asarray(
            (solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:])[rows, columns]
        )
