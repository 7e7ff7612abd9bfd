"""What the valley's screens call its tools and blocks, and what they say of them."""

from collections import Counter

from blockwell.i18n import N_, _, ngettext
from blockwell.valley.blocks import BLOCK_NAMES, EARTH, PAID_FROM, Block
from blockwell.valley.tools import Design, Tool

TOOLS = {
    Tool.BLOCK: (N_("Block"), N_("Click to place one block.")),
    Tool.LINE: (N_("Line"), N_("Drag to draw a line.")),
    Tool.FLOOR: (N_("Floor"), N_("Drag to lay a floor, on land or on water.")),
    Tool.WALLS: (N_("Walls"), N_("Drag from corner to corner to raise four walls.")),
    Tool.BOX: (N_("Box"), N_("Drag from corner to corner to fill a box.")),
    Tool.REPAINT: (N_("Repaint"), N_("Click or drag to change the blocks that are there.")),
    Tool.SELECT: (N_("Select"), N_("Click something, or drag on the ground round it.")),
    Tool.STAMP: (N_("Stamps"), N_("Put down a whole cottage, roof, tree, bridge or fence.")),
}
"""Each tool's name and use."""
DESIGNS = {
    Design.COTTAGE: (N_("Cottage"), N_("Click to build a cottage.")),
    Design.ROOF: (N_("Roof"), N_("Click your walls to roof them, or drag out a roof.")),
    Design.TREE: (N_("Tree"), N_("Click to plant a tree.")),
    Design.BRIDGE: (N_("Bridge"), N_("Drag from one bank to the other.")),
    Design.FENCE: (N_("Fence"), N_("Drag to run a fence over the land.")),
}
COMMANDS = {
    "pick": (N_("Pick"), N_("Take the kind of block that you point at.")),
    "undo": (N_("Undo"), N_("Take back your last change.")),
    "redo": (N_("Redo"), N_("Bring back what you undid.")),
    "well_view": (N_("View"), N_("See the valley as it will look behind a game.")),
    "walk": (N_("Walk"), N_("Go for a walk in the valley.")),
    "photo": (N_("Photo"), N_("Choose the hour, and save a picture.")),
    "help": (N_("Keys"), N_("See how to move the camera, and what the keys do.")),
    "menu": (N_("Menu"), N_("Name this valley, send it to a friend, or go to another.")),
}
_USES = {
    Block.AIR: N_("Click to dig one block."),
    Block.DOOR: N_("Click a wall to put a door in it."),
    Block.WINDOW: N_("Click a wall to put a window in it."),
}


def block_name(block: Block) -> str:
    """Return a block's name as a heading."""
    name = _("Dig") if block is Block.AIR else _(BLOCK_NAMES[block])
    return name[:1].upper() + name[1:]


def use_of(tool: Tool, block: Block) -> str:
    if tool is Tool.BLOCK and block in _USES:
        return _(_USES[block])
    if block is Block.AIR and tool in (Tool.LINE, Tool.FLOOR, Tool.WALLS, Tool.BOX):
        return _("Drag to dig this shape out.")
    return _(TOOLS[tool][1])


def price_in_words(block: Block, left: int | None) -> str:
    if block is Block.AIR:
        return _("What you dig of your own goes back to your stock.")
    if block in EARTH or left is None:
        return _("It never runs out.")
    words = _("Each takes one {colour} block from your stock, and you have {count:,}.")
    return words.format(colour=_(BLOCK_NAMES[PAID_FROM[block]]), count=left)


def needs(lacking: Counter[Block]) -> str:
    """Return a sentence that says how many blocks of each colour are lacking."""
    if len(lacking) == 1:
        ((colour, count),) = lacking.items()
        words = ngettext(
            "You need {count:,} more {colour} block.", "You need {count:,} more {colour} blocks.", count
        )
        return words.format(count=count, colour=_(BLOCK_NAMES[colour]))
    each = _("{count:,} {colour}")
    counts = [each.format(count=count, colour=_(BLOCK_NAMES[colour])) for colour, count in lacking.items()]
    return _("You need more blocks: {counts}.").format(counts=", ".join(counts))


def what_is_lacking(lacking: Counter[Block], in_hand: Block) -> str:
    sentences = [needs(lacking)]
    colour = PAID_FROM.get(in_hand)
    if colour is not in_hand and list(lacking) == [colour]:
        words = _("{material} blocks are paid for with {colour}.")
        sentences.insert(
            0, words.format(material=block_name(in_hand), colour=_(BLOCK_NAMES[PAID_FROM[in_hand]]))
        )
    if Block.GREY in lacking:
        sentences.append(_("Grey blocks come from rows of rubble."))
    sentences.append(_("Clear rows in the well to earn more, or turn on free building in the menu."))
    return " ".join(sentences)
