"""The view of a game in a flat well."""

from collections.abc import Sequence
from itertools import product

from msgspec import structs

from blockwell.play.outline import Target
from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Cell
from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import ANGLED, ARRIVING, STRAIGHT, Flight, Pose, frame
from blockwell.scene.base.layout import (
    OPENING_HEIGHT,
    PIXELS_A_UNIT,
    Board,
    Layout,
    Rect,
    lay_out,
    side_by_side,
)
from blockwell.scene.base.stage import Stage
from blockwell.scene.well.scene import WellScene
from blockwell.ui.game.callout import Callout
from blockwell.ui.game.countdown import CountdownView
from blockwell.ui.game.readout import Readout, plain_readout
from blockwell.ui.game.view import View
from blockwell.ui.game.well_hud import WellHud, writing_surface
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import Fonts

TURN_SECONDS = 0.45


def layout_for(ruleset: Ruleset, assets: Assets, size: tuple[int, int], seats: int = 1) -> Layout:
    deal = structs.replace(ruleset.deal, preview=min(ruleset.deal.preview, assets.settings.video.previews))
    ruleset = structs.replace(ruleset, deal=deal)
    return lay_out(ruleset, *size) if seats == 1 else side_by_side(ruleset)


def resting_pose(ruleset: Ruleset, assets: Assets, size: tuple[int, int]) -> Pose:
    return frame(
        layout_for(ruleset, assets, size),
        ANGLED if assets.settings.video.camera == "angled" else STRAIGHT,
        size,
    )


class WellView(View):
    """Shows a game in a flat well: its scene, HUD, callout, countdown and camera.

    `view_for` makes it. With two players there is one view for each seat, and that of seat 0 moves the
    camera.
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
        self.scene = WellScene(stage, assets, backdrop, ruleset, seat)
        self._hud = WellHud(self.scene.root, assets)
        self._callout = Callout(writing_surface(self.scene.root, "callout"), assets)
        self.countdown = CountdownView(writing_surface(self.scene.root, "countdown"), assets)
        self._hud_waits = False
        self.lay_out()
        self._pose = self._departure = self._rest

    def lay_out(self, caps: object = None) -> None:
        (width, height), zoom = self._stage.size, self._stage.zoom
        # Each side loses whole pixels, so that the cells' edges still fall between them.
        lift = round(self.foot_margin * zoom / 2)
        size = (max(width - 2 * round(self.side_margin * zoom), 1), max(height - 2 * lift, 1))
        self._camera = self._assets.settings.video.camera
        self.layout = layout_for(self._ruleset, self._assets, size, self._seats)
        alone = self._seats == 1
        self._rest = (
            resting_pose(self._ruleset, self._assets, size) if alone else frame(self.layout, STRAIGHT, size)
        )
        self._rest = self._rest._replace(shift_y=self._rest.shift_y - lift)
        self.fonts = Fonts(self._rest.scale / PIXELS_A_UNIT, self._assets.settings.access.large_text)
        self.scene.lay_out(self.layout, self._rest.scale)
        self._hud.lay_out(self.layout, self.fonts)
        # The callout never covers the well. It goes beside the tower's foot, or below in a narrow window.
        if self.layout.upright:
            self._callout.lay_out(self.fonts, None, 390, -47)
        elif self.side_margin:
            self._callout.lay_out(
                self.fonts, -(self.layout.opening.half_width + 0.9) * PIXELS_A_UNIT, 210, 100
            )
        else:
            right = -(self.layout.opening.half_width + 4.7) * PIXELS_A_UNIT
            self._callout.lay_out(
                self.fonts, right, self._rest.reach_left(size[0]) * PIXELS_A_UNIT + right - 22, 121
            )
        self._departure = frame(self.layout, ARRIVING if alone else STRAIGHT, size, zoom=0.86)

    @property
    def needs_the_foot(self) -> bool:
        return self._seats == 1 and self.layout.upright and self._callout.is_showing

    @property
    def has_written(self) -> bool:
        return self._hud.has_written

    @property
    def level_pose(self) -> Pose:
        return self._rest

    def kept_clear(self) -> list[Box]:
        half, stand, zoom = self.layout.opening.half_width, self.layout.stands[self._seat], self._stage.zoom
        boxes = []
        for board in (Board(Rect(-half, 0, half, OPENING_HEIGHT)), *self.layout.boards.values()):
            left, bottom, right, top = board.rect
            corners = product((left + stand, right + stand), [board.y], (bottom, top))
            across, up = zip(*(self._rest.pixel_of(*corner) for corner in corners), strict=True)
            pixels = (min(across), -max(up), max(across) - min(across), max(up) - min(up))
            boxes.append(Box(*(each / zoom for each in pixels)))
        return boxes

    def swing_in(self, seconds: float) -> None:
        self._flight = Flight(seconds)

    def conceal(self, concealed: bool) -> None:
        self.scene.conceal(concealed)

    def _outline(self, cells: Sequence[Cell]) -> None:
        self.scene.outline([(x, y) for x, y, _ in cells])

    def _draw_plan(self, stage: Sequence[Target], in_play: str) -> None:
        self.scene.plan(stage, in_play)

    def draw(self, game: Game, now: float, readout: Readout | None = None) -> None:
        reduced_motion = self._assets.settings.access.reduced_motion
        if self._camera != self._assets.settings.video.camera:
            self.lay_out()
            self._departure = self._pose
            self._flight = Flight(TURN_SECONDS)
        self._call_out(game, now, readout)
        for event in self.happened:
            if isinstance(event, events.LevelledUp) and not reduced_motion:
                self._hud.pop_level(now)
        self._pose = self._fly(now, reduced_motion)
        shot, ahead = self.shots(self._rest, game, self._assets)
        self.scene.look_from(self._pose, shot, now, ahead)
        self.scene.stack.set_visibility(self.visibility)
        self.scene.draw(game, self.happened, now)
        self._hud_waits = not self._hud_waits and self.has_a_lock_to_show
        if not self._hud_waits:
            self._hud.draw(readout or plain_readout(game), now, self.scene.is_busy)
        self._callout.draw(now)
        self.happened.clear()

    def close(self) -> None:
        self.scene.close()
