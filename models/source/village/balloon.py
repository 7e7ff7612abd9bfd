"""A hot-air balloon, which leaves its field and floats round over the town."""

import math
from itertools import pairwise, product

from blockwell.valley.blocks import Block, Volume
from blockwell.valley.faces import NORMALS
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry, circle
from village.routes import voyage
from village.shapes import IRON, Shape, on_circle
from village.site import Site

ENVELOPE = (1.5, 2.3, 3.2, 4.2, 4.6, 5.4, 5.4, 5.4, 5.4, 4.6, 3.7, 2.3)
"""The radius of each course, from the mouth up."""
MOUTH = 5
GORES = (Block.BERRY, Block.BIRCH, Block.HONEY, Block.BIRCH)
FLIGHT = (
    (0, 0, 0),
    (0, 5, 0),
    (0, 14, 4),
    (-2, 22, 22),
    (-1, 23, 42),
    (-8, 19, 26),
    (-20, 12, 14),
    (-14, 11, 0),
    (0, 10, 0),
    (0, 4, 0),
    (0, 0, 0),
)


def balloon(land: Volume) -> Landmark:
    site = Site("balloon", land)
    blocks, trim = site.blocks, site.trim
    blocks.disc(3.2, 0, Block.PATH)
    blocks.disc(2.3, 0, Block.PLASTER)
    for x, z in product((-4, 4), (-4, 4)):
        props.lamp_post(blocks, x, 0, z)
    for start, end in pairwise(((-4, 2, -4), (-4, 2, 4), (4, 2, 4), (4, 2, -4))):
        props.bunting(trim, start, end, 0.4)
    for at in ((2.9, 0, -2.9), (-2.8, 0, -3), (-3.1, 0, 2.8)):
        trim.add(props.sack(), at)
    trim.add(props.barrel(), (5.2, 0, -2))
    trim.add(props.crate(), (5.3, 0, -1))
    site.scaffold.add(props.staging(3), (4.6, 0, 0), 90)
    site.scaffold.add(props.supplies(Block.BERRY, Block.BIRCH, Block.HONEY), (-1.5, 0, -5))

    craft = Masonry()
    craft.fill((-1, 1), 1, (-1, 1), Block.TIMBER)
    for x, z in product((-1, 1), (-1, 1)):
        craft.fill(x, (2, 4), z, Block.FENCE)
    for y, radius in enumerate(ENVELOPE, MOUTH):
        for x, z in circle(radius):
            gore = round(math.degrees(math.atan2(z, x)) / 22.5) % len(GORES)
            craft.fill(x, y, z, Block.CORNFLOWER if y in (MOUTH, MOUTH + 11) else GORES[gore])
    cells = dict(craft.cells)
    for x, y, z in cells:
        if all((x + dx, y + dy, z + dz) in cells for dx, dy, dz in NORMALS):
            craft.fill(x, y, z, Block.AIR)
    trip = voyage(FLIGHT, pace=1.3, stay=20, bow=None, rocking=1)
    site.loose("balloon", craft, _craft(), trip, (0, 1, 0))
    site.walker("person", folk.child(Block.EMBER, folk.DARK, IRON), [(-2, -5), (2.5, -5.4)], 1.4, 1.5)
    site.walker("dog", folk.pet(Block.SNOW), [(3, -5.8), (-3, -5.8)], 1.8, 1)
    return site.finish((0, 8.5, 0), -52, -3, 40, 21)


def _craft() -> Shape:
    shape = Shape()
    rings = [
        (1.4, 5),
        (2, 6),
        (3.9, 8.4),
        (5.2, 10.6),
        (5.5, 12.4),
        (5.1, 14.3),
        (3.9, 15.9),
        (2.1, 16.8),
        (0, 17),
    ]
    for gore, (band, ((wide, low), (narrow, high))) in product(range(16), enumerate(pairwise(rings))):
        left, right = (gore - 0.5) * 22.5, (gore + 0.5) * 22.5
        corners = [(wide, left, low), (wide, right, low), (narrow, right, high), (narrow, left, high)]
        shape.face(
            [on_circle(*each) for each in corners], Block.CORNFLOWER if band in (0, 7) else GORES[gore % 4]
        )
    shape.box((0, 1, 0), (2.3, 1, 2.3), Block.FENCE, underside=True)
    shape.box((0, 1.9, 0), (2.55, 0.22, 2.55), Block.TRUNK)
    shape.box((0, 4.2, 0), (0.6, 0.9, 0.6), Block.PANE, underside=True)
    for x, z in product((-1, 1), (-1, 1)):
        shape.beam((x * 1.15, 2, z * 1.15), (x, 5.1, z), 0.1, Block.TRUNK)
    shape.add(folk.person(Block.JADE, hat="cap", top=Block.TRUNK), (0, 1.5, -0.3), 170)
    return shape
