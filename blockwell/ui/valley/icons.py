"""The small pictures on the builder's bar."""

import math
import re

import numpy as np

from blockwell.formats.colour import Colour
from blockwell.formats.theme import Theme
from blockwell.ui.kit.panels import cube
from blockwell.ui.kit.sheet import Sheet
from blockwell.valley.blocks import Block, Volume

# In these drawings, # is the main colour and + the second one.
DRAWINGS = {
    "block": "...###.../.#######./+#######+/+++###+++/+++++++++/+++++++++/.+++++++./...+++...",
    "line": ".......##/.......##/.....##../.....##../...##..../...##..../.##....../.##......",
    "floor": "........./........./...######/..######+/.######+./######+../++++++.../.........",
    "walls": "#########/#+++++++#/#+.....+#/#+.....+#/#########/#########/#########/#########",
    "box": "..#######/.#######+/#######++/++++++#++/++++++#++/++++++#++/++++++#+./++++++#..",
    "repaint": "#######../#######++/#######.+/........+/...++++++/...+...../..###..../..###....",
    "select": "##.###.##/#.......#/...+++.../#..+++..#/#..+++..#/........./#.......#/##.###.##",
    "stamp": "...###.../...###.../....#..../....#..../.#######./.#######./........./+++++++++",
    "pick": "......##./.....####/...#####./....+##../...++.#../..++...../.++....../+........",
    "undo": "..#....../.##....../#######../.##....#./..#.....#/........#/.......#./...####..",
    "redo": "......#../......##./..#######/.#....##./#.....#../#......../.#......./..####...",
    "well_view": "..#####../#########/.+.....+./.+.##..+./.+.....+./.+#..##+./.+##.##+./+++++++++",
    "walk": "....##.../....##.../..####.../.#.###.#./...##.#../..#..#.../.#...#.../.#...##..",
    "photo": "..###..../#########/###+++###/##+...+##/##+...+##/###+++###/#########/.........",
    "help": "..#####../.##...##./......##./....###../....##.../........./....##.../....##...",
    "menu": "#########/#########/........./#########/#########/........./#########/#########",
    "cottage": "....+..../...+++.../..+++++../.+++++++./++#####++/.#.###.#./.###.###./.###.###.",
    "roof": "........./....+..../...+++.../..++#++../.++###++./++#####++/+.......+/.........",
    "tree": "...+++.../.+++++++./+++++++++/+++++++++/.+++++++./....#..../....#..../...###...",
    "bridge": "........./..+++++../++.+.+.++/+.#####.+/#########/###...###/##.....##/##.....##",
    "fence": "........./.#..#..#./+#++#++#+/.#..#..#./+#++#++#+/.#..#..#./.#..#..#./.........",
    "spade": "..+++++../....+..../....+..../....+..../..#####../..#####../..#####../...###...",
    "door": ".#######./.#######./.#######./.#######./.#####+#./.#######./.#######./.#######.",
    "window": "+++++++++/+###+###+/+###+###+/+###+###+/+++++++++/+###+###+/+###+###+/+++++++++",
    "lantern": "....+..../..+++++../.+++++++./..#####../..#####../..#####../..+++++../....+....",
}
_DRAWN_BLOCKS = {
    Block.DOOR: ("door", Block.HONEY),
    Block.WINDOW: ("window", Block.TIMBER),
    Block.LANTERN: ("lantern", Block.ROOF),
    Block.FENCE: ("fence", Block.TIMBER),
}
THUMBNAIL = (14, 8)
"""The most cells across and up that a stamp's picture has."""


def icon(sheet: Sheet, name: str, x: float, y: float, pixel: float, main: Colour, second: Colour) -> None:
    """Draw one of the drawings with its middle at a point."""
    rows = DRAWINGS[name].split("/")
    left, top = round(x - len(rows[0]) * pixel / 2), round(y - len(rows) * pixel / 2)
    for number, row in enumerate(rows):
        for run in re.finditer(r"#+|\++", row):
            colour = main if run[0][0] == "#" else second
            sheet.plate(left + run.start() * pixel, top + number * pixel, len(run[0]) * pixel, pixel, colour)


def block_icon(
    sheet: Sheet, theme: Theme, block: Block, x: float, y: float, size: float, faded: float
) -> None:
    """Draw a block, or a spade for air. `faded` takes it that far towards the colour of its slot."""

    def colour_of(each: Block) -> Colour:
        return theme.block_colour(each).towards(sheet.colours.grid, faded)

    if block is Block.AIR:
        icon(sheet, "spade", x, y, size / 4, sheet.colours.label, colour_of(Block.TIMBER))
    elif block in _DRAWN_BLOCKS:
        name, second = _DRAWN_BLOCKS[block]
        icon(sheet, name, x, y, size / 4.4, colour_of(block), colour_of(second))
    else:
        cube(sheet, x, y, size, colour_of(block))


def thumbnail(sheet: Sheet, theme: Theme, blocks: Volume, x: float, y: float, height: float) -> None:
    """Draw a stamp as it looks from in front, with its middle at a point."""
    nearest = (blocks > 0).argmax(axis=2)
    front = np.take_along_axis(blocks, nearest[..., None], axis=2)[..., 0]
    step = max(math.ceil(side / most) for side, most in zip(front.shape, THUMBNAIL, strict=True))
    front = front[::step, ::step]
    pixel = min(height / front.shape[1], 1.8 * height / front.shape[0], 6)
    left, foot = x - front.shape[0] * pixel / 2, y + front.shape[1] * pixel / 2
    for across, up in np.argwhere(front).tolist():
        colour = theme.block_colour(Block(front[across, up]))
        sheet.plate(left + across * pixel, foot - (up + 1) * pixel, pixel, pixel, colour)
