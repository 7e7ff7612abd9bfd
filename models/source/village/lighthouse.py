"""A striped lighthouse on its island, with a winding stair up to the gallery."""

from itertools import pairwise

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Spin, Wheel
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.routes import cruise
from village.shapes import IRON, Shape, on_circle
from village.site import Site

GALLERY = 12


def lighthouse(land: Volume) -> Landmark:
    site = Site("lighthouse", land)
    blocks, trim = site.blocks, site.trim
    for y in range(GALLERY):
        stripe = Block.EMBER if y // 2 % 2 else Block.BIRCH
        blocks.ring(2.3, y, stripe)
        if y < 4:
            blocks.ring(3.2, y, stripe if y else Block.STONE)
    blocks.disc(3.7, GALLERY, Block.GREY)
    blocks.ring(2.3, GALLERY + 1, Block.BIRCH)
    blocks.ring(2.3, (GALLERY + 2, GALLERY + 3), Block.PANE)
    blocks.spire((3.2, 2.3, 1, 0), GALLERY + 4, Block.ROOF_TILE)
    blocks.winding_stair(GALLERY, Block.TIMBER)
    blocks.fill(0, (0, 1), -2, Block.AIR)
    blocks.fill(0, (0, 1), -3, Block.DOOR)
    blocks.fill(-2, (GALLERY + 1, GALLERY + 2), 0, Block.DOOR)
    for x, y, z in ((0, 5, -2), (0, 9, -2), (2, 7, 0), (-2, 7, 0), (0, 9, 2)):
        blocks.fill(x, y, z, Block.WINDOW)
    props.railing(trim, props.octagon(3.35, 2.3, GALLERY + 1), Block.BIRCH)
    side = Shape()
    for bar in (-1.5, -0.5, 0.5, 1.5):
        side.box((bar, GALLERY + 2, -2.5), (0.14, 2, 0.14), IRON)
    for x in (-1, 1):
        side.beam((x, GALLERY - 1, -2.45), (x, GALLERY, -3.3), 0.22, Block.TRUNK)
    for heading in range(0, 360, 90):
        trim.add(side, turn=heading)
    trim.box((0, GALLERY + 8, 0), (0.14, 1.3, 0.14), Block.HONEY)
    trim.box((0, GALLERY + 8.3, 0), (0.45, 0.45, 0.45), Block.HONEY, underside=True)
    trim.box((0, 2.05, -3.75), (1.7, 0.2, 0.7), Block.DOOR, underside=True)
    trim.add(props.barrel(), (2.7, 0, -2.7))
    site.scaffold.add(props.staging(4), (4.1, 0, 0), 90)
    site.scaffold.add(props.supplies(Block.EMBER, Block.BIRCH, Block.HONEY), (-2.2, 0, -4), scale=0.8)

    site.figure("beam", _beam(), Spin("heading", 36, 20), (0, GALLERY + 3, 0), is_light=True)
    site.figure("gulls", folk.flock(3, 6), Wheel(17, 0.6), (0, GALLERY + 5, 0))
    keeper = folk.person(Block.HONEY, hat="brim", top=Block.HONEY)
    site.walker("person", keeper, [(1.5, -4.05), (-1.5, -4.05)], 0.6, 4)
    dinghy = Shape()
    dinghy.box((0, -0.1, 0), (1.2, 0.55, 2.4), Block.EMBER)
    dinghy.box((0, -0.1, 1.4), (0.65, 0.62, 0.5), Block.EMBER)
    dinghy.box((0, 0.4, 0), (0.9, 0.07, 2.1), Block.FENCE)
    dinghy.box((0, 0.4, 0.5), (0.12, 3.3, 0.12), Block.TRUNK)
    dinghy.sheet([(0, 0.9, 0.4), (0.3, 0.9, -1.4), (0, 3.6, 0.4)], Block.CLOUD)
    dinghy.sheet([(0, 0.8, 0.6), (0, 0.7, 1.6), (0, 3.1, 0.6)], Block.HONEY)
    bay = [(10, -1), (17, -1), (22, 7), (16, 14), (9, 11)]
    site.figure("boat", dinghy, cruise([(x, site.water, z) for x, z in bay], 0.9, 4))
    return site.finish((0, 9.5, 0), -13, 1, 38, 26)


def _beam() -> Shape:
    """Return two shafts of light, back to back, which widen and fade away from the lamp."""
    shaft, both = Shape(), Shape()
    for angle in range(0, 180, 45):
        y, _, z = on_circle(1, angle)
        for (near, bright), (far, dim) in pairwise(((2.4, 0.42), (9, 0.16), (22, 0))):
            ends = ((near, -1), (far, -1), (far, 1), (near, 1))
            corners = [(x, way * y * (0.5 + x * 0.09), way * z * (0.5 + x * 0.09)) for x, way in ends]
            shaft.face(corners, Block.PANE, (bright, dim, dim, bright))
    both.add(shaft)
    both.add(shaft, turn=180)
    return both
