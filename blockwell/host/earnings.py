from collections import Counter
from collections.abc import Iterable
from functools import cache

from blockwell.play.session import Session
from blockwell.rules.ruleset import Ruleset
from blockwell.scene.base.assets import Assets
from blockwell.valley.blocks import Block


class Earnings:
    """Each cleared block, in the colour that it had."""

    def __init__(self, assets: Assets, ruleset: Ruleset) -> None:
        looks = assets.looks(ruleset)

        @cache
        def block_for(kind: str | int) -> Block:
            return assets.theme.earned_for(
                (assets.layer_look(kind) if isinstance(kind, int) else looks[kind]).colour
            )

        self._block_for = block_for

    def of(self, sessions: Iterable[Session]) -> Counter[Block]:
        earned: Counter[Block] = Counter()
        for session in sessions:
            for kind, count in () if session.mode.practice else session.cleared.items():
                earned[self._block_for(kind)] += count
        return earned
