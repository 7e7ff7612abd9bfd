"""A castle on the east hill: four turrets, a gatehouse and a keep, with a young dragon."""

from itertools import product

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Swing, Wheel
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.shapes import IRON, Shape
from village.site import Site

WALL_WALK = 5
"""The height at which the guard walks."""
TURRETS = ((-6, -4, 8), (6, -4, 8), (-6, 5, 10), (6, 5, 10))
"""The middle of each turret, and the height of its walls."""
KEEP = (0, 3)


def castle(land: Volume) -> Landmark:
    site = Site("castle", land)
    blocks, trim = site.blocks, site.trim
    blocks.walls((-6, 6), (0, 4), (-5, 6), Block.PLASTER)
    blocks.walls((-6, 6), 0, (-5, 6), Block.STONE)
    blocks.fill((-4, 4), 4, (-4, -3), Block.TIMBER)
    for z, x in product(range(-1, 3, 2), (-6, 6)):
        blocks.fill(x, 5, z, Block.PLASTER)
    for x, z, height in TURRETS:
        blocks.disc(2.3, (0, height), Block.AIR, (x, z))
        blocks.disc(1.5, (0, height - 2), Block.PLASTER, (x, z))
        blocks.ring(2.3, (0, 1), Block.STONE, (x, z))
        blocks.disc(2.3, (height - 2, height - 1), Block.PLASTER, (x, z))
        blocks.spire((2.3, 1.5, 1.5, 1, 0), height, Block.CORNFLOWER, (x, z))
        for dx, dz in ((0, -2), (-2, 0), (2, 0)):
            blocks.fill(x + dx, height - 1, z + dz, Block.PANE)
        trim.panel((x, 3.8, z - 1.52), 0.35, 1.2, Block.PANE)
        trim.box((x, height + 5, z), (0.14, 1.7, 0.14), Block.HONEY)
    blocks.walls((-6, 6), (2, 4), (-5, 6), Block.PLASTER)
    _gatehouse(site)
    _keep(site)
    blocks.speckle(Block.PLASTER, Block.PATH, 0.1)
    trim.add(props.ivy(3.6), (-6.6, 2, -5.5))
    trim.add(props.ivy(4), (-6.5, 0, 0.5), -90)
    trim.add(props.ivy(4), (2.7, 5, -0.5))
    for x, z, height in TURRETS[:2]:
        site.figure(
            "flag", props.pennant(Block.HONEY, 1.9), Swing("heading", 24, 2.1 + x / 20), (x, height + 6.2, z)
        )
    for x, z, height in TURRETS[2:]:
        trim.add(props.pennant(Block.HONEY, 1.5), (x, height + 6.2, z))
    site.figure("flag", props.pennant(Block.BERRY, 3), Swing("heading", 20, 2.6), (0, 20.6, KEEP[1]))
    site.figure("dragon", _dragon(), Wheel(20, 0.9), (0, 18.5, 1))
    guard = folk.person(Block.BERRY, hat="cap", top=Block.STONE)
    guard.box((0.45, 0, 0.2), (0.07, 2.2, 0.07), Block.TRUNK)
    guard.box((0.45, 2.2, 0.2), (0.14, 0.35, 0.14), Block.ICE)
    site.walker("person", guard, [(3.5, -8.2), (-3.5, -8.2)], 0.8, 2)
    queen = folk.person(Block.BLOSSOM, folk.DARK, "cap", Block.HONEY, skirt=True)
    site.walker("person", queen, [(-1, -5), (1, -5)], 0.5, 4, WALL_WALK)
    site.scaffold.add(props.staging(3), (-7.4, 0, 0.5), -90)
    site.scaffold.add(props.supplies(Block.PLASTER, Block.CORNFLOWER, Block.STONE), (4, 0, -8))
    return site.finish((0, 10.5, 0), 5, -2, 40, 26)


