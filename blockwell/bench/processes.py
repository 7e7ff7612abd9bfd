"""What only a whole process shows: launch, CPU time and memory. Fresh ones are started for it."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from blockwell.bench import empty_window
from blockwell.bench.busy import new_profile
from blockwell.bench.figure import PART, STARTED_AT, Figure
from blockwell.host.recorder import write_replay
from blockwell.paths import own_command
from blockwell.play.match import Match
from blockwell.store.config import load_config
from blockwell.store.rulesets import load_ruleset, shipped_rulesets
from blockwell.valley.world import VILLAGE, ValleyId

STARTS = 3
REPLAYS, VALLEYS, RULESETS = 5000, 100, 300
Readings = dict[str, float | None]


def measure() -> list[Figure]:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return [Figure("launch", "launch, CPU time and memory", "", None, note="there is no display")]
    with TemporaryDirectory() as temporary:
        usual, crowded = Path(temporary, "usual"), Path(temporary, "crowded")
        new_profile(usual, load_config()).close()
        _crowd(crowded)
        # The first start of each fills its cache. The rest take turns, so that all meet the same noise.
        rounds = [(_run("title", usual), _run("title", crowded), _empty_window()) for _ in range(STARTS + 1)]
        title, in_a_crowd, empty = (_medians(each) for each in zip(*rounds[1:], strict=True))
        play, levels = _run("play", usual), _run("levels", usual)
    window = "empty window"
    return [
        Figure("cpu", "CPU time in play, each 1/60 s", "ms", play["cpu"], window, empty.get("cpu")),
        Figure("cpu_paused", "  paused", "ms", play["paused"], "in play", play["cpu"]),
        Figure("cpu_minimised", "  minimised", "ms", play["minimised"], "in play", play["cpu"]),
        Figure("key_to_picture", "key press to picture", "frames", play["key_to_picture"]),
        Figure(
            "launch", "launch to the title and its valley", "s", title["launch"], window, empty.get("launch")
        ),
        Figure("memory_in_play", "memory in play", "MiB", play["memory"], window, empty.get("memory")),
        Figure("memory_with_levels", "  in a game whose level rises", "MiB", levels["memory"]),
        Figure("most_memory", "  while the valley is painted, at most", "MiB", play["most_memory"]),
        Figure(
            "memory", "  after an hour of bot play", "MiB", play["after_an_hour"], "at first", play["memory"]
        ),
        Figure(
            "crowded_cpu",
            "a crowded folder's title: CPU time",
            "s",
            in_a_crowd["cpu"],
            "usual folder",
            title["cpu"],
        ),
        Figure(
            "crowded_memory", "  its memory", "MiB", in_a_crowd["memory"], "usual folder", title["memory"]
        ),
    ]


def _crowd(folder: Path) -> None:
    config = load_config()
    with closing(new_profile(folder, config)) as profile:
        for seed in range(VALLEYS):
            profile.valleys.visit(ValleyId(seed))
        profile.valleys.visit(VILLAGE)
    kept, rulesets = folder / "replays" / "kept", folder / "rulesets"
    rulesets.mkdir()
    for number in range(RULESETS):
        shutil.copyfile(shipped_rulesets()["modern"], rulesets / f"own-{number}.toml")
    write_replay(Match(config.modes["endless"].setup(load_ruleset("modern"))), kept / "0.replay")
    for number in range(1, REPLAYS):
        shutil.copyfile(kept / "0.replay", kept / f"{number}.replay")


def _run(part: str, folder: Path) -> Readings:
    settings = {PART: part, STARTED_AT: str(time.time()), "XDG_CACHE_HOME": f"{folder}-cache"}
    return _readings([*own_command(), "bench", "--data-dir", str(folder)], settings)


def _empty_window() -> Readings:
    """A download can start nothing but the game, so it has no baseline."""
    if getattr(sys, "frozen", False):
        return {}
    return _readings([sys.executable, empty_window.__file__, str(time.time())], {})


def _readings(command: list[str], settings: dict[str, str]) -> Readings:
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
    readings: Readings = json.loads(done.stdout)
    return readings


def _medians(runs: tuple[Readings, ...]) -> Readings:
    return {key: value and median(run[key] or 0 for run in runs) for key, value in runs[0].items()}
