"""The tower with a game in it."""

import math
from collections.abc import Collection, Sequence

import panda3d.core as p3d

from blockwell.play.outline import Target
from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Size
from blockwell.scene.backdrop.backdrop import AT_A_LOCK, Backdrop
from blockwell.scene.backdrop.picture import Shot
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose, standing_at
from blockwell.scene.base.layout import Layout, opening_for
from blockwell.scene.base.mesh import set_mesh
from blockwell.scene.base.redrawing import keep_to_the_boards
from blockwell.scene.base.shapes2d import Flats, flat_node
from blockwell.scene.base.stage import Stage, aim, set_visible
from blockwell.scene.blocks.mesher import BlockMesher
from blockwell.scene.blocks.stack import StackView
from blockwell.scene.well.impact import ImpactView
from blockwell.scene.well.piece import PieceView
from blockwell.scene.well.previews import PreviewsView
from blockwell.scene.world.panel import cells_node
from blockwell.scene.world.shelters import board_areas
from blockwell.scene.world.tower import Tower, hiding_node, opening_scissor

FRAMES_FOR_OTHERS = 3
"""So many frames after a lock are left to the work that has waited for it."""


class WellScene:
    """The 3D nodes of one game in a flat well: the stack, the piece, the previews and their effects.

    Its owner, usually a `WellView`, calls `lay_out` first, and then `look_from` and `draw` on every frame. It
    only reads the game. The masonry is drawn by the backdrop, not by these nodes.
    """

    def __init__(
        self, stage: Stage, assets: Assets, backdrop: Backdrop, ruleset: Ruleset, seat: int = 0
    ) -> None:
        """The scene of seat 0 aims the camera, and gives the backdrop the masonry of every tower."""
        self._stage = stage
        self._assets = assets
        self._backdrop = backdrop
        self._seat = seat
        self.root = stage.root.attach_new_node("well")
        self._hiding = self.root.attach_new_node("hiding")
        self._layout: Layout | None = None
        self._hidden_for: object = None

        opening = opening_for(ruleset)
        self._cells = cells_node(assets, opening)
        self._cells.reparent_to(self.root)
        self._panel = self._cells.get_child(0)
        mesher = BlockMesher(assets, assets.looks(ruleset))
        self._blocks = self._cells.attach_new_node("blocks")
        self._boards = self.root.attach_new_node("boards")
        keep_to_the_boards(self._boards)
        self.stack = StackView(self._blocks, assets, mesher, Size(opening.columns, opening.rows))
        self._piece = PieceView(self._blocks, assets, mesher, opening)
        self._impact = ImpactView(self._blocks, assets, mesher, opening)
        self._previews = PreviewsView(self._boards, assets, mesher)
        self._outline = flat_node("target", self._blocks, assets)
        self._outline.set_y(-0.02)
        self._outline.set_bin("fixed", 2)
        self._plan = flat_node("plan", self._blocks, assets)
        self._plan.set_y(-0.005)
        self._plan.set_bin("fixed", 0)
        self._looks = mesher.looks
        self._size = ruleset.size
        self._pose: Pose | None = None
        self._dip = 0.0
        self._is_concealed = False
        self._quiet_frames = 0

    def lay_out(self, layout: Layout, pixels_a_unit: float) -> None:
        self._piece.set_pixel(1 / (pixels_a_unit * layout.opening.cell))
        self.stack.set_block_pixels(pixels_a_unit * layout.opening.cell)
        self._pose, self._pixels_a_unit = None, pixels_a_unit
        if layout == self._layout:
            return
        self._layout = layout
        self._previews.lay_out(layout)
        self.root.set_mat(standing_at(layout.stands[self._seat]))
        self._tower = None if self._seat else Tower(self._assets, layout)
        self._hiding.node().remove_all_children()
        hiding_node(self._assets, layout).reparent_to(self._hiding)

    def conceal(self, concealed: bool) -> None:
        """Hide, or show again, everything that a player could use to plan ahead."""
        if concealed != self._is_concealed:
            self._is_concealed = concealed
            set_visible(self._blocks, not concealed)
            set_visible(self._boards, not concealed)

    def cell_under(self, x: float, y: float) -> tuple[int, int]:
        """Return the column and row at a point of the window, given in pixels from its top left."""
        width, height = self._stage.size
        camera = self._stage.camera
        near, far = p3d.Point3(), p3d.Point3()
        camera.node().get_lens().extrude((2 * x / width - 1, 1 - 2 * y / height), near, far)
        start, end = (self._cells.get_relative_point(camera, point) for point in (near, far))
        hit = start + (end - start) * (start.y / ((start.y - end.y) or 1))
        return math.floor(hit.x), math.floor(hit.z)

    def outline(self, cells: Collection[tuple[int, int]]) -> None:
        flats = Flats()
        accent = self._assets.colours.accent
        for x, y in cells:
            flats.rect(x + 0.36, y + 0.36, x + 0.64, y + 0.64, accent)
        flats.outline(cells, 0.05, 0.08, accent)
        set_mesh(self._outline, flats.mesh())

    def plan(self, targets: Sequence[Target], in_play: str) -> None:
        """Draw each place as small squares in its piece's colour, so that it looks like no block or ghost."""
        flats = Flats()
        plan = self._assets.colours.plan
        for target in sorted(targets, key=lambda target: target.piece == in_play):
            cells = {(x, y) for x, y, _z in target.cells(self._size)}
            is_next = target.piece == in_play
            inset = 0.24 if is_next else 0.35
            for x, y in cells:
                flats.rect(x, y, x + 1, y + 1, plan, 0.2 if is_next else 0.07)
                flats.rect(
                    x + inset, y + inset, x + 1 - inset, y + 1 - inset, self._looks[target.piece].colour
                )
            flats.outline(cells, 0.02, 0.07 if is_next else 0.03, plan if is_next else plan.times(0.6))
        set_mesh(self._plan, flats.mesh() if targets else None)

    def look_from(self, pose: Pose, rest: Shot, now: float, ahead: Shot | None = None) -> None:
        """Aim the camera and draw the backdrop. `rest` is where the camera is going, or already is."""
        if self._tower:
            if pose != self._pose:
                self._pose = pose
                aim(self._stage.camera, pose, self._stage.size)
            self._backdrop.draw(self._tower, rest, now, pose != rest.pose, ahead)
        self._keep_behind_the_masonry(pose)
        set_visible(self._panel, not self._backdrop.has_the_panels)

    def _keep_behind_the_masonry(self, pose: Pose) -> None:
        """A picture of the tower has no depth, so it cannot hide the piece's glow or a stack that dips."""
        layout, is_pictured, size = self._layout, self._backdrop.is_pictured, self._stage.size
        if (pose, layout, is_pictured, size) == self._hidden_for:
            return
        assert layout
        self._hidden_for = (pose, layout, is_pictured, size)
        self._stage.redrawing.boards[self] = board_areas(layout, layout.stands[self._seat], pose, size)
        set_visible(self._hiding, is_pictured and pose.heading != 0)
        for node in (self.stack.node, self._piece.node):
            if is_pictured and pose.heading == 0:
                node.set_attrib(opening_scissor(layout, layout.stands[self._seat], pose, size))
            else:
                node.clear_attrib(p3d.ScissorAttrib.get_class_type())

    def draw(self, game: Game, happened: Sequence[events.Event], now: float) -> None:
        for event in happened:
            if isinstance(event, events.HardDropped) and not self._assets.settings.access.reduced_motion:
                # A clear throws cubes of its own, and leaves nothing for the dust to rise from.
                has_cleared = game.last_lock is not None and game.last_lock.lines > 0
                self._impact.show(event, now, raises_dust=not has_cleared)
        self.stack.take_in(game, happened, now)
        self.stack.draw(now)
        # The ghost would give away a stack that has faded.
        self._piece.draw(game, with_ghost=self.stack.visibility > 0)
        self._previews.draw(game)
        self._get_ready_for_a_lock(game)
        self._impact.draw(now)
        # The well dips by whole pixels, so that its blocks stay sharp.
        pixels = round(self._impact.dip * self._assets.settings.video.dip * self._pixels_a_unit)
        if (dip := pixels / self._pixels_a_unit) != self._dip:
            self._dip = dip
            self._cells.set_z(-dip)

    def _get_ready_for_a_lock(self, game: Game) -> None:
        """A quiet frame makes one mesh that the next lock will need, since a lock's frame is the busiest."""
        self._quiet_frames = 0 if self.is_busy else self._quiet_frames + 1
        if self._quiet_frames > FRAMES_FOR_OTHERS and not self._piece.get_ready_for_the_next(game):
            self._previews.get_ready(game)

    @property
    def is_busy(self) -> bool:
        return self._backdrop.effort == AT_A_LOCK

    def close(self) -> None:
        self._stage.redrawing.boards.pop(self, None)
        self.root.remove_node()
