"""People and animals. Each stands on (0, 0, 0) and faces higher z."""

from typing import Literal

from blockwell.valley.blocks import Block
from village.shapes import IRON, Paint, Shape, on_circle

FAIR: Paint = (Block.SAND, 1)
TANNED: Paint = (Block.FENCE, 1)
DARK: Paint = (Block.DIRT, 0.8)
Hat = Literal["none", "brim", "cap", "tall", "pointed"]


def person(
    coat: Paint, skin: Paint = FAIR, hat: Hat = "none", top: Paint = Block.TRUNK, skirt: bool = False
) -> Shape:
    """Return a villager. `top` is the colour of the hat, or of the hair if there is no hat."""
    body = Shape()
    if skirt:
        body.box((0, 0, 0), (0.3, 0.16, 0.22), IRON)
        body.box((0, 0.14, 0), (0.62, 0.42, 0.46), coat)
    for side in (-1, 1):
        if not skirt:
            body.box((side * 0.13, 0, 0), (0.21, 0.48, 0.26), (Block.DOOR, 0.5))
        body.box((side * 0.33, 0.52, 0), (0.15, 0.46, 0.2), coat)
        body.panel((side * 0.33, 0.58, 0.105), 0.15, 0.12, skin, 180)
        body.panel((side * 0.12, 1.25, 0.245), 0.08, 0.12, (Block.GREY, 0.08), 180)
    body.box((0, 0.46, 0), (0.52, 0.56, 0.34), coat)
    body.box((0, 1.02, 0), (0.5, 0.46, 0.48), skin)
    body.box((0, 1.14, -0.12), (0.54, 0.32, 0.3), top if hat == "none" else Block.TRUNK)
    tiers = {
        "none": [(0.56, 0.16)],
        "cap": [(0.58, 0.2)],
        "brim": [(0.92, 0.07), (0.5, 0.2)],
        "tall": [(0.72, 0.06), (0.46, 0.42)],
        "pointed": [(0.8, 0.07), (0.44, 0.24), (0.2, 0.3)],
    }
    y = 1.42
    for width, height in tiers[hat]:
        body.box((0, y, 0), (width, height, width), top, underside=width > 0.7)
        y += height
    return body


def child(coat: Paint, skin: Paint = FAIR, top: Paint = Block.TRUNK) -> Shape:
    small = Shape()
    small.add(person(coat, skin, top=top), scale=0.72)
    return small


def _beast(size: tuple[float, float, float], legs: float, coat: Paint, feet: Paint) -> Shape:
    """Return a body on legs. Each pair of legs is one slab, which saves faces and looks much the same."""
    body = Shape()
    body.box((0, legs, 0), size, coat)
    for end in (-1, 1):
        body.box((0, 0, end * size[2] * 0.32), (size[0] * 0.72, legs, size[2] * 0.15), feet)
    return body


def sheep() -> Shape:
    body = _beast((0.85, 0.7, 1.2), 0.3, Block.SNOW, IRON)
    body.box((0, 0.62, 0.74), (0.42, 0.42, 0.4), (Block.TRUNK, 0.55))
    body.box((0, 0.88, 0.66), (0.76, 0.11, 0.12), (Block.TRUNK, 0.55))
    body.box((0, 1, 0.66), (0.46, 0.14, 0.36), Block.SNOW)
    return body


def cow() -> Shape:
    body = _beast((0.95, 0.85, 1.7), 0.5, Block.BIRCH, Block.BIRCH)
    body.box((0, 0.85, -0.3), (0.98, 0.52, 0.55), IRON)
    body.box((0, 0.95, 1.05), (0.6, 0.6, 0.55), IRON)
    body.box((0, 0.95, 1.38), (0.5, 0.3, 0.16), Block.BLOSSOM)
    body.box((0, 1.5, 0.95), (0.9, 0.12, 0.12), Block.SAND)
    return body


def pig() -> Shape:
    body = _beast((0.65, 0.55, 1), 0.2, Block.BLOSSOM, (Block.BLOSSOM, 0.7))
    body.box((0, 0.32, 0.56), (0.3, 0.2, 0.14), (Block.BLOSSOM, 0.62))
    for side in (-1, 1):
        body.panel((side * 0.2, 0.61, 0.505), 0.07, 0.09, IRON, 180)
    return body


def pet(coat: Paint) -> Shape:
    """Return a small animal with its tail up, which does for a dog or a cat."""
    body = _beast((0.3, 0.28, 0.66), 0.2, coat, coat)
    body.box((0, 0.4, 0.4), (0.36, 0.32, 0.32), coat)
    body.box((0, 0.42, 0.6), (0.18, 0.14, 0.12), Block.BIRCH)
    body.beam((0, 0.42, -0.3), (0, 0.82, -0.46), 0.09, coat)
    for side in (-1, 1):
        body.sheet([(side * 0.18, 0.72, 0.4), (side * 0.03, 0.72, 0.4), (side * 0.14, 0.9, 0.4)], coat)
    return body


def fowl(feathers: Paint, head: Paint) -> Shape:
    """Return a plump bird, which does for a duck or a hen."""
    body = Shape()
    body.box((0, 0, 0), (0.42, 0.32, 0.62), feathers)
    body.box((0, 0.28, 0.24), (0.26, 0.34, 0.26), head)
    body.box((0, 0.38, 0.44), (0.16, 0.08, 0.16), Block.AUTUMN)
    return body


def flock(count: int, radius: float, feathers: Paint = Block.CLOUD) -> Shape:
    """Return birds on a circle, banked into the turn, for a `Wheel`."""
    bird, birds = Shape(), Shape()
    bird.beam((0, 0, -0.35), (0, 0, 0.35), 0.18, feathers)
    for side in (-1, 1):
        elbow = [(side * 0.42, 0.24, 0.24), (side * 0.42, 0.24, -0.12)]
        bird.sheet([(0, 0, -0.14), (0, 0, 0.2), *elbow], feathers)
        bird.sheet([*elbow, (side * 0.9, 0.1, -0.16)], feathers)
    for number in range(count):
        angle = number * 250 / count
        birds.add(bird, on_circle(radius + number % 2, angle, number * 0.7 % 1.8), (angle, 0, -22))
    return birds
