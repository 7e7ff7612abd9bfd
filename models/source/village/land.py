"""The village's land: a wild valley, reshaped so that each landmark has a site."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blockwell.valley import landscape
from blockwell.valley.blocks import IS_CUBE, IS_GROUND, Block, Volume
from blockwell.valley.foreground import FOREGROUND
from blockwell.valley.noise import Field, chance, noise, ramp
from blockwell.valley.terrain import wild_terrain
from blockwell.village.landmarks import Landmark
from village.plan import SEED
from village.planting import plant
from village.routes import curve

WIDTH, HEIGHT, DEPTH = landscape.SIZE
X, Z = np.indices((WIDTH, DEPTH))


class Patch(NamedTuple):
    """A rectangle of columns with rounded corners."""

    x: tuple[float, float]
    z: tuple[float, float]
    rounding: float = 0

    def distance(self) -> Field:
        """Return how far each column lies outside it. That is 0 or less for one inside."""
        dx, dz = (
            np.maximum(np.maximum(low - at, at - high) + self.rounding, 0)
            for at, (low, high) in ((X, self.x), (Z, self.z))
        )
        return np.asarray(np.sqrt(dx * dx + dz * dz) - self.rounding)


TERRACES = (
    (Patch((29, 41), (64.5, 75.5), 5.5), 5, 0.7),  # The lighthouse's island, in two steps.
    (Patch((30.5, 39.5), (64.9, 74.5), 4), 6, 1),
    (Patch((77, 88), (66, 73), 3), 5, 0.9),  # The islet between the ferry and the footbridge.
    (Patch((83, 88), (65, 70), 1), 5, 0.8),
    (Patch((98, 112), (64.5, 70.5), 2), 5, 0.8),  # The spit that leads to the footbridge.
    (Patch((2, 24), (42, 59), 2), 5, 2.5),  # The market's quay.
    (Patch((5, 28), (85, 101), 3), 6, 0.45),  # The farmyard.
    (Patch((2, 17), (110, 124), 5), 12, 0.6),  # The windmill's hill.
    (Patch((109, 127), (106, 124), 2), 13, 0.8),  # The castle's hill.
    (Patch((95, 114), (88, 102), 2), 6, 0.8),  # The town square.
    (Patch((113, 125), (55, 68), 4), 6, 0.4),  # The balloon's field.
)
"""Level ground, its height, and how steeply the land falls away from it."""
CRAGS = (Patch((25, 44), (108, 120), 3), Patch((82, 99), (107, 120), 3))
"""The chapel and the observatory stand on these, and the railway tunnels into them."""
CRAG_TOP, CLIFF = 15, 3
CUTTINGS = (
    (Patch((5, 28), (85, 101), 3), 6, 1),
    (Patch((95, 114), (88, 101), 2), 6, 3),
    (Patch((2, 17), (110, 124), 5), 12, 1),
    (Patch((109, 127), (106, 124), 2), 13, 1),
    (Patch((2, 24), (42, 59), 2), 5, 1),
    (Patch((90, 96), (60, 76)), 2, 3),  # The channel under the footbridge.
)
"""Ground that may be no higher than this, and how steeply the land rises from it."""
PILINGS = (
    *((np.s_[x : x + 2, :4, 111:116], Block.STONE) for x in range(52, 74, 7)),
    *((np.s_[x : x + 1, :4, 68:70], Block.TRUNK) for x in range(66, 75, 4)),
)
"""What stands in the water from the start, to carry the viaduct and the ferry's jetty."""
TUNNELS = (np.s_[41:50, 11:14, 112:115], np.s_[77:86, 11:14, 112:115])

LANES = (
    ((96, 7, 14), (104, 6, 24), (109, 5, 40), (111, 5, 56), (111, 5, 72), (109, 5, 82), (104, 6, 90)),
    ((111, 5, 67), (100, 5, 67)),
    ((86, 5, 67), (77, 5, 68)),
    ((111, 5, 55), (116, 6, 57)),
    ((112, 6, 90), (118, 7, 93), (122, 9, 98), (119, 12, 103), (118, 13, 106), (118, 13, 109)),
    ((116, 13, 107), (109, 13, 108), (103, 14, 111), (97, 15, 108), (90, 15, 108)),
    ((31, 7, 14), (22, 6, 22), (15, 5, 34), (14, 5, 44)),
    ((8, 5, 58), (10, 5, 68), (15, 5, 77), (17, 6, 82), (18, 6, 88)),
    (
        (21, 6, 87),
        (26, 6, 88),
        (28, 6, 96),
        (26, 7, 102),
        (18, 9, 105),
        (12, 11, 108),
        (8, 12, 111),
        (8, 12, 114),
    ),
    ((12, 12, 112), (19, 13, 113), (25, 15, 109), (33, 15, 109)),
)
"""The bends of each lane, as x, the height of the ground and z."""
YARDS = (
    (Patch((3, 23), (44, 58), 4), Block.TRAIL),
    (Patch((13, 21), (86, 98), 1), Block.TRAIL),
    (Patch((96, 113), (89, 101), 3), Block.TRAIL),
    (Patch((31.5, 38.5), (65.5, 73.5), 3.5), Block.TRAIL),
    (Patch((3.5, 12.5), (113.5, 122.5), 4.5), Block.TRAIL),
    (Patch((28, 40), (111, 116)), Block.TRAIL),
    (Patch((85, 95), (109, 119), 5), Block.TRAIL),
    (Patch((114.5, 123.5), (57.5, 66.5), 4), Block.SAND),
    (Patch((111, 125), (110, 122), 1), Block.TRAIL),
)
"""The bare ground that shows where a landmark will stand."""
FIELDS = (
    (Patch((2, 10), (73, 82), 1), Block.AUTUMN, Block.SAND),
    (Patch((2, 12), (102, 106), 1), Block.AUTUMN, Block.AUTUMN),
    (Patch((115, 124), (72, 79), 1), Block.BLOSSOM, Block.MOSS),
)
"""Each field, and the two blocks that take turns in its rows."""


