import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwell.valley.blocks import Block
from blockwell.valley.landscape import TOWER
from blockwell.valley.picking import pick
from blockwell.valley.world import Valley, ValleyId
from tests.valley.test_world import flat, plain

VALLEY = plain()
halves = st.integers(-8, 72).map(lambda half: half / 2)
steps = st.sampled_from([-2, -1, 0, 0, 1, 2, 1e-300])


@settings(max_examples=400)
@given(st.tuples(halves, halves, halves), st.tuples(steps, steps, steps))
def test_rays_through_seams_edges_and_corners_hit_a_block_from_air_beside_it(start, way):
    hit = pick(VALLEY, start, way)
    if hit:
        assert VALLEY.at(hit.block) is not Block.AIR and VALLEY.at(hit.space) is Block.AIR
        assert math.dist(hit.block, hit.space) == 1
    elif VALLEY.at(tuple(map(math.floor, start))) is Block.AIR:
        along = ([at + step * far / 4 for at, step in zip(start, way, strict=True)] for far in range(300))
        inside = (point for point in along if all(at % 1 for at in point))
        assert all(VALLEY.at(tuple(map(math.floor, point))) is Block.AIR for point in inside)


@pytest.mark.parametrize(
    ("start", "way", "hit"),
    [
        ((4.5, 40, 6.5), (0, -1, 0), ((4, 1, 6), (4, 2, 6))),
        ((4, 9, 6), (0, -1, 0), ((4, 1, 6), (4, 2, 6))),
        ((0, 6, 0), (1, -1, 1), ((4, 1, 3), (4, 2, 3))),
        ((-9, 1.5, 3.5), (1, 0, 0), ((0, 1, 3), (-1, 1, 3))),
        ((4.5, 1.5, 6.5), (0, 1, 0), None),
        ((4.5, 5, 6.5), (1, 0.1, 0), None),
        ((-5, 1, 1), (0, 0, 1), None),
        ((4.5, 5, 6.5), (0, 0, 0), None),
    ],
    ids=[
        "down",
        "down an edge",
        "through corners",
        "from outside",
        "from inside a block",
        "up",
        "past",
        "nowhere",
    ],
)
def test_what_a_ray_meets(start, way, hit):
    met = pick(flat(), start, way)
    assert (met and met[:2]) == hit


def test_nothing_is_picked_through_the_tower():
    x, y, z = TOWER
    assert pick(Valley(ValleyId(7)), (x, y + 12, z - 10), (0, -0.5, 1)) is None
