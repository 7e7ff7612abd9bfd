"""A passing error is told and tried again, and nothing is deleted on the word of a clock or a bad file."""

import errno
import os
import shutil
import threading
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from blockwell.formats.replay_writer import pack
from blockwell.host.playthrough import Playthrough
from blockwell.play.records import Record
from blockwell.store import locks, replays
from blockwell.store.messages import SECONDS_TO_READ, Messages
from blockwell.store.profile import Profile
from blockwell.valley.blocks import Block
from blockwell.valley.world import ValleyId
from tests.helpers import CONFIG, put, send, setup_of
from tests.store.test_replays import TEXT, text_of

PLAIN = ValleyId(7, plain=True)


@pytest.fixture(autouse=True)
def without_pauses(monkeypatch):
    monkeypatch.setattr(locks, "_PAUSES", (0, 0, 0))


def opened(folder):
    return closing(Profile(folder, CONFIG.settings))


@contextmanager
def refusing(method, ending, times=10**6):
    """Have a method of Path fail for files whose names end so, as it does under a virus scanner."""
    real, refusals = getattr(Path, method), iter(range(times))

    def refuse(path, *more, **options):
        target = more[0] if method == "replace" else path
        if target.name.endswith(ending) and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, method, refuse)
        yield


def change_everything(profile, number):
    profile.settings.change("audio", ("music", "effects")[number], 7)
    play = Playthrough.begin(setup_of(), CONFIG, profile)
    send(play, "hard_drop 5")
    play.give_up()
    play.close()
    profile.valleys.earn(Counter({Block.ICE: 1}))
    put(profile.valleys.visit(PLAIN), (number, 15, 0), Block.DIRT)
    profile.valleys.finish_saving()
    profile.replays.wait()


def changes_in(folder):
    with opened(folder) as profile:
        audio = profile.settings.now.audio
        assert not profile.messages
        return {
            [audio.music, audio.effects].count(7),
            len(profile.records.records),
            len(profile.replays.listed()),
            (folder / "replays" / "order.json").read_text().count(".replay"),
            profile.valleys.stock.left(Block.ICE),
            profile.valleys.visit(PLAIN).placed,
        }


FILES = ["settings.toml", "records.json", "stock.json", "plain-7.json", "order.json"]


@pytest.mark.parametrize(
    ("method", "name"),
    [*(("open", name) for name in FILES), *(("replace", name) for name in [*FILES, ".replay"])],
)
def test_a_file_that_is_held_for_a_while_is_told_of_and_saved_once_it_is_free(player_folder, method, name):
    with opened(player_folder) as profile:
        change_everything(profile, 0)
    with refusing(method, name):
        profile = Profile(player_folder, CONFIG.settings)
        change_everything(profile, 1)
    with closing(profile):
        assert profile.messages and all(name in each and "denied" in each for each in profile.messages)
        profile.save_if_due(100)
        for store in (profile, profile.valleys, profile.replays):
            store._worker.wait()
        assert changes_in(player_folder) == {2}


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_is_held_for_a_moment_is_no_trouble(player_folder, method):
    with opened(player_folder) as profile, refusing(method, "stock.json", times=2):
        change_everything(profile, 0)
        assert not profile.messages and changes_in(player_folder) == {1}


def test_a_default_is_not_saved_over_a_choice_that_could_not_be_read(player_folder):
    with opened(player_folder) as profile:
        profile.settings.change("video", "quality", "low")
    with refusing("open", "settings.toml"):
        profile = Profile(player_folder, CONFIG.settings)
    profile.settings.fill_in("video", "quality", "high")
    profile.close()
    assert Profile(player_folder, CONFIG.settings).settings.now.video.quality == "low"


def test_what_could_not_be_saved_even_at_the_end_is_said(player_folder):
    said = []
    with (
        refusing("replace", "stock.json"),
        closing(Profile(player_folder, CONFIG.settings, said.append)) as profile,
    ):
        profile.valleys.earn(Counter({Block.ICE: 1}))
    assert "could not be saved" in said[-1]


def test_a_bug_in_a_background_save_is_raised_though_another_was_queued_behind_it(player_folder, monkeypatch):
    both_are_queued = threading.Event()

    def pack_or_fail(text):
        both_are_queued.wait()
        return pack(text) if text else 1 / 0

    monkeypatch.setattr(replays, "pack", pack_or_fail)
    with opened(player_folder) as profile:
        path = profile.replays.new_path()
        profile.replays.save(path, "")
        profile.replays.save(path, TEXT)
        both_are_queued.set()
        with pytest.raises(ZeroDivisionError):
            profile.replays.wait()
    assert path.read_bytes() == pack(TEXT)


def test_a_message_waits_for_another_notice_and_comes_back_until_it_has_been_read():
    messages = Messages()
    messages.warn("Trouble")
    assert (messages.due("A split", 0.1), messages.due("", 0.2)) == (None, "Trouble")
    assert [messages.due("Sound on", 0.2 + tenth / 10) for tenth in range(60)].count("Trouble") == 1
    for tenth in range(SECONDS_TO_READ * 10 + 1):
        messages.due("Trouble", 7 + tenth / 10)
    assert not messages


# Pruning


@pytest.fixture
def three_stay(monkeypatch):
    monkeypatch.setattr(replays, "MOST_REPLAYS", 3)


def play_dated(folder, year):
    with opened(folder) as profile:
        path = profile.replays.folder / f"{year}-01-01_00-00-00_abcdef.replay"
        profile.replays.save(path, text_of(when=f"{year}-01-01 00:00:00"))
    os.utime(path, ((year - 1970) * 365 * 86400,) * 2)
    return path


def years(folder):
    return {int(path.name[:4]) for path in folder.glob("replays/*.replay")}


@pytest.mark.parametrize("is_from_the_first_release", [False, True])
def test_the_oldest_played_goes_whatever_the_clock_said(player_folder, three_stay, is_from_the_first_release):
    for year in (2091, 2092, 2093):
        play_dated(player_folder, year)
    if is_from_the_first_release:
        for path in player_folder.glob("replays/order.json*"):
            path.unlink()
    latest = play_dated(player_folder, 2020)
    assert years(player_folder) == {2092, 2093, 2020}
    assert Profile(player_folder, CONFIG.settings).replays.listed()[0].path == latest


@pytest.mark.parametrize("name", ["records.json", "replays/order.json"])
@pytest.mark.parametrize("contents", ["{", '{"format": 99}', None], ids=["damaged", "newer", "unreadable"])
def test_nothing_is_pruned_while_a_file_that_decides_it_is_out_of_reach(
    player_folder, three_stay, name, contents
):
    best = play_dated(player_folder, 2020)
    with opened(player_folder) as profile:
        profile.records.add(Record("endless", "modern", "", False, "", 1, 1, 1, 1, 1, replay=best.name))
    shutil.copytree(player_folder, player_folder.with_name("sound"))
    for path in list(player_folder.glob(f"{name}*")):
        if contents:
            path.write_text(contents)
        else:
            path.unlink()
            path.mkdir()
    for folder in (player_folder, player_folder.with_name("sound")):
        for year in range(2021, 2025):
            play_dated(folder, year)
    assert years(player_folder) == {2020, 2021, 2022, 2023, 2024}
    assert years(player_folder.with_name("sound")) == {2020, 2022, 2023, 2024}
