"""A sailing ferry, and the jetty on the islet where it ties up. The boat's bow points to lower x."""

from blockwell.valley.blocks import Block, Volume
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.routes import voyage
from village.shapes import ROPE, Shape
from village.site import Site

ROUND_THE_LAKE = (
    (0, 0),
    (-8, 0),
    (-20, -5),
    (-36, -5),
    (-40, -13),
    (-26, -19),
    (0, -17),
    (22, -19),
    (30, -11),
    (22, -4),
    (12, -4),
    (7, 0),
    (3, 0),
    (0, 0),
)


def ferry(land: Volume) -> Landmark:
    site = Site("ferry", land)
    boat = _boat()
    shape = boat.shape()
    _rig(shape)
    trip = voyage([(x, 0, z) for x, z in ROUND_THE_LAKE], pace=2.1, stay=24, bow=90, rocking=1.3)
    site.loose("ferry", boat, shape, trip, (0, 0, 0))

    site.blocks.fill((-2, 9), 1, (4, 5), Block.TIMBER)
    for x in (-2, 2, 6):
        site.blocks.fill(x, (-2, 0), (4, 5), Block.TRUNK)
        site.trim.box((x, 0, 3.35), (0.36, 2.6, 0.36), Block.TRUNK)
    for x in (-2, 7):
        props.lamp_post(site.blocks, x, 2, 5)
    props.bunting(site.trim, (-2, 4, 5), (7, 4, 5), 0.5)
    site.trim.add(props.barrel(), (5.8, 2, 5.1))
    site.trim.add(props.crate(), (-0.9, 2, 5.1))
    site.scaffold.add(props.staging(2), (2, 2, 4.6))
    site.scaffold.add(props.supplies(Block.CORNFLOWER, Block.BIRCH, Block.TIMBER), (11, 2, 4))
    traveller = folk.person(Block.JADE, folk.DARK, "cap", Block.EMBER)
    site.walker("person", traveller, [(8.5, 4), (-1, 4)], rest=4, y=2)
    return site.finish((1, 6, 1), -32, 6, 42, 19)


def _boat() -> Masonry:
    boat = Masonry()
    for x, half in zip(range(-6, 6), (0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 1), strict=True):
        if x > -6:
            boat.fill(x, 0, (-half, half), Block.BIRCH)
        boat.fill(x, 1, (-half, half), Block.CORNFLOWER)
        if half and x < 5:
            boat.fill(x, 1, (1 - half, half - 1), Block.TIMBER)
    boat.fill(-6, 2, 0, Block.CORNFLOWER)
    boat.fill((2, 4), 2, (-1, 1), Block.PLASTER)
    boat.fill(3, 2, (-1, 1), Block.PANE)
    boat.fill((2, 4), 3, (-1, 1), Block.ROOF_TILE)
    boat.fill(-1, (2, 12), 0, Block.TIMBER)
    for y, length in enumerate((6, 5, 5, 4, 3, 2, 1), 5):
        boat.fill((0, length - 1), y, 0, Block.BERRY if y == 7 else Block.CLOUD)
    for y, length in enumerate((4, 3, 3, 2, 1, 1), 4):
        boat.fill((-2, -1 - length), y, 0, Block.HONEY if y == 4 else Block.CLOUD)
    return boat


def _rig(shape: Shape) -> None:
    shape.beam((-6, 2.6, 0), (-8, 3.3, 0), 0.22, Block.TRUNK, ends=True)
    shape.line([(-7.9, 3.3, 0), (-1.3, 12.8, 0)], 0.06, ROPE)
    shape.beam((-1, 4.85, 0), (6, 4.85, 0), 0.3, Block.TRUNK, ends=True)
    shape.box((-1, 13, 0), (0.14, 1.1, 0.14), Block.TRUNK)
    shape.add(props.pennant(Block.EMBER), (-1, 13.6, 0))
    for side in (-1, 1):
        rail = [(-5.6, 2.7, side * 0.6), (-3.4, 2.6, side * 2.35), (4.4, 2.6, side * 2.35)]
        shape.line(rail, 0.14, Block.BIRCH)
        for x in (-3.4, -0.8, 1.8, 4.4):
            shape.beam((x, 2, side * 2.35), (x, 2.6, side * 2.35), 0.12, Block.BIRCH)
        for x in (-2, 0.5, 3):
            shape.panel((x, 1.5, side * 2.52), 0.45, 0.45, Block.PANE, 90 + 90 * side)
    shape.add(folk.person(Block.EMBER, hat="cap", top=Block.SNOW), (0.3, 2, -1.4), 130)
