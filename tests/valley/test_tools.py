from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.valley import designs
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.landscape import ISLAND, TOWER
from blockwell.valley.stock import Stock, price_of
from blockwell.valley.strokes import fill
from blockwell.valley.tools import Design, Stamp, Tool, Toolbox, copy_of
from blockwell.valley.world import Sign, Valley, ValleyId
from tests.valley.test_strokes import cells_of
from tests.valley.test_world import flat

WILD = Valley(ValleyId(7), sign=Sign(free=True))
ON_THE_ISLAND = (TOWER[0] + ISLAND[0] - 2, TOWER[2] + ISLAND[1])
SLOPE = (12, 100)


def from_above(x, z):
    return (x + 0.5, 60.0, z + 0.5), (0.0, -1.0, 0.0)


def from_the_front(x, y, z):
    return (x + 0.5, y + 0.5, z - 1.5), (0.0, 0.0, 1.0)


def gesture(valley, toolbox, first, last=None):
    begun = toolbox.begin(valley, first)
    return toolbox.stroke(valley, toolbox.drag(valley, begun, last) if last else begun)


def use(valley, first, last=None, **in_hand):
    """Make a click or a drag in a free valley, and return the cells that it changed."""
    valley.sign = Sign(free=True)
    stroke = gesture(valley, Toolbox(**in_hand), first, last)
    Builder(valley, Stock(Counter(), Counter())).make(stroke)
    return cells_of(stroke)


def with_walls():
    valley = flat()
    valley.ground = np.full((32, 32), 2)
    use(valley, from_above(10, 10), from_above(14, 13), tool=Tool.WALLS, block=Block.PLASTER)
    return valley


def test_a_floor_dragged_from_a_beach_stays_on_the_water():
    cells = use(
        WILD.copy(), from_above(*ON_THE_ISLAND), from_above(60, 70), tool=Tool.FLOOR, block=Block.TIMBER
    )
    assert len({y for _x, y, _z in cells}) == 1 and max(x for x, _y, _z in cells) == 60


@pytest.mark.parametrize("tool", [Tool.BLOCK, Tool.LINE, Tool.FLOOR])
def test_a_block_is_laid_on_the_water_but_digging_reaches_the_bed(tool):
    assert use(WILD.copy(), from_above(60, 60), tool=tool, block=Block.STONE) == {(60, 3, 60)}
    assert use(WILD.copy(), from_above(50, 93), tool=tool) == {(50, WILD.heights()[50, 93], 93)}


def test_a_line_begun_on_a_wall_keeps_to_that_wall_wherever_the_pointer_goes():
    cells = use(
        with_walls(), from_the_front(11, 2, 10), from_the_front(20, 9, 10), tool=Tool.LINE, block=Block.ICE
    )
    assert {z for _x, _y, z in cells} == {9} and {(11, 2, 9), (20, 9, 9)} <= cells


def test_a_box_is_built_outwards_and_dug_inwards():
    built = use(flat(6), from_above(3, 3), from_above(4, 4), tool=Tool.BOX, block=Block.DIRT)
    dug = use(flat(6), from_above(3, 3), from_above(4, 4), tool=Tool.BOX)
    assert [sorted({y for _x, y, _z in cells}) for cells in (built, dug)] == [[6, 7, 8], [3, 4, 5]]


@pytest.mark.parametrize("corners", [(SLOPE, (6, 106)), ((6, 106), SLOPE)])
def test_walls_on_a_slope_stand_on_something_and_have_a_level_floor(corners):
    valley = WILD.copy()
    assert np.ptp(valley.ground[6:13, 100:107]) > 0
    floor = valley.ground[corners[0]]
    use(valley, *(from_above(*corner) for corner in corners), tool=Tool.WALLS, block=Block.PLASTER)
    house = valley.blocks[6:13, :, 100:107]
    assert house[:, :floor].all() and not house[1:-1, floor : floor + 3, 1:-1].any()
    assert price_of(house) == {Block.BIRCH: 24 * 3}


@pytest.mark.parametrize("height", [2, 3, 4])
def test_a_door_goes_into_a_wall_at_the_ground_wherever_that_is_clicked(height):
    assert use(with_walls(), from_the_front(12, height, 10), block=Block.DOOR) == {(12, 2, 10), (12, 3, 10)}


def test_a_window_goes_into_a_wall_or_into_a_gap_in_one():
    valley = with_walls()
    assert use(valley, from_the_front(10, 3, 10), block=Block.WINDOW) == {(10, 3, 10)}
    use(valley, from_the_front(13, 3, 10))
    into_the_gap = (13.2, 3.5, 9.9), (1.0, 0.0, 0.5)
    assert use(valley, into_the_gap, block=Block.WINDOW) == {(13, 3, 10)}


@pytest.mark.parametrize("turns", [0, 1])
def test_a_click_on_walls_roofs_all_of_them_and_leaves_no_gap(turns):
    valley = with_walls()
    use(valley, from_the_front(11, 2, 10), tool=Tool.STAMP, stamp=Design.ROOF, turns=turns)
    x, z = np.indices((7, 6))
    assert (valley.blocks[9:16, :, 9:15][x, valley.heights()[9:16, 9:15], z] == Block.ROOF_TILE).all()
    for side in (np.s_[10, :, 10:14], np.s_[14, :, 10:14], np.s_[10:15, :, 10], np.s_[10:15, :, 13]):
        wall = valley.blocks[side] if isinstance(side[0], slice) else valley.blocks[side].T
        assert (np.diff((wall > 0).astype(int), axis=1) <= 0).all()


