"""The view of a game in a pit."""

from collections.abc import Sequence
from typing import Any

import panda3d.core as p3d

from blockwell.play.outline import Target
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Cell
from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.backdrop.picture import Still
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Flight, Pose
from blockwell.scene.base.stage import Stage, as_overlay, set_visible, shifted
from blockwell.scene.pit.camera import SIDE_HEADING, over_the_valley, shaft_pose, side_pose
from blockwell.scene.pit.scene import PitScene
from blockwell.ui.game.callout import Callout
from blockwell.ui.game.countdown import CountdownView
from blockwell.ui.game.pit_hud import Caps, PitHud
from blockwell.ui.game.pit_layout import lay_out_pit
from blockwell.ui.game.readout import Readout, plain_readout
from blockwell.ui.game.view import View
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import Fonts

FLIGHT_SECONDS = 0.4
TURNS_A_SECOND = 14
"""How fast the pit turns to a new heading, as a multiple of the remaining angle in each second."""


class PitView(View):
    """Shows a game in a pit: its scene, boards, callout, countdown and two cameras.

    `view_for` makes it. While the camera rests, the pit's shell and the frames of the boards are part of the
    backdrop's picture. Whenever that picture cannot show them, they are drawn live. Two pits share one
    camera, and the view of seat 0 gives the backdrop both shells.
    """

    def __init__(
        self,
        stage: Stage,
        assets: Assets,
        backdrop: Backdrop,
        ruleset: Ruleset,
        seat: int = 0,
        seats: int = 1,
    ) -> None:
        super().__init__(stage, assets, ruleset, seat, seats)
        self._backdrop = backdrop
        self.scene = PitScene(stage, assets, ruleset.size)
        self._overlay = stage.overlay.attach_new_node("round the pit", sort=-2)
        self._hud = PitHud(self._overlay, assets, ruleset)
        self._over_pit = self._overlay.attach_new_node("over the pit")
        self._callout = Callout(self._over_pit, assets)
        self._count_surface = self._over_pit.attach_new_node("count")
        self.countdown = CountdownView(self._count_surface, assets)
        self._caps: Caps = {}
        self.lay_out()
        self._pose = self._departure = self._rest
        self._heading = self._heading_from(self._rest, 0)
        self._moved_at = 0.0

    def lay_out(self, caps: Caps | None = None) -> None:
        stage, size = self._stage, self._ruleset.size
        self._caps = caps or self._caps
        self._camera = self._assets.settings.video.pit_camera
        share = (stage.page[0] - 2 * self.side_margin) / self._seats
        self._offsets = [round((seat - (self._seats - 1) / 2) * share) for seat in range(self._seats)]
        """How far right of the page's middle each pit stands."""
        self._overlay.set_x(self._offsets[self._seat])
        layout = self._layout = lay_out_pit((share, stage.page[1]))
        room = layout.pit.in_pixels(stage.zoom)
        self._side = side_pose(size, room)
        self._rest = self._side if self._camera == "side" else shaft_pose(size, room)
        self._behind = self._side if self._camera == "side" else over_the_valley(stage.size)
        self.fonts = Fonts(stage.zoom, self._assets.settings.access.large_text)
        self._hud.lay_out(layout, self.fonts, self._caps)
        self.notice_top = layout.notice_top(from_the_side=self._camera == "side")
        self._stills: dict[float, Still] = {}
        x, y = layout.pit.middle
        self._over_pit.set_pos(x, 0, -y)
        self._count_surface.set_z(-280)
        self._callout.lay_out(self.fonts, None, 390, 52 - min(layout.pit.width, layout.pit.height) / 2)

    def kept_clear(self) -> list[Box]:
        _is_upright, *boxes = self._layout
        return [box._replace(x=box.x + self._offsets[self._seat]) for box in boxes]

    def swing_in(self, seconds: float) -> None:
        self._departure = self._side
        self._flight = Flight(seconds)

    def conceal(self, concealed: bool) -> None:
        self.scene.conceal(concealed)
        set_visible(self._hud.concealable, not concealed)

    def _outline(self, cells: Sequence[Cell]) -> None:
        self.scene.outline(cells)

    def _draw_plan(self, stage: Sequence[Target], in_play: str) -> None:
        self.scene.plan(stage, in_play)

    def draw(self, game: Game, now: float, readout: Readout | None = None) -> None:
        if self._camera != self._assets.settings.video.pit_camera:
            self.lay_out()
            self._departure = self._pose
            self._flight = Flight(FLIGHT_SECONDS)
        self._call_out(game, now, readout)
        shot, ahead = self.shots(self._behind, game, self._assets)
        self._move_camera(now)
        rest = self._heading_from(self._rest, round(self.orbit))
        moving = (self._pose, self._heading) != (self._rest, rest)
        if self._seat == 0:
            self._backdrop.draw(self._still_at(rest % 360), shot, now, moving, ahead)
        live = not self._backdrop.has_the_panels
        self.scene.look_from(self._pose, self._heading, shot.hour, live, self._offsets[self._seat])
        set_visible(self._hud.frames, live)
        self.scene.stack.set_visibility(self.visibility)
        self.scene.draw(game, self.happened, now, self.shows_holes)
        self._hud.draw(game, readout or plain_readout(game), self.quarters, self._camera)
        self._callout.draw(now)
        self.happened.clear()

    def close(self) -> None:
        self.scene.close()
        self._overlay.remove_node()

    def _heading_from(self, pose: Pose, orbit: float) -> float:
        return orbit * 90 + SIDE_HEADING * (90 - pose.pitch) / (90 - self._side.pitch)

    def _still_at(self, heading: float) -> Still:
        """Return the shell and the boards' frames at this heading, for the backdrop to paint."""
        if heading not in self._stills:
            node: p3d.NodePath[Any] = p3d.NodePath("still")
            for offset in self._offsets:
                shell = self.scene.shell(self._rest, heading)
                shell.reparent_to(node)
                frames = self._hud.frames.get_child(0).copy_to(node)
                frames.set_transform(as_overlay(self._rest, self._stage.zoom))
                # They leave their depth, so that nothing in the village is drawn over them.
                frames.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_always))
                frames.set_depth_write(True, 1)
                for part in (shell, frames) if offset else ():
                    part.set_transform(
                        shifted(self._rest, offset * self._stage.zoom).compose(part.get_transform())
                    )
            self._stills[heading] = Still(node, self._rest)
        return self._stills[heading]

    def _move_camera(self, now: float) -> None:
        reduced_motion = self._assets.settings.access.reduced_motion
        self._pose = self._fly(now, reduced_motion)
        wanted = self._heading_from(self._pose, self.orbit)
        left = (wanted - self._heading) * max(1 - (now - self._moved_at) * TURNS_A_SECOND, 0)
        if reduced_motion or abs(left) <= 0.1:
            left = 0
        self._heading = wanted - left
        self._moved_at = now
