"""A brick viaduct over the river, from a tunnel in one crag to a tunnel in the other."""

from itertools import product

from blockwell.valley.blocks import Block, Volume
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.routes import Timetable, cruise
from village.shapes import IRON, Shape
from village.site import Site

RAILS = 7
"""The height of the deck's top."""
END = 18
HIDDEN = 27
"""How far from the middle the train is wholly inside a crag."""
PACE = 3.4


def viaduct(land: Volume) -> Landmark:
    site = Site("viaduct", land)
    blocks, trim = site.blocks, site.trim
    for x in range(-END, END + 1):
        from_the_crown = abs((x + 3) % 7 - 3)
        low = (5, 5, 4, -3)[from_the_crown] if abs(x) < 17 else -3
        blocks.fill(x, (low, RAILS - 2), (-1, 1), Block.ROOF_TILE)
        blocks.fill(x, RAILS - 1, (-1, 1), Block.PLASTER)
        blocks.fill(x, RAILS - 1, 0, Block.STONE)
        if low < 0:
            blocks.fill(x, (low, 0), (-2, 2), Block.STONE)
        if x % 7 == 0:
            trim.add(props.arch(2.2, 0.88, 3.2), (x, 2.3, 0))
        trim.box((x, RAILS, 0), (0.4, 0.08, 1.9), Block.TRUNK)
    for side in (-1, 1):
        blocks.fill(side * END, (RAILS, RAILS + 3), (-2, 2), Block.ROOF_TILE)
        blocks.fill(side * END, RAILS + 4, (-1, 1), Block.PLASTER)
        blocks.fill(side * END, (RAILS, RAILS + 2), (-1, 1), Block.AIR)
        for step in range(4):  # These lead from the deck up to the crag.
            blocks.fill(side * (END - 4 + step), (RAILS - 2 + step, RAILS - 1 + step), 2, Block.PLASTER)
        trim.panel((side * 21.4, RAILS + 1.5, 0), 3, 3, (Block.GREY, 0.02), -90 * side)
        trim.beam((-22, RAILS + 0.12, side * 0.6), (22, RAILS + 0.12, side * 0.6), 0.12, Block.GREY)
        props.railing(trim, [(x / 4, RAILS, side * 1.4) for x in range(-49, 50, 7)], (Block.JADE, 0.7), 0.6)
        for x in (-11, -4, 4, 11):
            blocks.fill(x, RAILS - 1, side * 2, Block.PLASTER)
            props.lamp_post(blocks, x, RAILS, side * 2, 1)
    for pier in (-10.5, -3.5, 3.5, 10.5):
        trim.box((pier, 1.9, 0), (2.8, 0.4, 3.4), Block.PLASTER, underside=True)
    for pier in (-3.5, 10.5):
        site.scaffold.add(props.staging(3, 2), (pier, -0.5, -3.4))
    site.scaffold.add(
        props.supplies(Block.ROOF_TILE, Block.STONE, Block.PLASTER), (-14, RAILS, 0.4), scale=0.9
    )

    table = Timetable((0, RAILS, 0), -90)
    table.go(HIDDEN / PACE, (HIDDEN, RAILS, 0))
    # It is turned round at once, since it would poke out of the hill while it swung.
    table.go(0.001, heading=90)
    table.go(2 * HIDDEN / PACE, (-HIDDEN, RAILS, 0))
    table.go(0.001, heading=-90)
    table.go(HIDDEN / PACE, (0, RAILS, 0))
    site.figure("train", _train(), table.route())
    boat = Shape()
    boat.add(folk.person(Block.BERRY, folk.DARK, "brim", Block.SAND), (0, -0.1, -0.2))
    boat.box((0, -0.12, 0), (1.15, 0.55, 2.2), Block.JADE)
    boat.box((0, -0.12, 1.3), (0.6, 0.62, 0.5), Block.JADE)
    for side in (-1, 1):
        boat.beam((side * 0.3, 0.7, 0), (side * 1.5, -0.1, -0.5), 0.1, Block.FENCE)
    river = [(0, -8), (0, -4), (0, 4), (0, 8), (7, 8), (7, 4), (7, -4), (7, -8)]
    site.figure("boat", boat, cruise([(x, site.water, z) for x, z in river], 0.8, 3))
    return site.finish((0, 7, 0), -9, 1, 42, 44)


def _train() -> Shape:
    """Return an engine and two coaches, which face higher z."""
    train = Shape()
    train.box((0, 0.5, 0), (1.3, 0.3, 12.4), IRON)
    train.box((0, 0.8, 4.9), (1.25, 1.15, 2.4), Block.JADE)
    train.box((0, 0.8, 4.7), (1.32, 1.2, 0.2), Block.HONEY)
    train.box((0, 1.95, 5.5), (0.45, 0.6, 0.45), IRON)
    train.box((0, 2.45, 5.5), (0.66, 0.25, 0.66), Block.HONEY)
    train.box((0, 0.25, 6.25), (1.7, 0.55, 0.4), Block.EMBER)
    train.box((0, 1.2, 6.15), (0.45, 0.45, 0.2), Block.PANE)
    for z, y, size in ((5.1, 2.85, 0.5), (4.1, 3, 0.7), (2.8, 3.05, 0.85)):
        train.box((0, y, z), (size, size, size * 1.2), Block.CLOUD, underside=True)
    wheel = Shape()
    wheel.disc((0, 0.58, -0.9), 0.46, Block.EMBER, 6)
    for z, length, paint in ((3, 1.5, Block.JADE), (0, 3.8, Block.BERRY), (-4.3, 3.8, Block.CORNFLOWER)):
        train.box((0, 0.8, z), (1.7, 1.65, length), paint)
        train.box((0, 2.45, z), (1.95, 0.22, length + 0.3), Block.BIRCH, underside=True)
        for side in (-1, 1):
            for along in (-1.2, 0, 1.2) if length > 2 else (0,):
                train.panel((side * 0.87, 1.85, z + along), 0.8, 0.7, Block.PANE, 90 * side)
    for z, side in product((5.4, 4.3, 3.1, 1.2, -1.2, -3.1, -5.5), (-1, 1)):
        train.add(wheel, (0, 0, z), 90 * side)
    return train
