"""Keeps bots of one strength from playing as copies of each other."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import structs

from blockwell.bots.search import Bot, ScoredPlacement, Search
from blockwell.bots.strengths import BotFile, Strength
from blockwell.play.controller import SeatView

OWN_MOVES, AMONG_THE_BEST = 2, 4


class OwnOpening:
    """A `Search` whose first moves are picked by chance among the best. All seats get the same pieces."""

    def __init__(self, search: Search, bots: BotFile, strength: Strength, seed: int) -> None:
        self._search, self._chance = search, Random(seed)
        self.moves, self.name = search.moves, search.name
        # The best lines of a deep search mostly share their first move, so the opening looks at one piece.
        shallow = structs.replace(strength, pieces_ahead=0, beam=AMONG_THE_BEST)
        self._opener = Bot(search.moves.ruleset, bots.weights, shallow, seed)

    def analyse(self, view: SeatView) -> Iterator[Sequence[ScoredPlacement]]:
        if view.pieces >= OWN_MOVES:
            yield from self._search.analyse(view)
            return
        passed_over = self._chance.randrange(AMONG_THE_BEST)
        for best in self._opener.analyse(view):
            yield best[passed_over:] or best

    def stop(self) -> None:
        self._search.stop()

    def close(self) -> None:
        self._search.close()
