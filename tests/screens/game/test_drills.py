import pytest

from tests.helpers import puzzle, shipped
from tests.screens.game.test_picture import SMALL

GAP = "XXXX....XX"


def playing(new_player, setup, size=SMALL):
    player = new_player(start=True, size=size)
    player.routes.play(setup)
    return player.frame()


def until(player, condition):
    for _ in range(2000):
        if condition():
            return player
        player.frame()
    raise AssertionError("it never happened")


def test_a_miss_ends_an_opener_and_one_key_deals_again_at_once(new_player):
    player = playing(new_player, shipped("tki"))
    first = player.match.setup
    assert not player.session.countdown
    player.tap(*["space"] * 7)
    assert player.top.summary[:2] == ("Not this time", "That piece was not on its outline.")
    assert player.tap("r").session.is_running and player.match.setup.seed != first.seed
    second = player.match.setup
    assert player.tap(*["space"] * 7).wait(60).choose("Same again").match.setup == second


def test_a_hint_outlines_the_move_and_costs_the_stars(new_player):
    player = playing(new_player, puzzle(GAP, "OI", {"all_clears": 1}, stars={"two": {"seconds": 60}}))
    until(player.tap("h"), lambda: player.app.notice.standing == "Hold first, then put it here.")
    assert player.top._guidance.target == [(x, 0, 0) for x in range(4, 8)]
    summary = player.tap("c", "arrow_right", "space").top.summary
    assert (summary.verdict, summary.stars, summary.most_stars) == ("Well done!", 1, 2)


def test_a_hint_says_when_all_is_lost(new_player):
    player = playing(new_player, puzzle(GAP, "OI", {"all_clears": 1})).tap("space", "h")
    until(player, lambda: player.app.notice.standing == "It cannot be won from here.")
    assert not player.top._guidance.target


@pytest.mark.parametrize("name", ["spin-triples", "pit-puzzle-easy"])
def test_show_me_plays_a_win_and_leads_back_to_the_result(new_player, name):
    player = playing(new_player, shipped(name, 4))
    until(player.tap("n"), lambda: player.screen == "replay")
    assert until(player.tap(*["arrow_up"] * 3), lambda: player.session.outcome).session.outcome == "goal"
    assert player.tap("escape").screen == "result"


def test_the_finesse_drill_names_the_shortest_keys(new_player):
    setup = puzzle("", "OO", {"quads": 1}, limit={"faults": 5})
    player = playing(new_player, setup).tap(*["arrow_left"] * 4, "space").frame()
    assert (
        player.app.notice.standing
        == "That was 3 key presses too many. The shortest way is: hold Left, Hard drop."
    )


def test_goals_that_the_boards_have_no_room_for_are_in_the_foot(new_player):
    player = playing(new_player, shipped("dt-cannon"))
    assert player.top.wells.first._hud._shown.values == ("0/15", "0/1", "0/1")
    assert player.top._guidance.foot_words == "Misses allowed 0"


def test_an_outline_is_drawn_and_a_fading_stack_goes_from_sight(new_player):
    stage = ["IIII......", "XXXX......"]
    setup = puzzle("XXXX......", "OI", {"lines": 1}, outline={"stages": [stage]}, fade_seconds=1)
    player = playing(new_player, setup, size=(1280, 720))
    block, plan = player.pixel_of(0.3, 0.7), player.pixel_of(0.5, 1.5)
    before, after = player.picture(frames=2), player.wait(60).picture(frames=2)
    assert before[block].min() > 70 and after[block].max() < 70
    assert after[plan][0] > 200
