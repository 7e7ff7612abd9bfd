from random import Random

import pytest

from tests.screens.game.test_picture import SMALL


def finish_thinking(player):
    while not player.top.review.is_done:
        player.frame()
    return player.frame()


def open_the_review(player):
    return finish_thinking(player.wait(60).tap("p", "q", "y").frame().tap("v"))


@pytest.fixture
def reviewer(new_player):
    """At the review of a sprint with holes at move 1, a finesse fault at 2, and worse holes at 3."""
    player = new_player(mode="sprint", size=SMALL, stack=["....X....."], piece="O", queue="OIOOOOOO")
    return open_the_review(player.wait_for_play().tap("space", *["arrow_left"] * 4, "space", "space"))


def chosen(player):
    mistake = player.top._overview.mistakes[player.top.chosen]
    return mistake.move.number, mistake.reason.kind


def test_up_and_down_go_by_cost_and_left_and_right_along_the_game(reviewer):
    assert reviewer.screen == "review" and chosen(reviewer) == (3, "hole")
    assert [chosen(reviewer.tap("arrow_down")) for _ in range(2)] == [(1, "hole"), (2, "finesse")]
    assert [chosen(reviewer.tap(key))[0] for key in ("arrow_left", "arrow_right", "arrow_right")] == [1, 2, 3]
    assert chosen(reviewer.click_on("select 1")) == (1, "hole")
    assert reviewer.tap("escape").screen == "result"


def test_one_key_tries_it_again_with_the_better_move_outlined_and_one_comes_back(reviewer):
    replays = len(reviewer.profile.replays.listed())
    better = reviewer.tap("arrow_down").top._overview.mistakes[1].reason.better
    reviewer.tap("enter").frame()
    practice = reviewer.top.play.practice
    assert reviewer.game.pieces == 0 and practice.target == better[0]
    assert (
        "not the outlined place" in reviewer.tap("space").frame().top._guidance.advice
        and practice.target is None
    )
    reviewer.tap("backspace", *["c"] * practice.must_hold)
    way = practice.target.x - reviewer.game.piece.x
    reviewer.tap(*["arrow_right" if way > 0 else "arrow_left"] * abs(way), "space").frame()
    assert (
        practice.followed == 1
        and practice.target == better[1]
        and "too many" not in reviewer.top._guidance.advice
    )
    assert reviewer.tap("tab").frame().screen == "review" and chosen(reviewer) == (1, "hole")
    assert reviewer.tap("enter").frame().tap("p").choose("Back to the review").screen == "review"
    assert len(reviewer.profile.replays.listed()) == replays
    assert reviewer.tap("escape").screen == "result"


def test_a_finesse_fault_is_tried_until_the_keys_are_the_fewest(reviewer):
    reviewer.tap("arrow_up", "enter").frame()
    assert "too many" in reviewer.tap(*["arrow_left"] * 4, "space").frame().top._guidance.advice
    assert (
        "Well done"
        in reviewer.tap("backspace").hold("arrow_left", 25).tap("space").frame().top._guidance.advice
    )


def test_a_mistake_can_be_watched_and_the_viewer_and_the_list_open_a_review_too(reviewer):
    assert reviewer.tap("w").frame().screen == "replay" and reviewer.game.pieces == 2
    assert finish_thinking(reviewer.tap("v")).tap("escape", "escape").frame().screen == "review"
    reviewer.routes.title()
    finish_thinking(reviewer.choose("Replays").tap("enter").choose("Review"))
    assert chosen(reviewer) == (3, "hole")
    assert reviewer.tap("enter").frame().tap("tab").frame().tap("escape").row("Review")


def test_it_shows_its_progress_and_can_be_left_before_it_is_done(player, monkeypatch):
    monkeypatch.setattr("blockwell.screens.replays.review.SECONDS_A_FRAME", 0)
    player.tap(*["space"] * 5).wait(60).tap("p", "q", "y").frame().tap("v").wait(25)
    assert 0 < len(player.top.review.points) < 5
    assert (
        player.tap("enter", "arrow_left", "w").screen == "review" and player.tap("escape").screen == "result"
    )


def test_either_player_of_a_match_can_be_reviewed(new_player):
    player = open_the_review(
        new_player(mode="versus", rival="keen", size=SMALL).wait_for_play().tap("space").wait(200)
    )
    assert player.top.review.pieces == 1
    assert finish_thinking(player.tap("tab")).top.review.pieces > 1


@pytest.mark.parametrize(
    ("rules", "size"), [("modern", (400, 720)), ("pit", (1280, 720)), ("wide", (640, 480))]
)
def test_every_mistake_can_be_drawn_inside_the_window(new_player, rules, size):
    player, chance = new_player(rules=rules, size=size).wait_for_play(), Random(1)
    for _piece in range(6):
        player.tap(*chance.choices(["arrow_left", "arrow_right", "arrow_up"], k=3), "space").wait(2)
    open_the_review(player)
    width, height = player.window.stage.page
    assert len(player.top.rows) > 1
    for _mistake in player.top.rows:
        low, high = player.tap("arrow_down").frame().top.slot.node.get_tight_bounds()
        assert -width / 2 <= low.x < high.x <= width / 2 and low.z >= -height / 2
