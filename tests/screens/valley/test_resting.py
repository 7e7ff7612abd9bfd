"""Once the valley is painted, what only painting needs is given back."""

import time
from collections import Counter

import numpy as np
import panda3d.core as p3d
import pytest

from blockwell.scene.backdrop.backdrop import REST_SECONDS
from blockwell.valley.blocks import Block
from blockwell.valley.world import VILLAGE
from blockwell.village.sites import SITES
from tests.helpers import setup_of
from tests.soak import sized


def meshed_parts(player):
    return sum(part.is_ready for part in player.app.backdrop.scenery.parts())


def rest(player):
    player.settle().frame(REST_SECONDS / 2).frame(REST_SECONDS / 2)
    while not player.frame(draw=True).app.backdrop.is_at_rest:
        time.sleep(0.001)  # The meshes are compressed on a thread.
    return player


@pytest.fixture
def player(new_player):
    return new_player(size=(320, 180), mode="zen", scenery=True).wait_for_play().tap("escape")


def test_spare_buffers_and_meshes_are_let_go_and_the_same_picture_can_be_painted_again(player):
    engine = player.window.stage.output.get_engine()
    before, buffers, meshed = player.picture(), engine.get_num_windows(), meshed_parts(player)
    rest(player)
    assert engine.get_num_windows() == buffers - 4
    assert meshed_parts(player) < meshed / 4
    assert np.array_equal(player.picture(), before)
    for size in ((300, 180), (320, 180)):
        player.window.resize(*size)
        after = player.picture()
    assert np.array_equal(after, before)


def test_the_valley_opens_whole_after_a_rest(player):
    def valley_picture():
        player.routes.valley(VILLAGE)
        while not player.frame(0).top.scene.is_complete:
            pass
        return player.picture(frames=10)

    before = valley_picture()
    player.routes.title()
    rest(player)
    assert np.array_equal(valley_picture(), before)


def test_a_size_of_window_that_comes_again_takes_no_new_fonts(new_player):
    def font_pages():
        return sum("TextureAttrib" in str(state) for state in p3d.RenderState.get_states())

    def resize_to_and_fro():
        for size in ((300, 180), (320, 200)) * 5:
            player.window.resize(*size)
            player.frame()
        return font_pages()

    player = new_player(size=(320, 180), start=True)
    before = resize_to_and_fro()
    assert resize_to_and_fro() - before < 10


@pytest.mark.parametrize("key", ["grid", "high_contrast"])
def test_a_picture_that_is_made_from_the_packed_valley_is_the_same(player, key):
    table = "video" if key == "grid" else "access"
    usual = getattr(getattr(player.app.settings, table), key)

    def changed_and_back():
        pictures = []
        for value in (not usual, usual):
            player.app.change(table, key, value)
            pictures.append(player.picture()[:150])  # A notice comes and goes below that.
        return pictures

    before = changed_and_back()
    rest(player)
    assert np.array_equal(changed_and_back(), before)


def test_a_resize_after_a_rest_still_shows_the_valley_at_once(player):
    before = player.settle().app.backdrop.valley_picture().to_bytes()
    rest(player).window.resize(300, 180)
    assert player.frame().app.backdrop.stand_in.to_bytes() == before


def before_a_level(player):
    """Begin a game and pause it, until its next level's picture is painted."""
    player.routes.title()
    player.routes.play(setup_of("endless", seed=1))
    player.wait_for_play().tap("escape").settle()
    while not player.frame(0, draw=True).app.backdrop.is_idle:
        pass
    player.app.village.seconds = 0
    return player


def next_level(player):
    player.app.screens[0].session.game.tally.level += 1
    while not player.frame(0.1, draw=True).app.backdrop.is_finished:
        time.sleep(0.001)
    return player.picture(1)


@pytest.mark.parametrize("steps", sized([5, None], [*range(16), None]))
def test_the_next_level_looks_the_same_whenever_in_a_rest_it_comes(new_player, steps):
    player = new_player(size=(320, 180), scenery=True, start=True)
    player.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES[:6])}))
    player.profile.journey.unveil(6)
    expected = next_level(before_a_level(player))
    before_a_level(player)
    if steps is None:
        painter = rest(player).app.backdrop._painter
        assert len(painter.back_canvas._blank) == len(painter.valley_canvas._blank) == 2
    else:
        player.frame(0).frame(REST_SECONDS)
        for _step in range(steps):
            player.frame(0, draw=True)
            time.sleep(0.005)
    assert np.array_equal(next_level(player), expected)
