"""The village's figures are not drawn where the tower is said to hide them, so it must have no gap there."""

from collections import Counter

import numpy as np
import pytest
from msgspec import structs

from blockwell.rules.shapes import Size
from blockwell.scene.base.areas import Area
from blockwell.scene.base.camera import ANGLED, STRAIGHT, frame
from blockwell.scene.base.layout import lay_out, side_by_side
from blockwell.scene.base.stage import aim
from blockwell.scene.world.daylight import light_at
from blockwell.scene.world.shelters import Shelters, shelters_of
from blockwell.scene.world.tower import Tower
from blockwell.store.rulesets import load_ruleset
from blockwell.valley.blocks import Block
from blockwell.village.sites import SITES
from tests.helpers import setup_of
from tests.screens.test_redrawing import pixels_of
from tests.soak import sized

PINK = (255, 0, 255)


def bare_pixels(player, layout, pose):
    """Draw the tower alone, and return which pixels it leaves uncovered, from the bottom row up."""
    stage, light = player.window.stage, light_at(player.app.assets.theme.daylight, 1)
    player.app.clear()
    player.app.backdrop.hide()
    node = Tower(player.app.assets, layout).lit(light, in_halves=True)
    node.set_shader_inputs(**light)
    node.reparent_to(stage.root)
    aim(stage.camera, pose, stage.size)
    colour = tuple(stage.output.get_clear_color())
    stage.output.set_clear_color((*(part / 255 for part in PINK), 1))
    stage.output.set_clear_color_active(True)
    stage.output.set_active(True)
    player.window.render()
    stage.output.set_clear_color_active(False)
    stage.output.set_clear_color(colour)
    node.remove_node()
    return np.all(pixels_of(player.window).reshape(*stage.size[::-1], 3) == PINK, axis=2)


@pytest.mark.parametrize("size", [(1280, 720), (400, 720)])
@pytest.mark.parametrize(("columns", "wells"), [(10, 1), (4, 1), (40, 1), (10, 2)])
def test_nothing_of_the_valley_shows_in_a_shelter(new_player, size, columns, wells):
    ruleset = structs.replace(load_ruleset("modern"), size=Size(columns, 20))
    layout = lay_out(ruleset, *size) if wells == 1 else side_by_side(ruleset)
    pose = frame(layout, STRAIGHT, size)
    is_bare = bare_pixels(new_player(size=size).frame(), layout, pose)
    shelters = shelters_of(layout, pose, size)
    assert is_bare.any() and len(shelters.towers) == wells and shelters.boards
    for left, bottom, right, top in (*shelters.towers, *shelters.boards):
        gaps = np.argwhere(is_bare[max(bottom, 0) : top, max(left, 0) : right])
        assert not len(gaps), f"{gaps.min(axis=0)} to {gaps.max(axis=0)} in {left, bottom, right, top}"


def test_there_is_no_shelter_from_an_angle():
    layout = lay_out(load_ruleset("modern"), 1280, 720)
    assert shelters_of(layout, frame(layout, ANGLED, (1280, 720)), (1280, 720)) == Shelters()


def test_no_figure_is_left_out_that_would_show(new_player):
    player = new_player(size=(640, 360), scenery=True, start=True)
    player.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES)}))
    player.profile.journey.unveil(len(SITES))
    player.routes.title()
    player.routes.play(setup_of("zen"))
    village, left_out = player.wait_for_play().settle().app.village, 0
    for _step in range(sized(25, 200)):
        village.seconds += 3.7
        drawn = player.picture(1)
        troupes = list(village.layer.node.find_all_matches("**/troupe"))
        left_out += sum(each.is_hidden() for each in troupes)
        for each in troupes:
            each.show()
        player.app.backdrop.keep_what_is_over([Area(0, 0, 640, 360)])
        assert np.array_equal(player.picture(1), drawn)
    assert left_out > 25
