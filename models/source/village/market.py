"""Three stalls with striped awnings, round a merry-go-round on the quay."""

from itertools import pairwise

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Spin
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.shapes import IRON, Paint, Shape, on_circle
from village.site import Site

STALLS = (
    ((-7, 0, 2), 0, Block.BERRY, (Block.EMBER, Block.LEAF, Block.AUTUMN)),
    ((7, 0, 2), 0, Block.CORNFLOWER, (Block.ICE, Block.SNOW, Block.ICE)),
    ((-8, 0, -5), 90, Block.JADE, (Block.BLOSSOM, Block.HONEY, Block.BERRY)),
)
"""Each stall's place and heading, the colour of its stripes, and its goods."""
RIDE = (0, 0, 2)


def market(land: Volume) -> Landmark:
    site = Site("market", land)
    trim = site.trim
    for (at, heading, stripe, goods), skin in zip(STALLS, (folk.FAIR, folk.DARK, folk.TANNED), strict=True):
        site.blocks.add(_stall(stripe), at, heading)
        trim.add(_wares(stripe, goods, skin), at, heading)
    _merry_go_round(site)
    for x, z in ((9, -2), (-4, -7)):
        props.lamp_post(site.blocks, x, 0, z, 3)
    for side in (-1, 1):
        trim.box((side * 9, 5, 3), (0.14, 2, 0.14), Block.TRUNK)
        props.bunting(trim, (side * 9, 7, 3), (0, 9.4, 2), 0.7)
    trim.add(props.cart(Block.AUTUMN), (-0.5, 0, -7.4), 170)
    trim.add(props.barrel(), (10.1, 0, 1))
    trim.add(props.crate(), (-10.1, 0, 0.6))
    trim.add(props.sack(), (-5.9, 0, -7.4))
    site.scaffold.add(props.staging(2), (0, 0, 6.3), 180)
    site.scaffold.add(props.supplies(Block.BERRY, Block.BIRCH, Block.CORNFLOWER), (3, 0, -4))
    shopper = folk.person(Block.CORNFLOWER, folk.TANNED, top=IRON, skirt=True)
    site.walker("person", shopper, [(6, -1.6), (0, -3), (-5, -1.6), (-5, -4.6), (1, -4)], rest=2.5)
    site.walker("person", folk.child(Block.HONEY), [(4, -6), (0.5, -5), (5, -3.4)], 1.6, 0.8)
    return site.finish((0.3, 5, -1), 36, 5, 36, 23.5)


def _stall(stripe: Block) -> Masonry:
    stall = Masonry()
    stall.fill((-1, 1), 0, -1, Block.TIMBER)
    for x in (-2, 2):
        stall.fill(x, (0, 2), -1, Block.FENCE)
        stall.fill(x, (0, 2), 2, Block.FENCE)
    for x in range(-2, 3):
        for y, z in ((3, -1), (4, (0, 1)), (3, 2)):
            stall.fill(x, y, z, Block.BIRCH if x % 2 else stripe)
    stall.fill(0, 0, 2, Block.TIMBER)
    stall.fill(0, 1, 2, Block.LANTERN)
    return stall


def _wares(stripe: Block, goods: tuple[Block, ...], skin: Paint) -> Shape:
    shape = Shape()
    for x in range(-2, 3):
        cloth = Block.BIRCH if x % 2 else stripe
        edge = [(x + 0.5, 3.05, -2.3), (x - 0.5, 3.05, -2.3)]
        shape.sheet([(x - 0.5, 3.6, -1.5), (x + 0.5, 3.6, -1.5), *edge], cloth)
        shape.sheet([*edge, (x - 0.3, 2.7, -2.3), (x + 0.3, 2.7, -2.3)], cloth)
    for x, sold in enumerate(goods, -1):
        shape.add(props.crate(sold), (x, 1, -1.1), (0, 12, 0), 0.9)
    shape.add(props.crate(goods[0]), (1.3, 0, -2))
    shape.add(folk.person(Block.BIRCH, skin, "cap", stripe), (0.4, 0, 0.2), 180, 1.2)
    return shape


def _merry_go_round(site: Site) -> None:
    site.blocks.disc(3.2, 0, Block.TIMBER, RIDE[::2])
    site.blocks.fill(0, (1, 4), 2, Block.HONEY)
    site.blocks.fill(0, 3, 2, Block.PANE)
    canopy = Masonry()
    for y, radius in enumerate((3.2, 2.3, 1.2), 5):
        canopy.disc(radius, y, Block.BIRCH if y == 6 else Block.EMBER, RIDE[::2])
    canopy.fill(0, 8, 2, Block.HONEY)
    ride = Shape()
    rings = ((3.6, 4.5), (3.6, 5.2), (1.5, 6.6), (0, 8.8))
    for gore in range(12):
        for (wide, low), (narrow, high) in pairwise(rings):
            left, right = gore * 30, gore * 30 + 30
            corners = [(wide, left, low), (wide, right, low), (narrow, right, high), (narrow, left, high)]
            ride.face([on_circle(*each) for each in corners], Block.BIRCH if gore % 2 else Block.EMBER)
        if gore % 2:
            under = [(0, 5.2, 0), *(on_circle(3.6, (gore - step) * 30, 4.5) for step in range(3))]
            ride.face(under, (Block.HONEY, 0.8))
        ride.panel(on_circle(3.5, gore * 30 + 15, 4.85), 0.3, 0.3, Block.PANE, gore * 30 + 105)
    ride.box((0, 8.2, 0), (0.16, 1.3, 0.16), Block.HONEY)
    for number, coat in enumerate((Block.SNOW, Block.CORNFLOWER, Block.BLOSSOM, Block.JADE)):
        horse, belly = Shape(), 1.7 + number % 2 * 0.5
        horse.beam((0, 1, 0), (0, 4.8, 0), 0.1, Block.HONEY)
        horse.box((0, belly, 0), (0.45, 0.5, 1.2), coat)
        horse.box((0, belly + 0.4, 0.5), (0.3, 0.6, 0.3), coat)
        horse.box((0, belly + 0.72, 0.78), (0.28, 0.3, 0.34), coat)
        for end in (-1, 1):
            horse.beam((0, belly + 0.1, end * 0.4), (0, belly - 0.45, end * 0.75), 0.2, coat)
        ride.add(horse, on_circle(2.4, number * 90), number * 90)
    placed = Shape()
    placed.add(ride, RIDE)
    site.loose("merry-go-round", canopy, placed, Spin("heading", 28), RIDE)
