"""Makes models/block.glb: a bevelled cube, and a sheet with its shading and each carved mark.

Shading is a texture, not vertex colours, so that bevels and marks stay smooth without multisampling.
The sheet has a column for each mark, with the front below and the sides above. Red is how far the
block's colour goes towards warm white, and green then multiplies it.
"""

from collections.abc import Callable
from itertools import product
from typing import get_args

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray
from solids import Floats, Solid, write_glb

from blockwell.rules.shapes import Mark

HALF = 0.482
BEVEL = 0.105
TAPER = 0.9
"""The back is a little smaller, so that neighbours' tops part."""
TILE = 128
SAMPLES = 4

Stencil = Callable[[Floats, Floats], NDArray[np.bool_]]


def bar(half_width: float, half_height: float, x0: float = 0, z0: float = 0) -> Stencil:
    return lambda x, z: (abs(x - x0) < half_width) & (abs(z - z0) < half_height)


def both(first: Stencil, second: Stencil) -> Stencil:
    return lambda x, z: first(x, z) | second(x, z)


STENCILS: dict[str, Stencil] = {
    "none": bar(0, 0),
    "dash": bar(0.21, 0.06),
    "square": bar(0.14, 0.14),
    "diamond": lambda x, z: abs(x) + abs(z) < 0.2,
    "dots": both(bar(0.085, 0.085, -0.11, -0.11), bar(0.085, 0.085, 0.11, 0.11)),
    "bars": both(bar(0.055, 0.17, -0.115), bar(0.055, 0.17, 0.115)),
    "triangle": lambda x, z: (z > -0.14) & (abs(x) * 1.7 + z < 0.19),
    "plus": both(bar(0.19, 0.056), bar(0.056, 0.19)),
}


def tile(stencil: Stencil | None) -> Floats:
    """A front with this mark, or a side."""
    steps = (np.arange(TILE * SAMPLES) + 0.5) / (TILE * SAMPLES) - 0.5
    x, z = np.meshgrid(steps, steps)
    lighten, multiply = np.zeros_like(x), np.ones_like(x)
    if stencil:
        flat = HALF - BEVEL
        across, up = np.sign(x) * (abs(x) > flat), np.sign(z) * (abs(z) > flat)
        light = 0.42 * up - 0.21 * across
        light[(across != 0) & (up != 0)] *= 0.82
        lighten = np.maximum(light, 0)
        multiply = 1 + np.minimum(light, 0) * 1.14
        face = (across == 0) & (up == 0)
        lighten += face * np.maximum(z, 0) * 0.1
        multiply += face * np.minimum(z, 0) * 0.12
        carved = stencil(x, z)
        lighten[stencil(x, z + 0.035) & ~carved] = 0.24
        lighten[carved], multiply[carved] = 0, 0.78
        multiply[carved & ~stencil(x, z + 0.03)] = 0.68
        # The whole gap between rows lies under a block, so its top bevel runs unbroken into its top face.
        seam = (abs(x) > HALF) | (z < 0.5 - 2 * HALF) | (abs(x) + abs(z - 0.02) > 2 * HALF - BEVEL * 0.7)
        lighten[seam], multiply[seam] = 0, 0.16
    fine = np.stack([lighten, multiply, np.zeros_like(x)], axis=-1)
    coarse: Floats = fine.reshape(TILE, SAMPLES, TILE, SAMPLES, 3).mean(axis=(1, 3))
    return coarse


def sheet() -> bytes:
    marks = get_args(Mark)
    pixels = np.vstack(
        [np.hstack([tile(STENCILS[mark]) for mark in marks]), np.hstack([tile(None)] * len(marks))]
    )
    texture = p3d.Texture()
    texture.setup_2d_texture(pixels.shape[1], pixels.shape[0], p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgb)
    texture.set_ram_image_as((pixels * 255).round().astype(np.uint8).tobytes(), "RGB")
    image, stream = p3d.PNMImage(), p3d.StringStream()
    texture.store(image)
    image.write(stream, "sheet.png")
    return stream.get_data()


def block() -> Solid:
    """It fills its cell: the gap between blocks is the dark seam of the sheet."""
    solid, columns = Solid(), len(get_args(Mark))
    flat, shoulder = HALF - BEVEL, -0.5 + BEVEL
    signs = list(product((-1, 1), repeat=2))

    def uv(across: float, up: float, row: int) -> tuple[float, float]:
        return (across + 0.5) / columns, (up + 0.5 + row) / 2

    def front(corners: list[tuple[float, float, float]], outward: tuple[int, int, int]) -> None:
        solid.face(corners, outward, (1, 1, 1, 1), [uv(x, z, 0) for x, _, z in corners])

    front([(a * flat, -0.5, b * flat) for a, b in signs], (0, -1, 0))
    for dx, dz, shade in ((0, 1, 0.86), (-1, 0, 0.7), (1, 0, 0.52), (0, -1, 0.38)):
        edge = [(dx or along, dz or along) for along in (-1, 1)]
        rim = [(x / 2, shoulder, z / 2) for x, z in edge]
        front([(x * flat, -0.5, z * flat) for x, z in edge] + rim, (dx, -1, dz))
        side = rim + [(x * TAPER, 0.5, z * TAPER) for x, _, z in rim]
        uvs = [uv(along / 2, deep / 2, 1) for deep, along in signs]
        solid.face(side, (dx, 0, dz), (shade, shade, shade, 1), uvs)
    back = [(a * TAPER / 2, 0.5, b * TAPER / 2) for a, b in signs]
    solid.face(back, (0, 1, 0), (0.6, 0.6, 0.6, 1), [uv(x, z, 1) for x, _, z in back])
    return solid


if __name__ == "__main__":
    write_glb("block.glb", {"block": block()}, sheet())
