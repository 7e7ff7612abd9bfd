"""A red barn with a silo, a wind pump and a paddock."""

from itertools import product

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Spin
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.shapes import IRON, Shape
from village.site import Site

ROOF_LINE = ((5, 3), (4, 4), (4, 5), (3, 6), (2, 7), (1, 7), (0, 8))
"""The blocks of one side of the barn's roof, as a distance from the middle and a height."""
SILO = (-7, 2)


def farm(land: Volume) -> Landmark:
    site = Site("farm", land)
    blocks, trim = site.blocks, site.trim
    _barn(site)
    blocks.ring(2.3, (0, 8), Block.PLASTER, SILO)
    blocks.ring(2.3, 0, Block.STONE, SILO)
    blocks.ring(2.3, 5, Block.STONE, SILO)
    blocks.spire((2.3, 1.5, 0), 9, Block.JADE, SILO)
    blocks.fill(SILO[0], 7, SILO[1] - 2, Block.WINDOW)
    blocks.walls((-10, -4), 0, (-7, -2), Block.FENCE)
    blocks.fill(-4, 0, (-3, -2), Block.AIR)
    blocks.fill(-4, 0, -3, Block.FENCE)
    props.lamp_post(blocks, 4, 0, -6)
    trim.add(props.cart(Block.HONEY), (7, 0, -4.5), 150)
    for at in ((2.9, 0, -4.2), (-2.8, 0, -4.2), (2.9, 0.7, -4.1)):
        trim.box(at, (1.1, 0.7, 0.8), Block.HONEY)
    _wind_pump(site, 7.5, 1)
    site.scaffold.add(props.staging(2), (5.9, 0, 0), 90)
    site.scaffold.add(props.supplies(Block.ROOF_TILE, Block.BIRCH, Block.JADE), (2, 0, -6))
    site.walker("cow", folk.cow(), [(-8, -4), (-6, -4.2), (-7.4, -5)], 0.35, 5)
    site.walker("pig", folk.pig(), [(6, -6.8), (9, -6), (9, -2.5), (9.2, -6.2)], 0.6, 3)
    hens = Shape()
    hens.add(folk.fowl(Block.SNOW, Block.EMBER), (0.3, 0, 0.3))
    hens.add(folk.fowl(Block.FENCE, Block.EMBER), (-0.3, 0, -0.4), 25)
    site.walker("hens", hens, [(-2, -6.8), (1.5, -7), (2, -5.8)], 0.8, 1.2)
    farmer = folk.person(Block.CORNFLOWER, folk.TANNED, "brim", Block.HONEY)
    site.walker("person", farmer, [(0, -5), (-2.6, -5.6), (0, -5.2), (0, 0)], rest=2.5)
    return site.finish((0, 5.5, -1), -22, 3, 31, 22)


def _barn(site: Site) -> None:
    blocks, trim = site.blocks, site.trim
    blocks.walls((-4, 4), (0, 3), (-3, 5), Block.ROOF_TILE, corners=Block.BIRCH)
    for (x, y), side in product(ROOF_LINE, (-1, 1)):
        for z in (-3, 5) if x < 4 else ():
            blocks.fill(side * x, (4, y), z, Block.ROOF_TILE)
        blocks.fill(side * x, y, (-3, 5), Block.GREY)
        for z in (-4, 6):
            blocks.fill(side * x, y, z, Block.BIRCH)
    blocks.fill((-1, 1), (0, 2), -3, Block.AIR)
    blocks.fill((-3, 3), 0, (3, 4), Block.HONEY)
    blocks.fill((-3, -1), 1, 4, Block.HONEY)
    blocks.fill(1, 1, 3, Block.LANTERN)
    for x, y, z in ((0, 5, -3), (0, 5, 5), (4, 1, -1), (4, 1, 3)):
        blocks.fill(x, y, z, Block.WINDOW)
    trim.add(props.shutters(Block.BIRCH, Block.HONEY), (0, 5, -3.5))
    trim.beam((-3.4, 3.1, -3.58), (3.4, 3.1, -3.58), 0.24, Block.BIRCH)
    for side in (-1, 1):
        near, far, front = side * 1.6, side * 3.2, -3.56
        trim.line(
            [(near, 0, front), (near, 3, front), (far, 0.1, front), (far, 3, front), (near, 0.1, front)],
            0.17,
            Block.BIRCH,
        )
    trim.box((0, 9, -2), (0.1, 1.1, 0.1), IRON)
    trim.add(folk.fowl(Block.HONEY, Block.HONEY), (0, 10, -2), 90)


def _wind_pump(site: Site, x: float, z: float) -> None:
    for dx, dz in product((-1, 1), (-1, 1)):
        site.trim.beam((x + dx, 0, z + dz), (x + dx * 0.12, 8.4, z + dz * 0.12), 0.15, Block.TIMBER)
    for y in (2.2, 4.4, 6.4):
        reach = 1 - 0.88 * y / 8.4
        corners = [(x + dx * reach, y, z + dz * reach) for dx, dz in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        site.trim.line([*corners, corners[0]], 0.11, Block.FENCE)
    site.trim.beam((x, 8.5, z - 0.7), (x, 8.5, z + 1.4), 0.22, IRON, ends=True)
    site.trim.add(props.pennant(Block.EMBER, 1.6), (x, 8.5, z + 2.6), -90)
    wheel = Shape()
    for number in range(10):
        blade = Shape()
        outline = [(-0.05, 0.1, 0), (0.05, 0.1, 0), (0.36, 1.8, 0.14), (-0.36, 1.8, -0.14)]
        blade.sheet(outline, Block.SNOW if number % 2 else Block.EMBER)
        wheel.add(blade, turn=(0, 0, number * 36))
    site.figure("wind pump", wheel, Spin("roll", 80), (x, 8.5, z - 0.75))
