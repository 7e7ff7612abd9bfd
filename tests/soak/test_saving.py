"""Whatever stops a save, each file is afterwards the old one or the new one, whole."""

import errno
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from blockwell.host.recorder import Recorder
from blockwell.play.match import Match
from blockwell.play.records import Record
from blockwell.store.locks import file_lock
from blockwell.store.profile import Profile
from blockwell.store.replays import load_replay
from blockwell.valley.blocks import Block
from blockwell.valley.world import ValleyId
from tests.helpers import CONFIG, enter, put, timeline_of
from tests.soak import sized

PLAIN = ValleyId(7, True)


def save_everything(profile, timeline, recorder):
    """Each of five counts goes up by one."""
    profile.settings.change("handling", "das_ms", profile.settings.now.handling.das_ms + 1)
    score = max((record.score for record in profile.records.records), default=0) + 1
    profile.records.add(Record("endless", "modern", "", False, "", score, 1, 1, 1, 1))
    profile.valleys.earn(Counter({Block.ICE: 1}))
    valley = profile.valleys.visit(PLAIN)
    put(valley, (9, 15, 9), Block.AIR if valley.at((9, 15, 9)) else Block.DIRT)
    enter(timeline, "hard_drop")
    recorder.suspend()
    profile.valleys.finish_saving()
    profile.replays.wait()


def sit_down(folder):
    profile = Profile(folder, CONFIG.settings)
    path = next((each.path for each in profile.replays.listed()), None)
    timeline = load_replay(path).timelines[0] if path else timeline_of("zen")
    return profile, timeline, Recorder(profile.replays, Match.resumed([timeline]), path)


def counts(folder):
    profile, timeline, _ = sit_down(folder)
    valley = profile.valleys.visit(PLAIN)
    assert not profile.messages and timeline.mismatch is None
    assert valley.observe()["blocks"] == 7809 + valley.placed - valley.dug
    best = max(record.score for record in profile.records.records)
    stock = profile.valleys.stock.earned[Block.ICE]
    return [
        profile.settings.now.handling.das_ms,
        best,
        stock,
        valley.dug + valley.placed,
        timeline.session.game.pieces,
    ]


def test_a_kill_while_saving(player_folder):
    save_everything(*sit_down(player_folder))
    chance, before, torn = Random(1), counts(player_folder), 0
    for _ in range(sized(5, 200)):
        command = [sys.executable, "-m", __name__, player_folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as game:
            game.stdout.readline()
            time.sleep(chance.uniform(0, 0.04))
            game.kill()
            finished = 1 + len(game.stdout.readlines())
        after = counts(player_folder)
        gains = {new - old for old, new in zip(before, after, strict=True)}
        assert gains <= {finished, finished + 1}
        before, torn = after, torn + (len(gains) > 1)
    assert torn >= sized(0, 20)


@pytest.mark.parametrize("trouble", [errno.ENOSPC, errno.EROFS])
def test_a_full_disk_or_a_read_only_folder_loses_nothing_and_the_next_save_catches_up(player_folder, trouble):
    def refuse(*_):
        raise OSError(trouble, os.strerror(trouble))

    def open_to_read_only(path, mode="r", *more, real=Path.open, **options):
        return real(path, mode, *more, **options) if mode[0] == "r" else refuse()

    seat = sit_down(player_folder)
    save_everything(*seat)
    before = counts(player_folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            *((os, "fsync", refuse) if trouble == errno.ENOSPC else (Path, "open", open_to_read_only))
        )
        save_everything(*seat)
        assert counts(player_folder) == before
    assert sum(os.strerror(trouble) in message for message in seat[0].messages) >= 4
    assert not list(player_folder.rglob("*.tmp"))
    save_everything(*seat)
    assert counts(player_folder) == [count + 2 for count in before]


def test_what_a_kill_left_half_written_is_swept_up_later(player_folder):
    save_everything(*sit_down(player_folder))
    left, in_use, theirs = (
        player_folder / name for name in ("replays/.a.replay.7.tmp", ".stock.json.8.tmp", ".notes.tmp")
    )
    for path in (left, in_use, theirs):
        path.touch()
        os.utime(path, None if path is left else (0, 0))  # A file's age must decide nothing.
    with file_lock(in_use):
        sit_down(player_folder)[0].close()
    assert set(player_folder.rglob("*.tmp")) == {in_use, theirs}


if __name__ == "__main__":
    seat = sit_down(Path(sys.argv[1]))
    while True:
        save_everything(*seat)
        print(flush=True)
