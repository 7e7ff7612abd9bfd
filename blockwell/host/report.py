"""What came of a match that has ended."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from blockwell.play.history import History
from blockwell.play.records import Record
from blockwell.play.result import Result
from blockwell.valley.blocks import Block


class Report(NamedTuple):
    result: Result
    earned: Counter[Block]
    stars: int
    is_seed_chosen: bool
    """Whether the player chose the seed. If so, `rank` is among such games only."""
    replay: Path | None = None
    rank: int | None = None
    """The game's place among the player's best, if it has one."""
    best_before: Record | None = None
    """The player's best game before this one."""
    history: History | None = None
    """The tries at this mode, if this game counted as one."""
    star_pay: int = 0
    """The blocks that a challenge's new stars have paid towards the village."""
