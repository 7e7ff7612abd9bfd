"""The blocks that clearing rows adds to the player's stock."""

from collections import Counter
from collections.abc import Mapping

from blockwell.formats.looks import layer_look, piece_looks
from blockwell.formats.settings import Settings
from blockwell.formats.theme import Theme
from blockwell.rules.ruleset import Ruleset
from blockwell.valley.blocks import Block


class Earnings:
    """Turns `Session.cleared` into stock.

    Each block earns the stock's nearest colour to the one that it had.
    """

    def __init__(self, ruleset: Ruleset, theme: Theme) -> None:
        self._ruleset, self._theme = ruleset, theme
        self._settings: Settings | None = None
        self._blocks: dict[str | int, Block] = {}
        """What each kind earns with those settings. A clear's frame has no time to find it again."""

    def of(self, cleared: Mapping[str | int, int], settings: Settings) -> Counter[Block]:
        if settings is not self._settings:
            self._settings, self._blocks = settings, {}
        earned: Counter[Block] = Counter()
        for kind, count in cleared.items():
            if kind not in self._blocks:
                self._blocks[kind] = self._block_for(kind, settings)
            earned[self._blocks[kind]] += count
        return earned

    def _block_for(self, kind: str | int, settings: Settings) -> Block:
        theme = self._theme
        if isinstance(kind, int):
            return theme.earned_for(layer_look(theme, settings, kind).colour)
        return theme.earned_for(piece_looks(theme, settings, self._ruleset)[kind].colour)
