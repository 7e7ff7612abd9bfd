"""The village's land and landmarks, as they are shipped."""

import math
import runpy
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from blockwell.paths import resource
from blockwell.store.village import landmark, village_land
from blockwell.valley import landscape
from blockwell.valley.blocks import IS_GROUND, IS_LAMP, Block
from blockwell.valley.foreground import FOREGROUND
from blockwell.valley.stock import price_of
from blockwell.valley.terrain import wild_terrain
from blockwell.valley.walker import IS_SOLID, Walker
from blockwell.valley.world import MASONRY, Valley, ValleyId, top_blocks
from blockwell.village.landmarks import Lookout
from blockwell.village.sites import SITES

SEED = 7
KEYS = [site.key for site in SITES]
MAP = Lookout((64, 5, 72), heading=3, pitch=39, distance=260, span=720 / 6.45)
PLAY = Lookout((64, 22.5, 18), heading=0, pitch=0, distance=22, span=720 / 54)
each_landmark = pytest.mark.parametrize("key", KEYS)


@cache
def finished_village():
    blocks = village_land().copy()
    for built in map(landmark, KEYS):
        np.copyto(blocks[built.box.slices], built.blocks, where=(built.blocks > 0) & ~built.loose)
    return blocks


def middles_of(key):
    return landmark(key).order + landmark(key).corner + 0.5


def camera_of(lookout):
    """Return the eye, and the ways right, up and ahead."""
    heading, pitch = math.radians(lookout.heading), math.radians(lookout.pitch)
    ahead = np.array([-math.sin(heading), -math.tan(pitch), math.cos(heading)]) * math.cos(pitch)
    right = np.array([math.cos(heading), 0, math.sin(heading)])
    return lookout.target - ahead * lookout.distance, right, np.cross(ahead, right), ahead


def pixels(points, lookout):
    """Return how far right of and below the middle the points are, where the span covers 720 pixels."""
    eye, right, up, ahead = camera_of(lookout)
    rays = np.atleast_2d(points) - eye
    scale = 720 / lookout.span * lookout.distance / (rays @ ahead)
    return np.stack([rays @ right * scale, -rays @ up * scale], axis=1)


@cache
def walked_to(start):
    """Return every cell to which someone can walk from this one, without a jump or a swim."""
    blocks = np.pad(finished_village(), ((0, 1), (0, 3), (0, 1)), constant_values=Block.FENCE)
    blocks[:-1, -3:, :-1] = Block.AIR
    is_open, is_floor = (~IS_SOLID[blocks]).tolist(), (IS_SOLID[blocks] & (blocks != Block.FENCE)).tolist()
    reached, edge = {start}, [start]
    for x, y, z in edge:
        for (dx, dz), rise in product(((1, 0), (-1, 0), (0, 1), (0, -1)), (-1, 0, 1)):
            i, j, k = cell = x + dx, y + rise, z + dz
            if cell in reached or j < landscape.WATER or not is_floor[i][j - 1][k]:
                continue
            has_headroom = is_open[x][y + 1 + max(rise, 0)][z] and is_open[i][max(j, y) + 1][k]
            if has_headroom and is_open[i][j][k] and is_open[i][j + 1][k]:
                reached.add(cell)
                edge.append(cell)
    return reached


def test_the_shipped_files_are_what_the_scripts_make(monkeypatch):
    monkeypatch.syspath_prepend(resource("models", "source"))
    made = runpy.run_path(str(resource("models", "source", "make_village.py")))["village_files"]()
    assert list(made) == ["land", *KEYS]
    assert {path.stem for path in resource("models", "village").iterdir()} == set(made)
    for name, arrays in made.items():
        with np.load(resource("models", "village", f"{name}.npz")) as shipped:
            assert set(shipped) == set(arrays)
            assert [part for part in arrays if not np.array_equal(shipped[part], arrays[part])] == [], name


def test_what_is_shared_cannot_be_written_to():
    for blocks in (village_land(), landmark("farm").blocks):
        with pytest.raises(ValueError, match="read-only"):
            blocks[0, 0, 0] = Block.STONE


def test_the_land_costs_nothing():
    assert village_land().shape == landscape.SIZE
    assert not price_of(village_land())


def test_the_land_round_the_well_is_wild():
    assert np.array_equal(village_land()[FOREGROUND.slices], wild_terrain(SEED)[FOREGROUND.slices])


def test_the_land_meets_the_distant_scenery():
    heights = top_blocks(IS_GROUND[village_land()]) + 1
    differs = heights != landscape.heights(*np.indices(heights.shape), SEED)
    assert not differs[[0, -1]].any()
    assert not differs[:, [0, -1]].any()


