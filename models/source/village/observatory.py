"""An observatory on the east crag, whose dome turns as its telescope searches the sky."""

import math
from itertools import pairwise, product

from blockwell.valley.blocks import Block, Volume
from blockwell.village.figures import Spin, Swing
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.shapes import IRON, Shape, on_circle
from village.site import Site

DOME = 6
"""The height at which the dome begins."""
STARS = ((-1.8, 3.9, 4, 0.4), (1.8, 4.2, 4, 0.3), (1.9, 2.7, 4, 0.42), (-3, 2.4, 3, 0.34), (3, 3.7, 3, 0.3))
"""Where each star is along the wall and how high, how far out the wall stands there, and the star's size."""
TELESCOPE = (
    (3, 6, 1, Block.HONEY),
    (6, 7.6, 1.3, Block.BERRY),
    (7.6, 8, 1.55, Block.HONEY),
    (8, 8.05, 1.1, Block.ICE),
)
"""Where each of its tubes starts and ends, from the dome's middle, with its thickness and its colour."""


def observatory(land: Volume) -> Landmark:
    site = Site("observatory", land)
    blocks, trim = site.blocks, site.trim
    blocks.ring(4.6, 0, Block.STONE)
    blocks.ring(4.6, (1, 4), Block.CORNFLOWER)
    blocks.disc(5.4, 5, Block.PLASTER)
    blocks.fill((-1, 1), (0, 2), (-5, -4), Block.PLASTER)
    blocks.fill((-1, 1), 3, (-5, -4), Block.PLASTER)
    trim.add(_crescent(), (0.1, 3.05, -5.53), (0, 0, -25))
    blocks.fill(0, (0, 1), -4, Block.AIR)
    blocks.fill(0, (0, 1), -5, Block.DOOR)
    for x, z in ((4, 0), (-4, 0), (0, 4)):
        blocks.fill(x, (2, 3), z, Block.WINDOW)
    for x in (-2, 2):
        props.lamp_post(blocks, x, 0, -5, 1)
    blocks.fill(0, 0, 1, Block.TIMBER)
    blocks.fill(0, 1, 1, Block.LANTERN)
    stars = _stars()
    for heading in range(0, 360, 90):
        trim.add(stars, turn=heading)
    props.railing(trim, props.octagon(5.3, 2.3, DOME), Block.HONEY, 0.7)
    _dome(site)
    _orrery(site, 7.3, -3.5)
    site.scaffold.add(props.staging(3), (6.3, 0, 0), 90)
    site.scaffold.add(props.supplies(Block.CORNFLOWER, Block.BIRCH, Block.HONEY), (-4.6, 0, -5))
    astronomer = folk.person(Block.BERRY, folk.DARK, "pointed", Block.DOOR, skirt=True)
    site.walker("person", astronomer, [(0, -6.4), (4, -6.2), (5, -4.6), (3.8, -6.3)], 0.6, 3)
    site.walker("cat", folk.pet(IRON), [(-3.4, -5.6), (-6, -3), (-4.4, -5.8)], 0.7, 3)
    return site.finish((0.5, 6.5, 0), -26, -3, 44, 19)


def _stars() -> Shape:
    """Return the stars on one side of the wall. They shine at night."""
    stars = Shape()
    for x, y, z, size in STARS:
        star = Shape()
        star.disc((0, 0, 0), size, Block.PANE, 4)
        stars.add(star, (x, y, -z - 0.52), (0, 0, 45))
    return stars


def _crescent() -> Shape:
    moon = Shape()
    rim = [on_circle(0.65, angle)[::2] for angle in range(90, 271, 30)]
    for (x, y), (to_x, to_y) in pairwise(rim):
        moon.face([(x, y, 0), (to_x, to_y, 0), (to_x * 0.35, to_y, 0), (x * 0.35, y, 0)], Block.PANE)
    return moon


def _dome(site: Site) -> None:
    dome = Masonry()
    dome.spire((4.2, 4.2, 3.7, 3.2, 2.3), DOME, Block.BIRCH)
    for x, y, z in list(dome.cells):
        if x < 0 and z == 0 and y > DOME:
            dome.fill(x, y, z, Block.GREY)
    for out in range(3, 6):
        dome.fill((-out, 1 - out), DOME + out, 0, Block.HONEY)
    shape = Shape()
    rings = [
        (4.4 * math.cos(step * math.pi / 10), DOME + 4.9 * math.sin(step * math.pi / 10)) for step in range(6)
    ]
    for gore, ((wide, low), (narrow, high)) in product(range(14), pairwise(rings)):
        left, right = 180 + (gore - 0.5) * 360 / 14, 180 + (gore + 0.5) * 360 / 14
        corners = [(wide, left, low), (wide, right, low), (narrow, right, high), (narrow, left, high)]
        paint = (Block.BIRCH, 1 - 0.18 * (gore % 2)) if gore else (Block.DOOR, 0.15)
        shape.face([on_circle(*each) for each in corners], paint)
    for start, end, thickness, metal in TELESCOPE:
        near, far = ((-out * 0.74, DOME + 0.4 + out * 0.67, 0) for out in (start, end))
        shape.beam(near, far, thickness, metal, ends=True)
    shape.box((0, DOME + 4.7, 0), (0.8, 0.5, 0.8), Block.HONEY)
    site.loose("dome", dome, shape, Swing("heading", 70, 34), (0, DOME, 0))


def _orrery(site: Site, x: float, z: float) -> None:
    site.trim.box((x, 0, z), (1, 0.8, 1), Block.STONE)
    site.trim.box((x, 0.8, z), (0.16, 1.6, 0.16), Block.HONEY)
    planets = Shape()
    planets.box((0, 0.7, 0), (0.7, 0.7, 0.7), Block.PANE, underside=True)
    for radius, angle, paint in ((0.9, 0, Block.EMBER), (1.3, 130, Block.JADE), (1.7, 240, Block.ICE)):
        planets.line(
            [(0, 0, 0), on_circle(radius, angle, 0.1), on_circle(radius, angle, 0.8)], 0.06, Block.HONEY
        )
        planets.box(on_circle(radius, angle, 0.8), (0.36, 0.36, 0.36), paint)
    site.figure("orrery", planets, Spin("heading", 45), (x, 1.7, z))
