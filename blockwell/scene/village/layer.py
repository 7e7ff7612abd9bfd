"""All that changes in the village, drawn over a picture of it."""

from itertools import chain
from typing import Any

import panda3d.core as p3d

from blockwell.scene.backdrop.backdrop import VILLAGE_SORT
from blockwell.scene.base.areas import Area, covering, without_all
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage, set_visible
from blockwell.scene.village.patch import SitePatch
from blockwell.scene.village.rising import Work
from blockwell.scene.world.figures import figures_root, lay_over_a_picture, new_places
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
        self._figures = self.node.attach_new_node("figures")
        self._patch = SitePatch(stage, assets, self.node)
        self._places = [new_places() for _landmark in self._landmarks]
        self._next_places = [new_places() for _landmark in self._landmarks]
        self._next: object = None
        """The step for which those places were worked out."""
        self._in_view: dict[int, list[Area]] = {}
        """Where each figure of each landmark may be seen."""
        self._travellers: list[tuple[int, p3d.NodePath[Any], tuple[p3d.LPlanef, p3d.LPlanef]]] = []
        """The nodes whose figures may all leave their side of the tower, with its edges."""
        self._stepping_ground: list[Area] = []
        self._sight: Sight | None = None
        self._moved: object = None
        self._brightness = 1.0
        self._steps = STEPS_IN_SOFTWARE if stage.in_software else STEPS_A_SECOND
        self.newcomers: tuple[int, float, float] | None = None
        """For a landmark that is being unveiled: its stage, its own clock, and the size of its people."""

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
        if has_changed:
            self._stepping_ground = self._ground_of(sight) if sight.shelters.towers else everywhere
        step = round(seconds * self._steps)
        has_moved = self._move(step)
        # The next step may fall in the frame of a lock, which has no time to work it out.
        if not is_busy and self.newcomers is None:
            self._work_out(step + 1)
        if has_changed:
            return everywhere
        return self._stepping_ground if has_moved else []

    def dim(self, brightness: float) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            self.node.set_color_scale(brightness, brightness, brightness, 1)

    def close(self) -> None:
        self._patch.close()
        self.node.remove_node()

    def _look_from(self, sight: Sight) -> None:
        self._sight = sight
        self._moved = self._next = None
        self._figures.remove_node()
        self._figures = figures_root(self._assets, sight.pose, sight.light)
        self._figures.reparent_to(self.node, sort=-1)
        lay_over_a_picture(self._figures, sight)
        troupe = self._scenery.troupe
        stages = range(0 if sight.has_figures else sight.built)
        self._in_view = {}
        for stage in stages:
            if shares := list(filter(None, map(sight.projection.area, troupe(stage).ranges))):
                self._in_view[stage] = list(map(sight.pixels_of, shares))
        self._travellers = []
        # Half of the figures' pixels would lie behind the tower, so each side of it is drawn by itself.
        for side in _sides(sight):
            parent = self._figures.attach_new_node("side")
            left, right, bottom, top = side.shares_of(sight.size)
            parent.set_attrib(p3d.ScissorAttrib.make(left, right, bottom, top))
            for stage, areas in self._in_view.items():
                if not any(map(side.overlaps, areas)):
                    continue
                node = troupe(stage).node(self._places[stage], sight.light)
                node.reparent_to(parent)
                if not any(side.left < area.left and area.right < side.right for area in areas):
                    edges = sight.projection.edge(left), sight.projection.edge(right)
                    self._travellers.append((stage, node, edges))

    def _ground_of(self, sight: Sight) -> list[Area]:
        """Return areas that hold all that it draws, and leave out the well and the boards."""
        areas = list(chain(*self._in_view.values()))
        if self._patch.area and not self._patch.card.is_hidden():
            areas.append(self._patch.area)
        shelters = (*sight.shelters.towers, *sight.shelters.boards)
        return [part for area in covering(areas) for part in without_all(area, shelters)]

    def _move(self, step: int) -> bool:
        if not self._in_view or (step, self.newcomers) == self._moved:
            return False
        self._moved = (step, self.newcomers)
        self._work_out(step)
        for stage in self._in_view:
            self._places[stage].set_data(self._next_places[stage].get_data())
        for stage, node, edges in self._travellers:
            set_visible(node, self._scenery.troupe(stage).is_between(self._places[stage], *edges))
        # The window draws a frame only if a node has changed, and a change of the places is not one.
        self._figures.node().mark_bounds_stale()
        return True

    def _work_out(self, step: int) -> None:
        if (step, self.newcomers) == self._next:
            return
        self._next = (step, self.newcomers)
        for stage in self._in_view:
            if self.newcomers and self.newcomers[0] == stage:
                self._scenery.troupe(stage).move(self._next_places[stage], *self.newcomers[1:])
            else:
                self._scenery.troupe(stage).move(self._next_places[stage], step / self._steps)


def _sides(sight: Sight) -> list[Area]:
    """Return the columns beside the towers, and what is above and below each tower."""
    (width, height), towers = sight.size, sight.shelters.towers
    columns = [Area(max(tower.left, 0), 0, min(tower.right, width), height) for tower in towers]
    rest = [part for column, tower in zip(columns, towers, strict=True) for part in column.without(tower)]
    return [*without_all(Area(0, 0, width, height), columns), *rest]
