"""The village from a camera that the game moves: the Journey's map, and each landmark from close by."""

from typing import Any

import panda3d.core as p3d

from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.easing import share
from blockwell.scene.base.stage import Stage, set_visible
from blockwell.scene.valley.photograph import Photograph
from blockwell.scene.valley.scene import ValleyScene
from blockwell.scene.village.layer import VillageLayer
from blockwell.scene.village.site import blueprint_mesh, blueprint_node, faces_to_come, site_root
from blockwell.scene.world.scenery import Scenery

FADE_SECONDS = 0.3
UNDER_THE_MENUS = -1


class Tour:
    """Covers the whole window with the village, and fades in over whatever was there.

    A menu calls `draw` in every frame, and then draws `layer` with the scene's sight. What lies under the
    tour is neither drawn nor painted until `hide` or `close`.
    """

    def __init__(
        self,
        stage: Stage,
        assets: Assets,
        backdrop: Backdrop,
        scenery: Scenery,
        hour: int,
        shows_plans: bool = False,
    ) -> None:
        """With `shows_plans`, the landmarks that are still to come stand there as blueprints."""
        self._stage, self._assets, self._backdrop = stage, assets, backdrop
        self._root = stage.overlay.attach_new_node("tour", sort=UNDER_THE_MENUS)
        self._root.set_bin("unsorted", 0, 1)
        self._root.hide()
        self.scene = ValleyScene(stage, assets, scenery)
        self.scene.hour = hour
        self.scene.picture.reparent_to(self._root)
        self._plans = self._plans_of(scenery) if shows_plans else []
        for plans in self._plans:
            plans.instance_to(self.scene.root)
        self._photograph = Photograph(stage, assets, self.scene, lambda: self._plans)
        self._life = self._root.attach_new_node("life")
        self.layer = VillageLayer(stage, assets, scenery, self._life)
        self._shown_at: float | None = None

    @property
    def is_showing(self) -> bool:
        return self._shown_at is not None

    @property
    def is_finished(self) -> bool:
        """Whether it covers the window with its best picture."""
        return self._photograph.is_finished and self._stage.root.is_hidden()

    def draw(self, pose: Pose, now: float, paints: bool = True) -> None:
        """`paints` is False for a camera that is about to move, which would waste a painting."""
        self.scene.fixed_pose = pose
        self._backdrop.is_covered = True
        # Nothing is seen until the land is whole, so no time is spent on drawing it before then.
        self.scene.add_far_land()
        if not self.scene.is_complete:
            return
        self.scene.draw()
        self._photograph.draw(paints)
        if self._shown_at is None:
            self._shown_at = now
        opacity = share(now - self._shown_at, FADE_SECONDS)
        self._root.show()
        self._root.set_alpha_scale(opacity)
        self.scene.picture.set_transparency(
            p3d.TransparencyAttrib.M_alpha if opacity < 1 else p3d.TransparencyAttrib.M_none
        )
        set_visible(self._stage.root, opacity < 1)
        # Figures cannot fade, and would float before the view that the tour is fading in over.
        set_visible(self._life, opacity > 0.5)

    def hide(self) -> None:
        self._root.hide()
        self._stage.root.show()
        self._backdrop.is_covered = False

    def close(self) -> None:
        self.hide()
        self.layer.close()
        self._photograph.close()
        self.scene.close()
        self._root.remove_node()

    def _plans_of(self, scenery: Scenery) -> "list[p3d.NodePath[Any]]":
        assert scenery.village
        light = self.scene.light()
        root = site_root(light)
        for landmark in scenery.village.landmarks[scenery.built + 1 :]:
            mesh = blueprint_mesh(self._assets, faces_to_come(landmark, 0), light)
            blueprint_node(self._assets, mesh, light).reparent_to(root)
        return [root]
