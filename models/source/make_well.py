"""Makes models/well.glb: the tower round an opening 10 wide and 22 high, and the parts of its boards.

The game fits other wells by moving the `left` and `right` parts and stretching those between them.
"""

from itertools import pairwise, product
from random import Random

import numpy as np
from solids import Floats, Solid, Span, rgb, write_glb

STONES = [rgb(code) for code in ("#b9ad9c", "#aaa094", "#c6baa6", "#9d968f", "#b5a590")]
LEAVES = [rgb(code) for code in ("#5f9f4a", "#7fb64c", "#47854a")]
GRASS = [rgb(code) for code in ("#7fb64c", "#8fbd50", "#76b04b")]
TIMBER, DARK_TIMBER, IRON = rgb("#a06e44"), rgb("#6d472e"), rgb("#3a3644")
TILE, MORTAR, LINING = rgb("#c25a40"), rgb("#3a3440"), rgb("#0d1120")
GLASS, FLAG, DIRT = rgb("#f0d090"), rgb("#ffcf5c"), rgb("#96704c")

HALF, HEIGHT, FRONT, BACK = 5.06, 22, -0.42, 5.4
GROUND = -2.0

chance = Random(11)


def weathered(colour: Floats, by: float = 0.05) -> Floats:
    return colour * (1 + chance.uniform(-by, by))


def stone(solid: Solid, x: Span, y: Span, z: Span) -> None:
    solid.box(x, y, z, weathered(chance.choice(STONES), 0.04), bevel=0.09)


def cuts(start: float, end: float, size: float, staggered: bool = False) -> list[Span]:
    """Spans of about `size`; staggered ones begin and end with a half."""
    edges = np.linspace(start, end, max(1, round((end - start) / size)) + 1)
    if staggered:
        edges = np.array([start, *((edges[:-1] + edges[1:]) / 2), end])
    return list(pairwise(edges.tolist()))


def lantern(solid: Solid, x: float, y: float, z: float) -> None:
    def tier(half: float, heights: Span, colour: Floats, glows: bool = False) -> None:
        spans = (x - half, x + half), (y - half, y + half), (z + heights[0], z + heights[1])
        solid.box(*spans, colour, bevel=0.025, glows=glows)

    tier(0.32, (-0.42, 0.42), GLASS, glows=True)
    for half, heights in (
        (0.43, (-0.57, -0.42)),
        (0.5, (0.42, 0.57)),
        (0.3, (0.57, 0.74)),
        (0.05, (0.74, 1.2)),
    ):
        tier(half, heights, IRON)
    for dx, dy in product((-0.33, 0.33), repeat=2):
        solid.box((x + dx - 0.05, x + dx + 0.05), (y + dy - 0.05, y + dy + 0.05), (z - 0.45, z + 0.45), IRON)


def pillar(side: int, ivy: list[tuple[float, float, int]]) -> Solid:
    solid = Solid()

    def out(near: float, far: float) -> Span:
        return side * near, side * far

    for row in range(HEIGHT):
        outer = 7.3 + (0.7 if row < 2 else 0.35 if row < 4 else 0)
        rows = (row, row + 1)
        depths = cuts(FRONT, BACK, 2.9, staggered=row % 2 == 1)
        joint = (None, 6.65, 6.1)[row % 3]
        for near, far in pairwise([5.4, *([joint] if joint else []), outer + chance.uniform(-0.05, 0.07)]):
            stone(solid, out(near, far), (FRONT - chance.uniform(0, 0.12), depths[0][1]), rows)
        for depth in depths[1:]:
            stone(solid, out(5.4, outer + chance.uniform(-0.06, 0.06)), depth, rows)
    solid.box(out(5.3, 7.12), (FRONT + 0.14, BACK - 0.14), (0, HEIGHT), MORTAR)
    solid.box(out(HALF + 0.02, 5.4), (0, BACK - 0.2), (0, HEIGHT), LINING, glows=True)
    solid.box(out(HALF, 5.46), (FRONT - 0.1, 0), (0, HEIGHT), DARK_TIMBER, bevel=0.05)
    for z in (5.75, 13.75):
        solid.box(out(5.14, 7.55), (FRONT - 0.28, BACK + 0.2), (z, z + 0.5), weathered(TIMBER), bevel=0.07)
        solid.box(out(6.15, 6.37), (FRONT - 0.36, FRONT), (z + 0.14, z + 0.36), IRON, bevel=0.04)
    for low, high, leaves in ivy:
        for _ in range(leaves):
            z, half = chance.uniform(low, high), chance.uniform(0.13, 0.25)
            x = 6.8 + 0.35 * np.sin(z * 1.3) + chance.uniform(-0.35, 0.35) + (0.55 if z < 3.5 else 0)
            depth = (FRONT - chance.uniform(0.2, 0.42), FRONT + 0.2)
            solid.box(out(x - half, x + half), depth, (z - half, z + half), weathered(chance.choice(LEAVES)))
    return solid


def sconce(side: int) -> Solid:
    solid = Solid()
    solid.box((side * 7.2, side * 8.7), (-0.4, 0), (4.85, 5.12), DARK_TIMBER, bevel=0.04)
    lantern(solid, side * 8.4, -0.2, 3.7)
    return solid


def arm(side: int) -> Solid:
    """The beam from which the boards hang."""
    solid = Solid()
    solid.box((side * 7.0, side * 15.8), (-0.35, 0.35), (21.05, 21.65), TIMBER, bevel=0.07)
    solid.box((side * 7.3, side * 7.6), (-0.46, 0.46), (20.95, 21.75), IRON, bevel=0.04)
    lantern(solid, side * 15.3, 0, 19.9)
    return solid


