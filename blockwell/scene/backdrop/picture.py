"""Says what a picture of the backdrop is of. Two that are equal look the same."""

from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.scene.backdrop.buffers import SHIFTS
from blockwell.scene.base.camera import Pose
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.tower import Tower


class Shot(NamedTuple):
    """Where the backdrop is seen from, and at what hour."""

    pose: Pose
    hour: int


class Still(NamedTuple):
    """A node that is painted over the valley in place of a tower, from its own pose.

    Its owner must draw it until it has been painted.
    """

    node: "p3d.NodePath[Any]"
    pose: Pose


class ValleyView(NamedTuple):
    """Describes what the valley's canvas holds. A draft has only the first of the shifted views."""

    shot: Shot
    scenery: Scenery
    revision: int
    has_figures: bool
    views: int = len(SHIFTS)

    def draft(self) -> "ValleyView":
        return self._replace(views=1)


class Picture(NamedTuple):
    """Describes what the front or the back canvas holds."""

    shot: Shot
    tower: Tower | Still
    view: ValleyView | None

    def draft(self) -> "Picture":
        return self._replace(view=self.view and self.view.draft())

    @property
    def is_aligned(self) -> bool:
        """Whether the valley in it was fully painted, and from the same place as the tower."""
        return self.view is not None and self.view.shot.pose == self.shot.pose and self.view.revision >= 0

    def foreground(self, ground: Scenery | None, light: Light, live: bool) -> "list[p3d.NodePath[Any]]":
        """Return the nodes that stand before the valley, from back to front.

        Unless the valley was painted from exactly this pose, the tower is given its own ground to stand on.
        """
        if isinstance(self.tower, Still):
            return [] if live else [self.tower.node.copy_to(p3d.NodePath())]
        tower = self.tower.lit(light, in_halves=not live)
        if ground is None:
            return [self.tower.lawn(), tower]
        if self.is_aligned and not live:
            return [tower]
        scenery = ground.as_played()
        knoll = scenery.root(light)
        knoll.set_shader_input("behind", 1.0)
        scenery.knoll.node().instance_to(knoll)
        return [knoll, tower]
