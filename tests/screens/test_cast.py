"""Only the figures of a cast are drawn, and only its ground is wiped, so neither may miss anything."""

from itertools import product

import numpy as np
import pytest

from blockwell.scene.base.areas import without_all
from blockwell.scene.base.camera import STRAIGHT, frame
from blockwell.scene.base.layout import lay_out, side_by_side
from blockwell.scene.village.cast import Casting
from blockwell.scene.world.shelters import shelters_of
from blockwell.scene.world.sight import Sight
from blockwell.store.rulesets import load_ruleset
from blockwell.store.village import landmark
from blockwell.village.sites import SITES


@pytest.mark.parametrize(("size", "wells"), [((1280, 720), 1), ((400, 720), 1), ((1280, 720), 2)])
def test_a_cast_holds_every_figure_that_shows_at_any_moment_of_its_while(size, wells):
    ruleset = load_ruleset("modern")
    layout = lay_out(ruleset, *size) if wells == 1 else side_by_side(ruleset)
    pose = frame(layout, STRAIGHT, size)
    sight = Sight(pose, size, {}, None, len(SITES), shelters=shelters_of(layout, pose, size))
    figures = dict(enumerate(figure for site in SITES for figure in landmark(site.key).figures))
    casting, seen, left_out = Casting(sight, figures), 0, 0
    for start in np.arange(0, 130, 3.1):
        cast = casting.cast(start, start + 2)
        left_out += len(figures) - len(cast.numbers)
        assert not any(area.overlaps(shelter) for area, shelter in product(cast.ground, sight.shelters.all))
        for (number, figure), seconds in product(figures.items(), (start, start + 0.9, start + 2)):
            area = sight.projection.pixels_round(figure.box(seconds, seconds))
            for part in [] if area.is_empty else without_all(area, sight.shelters.all):
                seen += 1
                assert not without_all(part, cast.ground), (figure.name, seconds)
                sides = [side for side, numbers in cast.sides.items() if number in numbers]
                assert not without_all(part, sides), (figure.name, seconds)
    assert seen > 100 and left_out > 100
