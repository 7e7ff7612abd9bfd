"""The advice for a move that is being tried again from a review."""

from collections.abc import Callable

from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _
from blockwell.play.finesse import Finesse
from blockwell.screens.common.finesse_words import keys_in_words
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
        return Guidance(self._advice(), foot_keys=[FootKey(_("Back to the review"), "to_review")])

    def _advice(self) -> str:
        """Whatever the tools of practice have to say takes the place of this."""
        practice = self._practice
        if practice.followed is None:
            return (
                _("That is not the outlined place. Undo to try again, or play on.")
                if practice.has_just_strayed
                else ""
            )
        if practice.followed == len(practice.line):
            return (
                _("Well done: that is the shortest way.")
                if self._is_about_keys
                else _("Well done: that is the better way.")
            )
        piece, well = practice.line[practice.followed], practice.game.well
        if self._is_about_keys and (keys := self._finesse.shortest(piece)) is not None:
            return _("The shortest is: {keys}.").format(keys=keys_in_words(keys))
        above = piece.moved(0, well.height(), 0)
        if above.y - well.room_below(above) == piece.y:
            return _("Put it in the outline.")
        return _("Lower it, and then slide or turn it into the outline.")