def test_no_box_overlaps_another_or_the_foreground():
    boxes = {key: landmark(key).box for key in KEYS} | {"foreground": FOREGROUND}
    assert [
        pair for pair in combinations(boxes, 2) if 0 not in boxes[pair[0]].within(boxes[pair[1]]).size
    ] == []


@each_landmark
def test_a_landmark_is_built_only_in_the_air(key):
    built = landmark(key)
    assert not village_land()[built.box.slices][built.blocks > 0].any()
    assert built.blocks[built.loose].all()


@each_landmark
def test_no_block_floats(key):
    built = landmark(key)
    land = np.pad(village_land(), 1)[
        tuple(slice(low, high + 2) for low, high in zip(*built.box, strict=True))
    ]
    for blocks in (built.blocks, built.blocks * ~built.loose):
        cells = np.pad(blocks, 1) > 0
        held = (land > 0) | (np.arange(built.corner[1] - 1, built.box.high[1] + 1) < 3)[:, None]
        for _ in range(max(cells.shape) * 2):
            near = held
            for axis in range(3):
                padded = np.pad(near, [(1, 1) if each == axis else (0, 0) for each in range(3)])
                near = np.lib.stride_tricks.sliding_window_view(padded, 3, axis).any(axis=-1)
            held = held | near & cells
        assert not (cells & ~held).any()


@each_landmark
def test_a_landmark_glows_at_night_and_keeps_to_its_budget(key):
    built = landmark(key)
    assert IS_LAMP[built.blocks * ~built.loose].any()
    assert 0 < len(built.trim.normals) < 1500
    assert 0 < len(built.scaffold.normals) < 1500


@each_landmark
def test_every_site_and_door_can_be_walked_to(key):
    built = landmark(key)
    reached = walked_to((35, 6, 66) if key == "lighthouse" else (64, 14, 14))
    doors = built.blocks == Block.DOOR
    doorsteps = np.argwhere(doors & ~np.roll(doors, 1, axis=1)) + built.corner
    assert set(map(tuple, doorsteps.tolist())) <= reached
    assert any(built.box.holds(cell) for cell in reached)


@pytest.mark.parametrize(
    "cell", [(67, 5, 68), (63, 11, 113), (118, 18, 112)], ids=["jetty", "viaduct", "wall"]
)
def test_the_high_places_without_a_door_can_be_walked_to(cell):
    assert cell in walked_to((64, 14, 14))


def test_a_walker_crosses_the_footbridge_dry():
    walker = Walker(Valley(ValleyId(SEED), finished_village()), [103.5, 5.001, 67.5], heading=90)
    heights = []
    for _ in range(260):
        walker.tick(0, 1, jumps=False)
        heights.append(walker.feet[1])
    assert walker.feet[0] < landmark("footbridge").corner[0]
    assert min(heights) >= 5
    assert max(heights) >= 9


@each_landmark
def test_a_lookout_frames_its_landmark(key):
    reach = abs(pixels(middles_of(key), landmark(key).lookout)).max()
    assert 220 < reach < 360


@each_landmark
def test_a_lookout_has_a_clear_view(key):
    built, blocks = landmark(key), finished_village().copy()
    blocks[MASONRY.slices] = Block.STONE
    blocks[built.box.slices] = Block.AIR
    eye, cells = camera_of(built.lookout)[0], middles_of(key)
    cells = cells[cells[:, 1] > landscape.WATER]
    along = (eye + (cells - eye) * np.linspace(0, 1, 150)[:, None, None]).astype(int)
    assert blocks[tuple(along.T)].any(axis=1).mean() < 0.12


@pytest.mark.parametrize("key", ["footbridge", "lighthouse", "farm", "windmill", "clock-tower", "castle"])
def test_six_landmarks_stand_beside_the_boards(key):
    across = abs(pixels(middles_of(key), PLAY)[:, 0])
    assert ((across > 386) & (across < 640)).mean() > 0.55


@each_landmark
def test_the_card_under_a_stop_covers_nothing(key):
    [(x, y)] = pixels(landmark(key).stop, MAP)
    assert -452 <= x - 45 < x + 45 <= 448
    for other in KEYS:
        across, down = (pixels(middles_of(other), MAP) - (x, y)).T
        assert not ((abs(across) < 45) & (down > 0) & (down < 75)).any(), other
        [(across, down)] = pixels(landmark(other).stop, MAP) - (x, y)
        assert other == key or abs(across) > 90 or abs(down) > 90, other


def test_the_maps_path_never_crosses_itself():
    bends = pixels([bend for key in KEYS for bend in (*landmark(key).way_there, landmark(key).stop)], MAP)

    def parts(line, ends):
        first, second = (np.linalg.det([line[1] - line[0], end - line[0]]) for end in ends)
        return first * second < -1e-3

    assert not any(parts(one, other) and parts(other, one) for one, other in combinations(pairwise(bends), 2))
