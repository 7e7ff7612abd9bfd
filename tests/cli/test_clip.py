import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

from blockwell.cli import main


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "bot.replay"
    assert main(["bot", "--seed", "1", "--pieces", "70", "--record", str(path)]) == 0
    return path


@pytest.mark.parametrize(
    ("name", "seconds"), [("a.gif", 1), ("a.WEBP", 1), pytest.param("b.gif", 10, marks=pytest.mark.slow)]
)
def test_a_clip_needs_no_display_and_is_small_and_at_true_speed(replay, tmp_path, cannot_run, name, seconds):
    path = tmp_path / "new" / name
    command = [
        sys.executable,
        "-m",
        "blockwell",
        "replay",
        replay,
        "--clip",
        path,
        "--from",
        "1",
        "--to",
        str(1 + seconds),
    ]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"DISPLAY": ""})
    if "no working OpenGL" in done.stderr:
        cannot_run(done.stderr)
    assert (done.returncode, done.stdout) == (0, "") and done.stderr.endswith("100% of the clip is made\n")
    with Image.open(path) as clip:
        frames = [
            (np.asarray(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(clip)
        ]
    assert sum(duration for _, duration in frames) == 1000 * seconds and frames[0][0].shape == (360, 640, 3)
    assert not np.array_equal(frames[0][0][:, 260:380], frames[-1][0][:, 260:380])
    assert path.stat().st_size < 4_000_000


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--clip", "a.mp4"], "must end in .gif or .webp"),
        (["--clip", "a.gif", "--from", "500"], "--from: must be within"),
        (["--clip", "a.gif", "--from", "nan"], "--from: must be within"),
        (["--clip", "a.gif", "--from", "3", "--to", "2"], "must be later"),
        (["--clip", "a.gif", "--seat", "2"], "no seat 2"),
        (["--clip", "bot.replay/a.gif"], "cannot be written"),
        (["--check", "--to", "2"], "only with --clip"),
    ],
)
def test_a_clip_that_cannot_be_made_is_refused_before_it_is_drawn(replay, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(replay.parent)
    assert main(["replay", str(replay), *flags]) == 2 and cause in capsys.readouterr().err
