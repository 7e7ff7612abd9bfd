"""The village as the window shows it."""

from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.stage import Stage
from blockwell.scene.valley.tour import Tour
from blockwell.scene.village.layer import VillageLayer
from blockwell.scene.village.rising import Work
from blockwell.scene.world.scenery import Scenery
from blockwell.store.profile import Profile
from blockwell.village.progress import Standing, standing_for

LONGEST_STEP = 0.1


class VillageShow:
    """Keeps the village's meshes and its clock, and draws what moves in it over the backdrop.

    `App` owns it, and calls `draw` in every frame, after the screens. It only shows the player's progress.
    """

    def __init__(self, stage: Stage, assets: Assets, backdrop: Backdrop, profile: Profile) -> None:
        self._stage, self._assets, self._backdrop = stage, assets, backdrop
        self._journey, self._village = profile.journey, profile.valleys.village
        self.landmarks = self._village.landmarks
        self.raise_the_sites()
        self.scenery = Scenery(assets, self._village.valley, self._village)
        self.layer = VillageLayer(stage, assets, self.scenery, backdrop.over)
        self.seconds = 0.0
        """The clock by which the figures move."""
        self.is_paused = False
        """A screen sets this in each frame in which the village is to stand still."""
        self.is_busy = False
        """Whether this frame has no time to spare for slow work. `App` and the screens set it."""
        self.in_flight = 0
        """How many blocks have been earned and are not shown yet, since they are on their way."""
        self._drawn_at: float | None = None

    @property
    def standing(self) -> Standing:
        return standing_for(max(self._journey.blocks - self.in_flight, 0))

    def work(self, stage: int, before: Standing | None = None) -> Work:
        return Work.of(self.landmarks[stage], stage, self.standing, before)

    def raise_the_sites(self) -> None:
        """Bring the valley itself up to date. Screens do this as they open, and never in play."""
        self._village.raise_to(self._journey.standing)

    def take_the_frame(self) -> None:
        """Say that this frame has done a slow piece of work, so that any other waits."""
        self.is_busy = True
        # Flying blocks cover so much of the window that finding what has changed would spare little.
        self._backdrop.is_hurried |= self.in_flight > 0

    def new_layer(self) -> VillageLayer:
        return VillageLayer(self._stage, self._assets, self.scenery, self._stage.root)

    def new_tour(self, hour: int, shows_plans: bool = False) -> Tour:
        self.raise_the_sites()
        return Tour(self._stage, self._assets, self._backdrop, self.scenery, hour, shows_plans)

    def draw(self, now: float) -> None:
        settings = self._assets.settings
        if self._drawn_at is not None and not (self.is_paused or settings.access.reduced_motion):
            self.seconds += min(now - self._drawn_at, LONGEST_STEP)
        self._drawn_at, self.is_paused = now, False
        sight = self._backdrop.sight if settings.video.village and not self._backdrop.is_covered else None
        standing = self.standing
        if sight:
            self._village.finish_up_to(standing.built)
        self.layer.dim(self._backdrop.brightness)
        self._backdrop.keep_what_is_over(self.layer.draw(sight, standing, self.seconds, is_busy=self.is_busy))
        if self.layer.is_at_work and not self.is_busy:
            self.take_the_frame()

    def close(self) -> None:
        self.layer.close()
