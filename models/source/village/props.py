"""Small things that several landmarks have. Each stands on (0, 0, 0), with its front towards lower z."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from blockwell.valley.blocks import Block
from blockwell.valley.picking import Vector
from village.folk import TANNED, person
from village.masonry import Masonry
from village.shapes import IRON, ROPE, Paint, Shape, on_circle

GAY = (Block.BERRY, Block.HONEY, Block.CORNFLOWER, Block.BIRCH, Block.JADE, Block.EMBER)


def lamp_post(blocks: Masonry, x: int, y: int, z: int, height: int = 2) -> None:
    blocks.fill(x, (y, y + height - 1), z, Block.FENCE)
    blocks.fill(x, y + height, z, Block.LANTERN)


def barrel() -> Shape:
    shape = Shape()
    shape.box((0, 0, 0), (0.6, 0.9, 0.6), Block.TIMBER)
    shape.box((0, 0.14, 0), (0.72, 0.62, 0.72), Block.FENCE)
    shape.box((0, 0.4, 0), (0.75, 0.1, 0.75), IRON)
    return shape


def crate(goods: Paint | None = None) -> Shape:
    shape = Shape()
    shape.box((0, 0, 0), (0.8, 0.34 if goods else 0.75, 0.8), Block.FENCE)
    if goods:
        shape.box((0, 0.34, 0), (0.66, 0.12, 0.66), goods)
        shape.box((0.05, 0.46, 0.06), (0.36, 0.13, 0.36), goods)
    else:
        shape.box((0, 0.3, 0), (0.84, 0.14, 0.84), Block.TRUNK)
    return shape


def sack() -> Shape:
    shape = Shape()
    shape.box((0, 0, 0), (0.62, 0.66, 0.52), Block.SAND)
    shape.box((0, 0.66, 0), (0.26, 0.2, 0.22), Block.TRAIL)
    return shape


def bench() -> Shape:
    shape = Shape()
    shape.box((0, 0.38, 0), (1.7, 0.1, 0.55), Block.FENCE)
    shape.box((0, 0.62, 0.26), (1.7, 0.3, 0.08), Block.FENCE)
    for x in (-0.7, 0.7):
        shape.box((x, 0, 0.05), (0.1, 0.64, 0.45), IRON)
    return shape


def flowers(petals: Paint = Block.BLOSSOM) -> Shape:
    """Return a trough of flowers, for the ground or a window's sill."""
    shape = Shape()
    shape.box((0, 0, 0), (1.1, 0.24, 0.36), Block.TRUNK, underside=True)
    shape.box((0, 0.24, 0), (1, 0.14, 0.3), Block.LEAF)
    for x, y in ((-0.33, 0.32), (0.02, 0.37), (0.35, 0.3)):
        shape.box((x, y, -0.07), (0.2, 0.17, 0.22), petals)
    return shape


def shutters(paint: Paint, petals: Paint = Block.BLOSSOM) -> Shape:
    """Return shutters and flowers for a window, given the middle of its lower edge on the wall."""
    shape = Shape()
    for x in (-0.72, 0.72):
        shape.box((x, 0, -0.04), (0.38, 1, 0.08), paint)
    shape.add(flowers(petals), (0, -0.3, -0.2))
    return shape


def cart(load: Paint) -> Shape:
    shape, wheel = Shape(), Shape()
    shape.box((0, 0.5, 0), (1.9, 0.45, 1.1), Block.FENCE, underside=True)
    shape.box((0, 0.95, 0), (1.6, 0.3, 0.9), load)
    shape.box((-0.1, 1.25, 0), (1, 0.22, 0.6), load)
    wheel.disc((0, 0.5, -0.62), 0.54, Block.TRUNK)
    wheel.disc((0, 0.5, -0.64), 0.16, Block.HONEY, 4)
    for side in (-1, 1):
        shape.add(wheel, turn=90 + 90 * side)
        shape.beam((0.9, 0.6, side * 0.4), (2.1, 0.05, side * 0.4), 0.1, Block.TRUNK)
    return shape


def pennant(paint: Paint, length: float = 2) -> Shape:
    """Return a rippled flag that flies from (0, 0, 0) towards higher x."""
    shape = Shape()
    folds = [(length * at / 3, length * (0.27 - 0.08 * at), length * 0.08 * (at % 2)) for at in range(4)]
    for (x, half, z), (to_x, to_half, to_z) in pairwise(folds):
        shape.sheet([(x, -half, z), (to_x, -to_half, to_z), (to_x, to_half, to_z), (x, half, z)], paint)
    return shape


def bunting(shape: Shape, start: Vector, end: Vector, sag: float = 0.6) -> None:
    count = round(math.dist(start, end) / 0.7)
    points = [
        (x, y - sag * (1 - (2 * at / count - 1) ** 2), z)
        for at, (x, y, z) in enumerate(np.linspace(start, end, count + 1).tolist())
    ]
    for number, (one, other) in enumerate(pairwise(points)):
        x, y, z = np.add(one, other) / 2
        shape.sheet([one, other, (x, y - 0.6, z)], GAY[number % len(GAY)])


