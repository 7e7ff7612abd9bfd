"""What one of the benchmark's fresh processes measures of itself, in a real window."""

import gc
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from blockwell.app.app import App
from blockwell.app.desktop import Desktop
from blockwell.bench.busy import BusyGame, new_profile
from blockwell.bench.empty_window import cpu_ms_a_tick, mebibytes
from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.bots.strengths import Pace
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.launch import opened_app
from blockwell.screens.router import Router
from blockwell.store.config import load_config
from blockwell.store.rulesets import load_ruleset

SECONDS_A_SAMPLE = 2.0
TICKS_A_FRAME = 1200
"""The hour of play is hurried, with so many ticks in each frame."""


def measure_this_process(part: str, folder: Path, started_at: float) -> dict[str, float | None]:
    config = load_config()
    with closing(new_profile(folder, config)) as profile, opened_app(config, profile) as app:
        Router(app).title()
        Desktop(app)
        app.step()
        app.window.finish_drawing()
        launch = time.time() - started_at
        gc.enable()
        while not app.backdrop.is_finished:
            app.step()
        if part == "title":
            cpu = time.process_time()
            while not app.backdrop.is_at_rest:
                app.step()
            return {"launch": launch, "cpu": cpu, "memory": mebibytes()}
        if part == "levels":
            return {"memory": _memory_with_levels(app)}
        return _in_play(app)


def _in_play(app: App) -> dict[str, float | None]:
    game = BusyGame(app, load_ruleset("modern"))

    def busy() -> None:
        game.press_keys()
        app.step()

    app.lose_focus()
    app.step()
    while not app.backdrop.is_idle:
        app.step()
    cpu_ms_a_tick(app.step, 1.2)
    readings: dict[str, float | None] = {"paused": cpu_ms_a_tick(app.step, SECONDS_A_SAMPLE)}
    app.window.minimise(True)
    cpu_ms_a_tick(app.step, 0.3)
    readings["minimised"] = cpu_ms_a_tick(app.step, SECONDS_A_SAMPLE)
    app.window.minimise(False)
    while not app.backdrop.is_at_rest:
        busy()
    readings["cpu"] = cpu_ms_a_tick(busy, 2 * SECONDS_A_SAMPLE)
    readings["memory"], readings["most_memory"] = mebibytes(), mebibytes(at_most=True)
    readings["key_to_picture"] = _key_to_picture(app, game)
    _play_for_an_hour(app, game)
    return readings | {"after_an_hour": mebibytes()}


def _memory_with_levels(app: App) -> float | None:
    """A game whose level rises also holds the next level's picture, and what is needed to paint more."""
    game = BusyGame(app, load_ruleset("modern"), "endless")
    app.lose_focus()
    app.step()
    while not app.backdrop.is_at_rest:
        app.step()
    # It stays on its first level for so many frames.
    for _frame in range(40):
        game.press_keys()
        app.step()
    return mebibytes()


def _key_to_picture(app: App, game: BusyGame) -> int | None:
    def next_picture() -> bytes:
        app.step()
        return bytes(app.stage.output.get_screenshot().get_ram_image().get_data())

    game.screen.restart()
    game.resume()
    before = next_picture()
    while (again := next_picture()) != before:
        before = again
    app.key_down("arrow_left")
    frames = next((count for count in range(1, 60) if next_picture() != before), None)
    app.key_up("arrow_left")
    return frames


def _play_for_an_hour(app: App, game: BusyGame) -> None:
    app.change("audio", "muted", True)
    play, bot = game.screen.play, app.config.bot
    pilot = Pilot(Bot(play.setup.ruleset, bot.weights, bot.alone), Pace(before_the_drop=29), takes_time=False)
    while game.screen.session.ticks < 3600 * TICKS_PER_SECOND:
        game.resume()
        for _ in range(TICKS_A_FRAME):
            pilot.act(partial(play.match.view, 0), partial(play.send, 0))
            play.tick(app.now)
        del game.screen.wells.first.happened[:-8]
        app.step()
