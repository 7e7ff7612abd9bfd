"""The fewest keys for a placement, in words."""

from collections.abc import Sequence

from blockwell.i18n import _, ngettext
from blockwell.play.finesse import Fault, Key
from blockwell.screens.common.action_names import action_name


def keys_in_words(keys: Sequence[Key]) -> str:
    names = [
        _("hold {key}").format(key=action_name(key.action)) if key.held else action_name(key.action)
        for key in keys
    ]
    return ", ".join([*names, action_name("hard_drop")])


def fault_words(fault: Fault) -> str:
    words = ngettext(
        "That was {count} key press too many. The shortest way is: {keys}.",
        "That was {count} key presses too many. The shortest way is: {keys}.",
        fault.extra,
    )
    return words.format(count=fault.extra, keys=keys_in_words(fault.shortest))
