"""The village's figures, as they move over one picture of it."""

import math
from typing import Any

import panda3d.core as p3d

from blockwell.scene.base.areas import Area
from blockwell.scene.base.assets import Assets
from blockwell.scene.village.cast import Cast, Casting
from blockwell.scene.world.figures import Troupe, figures_root, lay_over_a_picture, new_places
from blockwell.scene.world.sight import Sight

CAST_SECONDS, RECAST_SECONDS = 2.0, 1.5
"""A cast holds for the first. The next is found after the second, in a frame that has the time."""

Newcomers = tuple[int, float, float]
"""For a landmark that is being unveiled: its stage, its own clock, and the size of its people."""


class MovingFigures:
    """Draws only the figures that can be seen, with as few Geoms as it can."""

    def __init__(self, assets: Assets, troupe: Troupe, sight: Sight) -> None:
        self._troupe, self._sight = troupe, sight
        numbers = troupe.of_stages(0, sight.built)
        self._casting = Casting(sight, {number: troupe.figures[number] for number in numbers})
        self._places, self._next_places = new_places(), new_places()
        self._shown: object = None
        self._next: object = None
        """The moment for which the next places were worked out."""
        self.node: p3d.NodePath[Any] = figures_root(assets, sight.pose, sight.light, self._places)
        lay_over_a_picture(self.node, sight)
        self._cast = Cast({}, [])
        self._cast_from = self._cast_until = -math.inf
        self._sides: dict[Area, p3d.NodePath[Any]] = {}

    def move(self, seconds: float, newcomers: Newcomers | None, is_busy: bool) -> list[Area]:
        """Show the figures as they are at a time, and return where anything has changed."""
        if self._casting.is_empty or (seconds, newcomers) == self._shown:
            return []
        self._shown = (seconds, newcomers)
        changed = self._cast.ground
        if newcomers:
            # They go by a clock of their own, and so may be anywhere.
            changed = self._recast(0, math.inf)
        elif not self._cast_from <= seconds <= self._cast_until or (
            seconds >= self._cast_from + RECAST_SECONDS and not is_busy
        ):
            changed = self._recast(seconds, seconds + CAST_SECONDS)
        self.work_out(seconds, newcomers)
        self._places.set_data(self._next_places.get_data())
        # The window draws a frame only if a node has changed, and a change of the places is not one.
        self.node.node().mark_bounds_stale()
        return changed

    def work_out(self, seconds: float, newcomers: Newcomers | None = None) -> None:
        """Find the places that the next `move` will need."""
        if (seconds, newcomers) == self._next:
            return
        self._next = (seconds, newcomers)
        self._troupe.move(self._next_places, self._cast.numbers, seconds)
        if newcomers:
            stage, own_seconds, grown = newcomers
            self._troupe.move(self._next_places, self._troupe.of_stages(stage, stage + 1), own_seconds, grown)

    def _recast(self, start: float, end: float) -> list[Area]:
        """Return the ground of the last cast and of the new one."""
        before, self._cast = self._cast, self._casting.cast(start, end)
        self._cast_from, self._cast_until = start, end
        if self._cast.sides != before.sides:
            self._next = None
            for side in list(self._sides):
                if self._cast.sides.get(side) != before.sides[side]:
                    self._sides.pop(side).remove_node()
            for side, numbers in self._cast.sides.items():
                if side not in self._sides:
                    node = self._sides[side] = self._troupe.node(numbers, self._sight.light)
                    node.set_attrib(p3d.ScissorAttrib.make(*side.shares_of(self._sight.size)))
                    node.reparent_to(self.node)
        return list(dict.fromkeys([*before.ground, *self._cast.ground]))
