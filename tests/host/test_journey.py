"""What games do to the village, through real files."""

import json
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs

from blockwell.host.playthrough import Playthrough
from blockwell.host.seating import challenge_setup
from blockwell.store.replays import load_replay
from blockwell.valley.blocks import Block
from blockwell.valley.world import VILLAGE, ValleyId
from blockwell.village.progress import Standing
from tests.helpers import CONFIG, put, send
from tests.host.test_playthrough import QUAD, READY, begin, opened

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST = "first-plank"
A_ROW_AND_THREE_STARS = 10 + 30


def win(profile, setup=None, wait=0):
    play = Playthrough.begin(setup or challenge_setup(FIRST, CONFIG.bot), CONFIG, profile)
    send(play, f"{wait} hard_drop 60")
    play.close()
    return play.report


def earn(profile, blocks):
    profile.valleys.earn(Counter({Block.GREY: blocks}))
    profile.valleys.village.raise_to(profile.journey.standing)


def test_rows_of_any_mode_raise_the_landmark_and_stay_in_stock(profile):
    send(begin(profile, "endless", **READY), f"{QUAD} 30")
    assert profile.journey.standing == Standing(0, 40) and profile.valleys.stock.earned.total() == 40


def test_practice_raises_nothing(profile):
    play = begin(profile, "practice", **READY)
    send(play, f"{QUAD} 30")
    assert (play.match.session(0).game.tally.lines, profile.journey.blocks) == (4, 0)


def test_each_star_pays_once_and_is_kept(player_folder):
    with opened(player_folder) as profile:
        pays = [
            (each.stars, each.star_pay) for each in (win(profile, wait=60 * 61), win(profile), win(profile))
        ]
    assert pays == [(1, 10), (3, 20), (3, 0)]
    with opened(player_folder) as profile:
        assert (profile.journey.blocks, profile.journey.progress.stars_in(FIRST)) == (3 * 10 + 30, 3)


def test_two_windows_that_win_the_same_stars_are_paid_once(player_folder):
    with opened(player_folder) as one, opened(player_folder) as other:
        assert (win(one).star_pay, win(other).star_pay) == (30, 0)
    with opened(player_folder) as profile:
        assert profile.journey.blocks == A_ROW_AND_THREE_STARS + 10


def test_a_game_that_was_killed_after_its_stars_were_saved_does_not_pay_them_again(player_folder, tmp_path):
    with opened(player_folder) as profile:
        play = Playthrough.begin(challenge_setup(FIRST, CONFIG.bot), CONFIG, profile)
        send(play, "left 5 right 5")
        play.close()
    killed = shutil.copytree(player_folder, tmp_path / "killed")
    for folder in (player_folder, killed):
        with opened(folder) as profile:
            play = Playthrough.resume(profile.replays.suspended()[0].path, CONFIG, profile)
            play.unpause()
            send(play, "hard_drop 60")
            play.close()
            assert (play.report.stars, profile.journey.blocks) == (3, A_ROW_AND_THREE_STARS)
        shutil.copy(player_folder / "journey.json", tmp_path / "journey.json")
        shutil.copy(tmp_path / "journey.json", killed)


def test_taking_over_a_replay_of_a_challenge_pays_nothing(profile):
    timeline = load_replay(win(profile, wait=60 * 61).replay).timelines[0]
    before = profile.journey.blocks
    timeline.seek(timeline.piece_before())
    play = Playthrough.take_over(timeline, CONFIG, profile)
    send(play, "hard_drop 60")
    assert (play.match.session(0).game.tally.lines, profile.journey.blocks) == (1, before)


def test_a_players_own_mode_with_a_challenges_name_wins_no_stars_on_the_journey(profile):
    setup = challenge_setup(FIRST, CONFIG.bot)
    report = win(profile, structs.replace(setup, mode=structs.replace(setup.mode, is_shipped=False)))
    assert (report.stars, report.star_pay, profile.journey.progress.bests) == (3, 0, {})


def test_a_damaged_journey_is_kept_aside_and_its_spare_used(player_folder):
    with opened(player_folder) as profile:
        win(profile)
    (player_folder / "journey.json").write_text('{"format": 1, "unveiled": "two"')
    with opened(player_folder) as profile:
        assert profile.journey.blocks == A_ROW_AND_THREE_STARS and "journey.json" in profile.messages[0]
    assert (player_folder / "journey.json.damaged-1").exists()


def test_a_returning_players_blocks_count_and_their_valley_stays_behind_them(player_folder):
    shutil.copytree(SAMPLES / "player-1", player_folder)
    earned = sum(json.loads((player_folder / "stock.json").read_text())["earned"].values())
    with opened(player_folder) as profile:
        assert profile.journey.blocks == earned > 0
        assert not profile.valleys.home.name.village


def test_the_village_stands_behind_a_new_player_until_they_choose_another(player_folder):
    for expected, chosen in ((VILLAGE, ValleyId(9)), (ValleyId(9), VILLAGE), (VILLAGE, VILLAGE)):
        with opened(player_folder) as profile:
            assert profile.valleys.home.name == expected
            profile.valleys.visit(chosen)


def test_a_player_builds_beside_a_landmark_which_costs_nothing_and_cannot_be_dug(player_folder):
    with opened(player_folder) as profile:
        earn(profile, 2300)
        village, lighthouse = profile.valleys.visit(VILLAGE), profile.valleys.village.landmarks[2]
        stone = tuple(int(at) for at in np.add(lighthouse.box.low, lighthouse.order[0]))
        beside = (20, int(village.heights()[20, 20]) + 1, 20)
        assert village.at(stone) and not put(village, stone, Block.AIR) and put(village, beside, Block.STONE)
    with opened(player_folder) as profile:
        village = profile.valleys.look_at(VILLAGE)
        assert village.at(beside) == Block.STONE and village.at(stone) and not village.price()


@pytest.mark.parametrize("blocks", [0, 150, 60_000])
def test_the_sites_follow_the_progress_whatever_the_valley_held(profile, blocks):
    village = profile.valleys.village
    earn(profile, blocks)
    expected = village.valley.blocks.copy()
    for other in (Standing(12), Standing(), Standing(4, 900)):
        village.raise_to(other)
        assert not np.array_equal(village.valley.blocks, expected) or other == profile.journey.standing
        village.raise_to(profile.journey.standing)
        assert np.array_equal(village.valley.blocks, expected)


def test_an_exported_village_has_its_ferry(profile):
    earn(profile, 1000)
    ferry = profile.valleys.village.landmarks[1]
    exported = profile.valleys.for_export(VILLAGE).blocks[ferry.box.slices]
    assert ferry.loose.any() and np.array_equal(exported[ferry.loose], ferry.blocks[ferry.loose])
