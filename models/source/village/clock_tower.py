"""A clock tower and a town hall on the square, with a stair up to the balcony."""

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Spin
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry, circle
from village.shapes import IRON, Shape, on_circle
from village.site import Site

BALCONY = 11
DIAL = 17.5
"""The height of the middle of each dial."""
DIALS = (0, 270)
"""The headings of the two sides that have a dial. Both show from the well."""


def clock_tower(land: Volume) -> Landmark:
    site = Site("clock-tower", land)
    blocks, trim = site.blocks, site.trim
    _hall(site)
    blocks.walls((-3, 3), (0, BALCONY - 1), (-3, 3), Block.ROOF_TILE, corners=Block.PLASTER)
    blocks.walls((-3, 3), 0, (-3, 3), Block.STONE)
    blocks.walls((-3, 3), 5, (-3, 3), Block.PLASTER)
    blocks.fill((-4, 4), BALCONY, (-4, 4), Block.STONE)
    blocks.walls((-3, 3), (BALCONY + 1, 20), (-3, 3), Block.ROOF_TILE, corners=Block.PLASTER)
    blocks.walls((-3, 3), 14, (-3, 3), Block.PLASTER)
    blocks.walls((-4, 4), 21, (-4, 4), Block.JADE)
    blocks.walls((-3, 3), (21, 22), (-3, 3), Block.JADE)
    blocks.walls((-2, 2), (22, 23), (-2, 2), Block.JADE)
    blocks.fill((-1, 1), (23, 24), (-1, 1), Block.JADE)
    blocks.fill(0, 25, 0, Block.HONEY)
    blocks.winding_stair(BALCONY, Block.TIMBER)
    for heading in range(0, 360, 90):
        side, ornament = Masonry(), Shape()
        for x in (-1, 1):
            side.fill(x, (7, 8), -3, Block.PANE)
            ornament.box((x, 6.8, -3.6), (1.2, 0.2, 0.3), Block.PLASTER, underside=True)
            ornament.panel((x, 8, -3.52), 0.1, 2, Block.TRUNK)
            ornament.panel((x, 8.2, -3.53), 1, 0.1, Block.TRUNK)
        for x in (-3, -1, 1, 3):
            ornament.box((x, BALCONY - 0.6, -3.8), (0.5, 0.6, 0.6), Block.PLASTER, underside=True)
        ornament.box((-4, 22, -4), (0.4, 0.8, 0.4), Block.HONEY)
        if heading in DIALS:
            for x, y in circle(2.3):
                side.fill(x, 17 + y, -3, Block.BIRCH)
            side.fill(0, (17, 18), -3, Block.GREY)
            side.fill(1, 17, -3, Block.GREY)
            ornament.add(_dial(), (0, DIAL, -3.5))
        else:
            side.fill(0, (16, 18), -3, Block.WINDOW)
        blocks.add(side, heading=heading)
        trim.add(ornament, turn=heading)
    blocks.fill(0, (0, 1), -3, Block.DOOR)
    blocks.fill(0, (BALCONY + 1, BALCONY + 2), -3, Block.DOOR)
    blocks.fill(3, (0, 1), 0, Block.AIR)
    blocks.fill(0, 3, -3, Block.WINDOW)
    blocks.fill(-3, (2, 3), 0, Block.WINDOW)
    for x in (-2, 2):
        props.lamp_post(blocks, x, 0, -4)
    trim.line(
        [(-0.65, 0, -3.5), (-0.65, 2.15, -3.5), (0.65, 2.15, -3.5), (0.65, 0, -3.5)], 0.3, Block.PLASTER
    )
    square = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
    props.railing(trim, [(x * 4.35, BALCONY + 1, z * 4.35) for x, z in square], IRON)
    trim.box((0, 26, 0), (0.14, 2, 0.14), Block.HONEY)
    trim.add(props.pennant(Block.BERRY, 1.8), (0, 27.4, 0))
    trim.add(props.ivy(5), (-3.5, 0, -2.2), -90)
    trim.add(props.bench(), (6, 0, -3.4))
    site.scaffold.add(props.staging(4), (-4.3, 0, 0), -90)
    site.scaffold.add(props.supplies(Block.ROOF_TILE, Block.JADE, Block.HONEY), (4, 0, -6))
    for heading in DIALS:
        # The hands run far faster than a real clock's, so that they are seen to move.
        for length, width, speed, start, out in ((2, 0.26, 12, 0, 3.8), (1.35, 0.36, 1, 90, 3.7)):
            hand, turned = Shape(), Shape()
            hand.box((0, -0.4, 0), (width, length + 0.4, 0.08), IRON, underside=True)
            turned.add(hand, turn=(0, 0, start))
            site.figure("hand", turned, Spin("roll", speed, heading), on_circle(out, heading - 90, DIAL))
    mayor = folk.person(Block.BERRY, folk.TANNED, "tall", IRON)
    site.walker("person", mayor, [(0, -5.6), (8, -5.4), (3, -7.2), (-4, -6)], rest=2.5)
    site.walker(
        "person", folk.child(Block.JADE, top=Block.AUTUMN), [(6, -7.6), (10, -6.4), (9, -4.4)], 1.5, 1
    )
    return site.finish((2, 13.5, 0), -40, -4, 42, 33)


def _hall(site: Site) -> None:
    blocks = site.blocks
    blocks.walls((3, 9), (0, 3), (-2, 2), Block.PLASTER, corners=Block.TIMBER)
    blocks.gable((3, 9), 3, (-2, 2), Block.JADE, Block.PLASTER)
    blocks.fill((2, 3), (0, 7), (-2, 2), Block.AIR)
    blocks.fill(8, (5, 7), 1, Block.ROOF_TILE)
    for x in (5, 7):
        blocks.fill(x, 1, -2, Block.WINDOW)
        site.trim.add(props.flowers(Block.BERRY), (x, 0.7, -2.7))
    blocks.fill(9, (0, 1), 0, Block.DOOR)
    blocks.fill(9, 4, 0, Block.WINDOW)


def _dial() -> Shape:
    dial, mark = Shape(), Shape()
    dial.panel((0, 0, -0.02), 5, 5, Block.ROOF_TILE)
    dial.disc((0, 0, -0.05), 2.65, Block.HONEY, 16)
    dial.disc((0, 0, -0.08), 2.3, Block.SNOW, 16)
    mark.panel((0, 1.9, -0.11), 0.2, 0.45, Block.DOOR)
    for hour in range(12):
        dial.add(mark, turn=(0, 0, hour * 30))
    return dial
