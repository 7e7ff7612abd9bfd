"""A review as the JSON that `replay --review` prints. docs/review.md describes it."""

import json
from typing import Any

from blockwell.analysis.review.findings import Mistake
from blockwell.analysis.review.review import Review
from blockwell.rules.shapes import Piece


def review_line(review: Review) -> str:
    axes = 3 if review.timeline.setup.ruleset.size.is_pit else 2

    def placed(piece: Piece) -> dict[str, Any]:
        return {"piece": piece.shape.name, "cells": [cell[:axes] for cell in piece.cells()]}

    def described(mistake: Mistake) -> dict[str, Any]:
        return {
            "move": mistake.move.number,
            "tick": mistake.move.view.ticks,
            "kind": mistake.reason.kind,
            "cost": round(mistake.cost, 2),
            "why": mistake.reason.why,
            "played": placed(mistake.move.lock.piece),
            "better": [placed(piece) for piece in mistake.reason.better],
        }

    return json.dumps(
        {
            "accuracy": review.accuracy,
            "aim": review.aim,
            "pieces": review.pieces,
            "mistakes": [described(mistake) for mistake in review.mistakes],
        }
    )