@pytest.mark.parametrize(("heading", "way"), [(0, (0, -1)), (90, (1, 0)), (180, (0, 1)), (275, (-1, 0))])
def test_a_cottage_turns_its_door_to_the_camera(heading, way):
    valley = flat()
    use(valley, from_above(15, 15), tool=Tool.STAMP, heading=heading)
    assert valley.at((15 + 2 * way[0], 2, 15 + 2 * way[1])) is Block.DOOR


def test_a_cottage_replaces_land_but_nothing_that_was_built():
    valley = WILD.copy()
    use(valley, from_above(SLOPE[0] + 1, SLOPE[1]), block=Block.DIRT)
    mine = np.argwhere(valley.blocks != WILD.blocks)[0]
    use(valley, from_above(*SLOPE), tool=Tool.STAMP)
    assert valley.at(tuple(mine)) is Block.DIRT
    assert price_of(valley.blocks) == price_of(designs.cottage())


def test_repainting_from_above_follows_the_land_and_changes_no_shape():
    valley = WILD.copy()
    cells = use(valley, from_above(*SLOPE), from_above(6, 102), tool=Tool.REPAINT, block=Block.PATH)
    assert cells == {(x, WILD.ground[x, z] - 1, z) for x in range(6, 13) for z in range(100, 103)}
    assert np.array_equal(valley.blocks > 0, WILD.blocks > 0)


def test_a_selection_takes_what_stands_on_the_land_in_materials_that_can_be_placed():
    x, z = ON_THE_ISLAND
    tree = copy_of(
        gesture(WILD, Toolbox(tool=Tool.SELECT), from_above(x - 2, z - 4), from_above(x + 6, z + 4))
    )
    assert np.array_equal(tree, designs.tree())


@given(st.integers(-4, 4), st.booleans(), st.sampled_from([0, 90]))
def test_turning_and_mirroring_give_the_eight_ways_of_a_stamp(turns, mirrored, heading):
    stamp = Stamp("L", np.array([[[1, 2, 3]], [[0, 0, 18]]], np.uint8))

    def shape(**how):
        stroke = gesture(flat(), Toolbox(Tool.STAMP, stamp=stamp, heading=heading, **how), from_above(9, 9))
        return stroke.after.tolist()

    ways = [shape(turns=each, mirrored=flipped) for each in range(4) for flipped in (False, True)]
    assert ways.count(shape(turns=turns, mirrored=mirrored)) == 1
    assert shape(turns=turns, mirrored=True) == np.flip(shape(turns=turns), 2 if heading else 0).tolist()


columns = st.tuples(st.integers(0, 31), st.integers(0, 31))


@given(columns, columns)
def test_a_fence_has_no_diagonal_gap(one, other):
    cells = use(flat(), from_above(*one), from_above(*other), tool=Tool.STAMP, stamp=Design.FENCE)
    assert len(cells) == abs(np.subtract(one, other)).sum() + 1
    assert {(x, 2, z) for x, z in (one, other)} <= cells


@given(
    st.sampled_from(Tool), st.sampled_from(Design), columns, columns, st.integers(-16, 16), st.integers(1, 16)
)
def test_any_tool_works_at_any_edge_of_the_valley_and_keeps_its_floor(tool, design, one, other, lift, height):
    valley = flat(14)
    Builder(valley, Stock(Counter(), Counter())).make(fill(valley, (0, 14, 0), (9, 15, 9), "box", Block.DIRT))
    in_hand = {"tool": tool, "stamp": design, "lift": lift, "height": height}
    use(valley, from_above(*one), from_above(*other), block=Block.DOOR, **in_hand)
    use(valley, from_above(*other), from_above(*one), **in_hand)
    assert (valley.blocks[:, 0] == Block.STONE).all()


def test_a_click_selects_one_cottage_without_the_tree_that_touches_it():
    valley = WILD.copy()
    use(valley, from_above(99, 95), tool=Tool.STAMP)
    cottage = copy_of(gesture(valley, Toolbox(tool=Tool.SELECT), from_above(99, 95)))
    assert price_of(cottage) == price_of(designs.cottage()) and cottage.shape[::2] == (7, 7)
    assert not gesture(valley, Toolbox(tool=Tool.SELECT), from_above(*SLOPE)).cell_count


def test_a_bridge_that_is_only_just_askew_is_made_straight():
    cells = use(flat(), from_above(4, 10), from_above(24, 12), tool=Tool.STAMP, stamp=Design.BRIDGE)
    assert {z for _x, _y, z in cells} == {9, 10, 11, 12, 13}


def test_a_cottage_aimed_at_a_tree_stands_on_the_ground():
    valley = WILD.copy()
    assert valley.heights()[16, 86] > valley.ground[16, 86] + 2
    use(valley, from_above(16, 86), tool=Tool.STAMP)
    assert valley.at((16, valley.ground[16, 86], 84)) is Block.DOOR
