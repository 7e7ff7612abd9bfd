"""A pit with a game in it."""

from collections.abc import Sequence
from typing import Any

import panda3d.core as p3d

from blockwell.formats.colour import WHITE
from blockwell.play.outline import Target
from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.shapes import Cell, Size
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.mesh import set_mesh
from blockwell.scene.base.stage import Stage, aim, set_visible, shifted
from blockwell.scene.blocks.cubes import CubeMesher, glass_mesh, glass_node, glass_root
from blockwell.scene.blocks.stack import StackView
from blockwell.scene.pit.camera import MIDDLE, cell_size, floor_height
from blockwell.scene.pit.piece import PitPieceView
from blockwell.scene.pit.walls import PitShell
from blockwell.scene.world.daylight import light_at

ROOM_ABOVE = 8
TO_SUN = (-0.66, -0.38, 0.62)


class PitScene:
    """The 3D nodes of one game in a pit: the shell, the stack, the piece, and marks for holes and targets.

    `PitView` calls `look_from` and `draw` on every frame. It only reads the game. When the player circles the
    pit, it is the pit that turns, so the valley behind it need not be painted again.
    """

    def __init__(self, stage: Stage, assets: Assets, size: Size) -> None:
        self._stage = stage
        self._assets = assets
        self._size = size
        self.root = stage.root.attach_new_node("pit")
        self._live = self.root.attach_new_node("live shell")
        self._cells = self.root.attach_new_node("cells")
        self._shell = PitShell(assets, size)
        self._blocks = self._cells.attach_new_node("blocks")
        self._solid = self._blocks.attach_new_node("solid")
        drawn = Size(size.width, size.height + ROOM_ABOVE, size.depth)
        self.stack = StackView(self._solid, assets, CubeMesher(assets), drawn)
        self._piece = PitPieceView(self._blocks, assets, size)
        self._holes = glass_node(glass_root("holes", self._blocks, assets, 3, WHITE))
        self._target = glass_node(glass_root("target", self._blocks, assets, 3, assets.colours.accent))
        self._plan = glass_node(glass_root("plan", self._blocks, assets, 3, assets.colours.plan))
        for node in (self._holes, self._target, self._plan):
            node.set_depth_test(False)
        self._holes_of: int | None = None
        self._aimed: object = None

    def conceal(self, concealed: bool) -> None:
        set_visible(self._blocks, not concealed)

    def look_from(self, pose: Pose, heading: float, hour: int, with_shell: bool, offset: float = 0) -> None:
        """Aim the camera and turn the pit. Pass `with_shell` when the backdrop does not show the shell.

        `offset` moves the pit to the right, in the overlay's pixels.
        """
        if (pose, heading, hour, with_shell, offset, self._stage.size) == self._aimed:
            return
        self._aimed = (pose, heading, hour, with_shell, offset, self._stage.size)
        aim(self._stage.camera, pose, self._stage.size)
        if offset:
            self.root.set_transform(shifted(pose, offset * self._stage.zoom))
        self._cells.set_transform(self._transform_at(heading))
        self.root.set_shader_input(
            "line", min(max(pose.scale * cell_size(self._size) / 55, 1), self._stage.zoom + 0.8)
        )
        self._live.node().remove_all_children()
        if with_shell:
            self._live.set_shader_inputs(**light_at(self._assets.theme.daylight, hour))
            self.shell(pose, heading).reparent_to(self._live)

    def shell(self, pose: Pose, heading: float) -> "p3d.NodePath[Any]":
        """Return the walls and masonry, in place. The sun always lights the side that the camera sees."""
        into_cells = self._transform_at(heading).get_inverse().get_mat()
        shell = self._shell.seen_from(
            into_cells.xform_point(pose.eye()), into_cells.xform_vec(TO_SUN).normalized()
        )
        shell.set_transform(self._transform_at(heading))
        return shell

    def _transform_at(self, heading: float) -> p3d.TransformState:
        size = self._size
        make = p3d.TransformState
        turned = make.make_pos_hpr_scale(
            (0, MIDDLE, floor_height(size)), (-heading, 0, 0), p3d.Vec3(cell_size(size))
        )
        return turned.compose(make.make_pos((-size.width / 2, -size.depth / 2, 0)))

    def outline(self, cells: Sequence[Cell]) -> None:
        set_mesh(self._target, glass_mesh(cells, (*self._assets.colours.accent, 0.25), cells))

    def plan(self, targets: Sequence[Target], in_play: str) -> None:
        """Draw only the places for the piece in play, if it has any, since more would hide each other."""
        shown = [target for target in targets if target.piece == in_play] or targets
        cells = [cell for target in shown for cell in target.cells(self._size)]
        set_mesh(self._plan, glass_mesh(cells, (*self._assets.colours.plan, 0.25), cells) if cells else None)

    def draw(self, game: Game, happened: Sequence[events.Event], now: float, holes: bool) -> None:
        self.stack.take_in(game, happened, now)
        self.stack.draw(now)
        self._piece.draw(game, happened, now)
        if (game.well.bits if holes else None) != self._holes_of:
            self._holes_of = game.well.bits if holes else None
            self._show_holes(game.well.holes() if holes else 0)
            if holes:
                self._solid.set_color_scale(0.4, 0.4, 0.45, 1)
            else:
                self._solid.clear_color_scale()

    def close(self) -> None:
        self.root.remove_node()

    def _show_holes(self, bits: int) -> None:
        """Show each hole in its layer's colour, which tells the player how far down it is."""
        cells = [self._size.cell(place) for place in range(bits.bit_length()) if bits >> place & 1]
        fills = [(*self._assets.layer_look(y).colour, 0.8) for _, y, _ in cells]
        set_mesh(self._holes, glass_mesh(cells, fills, set(cells)) if cells else None)
