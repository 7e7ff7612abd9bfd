"""Sets each move against the best that a search can find with what the player could see."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from msgspec import structs

from blockwell.analysis.review.aims import Aim, weights_for
from blockwell.analysis.review.findings import Move
from blockwell.bots.batch.search import MOST_PIECES, BatchSearch, can_search
from blockwell.bots.search import Bot, Plan
from blockwell.bots.strengths import BotFile
from blockwell.play.setup import MatchSetup
from blockwell.rules.well import height_of

BEAM = 16
"""The move that was played and all the others each get so many lines."""
USUAL_PIECES = 4
ALL_CLEAR_ROWS = 4
"""On a stack as low as this it looks at every previewed piece, since an all clear may be in reach."""


class Comparison(NamedTuple):
    best: Plan
    played: Plan
    """The move that was played, followed up as well as it could have been."""
    cost: float


class Judge:
    """Uses the batch search where it can. Elsewhere the plain search judges each move by itself."""

    def __init__(self, setup: MatchSetup, aim: Aim, bots: BotFile) -> None:
        ruleset = setup.rules_in_force()
        self._attack = setup.mode.attack if aim.wants_big_clears else None
        self._plain = Bot(ruleset, bots.weights, structs.replace(bots.alone, attacks=True))
        weights = weights_for(aim, setup.mode, bots)
        self._batch = BatchSearch(self._plain.moves, weights, BEAM) if can_search(ruleset) else None
        # The two searches score on different scales. What each takes off for one hole gives a common one.
        plain = bots.weights.pit if ruleset.size.is_pit else bots.weights.steady
        self._plain_hole = -(
            plain.holes + plain.rows_with_holes + 2 * plain.row_transitions + 2 * plain.column_transitions
        )
        self._batch_hole = -(
            weights.get("holes", 0)
            + weights.get("rows_with_holes", 0)
            + weights.get("cavities", 0)
            + 2 * weights.get("row_transitions", 0)
        )

    def compare(self, move: Move) -> Generator[None, None, Comparison | None]:
        """Return None if there was no other move. It yields after each small piece of work."""
        view = structs.replace(move.view, attack=self._attack)
        if self._batch and not view.is_instant:
            is_low = height_of(view.blocks, self._plain.moves.size.area) <= ALL_CLEAR_ROWS
            pieces = MOST_PIECES if is_low and self._attack else USUAL_PIECES
            work, hole = self._batch.plans(view, move.lock, pieces), self._batch_hole
        else:
            work, hole = self._plain.plans(view, move.lock), self._plain_hole
        both: Sequence[Plan] = ()
        for plans in work:
            # If one side runs out of room first, the two are compared as they stood before that.
            if len(plans) == 2:
                both = plans
            yield
        if not both:
            return None
        best, played = both
        if _same_move(best, played):
            return Comparison(best, played, 0)
        return Comparison(best, played, max(best.score - played.score, 0) / max(hole, 1))


def _same_move(one: Plan, other: Plan) -> bool:
    first, second = one.locks[0], other.locks[0]
    same_place = first.piece.cells() == second.piece.cells()
    return same_place and first.spin == second.spin and first.piece.shape.name == second.piece.shape.name
