"""Escape goes back one step, from every screen."""

import pytest

from tests.screens.game.test_picture import SMALL


def stack_of(player):
    return [(type(screen).__name__, getattr(screen, "chosen", None)) for screen in player.app.screens]


def finish(player):
    return player.wait_for_play().tap("space", "escape", "q", "y").frame()


@pytest.mark.parametrize("row", ["Watch it", "Valley"])
def test_what_a_result_opens_leads_back_to_it_and_nothing_is_kept_twice(new_player, row):
    player = finish(new_player(size=SMALL))
    seen, stack = player.seen, stack_of(player.go_to(row))
    assert player.tap("enter").wait(160).screen != "result"
    assert (stack_of(player.tap("escape").frame()), player.seen) == (stack, seen)
    assert len(player.profile.records.records) == len(player.profile.replays.listed()) == 1
    assert player.tap("r").wait_for_play().game.pieces == 0
    assert not finish(player).tap("escape").app.running


@pytest.mark.parametrize("path", [["Play"], ["The pit"], ["Versus"]])
def test_a_result_leads_back_to_the_menu_that_started_the_game(new_player, path):
    player = new_player(start=True, size=SMALL).choose(*path)
    stack = stack_of(player)
    assert stack_of(finish(player.tap("enter")).tap("escape").frame()) == stack
    assert not player.top.slot.node.is_hidden() and player.top.slot.node.has_parent()


def test_from_practice_back_through_the_replay_and_its_list_to_the_title(new_player):
    player = finish(new_player(size=SMALL))
    player.routes.title()
    menus = stack_of(player.choose("Replays").tap("enter"))
    moment = player.tap("enter").wait(160).top.timeline.now
    finish(player.tap("t")).tap("escape").wait(5)
    assert player.top.timeline.now == moment
    assert stack_of(player.tap("escape").frame()) == menus
    assert stack_of(player.tap("escape").frame()) == menus[:2]
    assert stack_of(player.tap("escape")) == menus[:1]


def test_changing_valleys_and_the_pits_lesson_add_no_step(new_player):
    player = new_player(start=True, size=SMALL, taught=False).choose("Valley").tap("tab", "n", "escape")
    assert [name for name, _ in stack_of(player)] == [
        "TitleScreen"
    ] and "now stands behind" in player.app.notice.text
    finish(player.choose("The pit", "Marathon").tap("enter")).tap("escape")
    assert [name for name, _ in stack_of(player)] == ["TitleScreen", "PickerScreen"]
