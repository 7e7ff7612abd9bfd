"""The blocks that clearing rows adds to the player's stock."""

from collections import Counter
from collections.abc import Mapping

from blockwell.formats.looks import layer_look, piece_looks
from blockwell.formats.settings import Settings
from blockwell.formats.theme import Theme
from blockwell.rules.ruleset import Ruleset
from blockwell.valley.blocks import Block


def earnings_for(
    cleared: Mapping[str | int, int], ruleset: Ruleset, theme: Theme, settings: Settings
) -> Counter[Block]:
    """Turn `Session.cleared` into stock.

    Each block earns the stock's nearest colour to the one that it had.
    """
    looks = piece_looks(theme, settings, ruleset)
    earned: Counter[Block] = Counter()
    for kind, count in cleared.items():
        look = layer_look(theme, settings, kind) if isinstance(kind, int) else looks[kind]
        earned[theme.earned_for(look.colour)] += count
    return earned
