"""A folder with a sample of each kind of file that the first release did not write."""

import shutil
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from blockwell.store.modes import players_modes
from blockwell.store.profile import Profile
from blockwell.store.replays import load_replay
from tests.helpers import CONFIG, ruleset, shipped

SAMPLE = Path(__file__).parents[1] / "samples" / "player-2"


@pytest.fixture
def profile(player_folder):
    shutil.copytree(SAMPLE, player_folder)
    with closing(Profile(player_folder, CONFIG.settings, pytest.fail)) as profile:
        yield profile


def test_records_keep_a_chosen_seed_and_a_huge_score(profile):
    (record,) = profile.records.records
    assert (record.seed, record.score, record.splits[-1]) == (5, 10**20, 3600)


def test_progress_keeps_its_stars_and_days(profile):
    history = profile.history_of(shipped("tki"))
    assert (history.stars, history.latest, history.days) == (3, (True,), {date(2026, 12, 29): (1, 1)})


def test_a_mode_opens_and_its_records_keep_their_place(profile):
    (listed,) = players_modes(profile.modes)
    assert listed.file.setup(ruleset("modern")).mode.fingerprint == "69e54c361beeca01"


def test_a_drills_replay_still_plays():
    replay = load_replay(SAMPLE.parent / "replays-2" / "drill.replay")
    assert (replay.mismatch, replay.timelines[0].session.verdict) == (None, "won")


def test_a_taught_pad_is_remembered(profile):
    assert profile.pads.now == {"Arcade stick": {"button_1": "face_a"}}


def test_replays_are_listed_in_the_order_of_play_and_still_play(profile):
    first, second = (load_replay(each.path) for each in profile.replays.listed())
    assert (first.is_seed_chosen, first.mismatch, first.timelines[0].session.game.pieces) == (True, None, 1)
    assert (second.mismatch, second.timelines[0].session.game.pieces) == (None, 4)


def test_the_journey_keeps_its_stars_and_what_a_vanished_challenge_paid(profile):
    journey = profile.journey
    assert (journey.progress.stars_in("first-plank"), journey.blocks, journey.to_unveil) == (3, 430, range(0))
