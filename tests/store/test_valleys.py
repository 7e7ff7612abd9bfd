import errno
import json
import os
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats.valleys import decode_valley
from blockwell.store.valleys import ValleyStore
from blockwell.valley import designs
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.tools import Stamp
from blockwell.valley.world import VILLAGE, Sign, Valley, ValleyId
from tests.helpers import put

SAMPLES = Path(__file__).parent.parent / "samples" / "player-1"
PLAIN = ValleyId(7, plain=True)
HIGH_UP = (3, 15, 3)


def build(folder, name=PLAIN, block=Block.JADE, cell=HIGH_UP):
    with closing(ValleyStore(folder)) as valleys:
        valleys.earn(Counter({Block.JADE: 5}))
        assert not Builder(valleys.visit(name), valleys.stock).edit(cell, block)
    return valleys


@pytest.fixture
def saved(player_folder):
    build(player_folder)
    return player_folder / "valleys" / "plain-7.json"


def test_format_1_files_open_whole(player_folder):
    shutil.copytree(SAMPLES, player_folder)
    valleys = ValleyStore(player_folder)
    assert (valleys.home.name, valleys.home.at((3, 31, 3)), valleys.home.placed) == (
        ValleyId(12),
        Block.JADE,
        1,
    )
    assert valleys.visit(PLAIN).at(HIGH_UP) is Block.JADE
    assert (valleys.stock.left(Block.JADE), list(valleys.messages)) == (8, [])


def test_another_seed_never_overwrites_a_valley_and_the_last_with_a_well_is_home(player_folder):
    for name, block in (
        (ValleyId(1), Block.DIRT),
        (ValleyId(2), Block.JADE),
        (ValleyId(1, plain=True), Block.STONE),
    ):
        build(player_folder, name, block)
    valleys = ValleyStore(player_folder)
    assert valleys.home.name == ValleyId(2)
    assert [valleys.visit(name).at(HIGH_UP) for name in valleys.names()] == [
        Block.AIR,  # The village is always listed, and first.
        Block.DIRT,
        Block.JADE,
        Block.STONE,
    ]
    assert valleys.stock.left(Block.JADE) == 14


def test_merely_playing_writes_nothing(player_folder):
    with closing(ValleyStore(player_folder)) as valleys:
        assert valleys.home.name == VILLAGE
    assert not player_folder.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: raw[:200],
        lambda raw: b"",
        lambda raw: bytes(len(raw)),
        lambda raw: raw[:300] + raw[300:310].swapcase() + raw[310:],
        lambda raw: raw.replace(b'"seed": 7', b'"seed": 8'),
        lambda raw: raw + b" " * 5_000_000,
    ],
    ids=["cut short", "empty", "zeroed", "changed", "another's", "huge"],
)
def test_a_damaged_valley_is_kept_aside_and_the_last_good_one_used(player_folder, saved, damage):
    broken = damage(saved.read_bytes())
    saved.write_bytes(broken)
    valleys = ValleyStore(player_folder)
    assert valleys.visit(PLAIN).at(HIGH_UP) is Block.JADE
    (message,) = valleys.messages
    assert str(saved) in message and "kept as plain-7.json.damaged-1" in message
    assert saved.with_name("plain-7.json.damaged-1").read_bytes() == broken
    assert not ValleyStore(player_folder).messages


def test_with_no_good_copy_the_valley_starts_afresh_and_its_blocks_return_to_stock(player_folder, saved):
    for path in saved.parent.iterdir():
        path.write_text("{")
    valleys = ValleyStore(player_folder)
    assert (valleys.visit(PLAIN).at(HIGH_UP), valleys.stock.left(Block.JADE)) == (Block.AIR, 5)
    assert "no good copy" in valleys.messages[0]
    assert len(list(saved.parent.glob("*.damaged-1"))) == 2


def test_a_file_from_a_newer_version_is_never_overwritten(player_folder, saved):
    newer = json.dumps({"format": 3, "caves": True})
    for path in (saved, player_folder / "stock.json"):
        path.write_text(newer)
    valleys = build(player_folder)
    assert saved.read_text() == (player_folder / "stock.json").read_text() == newer
    assert ["newer Blockwell" in message for message in valleys.messages] == [True, True]