def _gatehouse(site: Site) -> None:
    blocks, trim = site.blocks, site.trim
    blocks.fill((-2, 2), (0, 4), -6, Block.STONE)
    for x in (-2, 0, 2):
        blocks.fill(x, 5, -6, Block.STONE)
    blocks.fill((-1, 1), (0, 2), (-6, -5), Block.AIR)
    for side in (-1, 1):
        props.lamp_post(blocks, side * 2, 0, -7, 1)
        trim.box((side * 1.25, 2.5, -6), (0.5, 0.5, 1.02), Block.STONE, underside=True)
        banner = [(-0.45, 4.8), (0.45, 4.8), (0.45, 2.4), (-0.45, 2.8)]
        trim.sheet([(side * (3.3 + x), y, -5.55) for x, y in banner], Block.BERRY)
        trim.disc((side * 3.3, 3.9, -5.58), 0.28, Block.HONEY, 4)
    for bar in (-0.8, -0.27, 0.27, 0.8):
        trim.box((bar, 2.1, -5.8), (0.1, 0.9, 0.1), IRON)
    trim.disc((0, 3.9, -6.53), 0.7, Block.HONEY, 6)
    trim.disc((0, 3.9, -6.56), 0.48, Block.BERRY, 6)
    for y, (x, z) in enumerate(((-5, 2), (-5, 1), (-5, 0), (-5, -1))):
        blocks.fill(x, (0, y), z, Block.STONE)
    blocks.fill(-4, 3, -1, Block.TIMBER)
    blocks.fill((-4, -3), 4, -2, Block.TIMBER)


def _keep(site: Site) -> None:
    keep = Masonry()
    keep.walls((-3, 3), (0, 9), (-3, 3), Block.PLASTER)
    keep.fill((-3, 3), 9, (-3, 3), Block.STONE)
    for x, z in product((-3, -1, 1, 3), repeat=2):
        if 3 in (abs(x), abs(z)):
            keep.fill(x, 10, z, Block.STONE)
    keep.disc(1.5, (10, 11), Block.PLASTER)
    keep.ring(2.3, (12, 13), Block.PLASTER)
    keep.spire((2.9, 2.3, 1.5, 1, 0), 14, Block.CORNFLOWER)
    for x, z in ((0, -2), (-2, 0), (2, 0)):
        keep.fill(x, 13, z, Block.WINDOW)
    for x, z in ((-1, -3), (1, -3), (-3, 0), (3, 0)):
        keep.fill(x, (6, 7), z, Block.WINDOW)
    keep.fill(0, (0, 1), -3, Block.DOOR)
    keep.fill(0, (0, 2), 2, Block.HONEY)
    keep.fill(0, 0, 1, Block.BERRY)
    for x in (-2, 2):
        props.lamp_post(keep, x, 0, 2, 1)
    site.blocks.add(keep, (KEEP[0], 0, KEEP[1]))
    site.trim.box((0, 19, KEEP[1]), (0.16, 2.5, 0.16), Block.HONEY)


def _dragon() -> Shape:
    dragon, flying = Shape(), Shape()
    dragon.box((0, 0, 0), (0.85, 0.75, 1.7), Block.JADE)
    dragon.box((0, -0.12, 0), (0.65, 0.14, 1.5), Block.HONEY, underside=True)
    dragon.beam((0, 0.4, 0.7), (0, 1, 1.4), 0.45, Block.JADE)
    dragon.box((0, 0.8, 1.6), (0.7, 0.62, 0.7), Block.JADE, underside=True)
    dragon.box((0, 0.8, 2.15), (0.5, 0.34, 0.45), Block.JADE, underside=True)
    dragon.beam((0, 0.4, -0.8), (0, 0.2, -1.9), 0.42, Block.JADE)
    dragon.beam((0, 0.2, -1.8), (0, 0.6, -2.8), 0.22, Block.JADE)
    dragon.sheet([(0, 0.3, -2.7), (0, 1, -2.6), (0, 0.8, -3.4)], Block.EMBER)
    for side in (-1, 1):
        shoulder, wrist = (side * 0.4, 0.7, 0.6), (side * 1.6, 1.8, 0.8)
        dragon.sheet([shoulder, wrist, (side * 1.6, 1.3, -0.6), (side * 0.4, 0.7, -0.6)], Block.EMBER)
        dragon.sheet([wrist, (side * 3.2, 1.5, -0.5), (side * 1.6, 1.3, -0.6)], Block.AUTUMN)
        dragon.panel((side * 0.36, 1.22, 1.72), 0.16, 0.18, IRON, 90 * side)
        dragon.sheet([(side * 0.25, 1.4, 1.6), (side * 0.25, 1.4, 1.3), (side * 0.3, 1.9, 1.1)], Block.BIRCH)
    flying.add(dragon, (8.5, 0, 0), (0, 0, -18))
    return flying
