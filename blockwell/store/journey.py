"""The player's progress on the Journey."""

from collections.abc import Callable
from pathlib import Path

from blockwell.formats.journey import decode_progress, encode_progress
from blockwell.play.modes import Mode
from blockwell.store.course import load_course
from blockwell.store.safe_file import SafeFile
from blockwell.store.saved_value import SavedValue
from blockwell.valley.stock import Stock
from blockwell.village.progress import Progress, Standing, standing_for
from blockwell.village.sites import star_pay


def stage_of(mode: Mode) -> int | None:
    """Return a challenge's stage, or None for any other mode, even a player's own of the same name."""
    return load_course().stage_of(mode.name) if mode.is_shipped else None


class JourneyStore:
    """Keeps journey.json, and works out from it and the stock how much of the village stands."""

    def __init__(self, folder: Path, stock: Stock, warn: Callable[[str], None]) -> None:
        file = SafeFile(folder / "journey.json", encode_progress, decode_progress, warn)
        self.saved = SavedValue(file, Progress(), warn)
        self._stock = stock

    @property
    def progress(self) -> Progress:
        return self.saved.now

    @property
    def blocks(self) -> int:
        return self.progress.blocks(self._stock.earned.total())

    @property
    def standing(self) -> Standing:
        return standing_for(self.blocks)

    @property
    def to_unveil(self) -> range:
        """The landmarks that are finished, and have not been shown to the player yet."""
        return range(self.progress.unveiled, self.standing.built)

    def is_open(self, name: str) -> bool:
        return load_course().is_open(name, self.progress, self.standing.built)

    def next_to_play(self, after: str = "") -> str | None:
        return load_course().next_to_play(self.progress, self.standing.built, after)

    def add_stars(self, mode: Mode, stars: int) -> int:
        """Take in the stars of a game, and return how many blocks they have paid."""
        stage = stage_of(mode)
        if stage is None or not stars:
            return 0
        self.saved.sync()  # Another window may have won these very stars.
        new = max(stars - self.progress.stars_in(mode.name), 0)
        if new:
            self.saved.change(lambda progress: progress.with_win(mode.name, stars, star_pay(stage)))
        return new * star_pay(stage)

    def unveil(self, count: int) -> None:
        self.saved.change(lambda progress: progress.with_unveiled(count))
