"""How far a player has come on the Journey.

Nothing here is a running total. The blocks come from the stock, and a challenge keeps only its best, so
taking in the same game twice changes nothing.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from blockwell.village.sites import SITES, Site


class Standing(NamedTuple):
    """How much of the village stands."""

    built: int = 0
    """How many landmarks are finished."""
    given: int = 0
    """How many blocks the next one has had."""

    @property
    def site(self) -> Site | None:
        """The landmark that is being built, if any is left."""
        return SITES[self.built] if self.built < len(SITES) else None

    def given_to(self, stage: int) -> int:
        if stage < self.built:
            return SITES[stage].price
        return self.given if stage == self.built else 0

    def cells_of(self, stage: int, cells: int) -> int:
        """Return how many of a landmark's cells are laid. The last is laid only when it is paid for."""
        return cells * self.given_to(stage) // SITES[stage].price


@cache
def _price_of_the_first(sites: int) -> int:
    return sum(site.price for site in SITES[:sites])


@lru_cache(16)
def standing_for(blocks: int) -> Standing:
    for built, site in enumerate(SITES):
        if blocks < site.price:
            return Standing(built, blocks)
        blocks -= site.price
    return Standing(len(SITES))


class Best(NamedTuple):
    """The best that a player has done in one challenge."""

    stars: int = 0
    paid: int = 0
    """The blocks that those stars paid. They are kept even if the challenge is moved or taken away."""


class Progress(NamedTuple):
    bests: Mapping[str, Best] = {}
    """The challenges that have been won, by name."""
    unveiled: int = 0
    """How many landmarks the player has been shown finished."""

    def stars_in(self, name: str) -> int:
        return self.bests.get(name, Best()).stars

    def blocks(self, earned: int) -> int:
        """Return all that has gone to the village, given how many blocks the player has ever cleared."""
        total = earned + sum(best.paid for best in self.bests.values())
        # A landmark that has been unveiled stays, even if the stock's file is lost or a price goes up.
        return max(total, _price_of_the_first(self.unveiled))

    def with_win(self, name: str, stars: int, pay: int) -> "Progress":
        """Return the progress after a game. Only the stars that are new pay, each `pay` blocks."""
        before = self.bests.get(name, Best())
        if stars <= before.stars:
            return self
        best = Best(stars, before.paid + (stars - before.stars) * pay)
        return self._replace(bests={**self.bests, name: best})

    def with_unveiled(self, count: int) -> "Progress":
        return self._replace(unveiled=max(self.unveiled, count))
