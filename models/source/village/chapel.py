"""A chapel on the west crag, with stained glass and a bell that swings."""

from itertools import product

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Swing, Wheel
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.shapes import IRON, Shape, on_circle
from village.site import Site

TOWER = -4


def chapel(land: Volume) -> Landmark:
    site = Site("chapel", land)
    blocks, trim = site.blocks, site.trim
    blocks.walls((-2, 6), (0, 4), (-2, 2), Block.PLASTER)
    blocks.walls((-2, 6), 0, (-2, 2), Block.STONE)
    blocks.gable((-1, 6), 4, (-2, 2), Block.ROOF_TILE, Block.PLASTER)
    for x, side in product((0, 2, 4), (-1, 1)):
        blocks.fill(x, (1, 2), side * 2, Block.PANE)
        trim.add(_stained_glass(x), (x, 1, side * 2.5), 90 + 90 * side)
    blocks.fill(6, (2, 4), 0, Block.PANE)
    trim.add(_rose_window(), (6.5, 3.6, 0), 90)
    for pew in (0, 1.5, 3):
        trim.add(props.bench(), (pew, 0, 0.8), 90, 0.8)
    blocks.fill(5, 0, 0, Block.BIRCH)
    blocks.fill(5, 1, 0, Block.LANTERN)
    for x in (0, 2, 4):
        trim.add(props.flowers(props.GAY[x // 2]), (x, 0, -2.9))
    _tower(site)
    trim.add(props.ivy(3), (5.7, 0, -2.5))
    trim.add(props.ivy(5), (TOWER - 2.5, 0, -1), -90)
    trim.add(props.bench(), (8.4, 0, 0), 90)
    site.scaffold.add(props.staging(3), (TOWER - 3.2, 0, 0), -90)
    site.scaffold.add(props.supplies(Block.PLASTER, Block.JADE, Block.ROOF_TILE), (2, 0, -4))
    site.figure("doves", folk.flock(3, 4.5), Wheel(12, 0.5), (TOWER, 12.5, 0))
    couple = Shape()
    couple.add(folk.person(Block.SNOW, folk.TANNED, top=Block.TRUNK, skirt=True), (-0.42, 0, 0))
    couple.add(folk.person((Block.DOOR, 0.6), hat="tall", top=IRON), (0.42, 0, 0))
    site.walker("couple", couple, [(6, -4.8), (-3, -4.8)], 0.6, 4)
    return site.finish((0, 8.8, 0), 28, -3, 44, 23)


def _tower(site: Site) -> None:
    tower, trim = Masonry(), Shape()
    tower.walls((-2, 2), (0, 6), (-2, 2), Block.PLASTER, corners=Block.STONE)
    tower.walls((-2, 2), 0, (-2, 2), Block.STONE)
    tower.fill((-2, 2), 7, (-2, 2), Block.STONE)
    for x, z in product((-2, 2), (-2, 2)):
        tower.fill(x, (8, 10), z, Block.PLASTER)
        trim.box((x, 12, z), (0.5, 0.8, 0.5), Block.PLASTER)
    tower.fill((-2, 2), 11, (-2, 2), Block.PLASTER)
    tower.spire((2.3, 1.5, 1.5, 1, 0), 12, Block.JADE)
    tower.fill(0, (0, 1), -2, Block.DOOR)
    tower.fill(0, (4, 5), -2, Block.PANE)
    tower.fill(-2, 4, 0, Block.WINDOW)
    for x in (-2, 2):
        props.lamp_post(tower, x, 0, -3, 1)
    site.blocks.add(tower, (TOWER, 0, 0))
    site.blocks.fill((TOWER + 2, TOWER + 3), (0, 2), (-1, 0), Block.AIR)
    trim.add(_stained_glass(1), (0, 4, -2.5))
    for side in (-1, 1):
        trim.beam((side * 1.3, 2.1, -2.7), (0, 3.2, -2.7), 0.4, Block.ROOF_TILE, ends=True)
    for heading, side in product(range(0, 360, 90), (-1, 1)):
        corner = Shape()
        corner.box((side * 1.25, 10.4, -2), (0.5, 0.6, 0.96), Block.PLASTER, underside=True)
        trim.add(corner, turn=heading)
    trim.box((0, 17, 0), (0.16, 1.6, 0.16), Block.HONEY)
    trim.add(folk.fowl(Block.HONEY, Block.HONEY), (0, 18.2, 0), 90, 1.2)
    site.trim.add(trim, (TOWER, 0, 0))

    cast, bell = Masonry(), Shape()
    cast.fill(TOWER, (9, 10), 0, Block.HONEY)
    for y, width, height in ((8.9, 1.6, 0.3), (9.2, 1.2, 0.8), (10, 0.8, 0.35), (10.35, 0.25, 0.65)):
        bell.box((TOWER, y, 0), (width, height, width), Block.HONEY, underside=True)
    bell.box((TOWER, 8.6, 0), (0.3, 0.3, 0.3), IRON, underside=True)
    site.loose("bell", cast, bell, Swing("roll", 26, 2.2), (TOWER, 10.8, 0))


def _stained_glass(first: int) -> Shape:
    """Return leaded panes and an arched hood, for a window one block wide and two high."""
    shape = Shape()
    for number, (x, y) in enumerate(((-0.25, 0.35), (0.25, 1), (-0.25, 1.65))):
        colour = (Block.BERRY, Block.CORNFLOWER, Block.JADE)[(first + number) % 3]
        shape.panel((x, y, -0.02), 0.5, 0.66, colour)
    shape.panel((0, 1, -0.04), 0.08, 2, IRON)
    arch = [(-0.55, 0, 0), (-0.55, 2, 0), (0, 2.55, 0), (0.55, 2, 0), (0.55, 0, 0)]
    shape.line(arch, 0.18, Block.STONE)
    shape.sheet([(-0.5, 2, -0.02), (0.5, 2, -0.02), (0, 2.5, -0.02)], Block.PANE)
    return shape


def _rose_window() -> Shape:
    shape = Shape()
    shape.disc((0, 0, -0.03), 1.65, Block.STONE, 12)
    shape.disc((0, 0, -0.06), 1.4, Block.PANE, 12)
    for petal in range(6):
        x, _, y = on_circle(0.88, petal * 60 + 30)
        shape.disc((x, y, -0.09), 0.42, Block.BERRY if petal % 2 else Block.CORNFLOWER, 6)
    return shape