def make_land() -> Volume:
    heights, lanes = _with_lanes(_heights())
    tops = _cover(heights, lanes)
    depth = heights[:, None] - 1 - np.arange(HEIGHT)[:, None]
    # Steep ground shows bare rock under its turf, and gentle ground shows earth.
    under = np.where((_drop(heights) > 1)[:, None] | (depth > 2), Block.STONE, Block.DIRT)
    land: Volume = np.select([depth < 0, depth == 0], [Block.AIR, tops[:, None]], under).astype(np.uint8)
    for tunnel in TUNNELS:
        land[tunnel] = Block.AIR
    for piling, block in PILINGS:
        land[piling] = block
    bare = lanes | np.any([patch.distance() < 1.5 for patch, *_ in (*YARDS, *FIELDS)], axis=0)
    plant(land, heights, bare)
    land[FOREGROUND.slices] = wild_terrain(SEED)[FOREGROUND.slices]
    return land


def with_footings(land: Volume, landmarks: Sequence[Landmark]) -> Volume:
    """Return the land with stone under every wall, so that an empty site shows the plan of its building."""
    footed = land.copy()
    for landmark in landmarks:
        x, y, z = (np.argwhere(IS_CUBE[landmark.blocks] & ~landmark.loose) + landmark.corner).T
        on_ground = IS_GROUND[land[x, y - 1, z]]
        footed[x[on_ground], y[on_ground] - 1, z[on_ground]] = Block.STONE
    return footed


def _heights() -> Field:
    wild = landscape.heights(X, Z, SEED)
    heights, roughness = wild.astype(float), 0.65 + 0.7 * noise(X / 5, Z / 5, SEED)
    for patch, level, slope in TERRACES:
        heights = np.maximum(heights, level - np.maximum(patch.distance(), 0) * slope * roughness)
    # A crag falls in cliffs with ledges between them, which lie closer together on the river's side.
    steepness = (0.55 + 1.1 * noise(X / 4, Z / 4, SEED + 1)) * (1 + 1.3 * ramp(abs(X - 63), 21, 17))
    for patch in CRAGS:
        cliffs = np.ceil(np.maximum(patch.distance(), 0) * steepness / CLIFF)
        heights = np.maximum(heights, CRAG_TOP - CLIFF * cliffs)
    for patch, level, slope in CUTTINGS:
        heights = np.minimum(heights, level + np.maximum(patch.distance(), 0) * slope)
    # The outermost columns keep their wild heights, so that they meet the distant land.
    inland = np.minimum(np.minimum(X, WIDTH - 1 - X), np.minimum(Z, DEPTH - 1 - Z))
    most = inland * 1.6
    return np.asarray(np.floor(np.clip(heights, wild - most, wild + most) + 0.5), np.int64)


def _with_lanes(heights: Field) -> tuple[Field, Field]:
    """Return the heights with the lanes graded into them, and which columns are lane."""
    nearest, level = np.full(heights.shape, np.inf), np.zeros(heights.shape)
    for bends in LANES:
        for start, end in pairwise(curve(bends, is_loop=False)):
            for x, y, z in (start, np.add(start, end) / 2):
                distance = (X - x) ** 2 + (Z - z) ** 2
                level[distance < nearest] = y
                nearest = np.minimum(nearest, distance)
    share = 1 - ramp(nearest, 2, 7)
    share[heights < 5] = 0
    return np.floor(heights + (level - heights) * share + 0.5).astype(np.int64), (nearest < 1.5) & (share > 0)


def _drop(heights: Field) -> Field:
    """Return how far each column stands above its lowest neighbour."""
    round_it = np.pad(heights, 1, mode="edge")
    beside = [round_it[:-2, 1:-1], round_it[2:, 1:-1], round_it[1:-1, :-2], round_it[1:-1, 2:]]
    return np.asarray(heights - np.min(beside, axis=0))


def _cover(heights: Field, lanes: Field) -> Field:
    tops = landscape.cover(X, Z, heights, SEED)
    is_dry, luck = heights > 4, chance(X, Z, SEED)
    tops[(Patch((3, 26), (40, 61)).distance() <= 0) & (_drop(heights) > 0) & (X > 16) & is_dry] = (
        Block.STONE
    )  # The quay's wall.
    for patch, crop, between in FIELDS:
        inside = (patch.distance() <= 0) & is_dry
        tops[inside] = np.where(Z % 2, crop, between)[inside]
    tops[lanes] = Block.TRAIL
    for patch, block in YARDS:
        tops[(patch.distance() <= 0) & is_dry] = block
    tops[(tops == Block.TRAIL) & (luck < 0.08) & (Z > 32)] = Block.SAND
    return tops
