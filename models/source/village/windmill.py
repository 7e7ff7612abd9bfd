"""A tower mill on the west hill, with sheep round its foot."""

from itertools import product

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Spin
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.shapes import Shape
from village.site import Site

HUB = (0, 12, -4)


def windmill(land: Volume) -> Landmark:
    site = Site("windmill", land)
    blocks, trim = site.blocks, site.trim
    blocks.ring(3.7, (0, 2), Block.STONE)
    blocks.disc(4.6, 3, Block.TIMBER)
    blocks.ring(3.2, (4, 7), Block.PLASTER)
    blocks.ring(2.3, (7, 10), Block.PLASTER)
    blocks.ring(2.9, 11, Block.TIMBER)
    blocks.spire((3.2, 2.9, 2.3, 1.2), 12, Block.CORNFLOWER)
    blocks.fill(0, 12, -3, Block.TIMBER)
    blocks.winding_stair(3, Block.TIMBER)
    blocks.fill(0, (0, 1), -3, Block.DOOR)
    blocks.fill(3, (4, 5), 0, Block.DOOR)
    for x, y, z in ((0, 6, -3), (0, 9, -2), (2, 9, 0), (-2, 9, 0), (-3, 5, 0), (3, 1, 0), (0, 5, 3)):
        blocks.fill(x, y, z, Block.WINDOW)
    for x in (-2, 2):
        blocks.fill(x, 0, -4, Block.FENCE)
        blocks.fill(x, 1, -4, Block.LANTERN)
    props.railing(trim, props.octagon(4.35, 2.3, 4), Block.TRUNK, 0.8)
    trim.add(props.shutters(Block.JADE), (3.5, 1, 0), 90)
    trim.box((0, 16, 0), (0.14, 1.6, 0.14), Block.HONEY)
    trim.add(props.pennant(Block.HONEY, 1.4), (0, 17.2, 0))
    for at in ((3.3, 0, -3.4), (4, 0, -2.9), (3.6, 0.62, -3.1)):
        trim.add(props.sack(), at)
    trim.add(props.ivy(2.6), (-3.5, 0, 0.3), -90)
    trim.add(props.cart(Block.SAND), (6, 0, 1), -70)
    site.scaffold.add(props.staging(4), (5.3, 0, 0), 90)
    site.scaffold.add(props.supplies(Block.JADE, Block.HONEY, Block.BERRY), (-3.6, 0, -4.4))
    _sails(site)
    miller = folk.person(Block.BIRCH, hat="cap", top=Block.BERRY)
    site.walker("person", miller, [(0, -5.2), (4.6, -5), (5.4, -2), (4.4, -5.1)], 0.8, 2)
    site.walker("sheep", folk.sheep(), [(-2, -6), (-4.6, -4.6), (-3.4, -6.4)], 0.4, 4)
    site.walker("sheep", folk.sheep(), [(7, -3), (8, 1), (7.6, -2)], 0.35, 5)
    site.walker("sheep", folk.sheep(), [(3, -6.6), (5.5, -6.3)], 0.3, 6)
    return site.finish((0, 9.5, -1), 30, -2, 33, 25)


def _sails(site: Site) -> None:
    sails, sail, shape = Masonry(), Shape(), Shape()
    x, y, z = HUB
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        for out, across in product(range(1, 8), (-1, 0, 1)):
            if out > 2 or not across:
                block = Block.CLOUD if across else Block.ROOF_TILE
                sails.fill(x + dx * out - dy * across, y + dy * out + dx * across, z, block)
    sails.fill(x, y, z, Block.HONEY)
    sail.box((0, 0, -0.1), (0.42, 7.5, 0.5), Block.ROOF_TILE, underside=True)
    sail.sheet([(-1.05, 2.3, 0), (1.05, 2.3, 0), (1.5, 7.3, 0), (-1.5, 7.3, 0)], Block.CLOUD)
    for rung in range(5):
        up, half = 2.3 + rung * 1.25, 1.15 + rung * 0.115
        sail.beam((-half, up, 0), (half, up, 0), 0.14, Block.FENCE)
    for side in (-1, 1):
        sail.beam((side * 1.05, 2.3, 0), (side * 1.5, 7.3, 0), 0.14, Block.FENCE)
    pivot = (x, y + 0.5, z)
    for roll in range(0, 360, 90):
        shape.add(sail, pivot, (0, 0, roll))
    shape.box(HUB, (1, 1, 1.1), Block.HONEY, underside=True)
    site.loose("sails", sails, shape, Spin("roll", 24), pivot)
