"""A sailing ferry, and the jetty on the islet where it ties up. The boat's bow points to lower x."""

from itertools import pairwise, product

import numpy as np

from blockwell.valley.blocks import Block, Volume
from blockwell.valley.picking import Vector
from blockwell.village.landmarks import Landmark
from village import folk, props
from village.masonry import Masonry
from village.routes import Spot, voyage
from village.shapes import ROPE, Shape
from village.site import Site

OUTWARD = ((0, 0), (-8, 0), (-20, -5), (-36, -5), (-40, -13), (-26, -19), (0, -17))
HOMEWARD = ((22, -19), (30, -11), (22, -5), (13, -5), (6, -0.5), (3, 0), (0, 0))
"""The bends of its trip, which passes to each side of the well so that it is seen during a game."""
HULL = ((-6.9, 0.05, 2.9), (-5.2, 1.5, 2.6), (-3, 2.4, 2.4), (3.5, 2.5, 2.4), (5.5, 1.8, 2.6))
"""The hull's ribs from bow to stern: how far along each is, half its width, and its height."""


def ferry(land: Volume) -> Landmark:
    site = Site("ferry", land)
    trip = voyage([(x, 0, z) for x, z in (*OUTWARD, *HOMEWARD)], pace=2.1, stay=24, bow=90, rocking=1.3)
    site.loose("ferry", _boat(), _under_sail(), trip, (0, 0, 0))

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
    return site.finish((1, 6.5, 1), 16, 2, 36, 19)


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


def _under_sail() -> Shape:
    shape = _hull()
    shape.box((3, 2, 0), (3, 1.5, 2.6), Block.PLASTER)
    shape.box((3, 3.5, 0), (3.5, 0.25, 3.1), Block.ROOF_TILE, underside=True)
    shape.box((3, 3.75, 0), (2.9, 0.22, 2), Block.ROOF_TILE)
    shape.box((5.3, 2.6, 0), (0.12, 1.1, 0.12), Block.TRUNK)
    shape.box((5.3, 3.7, 0), (0.4, 0.5, 0.4), Block.LANTERN, underside=True)
    shape.box((-1, 2, 0), (0.4, 11.8, 0.4), Block.TIMBER)
    shape.beam((-6.5, 2.7, 0), (-8.2, 3.4, 0), 0.22, Block.TIMBER, ends=True)
    shape.beam((-1, 4.7, 0), (5.9, 4.7, 0), 0.26, Block.TIMBER, ends=True)
    shape.add(props.pennant(Block.EMBER), (-1, 13.3, 0))
    props.bunting(shape, (-0.8, 12.9, 0), (5.9, 5.2, 0), -0.9)
    _sail(shape, (-0.75, 4.9), (5.6, 4.9), (-0.75, 12.6), {2: Block.BERRY})
    _sail(shape, (-1.7, 4), (-7.7, 3.5), (-1.3, 11.8), {0: Block.HONEY})
    for side in (-1, 1):
        shape.beam((-0.2, 2.4, side * 2.4), (-1, 10, 0), 0.05, ROPE)
        for x in (2.3, 3.7):
            shape.panel((x, 2.95, side * 1.32), 0.8, 0.6, Block.PANE, 90 + 90 * side)
        for x in (-2, 0.2, 2.4):
            shape.panel((x, 1.7, side * 2.44), 0.42, 0.42, Block.PANE, 90 + 90 * side)
    shape.add(folk.person(Block.EMBER, hat="cap", top=Block.SNOW), (0.4, 2, -1.3), 130)
    shape.add(folk.child(Block.JADE, folk.TANNED), (-4, 2, -0.8), 100)
    shape.add(props.barrel(), (-2.3, 2, 1.2))
    return shape


def _hull() -> Shape:
    shape = Shape()
    bands = ((0, 0.5, Block.BIRCH), (0.5, 0.9, Block.CORNFLOWER), (0.9, 1, Block.HONEY))

    def on_rib(rib: tuple[float, float, float], up: float, side: int) -> Vector:
        x, half, height = rib
        return x * (0.86 + 0.14 * up), height * up, side * half * (0.8 + 0.2 * up)

    for fore, aft in pairwise(HULL):
        for (low, high, paint), side in product(bands, (-1, 1)):
            plank = [
                on_rib(fore, low, side),
                on_rib(aft, low, side),
                on_rib(aft, high, side),
                on_rib(fore, high, side),
            ]
            shape.sheet(plank, paint)
        deck = [on_rib(rib, 2 / rib[2], side) for rib, side in ((fore, -1), (aft, -1), (aft, 1), (fore, 1))]
        shape.face(deck, Block.FENCE)
    for low, high, paint in bands:
        shape.sheet(
            [on_rib(HULL[-1], up, side) for up, side in ((low, -1), (low, 1), (high, 1), (high, -1))], paint
        )
    return shape


def _sail(shape: Shape, tack: Spot, clew: Spot, head: Spot, stripes: dict[int, Block]) -> None:
    """Add a three-cornered sail with wind in it. Its corners are given as x and y."""

    def point(across: float, up: float) -> Vector:
        foot = np.add(tack, np.subtract(clew, tack) * across)
        x, y = foot + (head - foot) * up
        return x, y, -4 * across * (1 - across) * (1 - up) * (0.35 + 2.4 * up)

    for band, strip in product(range(6), range(3)):
        corners = [
            point((strip + right) / 3, (band + up) / 6) for right, up in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        shape.sheet(corners, (stripes.get(band, Block.CLOUD), 1 - 0.11 * strip))
