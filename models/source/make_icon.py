"""Makes models/icon.png and icon.ico: a little well, full of blocks."""

import numpy as np
import panda3d.core as p3d
from direct.dist.icon import Icon
from make_block import STENCILS, TILE, tile
from solids import MODELS, Floats, rgb

from blockwell.store.config import load_config

BLOCKS = ("TTT", "LTO", "LSS")
CELL = TILE // 2
SIDE = 256


def paint() -> Floats:
    """Top row first."""
    pixels = np.zeros((SIDE, SIDE, 4))

    def fill(left: int, top: int, right: int, bottom: int, code: str) -> None:
        pixels[top:bottom, left:right] = (*rgb(code), 1)

    fill(8, 40, 248, 256, "#3a3440")
    for course, top in enumerate(range(44, 236, 48)):
        for left in (8, 226):
            fill(left, top, left + 22, top + 45, ("#c6baa6", "#9d968f")[(course + left // 100 // 2) % 2])
    fill(0, 238, 256, 256, "#b9ad9c")
    for tier, code in enumerate(("#d0664a", "#c25a40", "#a84a34")):
        fill(56 - tier * 28, tier * 14, 200 + tier * 28, tier * 14 + 14, code)
    fill(32, 42, 224, 238, "#141a2b")
    looks = load_config().theme.pieces
    for row, letters in enumerate(BLOCKS):
        for column, letter in enumerate(letters):
            look = looks[letter]
            shading = tile(STENCILS[look.mark])[::-1].reshape(CELL, 2, CELL, 2, 3).mean(axis=(1, 3))
            colour = (look.colour + (1 - np.array(look.colour)) * shading[..., :1]) * shading[..., 1:2]
            pixels[45 + row * CELL :, 32 + column * CELL :][:CELL, :CELL, :3] = colour
    return pixels


if __name__ == "__main__":
    texture = p3d.Texture()
    texture.setup_2d_texture(SIDE, SIDE, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgba)
    texture.set_ram_image_as((paint()[::-1] * 255).round().astype(np.uint8).tobytes(), "RGBA")
    png = p3d.Filename.from_os_specific(str(MODELS / "icon.png"))
    texture.write(png)
    icon = Icon()
    icon.addImage(png)
    icon.generateMissingImages()
    icon.makeICO(str(MODELS / "icon.ico"))
