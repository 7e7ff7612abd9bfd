"""A humpbacked footbridge from the east shore to the islet."""

from itertools import product

import numpy as np

from blockwell.valley.blocks import Block, Volume
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.routes import Spot, cruise, stroll
from village.shapes import Shape
from village.site import Site

DECK = (3, 3, 3, 2, 2, 1, 0)
"""The height of the top block, from the middle outwards."""
ARCH = (3, 3, 2, 1, -4, -4, -4)
"""The height of the lowest block, likewise."""
SLOPE = ((0, 2.4, 4.4, 6.5, 7.5), (4, 4, 3.2, 1.2, 0))
"""Distances from the middle, and the height at which someone walks there."""


def footbridge(land: Volume) -> Landmark:
    site = Site("footbridge", land)
    blocks, trim = site.blocks, site.trim
    for x in range(-6, 7):
        low, top = ARCH[abs(x)], DECK[abs(x)]
        blocks.fill(x, (low, top), (-1, 1), Block.PLASTER)
        blocks.fill(x, top, 0, Block.PATH)
    blocks.speckle(Block.PLASTER, Block.PATH, 0.3)
    for side, z in product((-1, 1), (-1, 1)):
        blocks.fill(side * 6, (-2, 0), z * 2, Block.STONE)
        props.lamp_post(blocks, side * 6, 1, z * 2, 1)
    trim.add(props.arch(2.95, 0.95, 3.24, 11), (0, -0.6, 0))
    for side in (-1, 1):
        blocks.fill((side * 4, side * 6), (-4, -1), (-1, 1), Block.STONE)
        trim.box((side * 3.45, -2, 0), (1.2, 1.45, 3.4), Block.STONE)
        for out, y in ((2.75, 3), (4.75, 2), (5.75, 1), (6.75, 0)):
            trim.box((side * out, y, 0), (0.5, 0.5, 2.9), (Block.PATH, 0.8))
        _rail(trim, side * 1.38)
        for edge in (-1.7, 1.7):
            trim.add(props.flowers(Block.BERRY), (side * 1.5, 3.7, edge), 0 if edge < 0 else 180)
    trim.add(props.ivy(2.6), (-4.6, -0.4, -1.5))
    trim.add(props.ivy(1.6), (4.8, -0.2, -1.5))
    trim.add(props.bench(), (9, 0, 2.4))
    site.scaffold.add(props.staging(2, 2), (4.4, -1.6, 2.4), 180)
    site.scaffold.add(props.supplies(Block.PLASTER, Block.STONE, Block.EMBER), (-9, 0, -0.4))

    def height(spot: Spot) -> float:
        return float(np.interp(abs(spot[0]), *SLOPE))

    lady = folk.person(Block.BERRY, hat="brim", top=Block.HONEY, skirt=True)
    site.figure("person", lady, stroll([(-1, -0.5), (9, -0.5), (0.5, -0.5), (-9, -0.5)], height, 0.9, 2.5))
    site.figure("dog", folk.pet(Block.AUTUMN), stroll([(-4, 0.6), (11, 0.6), (-11, 0.6)], height, 1.6, 1.5))
    ducks = Shape()
    ducks.add(folk.fowl(Block.SNOW, Block.SNOW), (0, -0.05, 0.9), scale=1.25)
    for duckling in ((0.1, -0.03, -0.1), (-0.1, -0.03, -0.8)):
        ducks.add(folk.fowl(Block.HONEY, Block.HONEY), duckling, scale=0.65)
    pond = [(-2, -6), (-1, -2), (-1, 3), (-2, 8), (2, 8), (1, 3), (1, -2), (3, -6)]
    site.figure("ducks", ducks, cruise([(x, site.water, z) for x, z in pond], 0.7, 4))
    return site.finish((0, 3, 0), 27, 3, 34, 17)


def _rail(trim: Shape, z: float) -> None:
    """Add a handrail in one smooth arc, on posts that reach down to the steps."""
    tops = [(x, 5.15 - 0.078 * x * x, z) for x in range(-6, 7)]
    trim.line(tops, 0.2, Block.ROOF_TILE)
    trim.line([(x, y - 0.5, z) for x, y, _ in tops], 0.1, Block.ROOF_TILE)
    for x, y, _ in tops:
        foot = DECK[abs(x)] + 1
        trim.box((x, foot, z), (0.17, y + 0.25 - foot, 0.17), Block.ROOF_TILE)
