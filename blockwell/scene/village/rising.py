"""Keeps the meshes of a rising landmark up to date, without much work in any one frame."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import panda3d.core as p3d

from blockwell.scene.base.assets import Assets
from blockwell.scene.village.site import blueprint_mesh, blueprint_node, faces_to_come, fresh_node, laid_faces
from blockwell.scene.world.daylight import Light
from blockwell.scene.world.land import LandMesher
from blockwell.valley.faces import together
from blockwell.village.landmarks import Landmark
from blockwell.village.progress import Standing


class Work(NamedTuple):
    """How far one landmark has come."""

    landmark: Landmark
    laid: int
    before: int
    """The cells from this one on have just been laid."""

    @classmethod
    def of(cls, landmark: Landmark, stage: int, now: Standing, before: Standing | None = None) -> "Work":
        cells = len(landmark.order)
        return cls(landmark, now.cells_of(stage, cells), (before or now).cells_of(stage, cells))


class Rising:
    """Holds the nodes of a site under `node`, which goes under a `site_root`."""

    def __init__(self, assets: Assets) -> None:
        self._assets, self._mesher = assets, LandMesher(assets)
        self.node: p3d.NodePath[Any] = p3d.NodePath("rising")
        self._begun: tuple[Work, float] | None = None
        self._making: Iterator[bool] = iter(())
        self.is_at_work = False
        """Whether its nodes have yet to catch up."""

    def follow(self, work: Work, light: Light, is_busy: bool = False) -> bool:
        """Do a frame's share of the meshing, unless it `is_busy`, and say whether the nodes have changed.

        Another landmark is made at once, since the last one must not show in its place. Otherwise what has
        been begun is finished first, or a fast player would never see a change.
        """
        is_another = self._begun is None or self._begun[0].landmark is not work.landmark
        if is_another or (not self.is_at_work and self._begun != (work, light["stars"])):
            self._begun = (work, light["stars"])
            self._making, self.is_at_work = self._make(work, light), True
        if is_another:
            return any(self._making)
        return not is_busy and next(self._making, False)

    def _make(self, work: Work, light: Light) -> Iterator[bool]:
        faces = []
        for some in laid_faces(work.landmark, work.laid):
            faces.append(some)
            yield False
        nodes = [self._mesher.node("laid", together(faces))]
        yield False
        if work.before < work.laid:
            nodes.append(fresh_node(self._assets, work.landmark, work.before, work.laid))
            yield False
        to_come = faces_to_come(work.landmark, work.laid)
        yield False
        blueprint = blueprint_mesh(self._assets, to_come, light)
        yield False
        nodes.append(blueprint_node(self._assets, blueprint, light))
        yield False
        self.node.node().remove_all_children()
        for node in nodes:
            node.reparent_to(self.node)
        self.is_at_work = False
        yield True
