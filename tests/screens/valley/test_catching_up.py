"""The backdrop is painted slowly, and must still follow the level and the camera."""

from collections import Counter

import pytest

from blockwell.valley.blocks import Block
from blockwell.village.sites import SITES
from tests.helpers import setup_of


@pytest.fixture
def player(new_player):
    player = new_player(size=(320, 180), scenery=True, start=True)
    player.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES[:2])}))
    player.profile.journey.unveil(2)
    player.routes.title()
    player.routes.play(setup_of("endless"))
    return player.wait_for_play().settle()


def test_the_hour_moves_on_when_levels_come_faster_than_pictures(player):
    backdrop, hours = player.app.backdrop, set()
    for _level in range(10):
        player.game.tally.level += 1
        for _frame in range(50):
            player.frame(0.5 if backdrop.is_fading else 0)
            hours.add(backdrop._painter.front.shot.hour)
        assert not backdrop.is_finished
    assert len(hours) > 1
    player.settle()
    assert backdrop._painter.front.shot.hour == player.game.tally.level


def test_the_figures_change_cameras_halfway_through_the_fade_after_the_camera_has_moved(player):
    backdrop, before = player.app.backdrop, player.app.backdrop.sight.pose
    while not backdrop.is_idle:
        player.frame(0)
    player.tap("f2").wait(60)
    while not backdrop.is_fading:
        player.frame(0)
    assert player.frame(0.2).app.backdrop.sight.pose == before
    assert player.frame(0.1).app.backdrop.sight.pose != before
    assert backdrop.is_fading