def railing(shape: Shape, feet: Sequence[Vector], paint: Paint, height: float = 0.9) -> None:
    """Add a post on each point, and two rails from each post to the next."""
    for foot in dict.fromkeys(feet):
        shape.box(foot, (0.16, height + 0.12, 0.16), paint)
    for up, thickness in ((height, 0.13), (height / 2, 0.07)):
        shape.line([(x, y + up, z) for x, y, z in feet], thickness, paint)


def octagon(reach: float, corner: float, y: float) -> list[Vector]:
    """Return the corners of a square whose own corners are cut off, with the first again at the end."""
    half = [(corner, -reach), (reach, -corner), (reach, corner), (corner, reach)]
    return [(x, y, z) for x, z in (*half, *((-x, -z) for x, z in half), half[0])]


def arch(radius: float, thickness: float, depth: float, stones: int = 9) -> Shape:
    """Return a half ring of stones round (0, 0, 0), to hide the steps of an arch that is made of blocks."""
    shape = Shape()
    for stone in range(stones):
        is_key = stone == stones // 2
        paint = (Block.BIRCH, 0.82 if stone % 2 else 1)
        half, outer = depth / 2 + 0.1 * is_key, radius + thickness + 0.15 * is_key
        start, end = stone * 180 / stones, (stone + 1) * 180 / stones
        outline = [
            on_circle(*each)[::2] for each in ((radius, start), (outer, start), (outer, end), (radius, end))
        ]
        shape.face([(x, y, -half) for x, y in outline], paint)
        shape.face([(x, y, half) for x, y in reversed(outline)], paint)
        for (x, y), (to_x, to_y) in pairwise([*outline, outline[0]]):
            shape.face([(x, y, -half), (x, y, half), (to_x, to_y, half), (to_x, to_y, -half)], paint, 0.85)
    return shape


def ivy(height: float) -> Shape:
    """Return a creeper that climbs a wall, and thins out towards its top."""
    shape, count = Shape(), round(height * 3)
    for leaf in range(count):
        up = leaf / count
        size, x = 0.62 - 0.3 * up, (leaf * 7 % 5 - 2) * 0.3 * (1 - 0.7 * up)
        shape.box(
            (x, up * height, -0.04),
            (size, size, 0.14 + leaf % 3 * 0.07),
            (Block.LEAF, Block.GRASS, Block.MOSS)[leaf % 3],
        )
    return shape


def staging(lifts: int, width: float = 3) -> Shape:
    """Return a builder's scaffold, with a ladder at its front and a hoist on top."""
    shape, lift = Shape(), 2.4
    left, right, top = -width / 2, width / 2, lifts * lift
    for x in (left, right):
        for z in (-0.55, 0.55):
            shape.box((x, 0, z), (0.16, top + 1, 0.16), Block.TIMBER)
    for floor in range(lifts):
        y, way = floor * lift, (-1) ** floor
        shape.box((0, y + lift - 0.12, 0), (width + 0.6, 0.12, 1.2), Block.TRAIL, underside=True)
        shape.beam((left * way, y + 0.2, -0.6), (right * way, y + lift - 0.2, -0.6), 0.1, Block.FENCE)
    for x in (-0.3, 0.3):
        shape.beam((x, 0, -1.4), (x, lift + 0.4, -0.7), 0.08, Block.SAND)
    for rung in range(1, 6):
        y, z = rung * 0.45, -1.4 + rung * 0.1125
        shape.beam((-0.3, y, z), (0.3, y, z), 0.06, Block.SAND)
    shape.beam((right, top + 0.9, 0.6), (right, top + 0.9, -1.6), 0.14, Block.TIMBER, ends=True)
    shape.beam((right, top + 0.9, -1.5), (right, top - 0.7, -1.5), 0.05, ROPE)
    shape.box((right, top - 1.2, -1.5), (0.55, 0.55, 0.55), Block.HONEY, underside=True)
    shape.add(pennant(Block.EMBER, 0.9), (left, top + 0.75, -0.55))
    return shape


def supplies(*paints: Block) -> Shape:
    """Return a pallet with three blocks that wait to be laid, some planks, and a builder."""
    shape = Shape()
    shape.box((0, 0, 0), (1.9, 0.14, 1.1), Block.FENCE)
    for foot, paint in zip(((-0.42, 0.14, 0), (0.42, 0.14, 0.05), (0, 0.89, 0)), paints, strict=True):
        shape.box(foot, (0.75, 0.75, 0.75), paint)
    shape.box((0.2, 0, -1), (2.2, 0.16, 0.6), Block.TRAIL)
    shape.box((0, 0.16, -1), (2.2, 0.16, 0.3), Block.FENCE)
    shape.add(person(Block.EMBER, TANNED, "cap", Block.HONEY), (1.5, 0, 0), 160)
    return shape
