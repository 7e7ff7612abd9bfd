"""The advice for a move that is being tried again from a review."""

from collections.abc import Callable

from blockwell.analysis.review.stacks import can_be_dropped
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _
from blockwell.play.finesse import Finesse
from blockwell.screens.common.finesse_words import fault_words, keys_in_words
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance


class Retry(Aid):
    """Talks the player through the better line. The tools of practice outline it."""

    def __init__(self, go_back: Callable[[], None], is_about_keys: bool) -> None:
        """A retry that `is_about_keys` is for a finesse fault, whose place was never in question."""
        self._go_back = go_back
        self._is_about_keys = is_about_keys

    def attach(self, play: Playthrough, wells: Wells) -> None:
        assert play.practice is not None
        self._practice = play.practice
        self._finesse = Finesse(play.setup.rules_in_force())

    def press(self, action: str) -> bool:
        if action == "to_review":
            self._go_back()
        return action == "to_review"

    def guidance(self) -> Guidance:
        keys = [
            FootKey(_("Back to the review"), "to_review"),
            FootKey(_("Start again"), "restart"),
            FootKey(_("Undo"), "undo"),
        ]
        return Guidance(self._advice(), foot_keys=keys)

    def _advice(self) -> str:
        practice = self._practice
        if practice.has_just_strayed:
            return _("That is not the outlined place. Undo to try again, or play on.")
        if practice.followed is None:
            return ""
        if practice.followed == len(practice.line):
            return self._verdict()
        piece = practice.line[practice.followed]
        if practice.must_hold:
            return _("Hold first, then put it here.")
        if self._is_about_keys and (keys := self._finesse.shortest(piece)) is not None:
            return _("The shortest is: {keys}.").format(keys=keys_in_words(keys))
        if can_be_dropped(piece, practice.game.well):
            return _("Put it in the outline.")
        return _("Lower it, and then slide or turn it into the outline.")

    def _verdict(self) -> str:
        if not self._is_about_keys:
            return _("Well done: that is the better way.")
        if fault := self._practice.fault:
            return fault_words(fault)
        return _("Well done: that is the shortest way.")
