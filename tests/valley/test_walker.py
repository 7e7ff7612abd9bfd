import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwell.valley.blocks import Block
from blockwell.valley.landscape import TOWER, WATER
from blockwell.valley.tools import Design, Tool
from blockwell.valley.walker import HALF_WIDTH, HEIGHT, Walker
from blockwell.valley.world import MASONRY, Valley, ValleyId
from tests.valley.test_tools import ON_THE_ISLAND, WILD, from_above, use
from tests.valley.test_world import flat


def walk(walker, ticks, jumps=False):
    for _ in range(ticks):
        walker.tick(0, 1, jumps)
    return walker


def towards(walker, x, z):
    walker.heading = math.degrees(math.atan2(walker.feet[0] - x - 0.5, z + 0.5 - walker.feet[2]))
    return math.dist(walker.feet[::2], (x + 0.5, z + 0.5))


@pytest.mark.parametrize(
    ("column", "jumps", "passes"),
    [
        ([Block.STONE], False, True),
        ([Block.STONE, Block.STONE], True, False),
        ([Block.FENCE], False, False),
        ([Block.FENCE], True, True),
        ([Block.DOOR, Block.DOOR, Block.STONE], False, True),
        ([Block.AIR, Block.WINDOW], True, False),
    ],
)
def test_what_can_be_walked_jumped_or_gone_through(column, jumps, passes):
    valley = flat()
    valley.blocks[:, 2 : 2 + len(column), 10] = column
    assert (walk(Walker(valley, [5.5, 2.001, 7.5]), 150, jumps).feet[2] > 11) == passes


moves = st.tuples(
    st.floats(0, 360), st.integers(-1, 1), st.integers(-1, 1), st.booleans(), st.integers(1, 40)
)


@settings(max_examples=30)
@given(st.integers(0, 999), st.lists(moves, max_size=12))
def test_a_walker_is_never_in_a_block_nor_outside_the_valley(seed, steps):
    blocks = (np.random.default_rng(seed).random((8, 12, 8)) < 0.18).astype(np.uint8)
    blocks[:, 0] = Block.STONE
    walker = Walker(Valley(ValleyId(0, plain=True), blocks), [4.5, 40.0, 4.5])
    for walker.heading, right, ahead, jumps, ticks in [(0, 0, 0, False, 110), *steps]:
        for _ in range(ticks):
            walker.tick(right, ahead, jumps)
            x, y, z = walker.feet
            across, along = (slice(math.floor(at - HALF_WIDTH), math.ceil(at + HALF_WIDTH)) for at in (x, z))
            assert min(across.start, along.start) >= 0 and max(across.stop, along.stop) <= 8 and y >= 1
            assert not blocks[across, math.floor(y) : math.ceil(y + HEIGHT), along].any()
            assert y + 0.25 < walker.eye()[1] < y + HEIGHT


def test_a_swimmer_floats_crosses_the_lake_and_climbs_out():
    walker = Walker(WILD, [55.5, 12.0, 70.5], heading=90)
    for _ in range(120):
        walker.tick(0, 0, False)
    assert walker.is_swimming and walker.eye()[1] > WATER
    assert walk(walker, 300).feet[1] > WATER and walker.feet[0] < 44


def test_the_tower_is_solid():
    walker = walk(Walker(WILD, [TOWER[0], TOWER[1] + 0.001, TOWER[2] - 3]), 90, jumps=True)
    assert walker.feet[2] < MASONRY.low[2]


def test_someone_who_is_built_over_comes_out_on_top():
    walker = Walker(flat(), [5.5, 2.001, 5.5])
    walker.valley.blocks[5, 2:6, 5] = Block.DIRT
    walker.tick(0, 0, False)
    assert walker.feet[1] == pytest.approx(6, abs=0.01)


@pytest.mark.parametrize("bank", [(14, 70), (24, 86), (30, 88), (16, 78)])
def test_a_bridge_at_any_angle_is_crossed_dry_and_without_a_jump(bank):
    valley = WILD.copy()
    landing = (ON_THE_ISLAND[0] - 1, ON_THE_ISLAND[1])
    use(valley, from_above(*bank), from_above(*landing), tool=Tool.STAMP, stamp=Design.BRIDGE)
    walker = Walker(valley, [bank[0] + 0.5, valley.heights()[bank] + 1.001, bank[1] + 0.5])
    for _ in range(600):
        if towards(walker, *landing) < 0.6:
            return
        assert walk(walker, 1).feet[1] > WATER
    pytest.fail(f"stuck at {walker.feet}")


def test_a_walk_begins_on_dry_ground_facing_the_cottage_and_its_door_opens():
    valley = WILD.copy()
    use(valley, from_above(100, 96), tool=Tool.STAMP)
    walker = Walker.near(valley, (100.5, 8, 96.5), heading=0)
    assert not walker.is_swimming and not walker.doors_within_reach()
    walk(walker, 120)
    assert (int(walker.feet[0]), 95 <= walker.feet[2] < 98) == (100, True)
    walker.feet[2] = 95.5
    assert len(walker.doors_within_reach()) == 2


@pytest.mark.parametrize(("x", "passes"), [(4.9, True), (6.1, True), (8.5, False)])
def test_a_doorway_need_not_be_hit_exactly(x, passes):
    valley = flat()
    valley.blocks[:, 2:5, 10] = Block.STONE
    valley.blocks[5, 2:4, 10] = Block.DOOR
    assert (walk(Walker(valley, [x, 2.001, 7.5]), 120).feet[2] > 11) == passes
