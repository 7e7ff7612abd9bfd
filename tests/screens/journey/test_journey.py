"""The Journey as a player meets it."""

from collections import Counter

import numpy as np
import pytest

from blockwell.screens.journey.unveiling import UnveilingScreen
from blockwell.valley.blocks import Block
from blockwell.village.progress import Standing
from blockwell.village.sites import SITES
from tests.host.test_playthrough import READY, opened

QUAD = ("arrow_up", *["arrow_right"] * 4, "space")


@pytest.fixture
def give(player_folder):
    def give_blocks(built, more=0):
        """The landmarks that the blocks pay for have been seen already."""
        with opened(player_folder) as profile:
            profile.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES[:built]) + more}))
            profile.journey.unveil(built)

    return give_blocks


def changes(player, ticks):
    before = player.picture()
    return np.abs(player.wait(ticks).picture() - before).max(axis=2) > 0


def test_a_new_player_wins_the_first_challenge_and_is_led_to_the_next(new_player):
    player = new_player(start=True).tap("enter").frame()
    assert (player.screen, player.top.rows[player.top.chosen].says) == ("journey", "First plank")
    player.tap("enter").frame().tap("space").wait(120)
    assert (player.top.summary.verdict, player.top.summary.star_pay) == ("Challenge won!", 30)
    assert player.tap("enter").frame().session.mode.name == "both-banks"
    player.tap("p", "q", "y").wait(60).tap("escape").frame()
    assert (player.screen, player.top.chosen, player.app.village.standing) == ("journey", 1, Standing(0, 40))
    assert player.tap("escape").frame().top.rows[0].value == "0 of 12 built"


def test_a_locked_challenge_can_be_neither_played_nor_watched(new_player):
    player = new_player(start=True).tap("enter").frame()
    for way in (["arrow_up"], ["arrow_right"]):
        assert player.tap(*way, "enter", "n").frame().screen == "journey"


def test_a_solution_is_watched_for_nothing_and_leads_back_to_the_map(new_player):
    player = new_player(start=True).tap("enter").frame().tap("arrow_down", "n").wait(900)
    assert player.session.verdict == "won"
    assert (player.tap("escape").frame().screen, player.top.chosen) == ("journey", 1)
    assert player.profile.journey.blocks == 0


def test_the_written_hint_costs_no_star(new_player):
    player = new_player(start=True)
    player.routes.challenge("first-plank")
    assert player.tap("h").frame().top.notice_place().standing.startswith(player.session.mode.hint)
    assert player.tap("space").wait(120).profile.journey.progress.stars_in("first-plank") == 3


def test_a_finished_landmark_is_unveiled_once_after_the_game_and_becomes_a_stamp(new_player, give):
    give(0, 280)
    player = new_player(mode="sprint", lines=36, **READY).wait_for_play().tap(*QUAD).wait(90)
    assert isinstance(player.top, UnveilingScreen)
    assert player.tap("enter").frame().profile.journey.progress.unveiled == 0  # That key was still hammered.
    player.wait(60).tap("enter").frame().tap("enter").frame()
    assert player.screen == "result" and player.heard.count(("landmark", 0)) == 1
    player = new_player(start=True).tap("enter").frame()
    assert player.screen == "journey"
    assert [stamp.title for stamp in player.tap("b").frame().top.work.landmarks] == ["Footbridge"]


def test_a_game_that_is_finished_from_its_pause_unveils_its_landmark_too(new_player, give):
    give(0, 280)
    player = new_player(mode="zen", **READY).wait_for_play().tap(*QUAD).wait(5).tap("p", "q", "y").wait(2)
    assert isinstance(player.top, UnveilingScreen)
    assert player.wait(70).tap("enter").frame().tap("enter").wait(5).screen == "result"


def test_confetti_is_thrown_at_an_unveiling_and_then_is_gone(new_player, give):
    give(0, 300)
    player = new_player(start=True, size=(320, 180)).tap("enter").wait(70).tap("enter").wait(30)
    confetti = player.window.stage.overlay.find("**/confetti")
    with_it = player.picture(1)
    confetti.stash()
    assert (player.picture(1) != with_it).any()
    confetti.unstash()
    player.frame(4)
    assert confetti.is_hidden()


def test_a_returning_player_is_shown_each_landmark_that_their_blocks_have_built(new_player, give):
    give(0, 2300)
    player = new_player(start=True).tap("enter").wait(70)
    shown = []
    while isinstance(player.top, UnveilingScreen):
        shown.append(player.top.stage)
        player.tap("enter", "enter")
    assert (shown, player.profile.journey.to_unveil) == ([0, 1, 2], range(0))


@pytest.mark.parametrize(
    ("built", "size", "rival"), [(9, (1280, 720), None), (2, (960, 720), None), (5, (1280, 720), "novice")]
)
def test_no_flying_block_or_sign_covers_the_well_or_a_board(new_player, give, built, size, rival):
    give(built, 100)
    mode = "versus" if rival else "endless"
    player = new_player(mode=mode, rival=rival, size=size, **READY).wait_for_play().settle().tap(*QUAD)
    nodes = [player.window.stage.overlay.find(f"**/{name}") for name in ("village sign", "flying cubes")]
    has_flown = False
    for _ in range(6):
        with_them = player.wait(14).picture(1)
        nodes[1].stash()
        has_flown |= (player.picture(1) != with_them).any()
        nodes[0].stash()
        drawn = np.abs(player.picture(1) - with_them).max(axis=2) > 0
        for node in nodes:
            node.unstash()
        for box in (box for view in player.top.wells.views for box in view.kept_clear()):
            top, left = max(int(box.y + size[1] / 2) + 1, 0), max(int(box.x + size[0] / 2) + 1, 0)
            assert not drawn[top : int(box.foot + size[1] / 2), left : int(box.right + size[0] / 2)].any()
    assert has_flown


def test_the_landmark_gets_its_blocks_when_they_land_and_nothing_is_painted_again(new_player, give):
    give(9, 4000)
    player = new_player(scenery=True, **READY).wait_for_play().settle()
    village, revision = player.app.village, player.valleys.home.revision
    player.tap(*QUAD).wait(25)
    assert (village.standing.given, player.profile.journey.standing.given) == (4000, 4040)
    assert player.wait(150).app.village.standing.given == 4040
    assert player.valleys.home.revision == revision and player.app.backdrop.is_finished


def test_the_village_moves_in_play_but_not_in_a_pause_with_reduced_motion_or_when_turned_off(
    new_player, give
):
    give(12)
    player = new_player(scenery=True, mode="practice").wait_for_play()
    beside_the_boards = np.s_[:600, :250]
    assert changes(player, 30)[beside_the_boards].any()
    assert not changes(player.tap("p").wait(30), 30)[beside_the_boards].any()
    player.tap("p")
    for table, key, value in (("access", "reduced_motion", True), ("video", "village", False)):
        player.app.change(table, key, value)
        assert not changes(player.frame(), 30)[beside_the_boards].any()
        player.app.change(table, key, not value)


def test_with_the_village_turned_off_rows_still_count_and_nothing_interrupts(new_player, give):
    give(0, 280)
    player = new_player(mode="sprint", lines=36, **READY).wait_for_play()
    player.app.change("video", "village", False)
    player.tap(*QUAD).wait(120)
    assert (player.screen, player.app.village.standing) == ("result", Standing(1, 20))
