"""What is cached saves time, and losing it or finding it damaged costs nothing else."""

import shutil
from collections import Counter
from unittest.mock import Mock

import pytest

from blockwell.formats import replay
from blockwell.host.playthrough import Playthrough
from blockwell.host.recorder import write_replay
from blockwell.paths import cache_folder
from blockwell.play.entries import Press
from blockwell.rules.actions import Action
from blockwell.store import valley_file
from blockwell.store.cache import CachedFile
from blockwell.store.profile import Profile
from blockwell.store.valleys import ValleyStore
from blockwell.valley.blocks import Block
from blockwell.valley.world import ValleyId
from tests.helpers import CONFIG, match_of, put, setup_of


@pytest.mark.parametrize("damage", [lambda raw: raw[:-3], lambda raw: raw[:-9] + b"x" * 9, lambda raw: b""])
def test_a_damaged_file_or_another_folders_counts_as_missing(tmp_path, damage):
    CachedFile("file", tmp_path).save(b"picture" * 99)
    assert CachedFile("file", tmp_path).load() == b"picture" * 99
    assert CachedFile("file", tmp_path / "other").load() is None
    (cache_folder() / "file").write_bytes(damage((cache_folder() / "file").read_bytes()))
    assert CachedFile("file", tmp_path).load() is None


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "cache").write_text("in the way")
    CachedFile("file", tmp_path).save(b"picture")
    assert CachedFile("file", tmp_path).load() is None


def test_the_title_reads_no_finished_replay_twice_but_sees_one_that_changed(player_folder, monkeypatch):
    def suspended():
        profile = Profile(player_folder, CONFIG.settings)
        read.clear()
        found = [file.path.name for file in profile.replays.suspended()], len(read)
        profile.close()
        return found

    read, read_summary = [], replay.read_summary
    monkeypatch.setattr(replay, "read_summary", lambda raw: read.append(raw) or read_summary(raw))
    profile = Profile(player_folder, CONFIG.settings)
    play = Playthrough.begin(setup_of(), CONFIG, profile)
    play.send(0, Press(Action.HARD_DROP))
    play.close()
    profile.close()
    [unfinished] = player_folder.glob("replays/*.replay")
    for number in range(30):
        write_replay(match_of(), player_folder / "replays" / "kept" / f"{number}.replay")
    assert [suspended(), suspended()] == [([unfinished.name], 31), ([unfinished.name], 1)]
    shutil.move(unfinished, player_folder / "replays" / "kept" / "7.replay")
    assert suspended() == (["7.replay"], 1)


def test_valleys_are_paid_for_without_being_read_and_again_when_another_window_edits_one(
    player_folder, monkeypatch
):
    def build(store, *heights):
        for y in heights:
            assert put(store.visit(ValleyId(7, plain=True)), (5, y, 5), Block.GREY)
        store.finish_saving()

    builder = ValleyStore(player_folder)
    builder.earn(Counter({Block.GREY: 10}))
    build(builder, 13)
    ValleyStore(player_folder).close()
    with monkeypatch.context() as patch:
        patch.setattr(valley_file, "decode_valley", Mock(side_effect=AssertionError))
        other = ValleyStore(player_folder)
    assert other.stock.left(Block.GREY) == 9
    build(builder, 14, 15)
    other.finish_saving()
    assert other.stock.left(Block.GREY) == 7
    other.visit(ValleyId(7, plain=True))
    assert other.stock.left(Block.GREY) == 7
