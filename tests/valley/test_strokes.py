from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.valley.blocks import EARNED, PAID_FROM, PLACEABLE, Block
from blockwell.valley.building import Builder
from blockwell.valley.foreground import CEILING, as_played
from blockwell.valley.stock import Stock, price_of
from blockwell.valley.strokes import fill, paste
from blockwell.valley.world import FOOTING, KEPT_CLEAR, Sign, Valley, ValleyId
from tests.valley.test_world import flat

in_the_air = st.tuples(st.integers(0, 31), st.integers(2, 15), st.integers(0, 31))
anywhere = st.tuples(*[st.integers(-5, 36) | st.sampled_from([-(10**30), 10**30])] * 3)
shapes = st.sampled_from(["box", "walls", "line"])


def cells_of(stroke):
    return {tuple(cell) for cell in (np.argwhere(stroke.changed) + stroke.box.low).tolist()}


def builder_with(valley, **earned):
    return Builder(
        valley, Stock(Counter({Block[name.upper()]: count for name, count in earned.items()}), Counter())
    )


@given(in_the_air, in_the_air)
def test_each_shape_has_the_cells_that_its_corners_promise(one, other):
    width, height, depth = sides = abs(np.subtract(one, other)) + 1
    box, walls, line = (
        cells_of(fill(flat(), one, other, shape, Block.STONE)) for shape in ("box", "walls", "line")
    )
    assert len(box) == width * height * depth
    assert walls == {(x, y, z) for x, y, z in box if x in (one[0], other[0]) or z in (one[2], other[2])}
    assert {one, other} <= line <= box
    assert len({cell[sides.argmax()] for cell in line}) == len(line) == sides.max()
    steps = np.diff(sorted(line, key=lambda cell: cell[sides.argmax()]), axis=0)
    assert abs(steps).max(initial=0) <= 1


@given(anywhere, anywhere, shapes, st.sampled_from([Block.AIR, Block.DIRT]))
def test_corners_may_come_in_any_order_and_lie_anywhere(one, other, shape, block):
    there, back = (fill(flat(), *ends, shape, block) for ends in ((one, other), (other, one)))
    assert cells_of(there) == cells_of(back)
    assert set(there.before[there.changed]) <= {Block.STONE if block is Block.AIR else Block.AIR}
    assert all(y > 0 for _x, y, _z in cells_of(there))


def test_walls_that_reach_beyond_the_valley_get_no_wall_along_its_edge():
    assert {
        x for x, _y, z in cells_of(fill(flat(), (-3, 2, 4), (5, 2, 8), "walls", Block.DIRT)) if z == 6
    } == {5}


def test_no_stroke_touches_the_wells_footing_or_stands_in_its_way():
    valley = Valley(ValleyId(7))
    builder = builder_with(valley)
    builder.make(fill(valley, (0, 0, 0), (127, 31, 127), "box", Block.STONE))
    assert not valley.blocks[KEPT_CLEAR.slices].any()
    builder.make(fill(valley, (0, 0, 0), (127, 31, 127), "box", Block.AIR))
    assert valley.blocks[FOOTING.slices].all() and valley.blocks[:, 0].all()


def test_too_little_stock_changes_nothing_and_says_what_is_lacking():
    builder = builder_with(flat(), honey=5, ice=1)
    blocks = np.array([[[Block.TIMBER] * 4 + [Block.FENCE] * 3 + [Block.WINDOW, Block.DOOR]]], np.uint8)
    assert builder.make(paste(builder.valley, (1, 2, 1), blocks)) == {Block.HONEY: 2, Block.CORNFLOWER: 1}
    assert (builder.valley.revision, builder.left(Block.TIMBER), builder.can_undo()) == (0, 5, False)


def test_digging_up_what_grew_with_the_valley_earns_nothing():
    builder = builder_with(Valley(ValleyId(7)))
    builder.make(fill(builder.valley, (0, 0, 0), (127, 31, 127), "box", Block.AIR))
    assert [builder.left(colour) for colour in EARNED.values()] == [0] * 8


def test_an_undo_that_the_stock_can_no_longer_pay_for_waits():
    builder = builder_with(flat(), jade=1)
    builder.edit((1, 2, 1), Block.LEAVES)
    builder.edit((1, 2, 1), Block.AIR)
    elsewhere = Builder(flat(), builder.stock)
    elsewhere.edit((1, 2, 1), Block.JADE)
    assert builder.undo() == {Block.JADE: 1}
    elsewhere.undo()
    assert not builder.undo() and builder.valley.at((1, 2, 1)) is Block.LEAVES


def test_a_free_valley_gives_its_blocks_back_and_must_be_paid_for_to_stop_being_free():
    builder = builder_with(flat(), birch=4)
    builder.make(fill(builder.valley, (1, 2, 1), (3, 2, 1), "line", Block.PLASTER))
    assert not builder.set_free(True) and builder.stock.left(Block.BIRCH) == 4
    assert not builder.make(fill(builder.valley, (1, 3, 1), (3, 3, 1), "line", Block.PLASTER))
    assert builder.set_free(False) == {Block.BIRCH: 2} and builder.valley.sign.free
    builder.undo()
    assert not builder.set_free(False) and builder.stock.left(Block.BIRCH) == 1


near = st.tuples(st.integers(14, 17), st.integers(0, 4), st.integers(14, 17))
strokes = st.tuples(near, near, shapes, st.sampled_from([Block.AIR, *PLACEABLE]))


@given(st.lists(strokes | st.sampled_from(["undo", "redo", True, False]), max_size=14))
def test_every_block_is_always_either_standing_or_in_stock_and_no_face_goes_stale(steps):
    valley = flat()
    builder = builder_with(valley, **{colour.word: 12 for colour in EARNED.values()})
    start = valley.observe()["blocks"]
    for step in steps:
        faces, revisions = {chunk: valley.faces(chunk) for chunk in valley.revisions}, dict(valley.revisions)
        if isinstance(step, bool):
            builder.set_free(step)
        elif isinstance(step, str):
            getattr(builder, step)()
        else:
            builder.make(fill(valley, *step))
        standing = Counter() if valley.sign.free else price_of(valley.blocks)
        assert {builder.stock.left(colour) + standing[colour] for colour in PAID_FROM.values()} == {12}
        assert np.count_nonzero(valley.blocks) == start + valley.placed - valley.dug
        for chunk in (chunk for chunk in revisions if valley.revisions[chunk] == revisions[chunk]):
            assert all(map(np.array_equal, valley.faces(chunk), faces[chunk]))
    assert valley.observe()["triangles"] == 2 * sum(
        len(valley.faces(chunk).normals) for chunk in valley.revisions
    )
    assert np.array_equal(valley.heights(), valley.copy().heights())


@pytest.mark.parametrize(
    ("z", "top", "shows"), [(14, CEILING - 1, True), (14, CEILING, False), (40, 31, True)]
)
def test_only_what_is_both_near_and_tall_is_left_out_of_play_and_then_all_of_it(z, top, shows):
    valley = Valley(ValleyId(7), sign=Sign(free=True))
    bare = valley.blocks.copy()
    builder_with(valley).make(fill(valley, (72, 1, z), (75, top, z + 3), "walls", Block.EMBER))
    assert np.array_equal(as_played(valley).blocks, valley.blocks if shows else bare)
    assert valley.at((72, top, z)) is Block.EMBER
