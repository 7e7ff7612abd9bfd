"""What a frame of a busy game costs, with the finished village behind it, off screen."""

import time
from statistics import mean, median
from typing import Any

from msgspec import structs

from blockwell.app.app import PLAN_SORT, TICKS_SORT, App
from blockwell.app.window import Window
from blockwell.bench.busy import BusyGame, new_app
from blockwell.bench.crowded import RecordedMatch
from blockwell.bench.figure import Figure
from blockwell.bench.timing import frame_time, percentile
from blockwell.formats.ruleset import resized
from blockwell.play.setup import MOST_SEATS
from blockwell.rules.shapes import Size
from blockwell.scene.base.stage import geoms_under
from blockwell.store.rulesets import load_ruleset

ROUNDS, FRAMES_A_ROUND = 4, 49
BUILT_BEFORE_THE_LARGEST = 9
"""The clock tower then rises, which is the largest landmark in view."""
FRAMES_OF_RISING, FRAMES_OF_A_MATCH = 600, 300
ROUNDS_OF_A_MATCH = 2
FRAMES_WITH_LEVELS, LINES_A_LEVEL = 900, 56


def measure(window: Window) -> list[Figure]:
    frames, modern = _Frames(window), load_ruleset("modern")
    tasks = [
        window.base.task_mgr.add(frames.note_the_time, "timing", sort)
        for sort in (TICKS_SORT - 1, PLAN_SORT + 1)
    ]
    with new_app(window, frames.clock) as app:
        flat, empty = frames.against_empty(app, BusyGame(app, modern))
        geoms, of_the_village = frames.most_geoms, _village_geoms(app)
        levels = structs.replace(modern.levels, lines=LINES_A_LEVEL)
        game = BusyGame(app, structs.replace(modern, levels=levels), "endless")
        frames.settle(app)
        wholes, pythons = zip(*(frames.play(app, game) for _ in range(FRAMES_WITH_LEVELS)), strict=True)
        pit, _ = frames.against_empty(app, BusyGame(app, resized(load_ruleset("pit"), Size(7, 18, 7))))
        eight = _eight_wells(frames, app)
    with new_app(window, frames.clock, BUILT_BEFORE_THE_LARGEST) as app:
        game = BusyGame(app, modern)
        frames.settle(app)
        rising, our_part = zip(*(frames.play(app, game) for _ in range(FRAMES_OF_RISING)), strict=True)
    window.base.task_mgr.remove([*tasks])
    return [
        Figure("frame", "a frame of play", "ms", flat, "empty window", empty),
        Figure("geoms", "  the game's Geoms, at most", "", geoms),
        Figure("village_geoms", "  the village's, when its figures move", "", of_the_village),
        Figure("painting", "  while levels change, median", "ms", median(wholes), "on one level", flat),
        Figure("painting_p99", "  the same, 99th percentile", "ms", percentile(wholes, 99)),
        Figure("python_median", "  our Python then, median", "ms", median(pythons)),
        Figure("python_p99", "  the same, 99th percentile", "ms", percentile(pythons, 99)),
        Figure("pit_frame", "a frame of a full 7x7x18 pit", "ms", pit, "the flat game", flat),
        eight,
        Figure("rising", "a frame while a landmark rises", "ms", median(rising), "with none rising", flat),
        Figure(
            "rising_python_p99",
            "  our Python then, 99th percentile",
            "ms",
            percentile(our_part, 99),
            "its limit",
            3,
        ),
    ]


def _village_geoms(app: App) -> int:
    return geoms_under(app.village.layer.node)


def _eight_wells(frames: "_Frames", app: App) -> Figure:
    """Set a frame of eight against one of the same bot alone. A median would miss the rewritten tags."""
    means: dict[int, list[float]] = {MOST_SEATS: [], 1: []}
    # They take turns, and the best round of each counts, since other work on the machine only ever adds.
    for seats in [*means] * ROUNDS_OF_A_MATCH:
        game = RecordedMatch(app, seats, FRAMES_OF_A_MATCH)
        frames.settle(app)
        means[seats].append(mean(frames.play(app, game)[0] for _ in range(FRAMES_OF_A_MATCH)))
    eight, one = map(min, means.values())
    return Figure("eight_wells", "a frame of eight wells, mean", "ms", eight, "one well", one)


class _Frames:
    """Runs and times frames. Each counts as 1/60 s to the game, however long it takes."""

    def __init__(self, window: Window) -> None:
        self._window, self._now = window, 0.0
        self._times: list[float] = []
        self.most_geoms = 0

    def clock(self) -> float:
        return self._now

    def note_the_time(self, task: Any) -> Any:
        self._times.append(time.perf_counter())
        return task.cont

    def play(self, app: App, game: BusyGame | RecordedMatch) -> tuple[float, float]:
        """Run a frame, and return its milliseconds in all, and in the keys and our tasks alone."""
        self._now += 1 / 60
        start = time.perf_counter()
        game.press_keys()
        keys = time.perf_counter() - start
        app.step()
        self._window.finish_drawing()
        return (time.perf_counter() - start) * 1000, (keys + self._times[-1] - self._times[-2]) * 1000

    def settle(self, app: App) -> None:
        """Finish the backdrop. The game is paused for it, since it is painted soonest then."""
        app.lose_focus()
        app.stage.output.set_active(False)
        app.step()
        while not app.backdrop.is_idle:
            self._now += 0.1
            app.step()
        app.stage.output.set_active(True)
        while not app.backdrop.is_at_rest:
            self._now += 0.1
            app.step()

    def against_empty(self, app: App, game: BusyGame) -> tuple[float, float]:
        """Return the median frame of play and of an empty window.

        They take turns, so both meet the same noise.
        """
        self.settle(app)
        played, empty = [], []
        for _ in range(ROUNDS):
            self.play(app, game)  # It must draw all that the empty window wiped out.
            for _ in range(FRAMES_A_ROUND):
                played.append(self.play(app, game)[0])
                self.most_geoms = max(self.most_geoms, app.stage.count_geoms() - _village_geoms(app))
            with app.stage.emptied():
                empty += [frame_time(self._window) for _ in range(FRAMES_A_ROUND)]
        return median(played), median(empty)
