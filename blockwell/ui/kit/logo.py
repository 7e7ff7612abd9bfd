"""The game's name, spelt in blocks."""

from typing import Any

import panda3d.core as p3d

from blockwell.formats.theme import Look
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.mesh import joined
from blockwell.scene.blocks.mesher import BlockMesher, block_node

# Each letter of the picture picks a colour below. A space is a narrow gap.
PICTURE = (
    "bbb. b.. .bbb. .bbb b..b w...w wwww w.. w..",
    "b..b b.. b...b b... b.b. w...w w... w.. w..",
    "bbb. b.. b.o.b b... bb.. w.w.w www. w.. w..",
    "b..b b.. b...b b... b.b. w.w.w w... w.. w..",
    "bbb. bbb .bbb. .bbb b..b .w.w. wwww www www",
)
GAP = 0.65
WIDTH = len(PICTURE[0]) - PICTURE[0].count(" ") * (1 - GAP)


def logo_node(parent: "p3d.NodePath[Any]", assets: Assets) -> "p3d.NodePath[Any]":
    """Make the logo, which is WIDTH blocks wide and has its origin at the top left."""
    colours = {"b": assets.colours.text, "w": assets.colours.accent, "o": assets.theme.pieces["I"].colour}
    looks = {
        letter: Look(colour, "none") for letter, colour in (colours | {"s": assets.colours.scrim}).items()
    }
    letters = ""
    centres = []
    for down, row in enumerate(PICTURE):
        for at, letter in enumerate(row):
            if letter in colours:
                letters += letter
                centres.append((at + 0.5 - row[:at].count(" ") * (1 - GAP), 0, -down - 0.5))
    mesher = BlockMesher(assets, looks)
    shadow = mesher.mesh(b"s" * len(letters), [(x + 0.12, y, z - 0.3) for x, y, z in centres])
    return block_node("logo", parent, assets, joined([shadow, mesher.mesh(letters.encode(), centres)]))
