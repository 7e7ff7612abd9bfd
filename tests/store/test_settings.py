import codecs
import errno
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.errors import InputError
from blockwell.formats.colour import Colour
from blockwell.formats.keys import rebound
from blockwell.formats.settings import parse_settings, rewrite_settings
from blockwell.store.config import load_config
from blockwell.store.settings import SettingsFile

CONFIG = load_config()
SAMPLE = Path(__file__).parent.parent / "samples" / "player-1" / "settings.toml"


@pytest.fixture
def path(player_folder):
    player_folder.mkdir()
    return player_folder / "settings.toml"


def opened(path, told=None):
    return SettingsFile(path.parent, CONFIG.settings, pytest.fail if told is None else told.append)


def test_a_format_1_file_opens_whole(path):
    shutil.copy(SAMPLE, path)
    now = opened(path).now
    assert (now.handling.das_ms, now.video.colour_t, now.audio.music) == (100, Colour(0, 1, 1), 20)
    assert (now.keys, now.access.large_text, now.game.mode) == (
        {"hold": ("c", "lshift", "rshift")},
        True,
        "sprint",
    )


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: (
            text.replace("[handling]\ndas_ms", "[Handling]\nDAS_MS").replace('"shift"', '"Shift"').encode()
        ),
        lambda text: text.replace("format = 1", "").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved_and_is_changed_in_place(path, saved):
    shutil.copy(SAMPLE, path)
    clean = opened(path).now
    path.write_bytes(saved(SAMPLE.read_text()))
    settings = opened(path)
    assert settings.now == clean
    settings.change("handling", "das_ms", 83)
    assert opened(path).now == clean.with_value("handling", "das_ms", 83)
    assert path.read_text().lower().count("das_ms") == 1 and "format = 1" in path.read_text()


def test_one_bad_value_falls_back_alone_and_comments_and_unknown_keys_survive(path):
    text = '# mine\n[handling]\ndas_ms = "fast" # hm\narr_ms = 0\nwarp = 9\n'
    text += '[keys]\njump = ["j"]\nhold = "H"\nleft = ["nope"]\n[mods]\na = 1\n'
    path.write_text(text)
    told = []
    settings = opened(path, told)
    assert (settings.now.handling.das_ms, settings.now.handling.arr_ms, settings.now.keys) == (
        150,
        0,
        {"hold": ("h",)},
    )
    for message, named in zip(
        told, ("handling.das_ms", '"warp"', '"jump"', "keys.left", '"mods"'), strict=True
    ):
        assert str(path) in message and named in message
    settings.change("keys", "left", ("j",))
    assert path.read_text() == "format = 1\n" + text.replace('["nope"]', '["j"]')


@pytest.mark.parametrize(
    ("text", "why"), [("[handling\n", "not valid TOML"), ("format = 2\n", "newer Blockwell")]
)
def test_a_file_that_cannot_be_read_is_never_overwritten(path, text, why):
    path.write_text(text)
    told = []
    settings = opened(path, told)
    settings.change("audio", "music", 0)
    assert (path.read_text(), settings.now.audio.music) == (text, 0)
    assert [why in message for message in told] == [True, True]


def test_a_full_disk_gives_a_notice_and_the_change_is_saved_with_the_next(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    told = []
    settings = opened(path, told)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        settings.change("audio", "music", 0)
    assert "No space left" in told[0] and not path.exists()
    settings.change("audio", "effects", 10)
    assert opened(path).now == settings.now


def test_two_copies_keep_each_others_changes(path):
    first, second = opened(path), opened(path)
    first.change("audio", "music", 0)
    second.change("video", "ghost", False)
    assert (opened(path).now.audio.music, opened(path).now.video.ghost) == (0, False)


def test_the_players_key_beats_a_default_but_never_the_way_out():
    keymap = rebound(CONFIG.keymaps["play"], {"hold": ("z", "escape"), "pause": ()}, "keys")
    assert (keymap["z"], keymap["escape"], keymap["space"], "c" in keymap) == (
        "hold",
        "pause",
        "hard_drop",
        False,
    )


LINES = st.sampled_from(
    [
        *SAMPLE.read_text().splitlines(),
        "audio = 3",
        "audio.music = 7",
        "[[audio]]",
        "Music = []",
        "audio = {a = 1}",
    ]
)


@given(st.lists(LINES, max_size=8))
def test_any_file_is_refused_or_takes_a_change(lines):
    try:
        text = rewrite_settings("\n".join(lines), {("audio", "music"): 30})
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert parse_settings(text, CONFIG.settings, lambda error: None).audio.music == 30
