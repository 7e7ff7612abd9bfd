"""The Journey's figures, in words."""

from blockwell.i18n import _
from blockwell.play.setup import MatchSetup
from blockwell.ui.game.count_words import mark_words
from blockwell.ui.journey.sign import Tally
from blockwell.village.progress import Standing
from blockwell.village.sites import SITES


def tally_of(stage: int, now: Standing, before: Standing | None = None) -> Tally:
    site, given = SITES[stage], now.given_to(stage)
    return Tally(_(site.title), given, site.price, given - (before or now).given_to(stage))


def built_words(standing: Standing) -> str:
    return _("{built} of {all} built").format(built=standing.built, all=len(SITES))


def star_words(setup: MatchSetup) -> list[str]:
    """Return what a challenge's second and third star ask for."""
    stars, in_pit = setup.mode.stars, setup.ruleset.size.is_pit
    return [", ".join(mark_words(mark, in_pit) for mark in marks) for marks in (stars.two, stars.three)]
