"""The coloured blocks that a player has to build with."""

from collections import Counter

import numpy as np

from blockwell.valley.blocks import PAID_FROM, Block, Volume


class Stock:
    """The blocks that a player has left: all that were ever earned, less those that stand in valleys.

    No block moves from one file to another, so a game that is killed between two saves can neither lose a
    block nor make one. If two windows spend the same last block, both stand, and the next one earned pays
    for it. Both counts are by colour, and a free valley adds nothing to `standing`.
    """

    def __init__(self, earned: Counter[Block], standing: Counter[Block]) -> None:
        self.earned, self.standing = earned, standing

    def left(self, block: Block) -> int | None:
        """Return how many of this block the player can still place, or None if it never runs out."""
        if block not in PAID_FROM:
            return None
        colour = PAID_FROM[block]
        return max(self.earned[colour] - self.standing[colour], 0)

    def lacking(self, cost: Counter[Block]) -> Counter[Block]:
        """Return how many more of each colour the player would need to pay this."""
        return +Counter({colour: count - (self.left(colour) or 0) for colour, count in cost.items()})

    def pay(self, cost: Counter[Block]) -> None:
        """Take a cost from the stock. A count below zero gives blocks back."""
        self.standing.update(cost)


def price_of(blocks: Volume) -> Counter[Block]:
    """Return how many of each colour these blocks are paid with."""
    counts = np.bincount(blocks[blocks >= min(PAID_FROM).value], minlength=len(Block))
    price: Counter[Block] = Counter()
    for block, colour in PAID_FROM.items():
        price[colour] += int(counts[block])
    return +price


def difference(before: Counter[Block], after: Counter[Block]) -> Counter[Block]:
    """Return what it costs to go from one price to another. What comes back is below zero."""
    changes = {colour: after[colour] - before[colour] for colour in sorted({*before, *after})}
    return Counter({colour: change for colour, change in changes.items() if change})
