"""Whenever a piece can be moved, the stack that is drawn is the real one."""

from functools import partial
from random import Random

import numpy as np
import pytest

from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.bots.strengths import Pace
from blockwell.play.entries import Incoming
from blockwell.scene.blocks.mesher import ROW
from tests.helpers import CONFIG
from tests.screens.game.test_picture import QUAD, SMALL, is_lit


def drawn_cells(player):
    """Where the block shader puts each block of the first stack, as (x, y, z)."""
    stack = player.find("stack")
    if not stack.node().get_num_geoms():
        return set()
    raw = stack.node().get_geom(0).get_vertex_data().get_array(0).get_handle().get_data()
    rows = np.frombuffer(raw, ROW)
    # A vector is only valid while its input is, so the inputs are kept in variables.
    shrink, travel = stack.get_shader_input("shrink"), stack.get_shader_input("travel")
    assert shrink.get_vector()[0] == 0
    centres = rows["centre"] + rows["drift"] * travel.get_vector()[0]
    return {(x, y, z) for x, z, y in np.unique(centres - 0.5, axis=0).tolist()}


def real_cells(game):
    size = game.ruleset.size
    every = (
        (x, y, z) for y in range(game.well.height()) for z in range(size.depth) for x in range(size.width)
    )
    return {cell for cell in every if game.well.is_solid(*cell)}


def can_be_seen(cell, cells):
    x, y, z = cell
    steps = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))
    return any((x + dx, y + dy, z + dz) not in cells for dx, dy, dz in steps)


@pytest.mark.parametrize(
    ("choices", "reduced_motion"),
    [
        ({"mode": "dig-18"}, False),
        ({"mode": "dig-18"}, True),
        ({"mode": "versus", "rival": "friend"}, False),
        ({"mode": "practice"}, False),
        *(({"rules": rules}, False) for rules in ("classic", "retro", "arcade", "pit-cubes")),
    ],
    ids=str,
)
def test_in_every_frame_of_a_seeded_game(new_player, choices, reduced_motion):
    player, chance = new_player(size=SMALL, seed=4, **choices), Random(4)
    player.app.change("access", "reduced_motion", reduced_motion)
    play = player.wait_for_play().top.play
    bot = Bot(play.setup.ruleset, CONFIG.bot.weights, CONFIG.bot.alone)
    pilot, most_lines = Pilot(bot, Pace(before_the_drop=3), takes_time=False), 0
    for _ in range(260):
        pilot.act(partial(play.match.view, 0), partial(play.send, 0))
        if chance.random() < 0.03 and play.setup.mode.attack:
            play.match.timelines[0].add(Incoming(1))
        elif chance.random() < 0.03 and play.practice:
            player.tap("backspace").frame().tap("space")
        game = player.frame(chance.choice([0, 1 / 60, 1 / 60, 0.1])).game
        most_lines = max(most_lines, game.tally.lines)
        if game.piece:
            real = real_cells(game)
            assert {cell for cell in real if can_be_seen(cell, real)} <= drawn_cells(player) <= real
    assert most_lines >= 5


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_after_a_quad_the_stack_is_settled_at_once_and_the_effects_pass(new_player, reduced_motion):
    player = new_player(stack=["O.........", *["SSSSSSSSS."] * 4], piece="I", queue="O").wait_for_play()
    player.app.change("access", "reduced_motion", reduced_motion)
    player.picture()
    picture = player.tap(*QUAD).picture(frames=1)
    floor, above, flash = (picture[player.pixel_of(x, y)] for x, y in ((0.15, 0.5), (0.5, 4.5), (2.02, 2.02)))
    assert floor[2] > floor[0] + 40 and not is_lit(above)
    assert bool(is_lit(flash)) is not reduced_motion and flash.max() < 200
    player.frame()
    shown = [player.find(name).node().get_num_geoms() for name in ("thrown cubes", "clear flash")]
    assert shown == ([0, 0] if reduced_motion else [1, 1])
    assert not any(
        player.wait(25).find(name).node().get_num_geoms() for name in ("thrown cubes", "clear flash")
    )
