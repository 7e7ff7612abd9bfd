"""A frame that draws only what has changed must be the very frame that drawing everything would give."""

import copy
from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.scene.base.areas import Area, covering
from blockwell.valley.blocks import Block
from blockwell.village.sites import SITES
from tests.helpers import setup_of
from tests.screens.game.test_flow import QUAD
from tests.screens.tour import tour
from tests.soak import sized

SIZE = (640, 360)
KEYS = ("arrow_left", "arrow_right", "arrow_down", "x", "z", "c", "space")
FULL_ROWS = {"stack": ["#########."] * 6, "piece": "I"}


def pixels_of(window):
    return np.frombuffer(bytes(window.stage.output.get_screenshot().get_ram_image_as("RGB")), np.uint8)


def is_partial_and_right(app):
    """Return whether the last frame was drawn in part. If it was, check it against a whole one."""
    window = app.window
    redrawing = window.stage.redrawing
    if (areas := redrawing.areas) is None:
        return False
    drawn = pixels_of(window)
    # A whole frame forgets what was drawn, and the next would then be whole too.
    known = [(layer, copy.copy(layer.changes)) for layer in (redrawing._scene, redrawing._overlay)]
    # Nor may the whole frame trust the copy that is kept of the village's figures.
    app.backdrop.keep_what_is_over([Area(0, 0, *window.stage.size)])
    window.render()
    for layer, changes in known:
        layer.changes = changes
    redrawing._has_looked = True
    stale = np.argwhere((drawn != pixels_of(window)).reshape(*window.stage.size[::-1], 3).any(axis=2))
    assert not len(stale), f"rows and columns {stale.min(axis=0)} to {stale.max(axis=0)} differ, with {areas}"
    return True


def check_every_frame(player):
    """Have every frame drawn and checked from now on. The counter says how many were partial."""
    plain_frame, partial = player.frame, Counter()

    def checked_frame(seconds=1 / 60, draw=True):
        plain_frame(seconds, draw=True)
        partial[is_partial_and_right(player.app)] += 1
        return player

    player.frame = checked_frame
    return partial


def partial_frames(player, first_keys=(), frames=60):
    chance, partial = Random(1), 0
    player.settle().frame(draw=True).tap(*first_keys)
    for frame in range(frames):
        if frame > 20 and chance.random() < 0.3:
            player.tap(chance.choice(KEYS))
        partial += is_partial_and_right(player.frame(draw=True).app)
    return partial


@pytest.mark.parametrize(
    "game",
    [FULL_ROWS, {"rules": "pit"}, {"mode": "versus", "rival": "master", **FULL_ROWS}, {"mode": "practice"}],
    ids=["a well", "a pit", "two wells", "practice"],
)
def test_a_game_is_drawn_in_parts_and_leaves_no_stale_pixel(new_player, game):
    assert partial_frames(new_player(size=SIZE, **game).wait_for_play(), QUAD) > 30


def test_so_is_a_game_seen_from_an_angle(new_player):
    player = new_player(size=SIZE, **FULL_ROWS).wait_for_play()
    player.app.change("video", "camera", "angled")
    assert partial_frames(player.wait(40), QUAD) > 30


def test_so_are_small_wells(new_player):
    player = new_player(size=SIZE, start=True)
    player.routes.play(setup_of("versus", seats=["keen"] * 3))
    assert partial_frames(player.wait_for_play()) > 30


def test_so_is_a_game_before_a_village_that_moves_and_rises(new_player):
    player = new_player(size=SIZE, scenery=True, start=True)
    player.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES[:3])}))
    player.profile.journey.unveil(3)
    player.routes.title()
    player.routes.play(setup_of("zen", **FULL_ROWS))
    player.wait_for_play()
    assert partial_frames(player, QUAD, frames=110) > 75  # So are most of the figures' steps.


@pytest.mark.parametrize(
    ("built", "size", "seats"),
    sized(
        [(12, SIZE, 1), (12, (200, 360), 2)],
        list(product([1, 2, 9, 12], [SIZE, (200, 360), (700, 200)], [1, 2])),
    ),
)
def test_figures_that_go_far_leave_nothing_behind_them(new_player, built, size, seats):
    player = new_player(size=size, scenery=True, start=True)
    player.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES[:built])}))
    player.profile.journey.unveil(built)
    player.routes.title()
    player.routes.play(setup_of("zen") if seats == 1 else setup_of("versus", seats=["novice"] * 2))
    player.wait_for_play().settle().frame(draw=True)
    partial = 0
    for _step in range(sized(20, 100)):
        # Nothing is checked in between, since a whole frame would hide what the last step left.
        for _frame in range(2):
            player.app.village.seconds += 0.9
            player.frame(draw=True)
        partial += is_partial_and_right(player.app)
        player.frame(draw=True)
    assert partial > sized(10, 50)


@pytest.mark.skipif(sized(True, False), reason="it draws every frame of the tour twice")
def test_so_is_every_screen(new_player):
    player = new_player(size=SIZE, start=True)
    partial = check_every_frame(player)
    for _name in tour(player):
        player.wait(3)
    assert partial[True] > 100


corners = st.tuples(st.integers(0, 7), st.integers(0, 7), st.integers(1, 4), st.integers(1, 4))


@given(st.lists(corners, max_size=8))
def test_a_covering_has_every_pixel_of_its_areas_once(boxes):
    areas = [Area(100 * x, 100 * y, 100 * (x + width), 100 * (y + height)) for x, y, width, height in boxes]
    parts = covering(areas)

    def squares(some):
        return {
            at
            for each in some
            for at in product(range(each.left, each.right, 100), range(each.bottom, each.top, 100))
        }

    assert squares(parts) >= squares(areas)
    assert not any(squares([first]) & squares([second]) for first, second in combinations(parts, 2))


def test_a_frame_that_the_window_drops_is_made_up_for(new_player):
    player = new_player(size=SIZE).wait_for_play().settle().frame(draw=True).frame(draw=True)
    player.tap("arrow_left").frame().app.backdrop.plan_the_frame()
    assert player.window.stage.redrawing.areas
    assert player.frame(draw=True).window.stage.redrawing.areas is None