def roof() -> Solid:
    solid = Solid()
    solid.box((-7.9, 7.9), (-0.8, BACK + 0.4), (HEIGHT, 22.65), DARK_TIMBER, bevel=0.07)
    for x in np.linspace(-7, 7, 9).tolist():
        solid.box((x - 0.2, x + 0.2), (-1.15, BACK + 0.75), (22.16, 22.6), TIMBER, bevel=0.05)
    for tier in range(8):
        half, near, far = 8.8 - tier * 0.95, -1.5 + tier * 0.46, BACK + 1.1 - tier * 0.46
        heights = (22.6 + tier * 0.48, 23.1 + tier * 0.48)
        for at, span in enumerate(spans := cuts(-half, half, 1.05, staggered=tier % 2 == 1)):
            is_end = at in (0, len(spans) - 1)
            for depth in cuts(near - chance.uniform(0, 0.08), far, 1.3 if is_end else 99):
                solid.box(span, depth, heights, weathered(TILE, 0.09), bevel=0.07)
    solid.box((-0.08, 0.08), (2.42, 2.58), (26.4, 29.4), DARK_TIMBER)
    for strip in range(5):
        wave, x = np.sin(strip * 1.4) * 0.12, 0.08 + strip * 0.5
        solid.box((x, x + 0.5), (2.45, 2.55), (28.1 + strip * 0.1 + wave, 29.3 - strip * 0.1 + wave), FLAG)
    return solid


def plinth() -> Solid:
    solid = Solid()
    for heights, half, reach, staggered in (
        ((-0.95, 0), 8.45, 0.45, False),
        ((GROUND, -0.95), 9.3, 1.1, True),
    ):
        for at, span in enumerate(spans := cuts(-half, half, 1.9, staggered)):
            is_end = at in (0, len(spans) - 1)
            for depth in cuts(FRONT - reach - chance.uniform(0, 0.1), BACK + reach, 2.3 if is_end else 99):
                stone(solid, span, depth, heights)
        solid.box(
            (0.2 - half, half - 0.2), (FRONT - reach + 0.15, BACK), (heights[0], heights[1] - 0.12), MORTAR
        )
    return solid


def back() -> Solid:
    """The wall and floor behind the blocks."""
    solid = Solid()
    for row in range(0, HEIGHT, 2):
        for span in cuts(-5.4, 5.4, 3.6, staggered=row % 4 == 2):
            stone(solid, span, (4.4, BACK - chance.uniform(0, 0.1)), (row, row + 2))
    solid.box((-5.4, 5.4), (4.2, 5.1), (0, HEIGHT), MORTAR)
    solid.box((-5.3, 5.3), (-0.1, 4.3), (-0.2, 0.01), rgb("#222b43"), glows=True)
    return solid


def lawn() -> Solid:
    """A grassy knoll for the tower to stand on."""
    solid, tops = Solid(), {}
    for x, y in product(range(-47, 48, 2), range(-21, 18, 2)):
        away = np.hypot(x / 2.4, y - 1) + chance.uniform(-0.7, 0.7)
        if away < (21 if y < 0 else 14):
            tops[x, y] = GROUND - max(0, (away - 7) // 2.2) * 0.9
    for (x, y), top in tops.items():
        grass, dirt = (*weathered(chance.choice(GRASS), 0.03), 1), (*weathered(DIRT), 1)
        solid.face([(x + dx, y + dy, top) for dx, dy in product((-1, 1), repeat=2)], (0, 0, 1), grass)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            foot = tops.get((x + 2 * dx, y + 2 * dy), -40)
            edge = [(x + (dx or along), y + (dy or along)) for along in (-1, 1)]
            for heights, colour in (
                (((top - 0.5, top), grass), ((foot, top - 0.5), dirt)) if foot < top else ()
            ):
                solid.face([(*end, z) for end in edge for z in heights], (dx, dy, 0), colour)
    return solid


def unit_box(halves: tuple[float, float, float], colour: Floats, bevel: float) -> Solid:
    solid = Solid()
    x, y, z = ((-half, half) for half in halves)
    solid.box(x, y, z, colour, bevel)
    return solid


def chain() -> Solid:
    """One unit long, hanging from its origin."""
    solid = Solid()
    for link in range(4):
        half = 0.045 if link % 2 else 0.09
        solid.box((-half, half), (-0.05, 0.05), (-(link + 1) / 4, -link / 4), IRON)
    return solid


if __name__ == "__main__":
    parts = {
        "pillar_left": pillar(-1, [(0, 3, 22), (7, 12.8, 36), (17, 21.4, 22)]),
        "pillar_right": pillar(1, [(0, 2.6, 18), (14.6, 21.4, 42)]),
        "sconce_left": sconce(-1),
        "sconce_right": sconce(1),
        "arm_left": arm(-1),
        "arm_right": arm(1),
        "roof": roof(),
        "plinth": plinth(),
        "back": back(),
        "lawn": lawn(),
        "rail": unit_box((0.5, 0.23, 0.15), TIMBER, 0.05),
        "stile": unit_box((0.11, 0.18, 0.5), DARK_TIMBER, 0.04),
        "chain": chain(),
        "timber": unit_box((0.5, 0.5, 0.5), TIMBER, 0.06),
        "dark_timber": unit_box((0.5, 0.5, 0.5), DARK_TIMBER, 0.04),
        "iron": unit_box((0.5, 0.5, 0.5), IRON, 0.04),
        "mortar": unit_box((0.5, 0.5, 0.5), MORTAR, 0),
        **{f"stone_{at}": unit_box((0.5, 0.5, 0.5), colour, 0.07) for at, colour in enumerate(STONES)},
    }
    write_glb("well.glb", parts)
