"""What only a whole process shows: launch, CPU time and memory. A fresh one is started for it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from blockwell.app.app import App
from blockwell.app.desktop import Desktop
from blockwell.app.window import Window
from blockwell.bench.busy import BusyGame, new_app
from blockwell.bench.figure import STARTED_AT, Figure
from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.bots.strengths import Pace
from blockwell.errors import InputError
from blockwell.paths import own_command
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.router import Router
from blockwell.store.config import load_config
from blockwell.store.rulesets import load_ruleset

SECONDS_A_SAMPLE = 2.0
TICKS_A_FRAME = 1200
"""The hour of play is hurried, with so many ticks in each frame."""
_CPU = "CPU time in a window, each 1/60 s"


def measure() -> list[Figure]:
    environment = {**os.environ, STARTED_AT: str(time.time())}
    printed = subprocess.run(
        [*own_command(), "bench"], env=environment, stdout=subprocess.PIPE, check=True
    ).stdout
    return msgspec.json.decode(printed, type=list[Figure])


def measure_this_process(started_at: float) -> list[Figure]:
    try:
        window, in_a_window = Window(load_config().settings.video), True
    except InputError:
        window, in_a_window = Window(), False
    with closing(window), new_app(window) as app:
        Router(app).title()
        if in_a_window:
            Desktop(app)
        app.step()
        window.finish_drawing()
        launch = Figure("launch", "launch to first picture", "s", time.time() - started_at)
        game = BusyGame(app, load_ruleset("modern"))
        app.lose_focus()
        app.step()
        while not app.backdrop.is_idle:
            app.step()
        cpu = (
            _cpu(app, game) if in_a_window else [Figure("cpu", _CPU, "ms", None, note="there is no display")]
        )
        return [*cpu, _key_to_picture(app, game), launch, _memory(app, game)]


def _cpu(app: App, game: BusyGame) -> list[Figure]:
    def sample(frame: Callable[[], None], seconds: float = SECONDS_A_SAMPLE) -> float:
        began, used = time.perf_counter(), time.process_time()
        while time.perf_counter() < began + seconds:
            frame()
        return (time.process_time() - used) / (time.perf_counter() - began) * 1000 / 60

    def busy() -> None:
        game.press_keys()
        app.step()

    def empty() -> None:
        """Run a frame of Panda3D's own tasks, and none of ours."""
        time.sleep(-time.perf_counter() % (1 / 60))
        app.stage.output.set_active(True)
        app.step()

    sample(app.step, 1.2)
    paused = sample(app.step)
    app.window.minimise(True)
    sample(app.step, 0.3)
    minimised = sample(app.step)
    app.window.minimise(False)
    sample(busy, 0.5)
    playing = sample(busy, 2 * SECONDS_A_SAMPLE)
    tasks = app.window.base.task_mgr
    ours = [
        task for name in ("pump", "focus", "ticks", "scene", "skip") for task in tasks.getTasksNamed(name)
    ]
    tasks.remove([*ours])
    with app.stage.emptied():
        nothing = sample(empty)
    for task in ours:
        tasks.mgr.add(task)
    return [
        Figure("cpu", _CPU, "ms", playing, "empty window", nothing),
        Figure("cpu_paused", "  paused", "ms", paused, "in play", playing),
        Figure("cpu_minimised", "  minimised", "ms", minimised, "in play", playing),
    ]


def _key_to_picture(app: App, game: BusyGame) -> Figure:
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
    return Figure("key_to_picture", "key press to picture", "frames", frames)


def _memory(app: App, game: BusyGame) -> Figure:
    name = "memory after an hour of bot play"
    if sys.platform == "win32":
        return Figure("memory", name, "MiB", None, note="not measured on Windows")
    app.change("audio", "muted", True)
    play, bot = game.screen.play, app.config.bot
    pilot = Pilot(Bot(play.setup.ruleset, bot.weights, bot.alone), Pace(before_the_drop=29), takes_time=False)

    def used_after(minutes: int) -> float:
        while game.screen.session.ticks < minutes * 60 * TICKS_PER_SECOND:
            game.resume()
            for _ in range(TICKS_A_FRAME):
                pilot.act(partial(play.match.view, 0), partial(play.send, 0))
                play.tick(app.now)
            del game.screen.wells.first.happened[:-8]
            app.step()
        return _mebibytes()

    early = used_after(5)
    return Figure("memory", name, "MiB", used_after(60), "after five minutes", early)


def _mebibytes() -> float:
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 2**10
    import resource  # only the peak is to be had here

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
