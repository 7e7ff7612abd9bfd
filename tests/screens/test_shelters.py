"""The village's figures are not drawn where the tower is said to hide them, so it must have no gap there."""

from collections import Counter

import numpy as np
import pytest
from msgspec import structs

from blockwell.rules.shapes import Size
from blockwell.scene.backdrop import blitting
from blockwell.scene.base.areas import Area
from blockwell.scene.base.camera import ANGLED, STRAIGHT, frame
from blockwell.scene.base.layout import lay_out, side_by_side
from blockwell.scene.base.stage import aim
from blockwell.scene.world.daylight import light_at
from blockwell.scene.world.figures import MOST_FIGURES, PUSHED_BACK
from blockwell.scene.world.shelters import Shelters, shelters_of
from blockwell.scene.world.sight import corners_of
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


def before_the_village(new_player):
    player = new_player(size=(640, 360), scenery=True, start=True)
    player.valleys.earn(Counter({Block.GREY: sum(site.price for site in SITES)}))
    player.profile.journey.unveil(len(SITES))
    player.routes.title()
    player.routes.play(setup_of("zen"))
    return player.wait_for_play().settle()


def test_no_figure_is_left_out_that_would_show(new_player):
    player = before_the_village(new_player)
    village, whole = player.app.village, Area(0, 0, 640, 360)
    figures, troupe, left_out = village.layer._figures, village.scenery.troupe(), 0
    everyone = troupe.node(range(len(troupe.figures)), player.app.backdrop.sight.light)
    for _step in range(sized(25, 200)):
        village.seconds += 3.7
        player.picture(1)
        # This is late in the while for which the cast was found.
        village.seconds += 1.4
        drawn = player.picture(1)
        left_out += len(troupe.figures) - len(figures._cast.numbers)
        sides = list(figures.node.children)
        for side in sides:
            side.detach_node()
        everyone.reparent_to(figures.node)
        troupe.move(figures._places, range(len(troupe.figures)), figures._shown[0])
        player.app.backdrop.keep_what_is_over([whole])
        assert np.array_equal(player.picture(1), drawn)
        everyone.detach_node()
        for side in sides:
            side.reparent_to(figures.node)
    assert left_out > 100


def test_all_that_is_drawn_over_a_picture_is_in_the_last_slice_of_its_depth(new_player):
    app = before_the_village(new_player).app
    boxes = [figure.box() for figure in app.village.scenery.troupe().figures]
    boxes += [landmark.box for landmark in app.village.landmarks]
    assert len(boxes) - len(SITES) <= MOST_FIGURES
    corners = [app.backdrop.sight.projection.clip(corner) for box in boxes for corner in corners_of(box)]
    nearest = min((corner.z / corner.w + 1) / 2 for corner in corners)
    assert (1 - nearest) * (1 - PUSHED_BACK) < blitting._DEPTH_A_SLICE
    assert pytest.approx(1 - PUSHED_BACK) == blitting._DEPTH_SLICES * blitting._DEPTH_A_SLICE


def test_a_pictures_depth_takes_two_bytes_a_pixel(new_player):
    depth = before_the_village(new_player).app.backdrop.sight.depth
    assert depth.get_format() == depth.F_depth_component16
