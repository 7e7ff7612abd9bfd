"""The order of the Journey's challenges, and which of them are open."""

from msgspec import Struct

from blockwell.village.progress import Progress

STARS_FOR_A_FINALE = 5
"""A stage's last challenge opens with so many of its stars. One from each of the others is enough."""
MOST_STARS = 3


class Stage(Struct, frozen=True):
    landmark: str
    lesson: str
    challenges: tuple[str, ...]
    """The names of its mode files."""

    @property
    def most_stars(self) -> int:
        return MOST_STARS * len(self.challenges)

    def stars(self, progress: Progress) -> int:
        return sum(map(progress.stars_in, self.challenges))


class Course(Struct, frozen=True):
    """A stage of challenges for each landmark. Stages are counted from 0."""

    stages: tuple[Stage, ...]

    def stage_of(self, name: str) -> int | None:
        return next((number for number, stage in enumerate(self.stages) if name in stage.challenges), None)

    def stars(self, progress: Progress) -> int:
        return sum(stage.stars(progress) for stage in self.stages)

    def is_reached(self, stage: int, progress: Progress, built: int) -> bool:
        """Say whether a stage is open. Either rows or skill will do, so that nobody is stuck or held back."""
        if stage <= built or self.stages[stage].stars(progress):
            return True
        return progress.stars_in(self.stages[stage - 1].challenges[-1]) > 0

    def is_open(self, name: str, progress: Progress, built: int) -> bool:
        number = self.stage_of(name)
        if number is None or not self.is_reached(number, progress, built):
            return False
        stage = self.stages[number]
        if name != stage.challenges[-1] or progress.stars_in(name):
            return True
        return stage.stars(progress) >= STARS_FOR_A_FINALE

    def next_to_play(self, progress: Progress, built: int, after: str = "") -> str | None:
        """Return the first open challenge that has not been won, looking on from `after` and then round."""
        names = [name for stage in self.stages for name in stage.challenges]
        start = names.index(after) + 1 if after else 0
        for name in names[start:] + names[:start]:
            if name != after and not progress.stars_in(name) and self.is_open(name, progress, built):
                return name
        return None
