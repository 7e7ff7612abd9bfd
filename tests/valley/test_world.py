import zlib
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwell.valley import distance
from blockwell.valley.blocks import Block
from blockwell.valley.building import Builder
from blockwell.valley.faces import NORMALS, UP
from blockwell.valley.landscape import TOWER, WATER
from blockwell.valley.stock import Stock
from blockwell.valley.world import FOOTING, KEPT_CLEAR, Valley, ValleyId
from tests.helpers import put

CRC = 2022242658
"""Of seed 7's default valley. Saved valleys keep their blocks, but the land beyond must still meet them."""


def plain(seed=7):
    return Valley(ValleyId.of(seed, plain=True))


def flat(height=2):
    blocks = np.zeros((32, 16, 32), np.uint8)
    blocks[:, :height] = Block.STONE
    return Valley(ValleyId(0, plain=True), blocks)


def test_the_plain_valley_of_seed_7():
    valley = plain()
    seen = valley.observe()
    assert (seen["blocks"], seen["chunks"], seen["triangles"]) == (7809, 4, 7472)
    assert list(valley.blocks[0, 4:9, 0]) == [Block.STONE, Block.DIRT, Block.DIRT, Block.GRASS, Block.AIR]


def test_a_seed_always_grows_the_same_valley_and_another_seed_another():
    assert zlib.crc32(Valley(ValleyId(7)).blocks.tobytes()) == CRC
    assert zlib.crc32(Valley(ValleyId(8)).blocks.tobytes()) != CRC


@pytest.mark.parametrize("seed", [0, 7, 123456, -1])
def test_every_default_valley_has_a_lake_a_shore_trees_and_room_for_the_well(seed):
    valley = Valley(ValleyId.of(seed))
    assert all(have >= least for have, least in zip(valley.blocks.shape, (96, 32, 96), strict=True))
    assert 0.1 < (valley.heights() + 1 < WATER).mean() < 0.5
    assert {Block.SAND, Block.TRUNK, Block.LEAF, Block.ROOF} <= set(np.unique(valley.blocks))
    assert valley.blocks[tuple(map(slice, *FOOTING))].all()
    assert not valley.blocks[tuple(map(slice, *KEPT_CLEAR))].any()


def test_the_far_land_rises_to_peaks_and_leaves_the_valley_alone():
    faces = [distance.tile_faces(tile, 7, fine=False) for tile in distance.tiles()]
    tops = np.concatenate([each.corners[each.normals == UP].mean(axis=1) for each in faces])
    assert 45 < tops[:, 1].max() < distance.HIGHEST
    assert not ((tops[:, ::2] > 2) & (tops[:, ::2] < 126)).all(axis=1).any()


def test_only_faces_that_touch_air_are_made_and_they_are_those_counted():
    valley = plain()
    faces = [valley.faces(chunk) for chunk in valley.revisions]
    assert 2 * sum(len(each.normals) for each in faces) == valley.observe()["triangles"]
    beyond = np.floor(faces[0].corners.mean(axis=1) + NORMALS[faces[0].normals] / 2).astype(int)
    assert {valley.at(tuple(cell)) for cell in beyond.tolist()} == {Block.AIR}


def test_a_block_darkens_the_corners_at_its_foot():
    valley = flat()
    before = valley.faces((0, 0))
    put(valley, (16, 2, 16), Block.DIRT)
    darker = valley.faces((0, 0)).shades < before.shades
    assert before.corners[darker].tolist() == [[16, 2, 16]]


near_borders = st.sampled_from([0, 1, 14, 15, 16, 17, 31])


@given(
    st.lists(
        st.tuples(near_borders, st.integers(0, 3), near_borders, st.sampled_from([Block.AIR, Block.DIRT]))
    )
)
def test_an_edit_marks_every_chunk_whose_faces_or_shading_it_changes(edits):
    valley = flat()
    for x, y, z, block in edits[:6]:
        before, revisions = {chunk: valley.faces(chunk) for chunk in valley.revisions}, dict(valley.revisions)
        put(valley, (x, y, z), block)
        for chunk, faces in before.items():
            if valley.revisions[chunk] == revisions[chunk]:
                assert all(map(np.array_equal, valley.faces(chunk), faces))
    assert np.array_equal(valley.heights(), Valley(valley.name, valley.blocks).heights())


@pytest.mark.parametrize(("x", "z", "chunks"), [(5, 5, 1), (14, 17, 1), (15, 5, 2), (16, 15, 4), (0, 31, 1)])
def test_an_edit_marks_no_other_chunk(x, z, chunks):
    valley = flat()
    put(valley, (x, 1, z), Block.AIR)
    assert sum(valley.revisions.values()) == chunks


@pytest.mark.parametrize(
    ("cell", "block"),
    [
        *[((3, 0, 3), Block.AIR), ((3, 31, 3), Block.AIR), ((3, 1, 3), Block.DIRT), ((-1, 9, 3), Block.DIRT)],
        *[
            ((3, 32, 3), Block.DIRT),
            ((TOWER[0], TOWER[1] - 1, TOWER[2]), Block.AIR),
            ((TOWER[0], 20, 3), Block.DIRT),
        ],
    ],
)
def test_a_refused_edit_changes_nothing(cell, block):
    valley = Valley(ValleyId(7))
    seen = valley.observe()
    assert not put(valley, cell, block)
    assert valley.observe() == seen


def test_stock_is_spent_only_by_a_placement_that_happens_and_comes_back():
    builder = Builder(flat(), Stock(Counter({Block.JADE: 1}), Counter()))

    def left_after(_):
        return builder.stock.left(Block.JADE)

    assert left_after(builder.edit((1, 1, 1), Block.JADE)) == 1
    assert left_after(builder.edit((1, 2, 1), Block.JADE)) == 0
    assert builder.edit((2, 2, 1), Block.JADE) == {Block.JADE: 1}
    assert [left_after(builder.undo()), left_after(builder.redo())] == [1, 0]
    assert [left_after(builder.edit((1, 2, 1), Block.AIR)), left_after(builder.undo())] == [1, 0]
    assert builder.stock.left(Block.STONE) is None


@given(
    st.lists(st.tuples(st.integers(1, 3), st.sampled_from([Block.AIR, Block.ICE, Block.GRASS])), max_size=20)
)
def test_undoing_everything_is_the_start_and_redoing_it_the_end(edits):
    builder = Builder(flat(), Stock(Counter({Block.ICE: 2}), Counter()))

    def state():
        return builder.valley.observe(), builder.valley.blocks.tobytes(), builder.stock.left(Block.ICE)

    start = state()
    for y, block in edits:
        builder.edit((4, y, 4), block)
        assert builder.stock.left(Block.ICE) + (builder.valley.blocks == Block.ICE).sum() == 2
    end = state()
    while builder.can_undo():
        builder.undo()
    assert state() == start
    while builder.can_redo():
        builder.redo()
    assert state() == end
