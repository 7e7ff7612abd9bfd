"""All that changes in the village, drawn over a picture of it."""

from typing import Any

import panda3d.core as p3d

from blockwell.scene.backdrop.backdrop import VILLAGE_SORT
from blockwell.scene.base.areas import Area, without_all
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage, set_visible
from blockwell.scene.village.moving import MovingFigures, Newcomers
from blockwell.scene.village.patch import SitePatch
from blockwell.scene.village.rising import Work
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.sight import Sight
from blockwell.village.progress import Standing

STEPS_A_SECOND, STEPS_IN_SOFTWARE = 60, 20
"""In software a step of the figures costs nearly as much as all the rest of a frame."""


class VillageLayer:
    """Draws the rising landmark and the figures of the finished ones.

    It has a `Sight` of the picture under it, whose depth lets hills, houses and the tower hide what it draws.
    So it can never cover the well or a board, and the picture is not painted again when something moves.
    """

    def __init__(self, stage: Stage, assets: Assets, scenery: Scenery, parent: "p3d.NodePath[Any]") -> None:
        assert scenery.village
        self._stage, self._assets, self._scenery = stage, assets, scenery
        self._landmarks = scenery.village.landmarks
        self.node = parent.attach_new_node("village")
        self.node.set_bin("background", VILLAGE_SORT)
        self.node.set_depth_test(True)
        self.node.set_depth_write(True)
        self._figures: MovingFigures | None = None
        self._patch = SitePatch(stage, assets, self.node)
        self._under_the_patch: list[Area] = []
        self._sight: Sight | None = None
        self._brightness = 1.0
        self._steps = STEPS_IN_SOFTWARE if stage.in_software else STEPS_A_SECOND
        self.newcomers: Newcomers | None = None

    @property
    def is_at_work(self) -> bool:
        """Whether the rising landmark takes a share of each frame that is not busy."""
        return self._patch.is_at_work

    def draw(
        self,
        sight: Sight | None,
        now: Standing,
        seconds: float,
        before: Standing | None = None,
        is_busy: bool = False,
    ) -> list[Area]:
        """Return where anything has changed. Cells laid since the standing `before` have gold edges."""
        everywhere = [Area(0, 0, *self._stage.size)]
        has_changed = self.node.is_hidden() != (sight is None)
        set_visible(self.node, sight is not None)
        if sight is None:
            return everywhere if has_changed else []
        if sight is not self._sight:
            has_changed = True
            self._look_from(sight)
        # The picture decides which site is drawn, so a landmark stays here until it has been painted in.
        if sight.built < len(self._landmarks):
            work = Work.of(self._landmarks[sight.built], sight.built, now, before)
            has_changed |= self._patch.draw(sight, work, is_busy)
        else:
            self._patch.card.hide()
        moved = self._move(seconds, is_busy)
        if has_changed:
            area = None if self._patch.card.is_hidden() else self._patch.area
            self._under_the_patch = without_all(area, sight.shelters.all) if area else []
        if has_changed or (moved and not sight.shelters.towers):
            return everywhere
        # The patch is see-through at its edges, so it too is wiped before all is drawn again.
        return moved + self._under_the_patch if moved else []

    def dim(self, brightness: float) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            self.node.set_color_scale(brightness, brightness, brightness, 1)

    def close(self) -> None:
        self._patch.close()
        self.node.remove_node()

    def _look_from(self, sight: Sight) -> None:
        self._sight = sight
        if self._figures:
            self._figures.node.remove_node()
            self._figures = None
        if sight.built and not sight.has_figures:
            self._figures = MovingFigures(self._assets, self._scenery.troupe(), sight)
            self._figures.node.reparent_to(self.node, sort=-1)

    def _move(self, seconds: float, is_busy: bool) -> list[Area]:
        if self._figures is None:
            return []
        step = round(seconds * self._steps)
        moved = self._figures.move(step / self._steps, self.newcomers, is_busy or self.is_at_work)
        # The next step may fall in the frame of a lock, which has no time to work it out.
        if not is_busy and self.newcomers is None:
            self._figures.work_out((step + 1) / self._steps)
        return moved
