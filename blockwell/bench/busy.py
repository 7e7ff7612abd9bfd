"""The real app, in a folder of its own, played harder than any person could."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from blockwell.app.app import App
from blockwell.app.window import Window
from blockwell.play.setup import MatchSetup
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.router import Router
from blockwell.store.config import Config, load_config
from blockwell.store.profile import Profile
from blockwell.valley.blocks import Block
from blockwell.village.sites import SITES

FRAMES_A_KEY = 4
WELL = Position(tuple(("IOTSZJL" * 3)[row % 7 :][:9] + "." for row in range(16)), "II", hold="T")
WELL_KEYS = ("x", *["arrow_right"] * 4, "space")
PIT = Position(("X" * 24 + "." + "X" * 24,) * 17, ("I3",) * 2, hold="T4")
PIT_KEYS = ("e", "arrow_left", "arrow_right", "d", "w", "space")


def new_profile(folder: Path, config: Config, built: int = len(SITES)) -> Profile:
    """Open the folder of a player who needs no lessons, and in whose village so many landmarks stand."""
    settings = config.settings.with_value("game", "taught", True).with_value("game", "pit_taught", True)
    profile = Profile(folder, settings)
    if lacking := sum(site.price for site in SITES[:built]) - profile.journey.blocks:
        profile.valleys.earn(Counter({Block.GREY: lacking}))
        profile.journey.unveil(built)
    return profile


@contextmanager
def new_app(window: Window, read_time: Callable[[], float], built: int = len(SITES)) -> Iterator[App]:
    config = load_config()
    with (
        TemporaryDirectory() as folder,
        closing(new_profile(Path(folder), config, built)) as profile,
        closing(App(window, config, profile, read_time)) as app,
    ):
        yield app


class BusyGame:
    """A well 16 rows full with a Quad every 0.4 s, or a pit 17 layers full with a Triple."""

    def __init__(self, app: App, ruleset: Ruleset, mode: str = "zen") -> None:
        self._app = app
        self._position, keys = (PIT, PIT_KEYS) if ruleset.size.is_pit else (WELL, WELL_KEYS)
        # Only a game that makes no record may have its stack set again and again.
        unranked = structs.replace(app.config.modes[mode].setup(ruleset).mode, ranking="none")
        Router(app).play(MatchSetup(ruleset, unranked, seed=1).with_position(self._position))
        screen = app.screens[0]
        assert isinstance(screen, PlayScreen)
        self.screen = screen
        screen.wells.first.swing_in(0.01)
        self._script = cycle(
            [None, *[each for key in keys * 2 for each in (key, *[""] * (FRAMES_A_KEY - 1))]]
        )

    def resume(self) -> None:
        while self._app.screens[-1] is not self.screen:
            self._app.pop()
        self.screen.play.count_in(0)

    def press_keys(self) -> None:
        """Press the next keys. Call it once before each frame."""
        if not self.screen.session.is_running:
            self.resume()
        key = next(self._script)
        if key is None:
            self.screen.play.match.rearrange(self._position)
        elif key:
            self._app.key_down(key)
            self._app.key_up(key)
