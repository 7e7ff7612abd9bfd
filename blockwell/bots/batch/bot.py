"""The batch search as a player."""

from collections.abc import Iterator, Sequence

from blockwell.bots.batch.search import BatchSearch, can_search
from blockwell.bots.search import Bot, ScoredPlacement, Search
from blockwell.bots.strengths import BotFile, Strength
from blockwell.play.controller import SeatView
from blockwell.rules.ruleset import Ruleset

FEWEST_PREVIEWS = 3
"""With fewer it cannot see how what it builds will be finished, and the plain search lasts longer."""


class BatchBot:
    """A `Search` that always plays for attack.

    Its plans assume that a piece can be steered in the air, so once pieces fall instantly the plain search
    takes over.
    """

    name = ""

    def __init__(self, plain: Bot, batch: BatchSearch) -> None:
        self.moves = plain.moves
        self._plain = plain
        self._batch = batch

    def analyse(self, view: SeatView) -> Iterator[Sequence[ScoredPlacement]]:
        if view.is_instant or view.piece is None:
            yield from self._plain.analyse(view)
        else:
            for plans in self._batch.plans(view):
                yield [plan.first_move for plan in plans]

    def stop(self) -> None:
        """It works only inside `analyse`, so there is nothing to stop."""

    def close(self) -> None:
        """It holds nothing but memory."""


def search_for(strength: Strength, ruleset: Ruleset, bots: BotFile, seed: int) -> Search:
    """Return the search with which this strength plays under these rules."""
    plain = Bot(ruleset, bots.weights, strength, seed)
    if strength.batch and can_search(ruleset) and ruleset.deal.preview >= FEWEST_PREVIEWS:
        return BatchBot(plain, BatchSearch(plain.moves, bots.batch_weights.attack, strength.batch))
    return plain
