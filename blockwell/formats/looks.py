"""The colour and the mark of each block, from the ruleset, the player's settings and the theme."""

from blockwell.formats.settings import Settings
from blockwell.formats.theme import Look, Theme
from blockwell.rules.ruleset import Ruleset

LAYER_LETTERS = "OLTISZJ"
"""The pieces whose colours a pit's layers have, from the floor up."""


def piece_looks(theme: Theme, settings: Settings, ruleset: Ruleset) -> dict[str, Look]:
    """A ruleset's own colours come before the player's, and the player's before the theme's."""
    looks = theme.looks(ruleset)
    for name, shape in ruleset.shapes.items():
        colour = looks[name].colour
        if shape.colour is None:
            colour = getattr(settings.video, f"colour_{name.lower()}", None) or colour
        looks[name] = Look(colour, looks[name].mark if settings.access.marks else "none")
    return looks


def layer_look(theme: Theme, settings: Settings, y: int) -> Look:
    """In a pit, colour means height."""
    look = theme.pieces[LAYER_LETTERS[y % len(LAYER_LETTERS)]]
    return look if settings.access.marks else Look(look.colour, "none")