def test_a_full_disk_is_told_once_leaves_the_old_file_and_is_tried_again(player_folder, saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, valleys = sorted(saved.parent.iterdir()), ValleyStore(player_folder)
    put(valleys.visit(PLAIN), (4, 15, 4), Block.DIRT)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        valleys.finish_saving()
        valleys.finish_saving()
    assert ["No space left" in message for message in valleys.messages] == [True]
    assert (sorted(saved.parent.iterdir()), ValleyStore(player_folder).visit(PLAIN).placed) == (before, 1)
    valleys.close()
    assert ValleyStore(player_folder).visit(PLAIN).placed == 2


def test_two_copies_of_the_game_both_keep_what_they_earn(player_folder):
    copies = [ValleyStore(player_folder), ValleyStore(player_folder)]
    for valleys in (*copies, *copies):
        valleys.earn(Counter({Block.ICE: 10}))
        valleys.finish_saving()
    assert ValleyStore(player_folder).stock.left(Block.ICE) == 40


@given(st.integers(0, 10_000), st.binary(max_size=4))
def test_a_mangled_valley_is_refused_or_has_the_same_blocks(place, junk):
    raw = (SAMPLES / "valleys" / "plain-7.json").read_bytes()
    place %= len(raw)
    try:
        valley = decode_valley(raw[:place] + junk + raw[place + 1 :], PLAIN)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert (valley.blocks == decode_valley(raw, PLAIN).blocks).all()


def test_a_released_valley_is_saved_again_block_for_block(player_folder):
    shutil.copytree(SAMPLES, player_folder)
    path = player_folder / "valleys" / "valley-12.json"
    before = json.loads(path.read_text())
    with closing(ValleyStore(player_folder)) as valleys:
        valleys.home.set_sign(Sign("Mine"))
    assert json.loads(path.read_text()) == before | {"format": 2, "title": "Mine", "free": False}


def test_format_2_valleys_and_a_stamp_open_whole(player_folder):
    shutil.copytree(SAMPLES.with_name("player-2"), player_folder)
    valleys = ValleyStore(player_folder)
    assert (valleys.home.name, valleys.home.sign) == (ValleyId(7, copy=1), Sign("Lantern Bay", free=True))
    assert (valleys.home.at((100, 31, 96)), valleys.stock.standing) == (Block.LANTERN, Counter())
    (stamp,) = valleys.stamps.load().values()
    assert (stamp.title, stamp.blocks.tolist(), list(valleys.messages)) == ("Gate", [[[32], [34]]], [])


def test_a_friends_valley_of_the_same_seed_is_free_kept_once_and_apart(player_folder):
    build(player_folder, ValleyId(7), cell=(3, 31, 3))
    sent = Valley(ValleyId(7), sign=Sign("Theirs"))
    put(sent, (4, 31, 4), Block.JADE)
    with closing(ValleyStore(player_folder)) as valleys:
        assert valleys.adopt(sent) == valleys.adopt(sent) == ValleyId(7, copy=1)
        put(sent, (5, 31, 5), Block.JADE)
        assert valleys.adopt(sent).copy == 2
    valleys = ValleyStore(player_folder)
    seen = [(each.sign, each.placed) for each in map(valleys.look_at, valleys.names()[1:])]
    assert seen == [(Sign(), 1), (Sign("Theirs", True), 1), (Sign("Theirs", True), 2)]
    assert valleys.stock.left(Block.JADE) == 4


def test_one_window_names_a_valley_while_another_makes_it_free(player_folder, saved):
    first, second = ValleyStore(player_folder), ValleyStore(player_folder)
    first.visit(PLAIN).set_sign(Sign("Ours"))
    Builder(second.visit(PLAIN), second.stock).set_free(True)
    for valleys in (first, second, first):
        valleys.finish_saving()
    for valleys in (first, second):
        assert (valleys.look_at(PLAIN).sign, valleys.stock.left(Block.JADE)) == (Sign("Ours", True), 5)


def test_a_damaged_stamp_is_reported_and_left_and_the_others_load(player_folder):
    valleys = ValleyStore(player_folder)
    good = valleys.stamps.add(Stamp("../con", designs.tree()))
    assert (
        good == valleys.stamps.add(Stamp("../con", designs.tree())) == player_folder / "stamps/stamp-con.json"
    )
    good.with_name("bad.json").write_text("{")
    assert list(valleys.stamps.load()) == [good] and "bad.json: is cut short" in valleys.messages[0]
    assert good.with_name("bad.json").exists()
