"""Tells the player what a game is for, where the boards alone cannot."""

from blockwell.host.playthrough import Playthrough
from blockwell.screens.common.finesse_words import fault_words
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, Guidance
from blockwell.ui.game.readout import more_figures


class GoalNotes(Aid):
    """Shows what the mode is about, the goals that the boards lack room for, and any fault that counts."""

    def __init__(self) -> None:
        self._games = 0

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._match = play.match
        self._games += 1

    def guidance(self) -> Guidance:
        session = self._match.own
        mode, advice = session.mode, ""
        needs_words = mode.speed == "still" or mode.hint or not mode.is_shipped
        if session.fault and mode.limits_faults:
            advice = fault_words(session.fault)
        elif self._games == 1 and not session.game.pieces and needs_words:
            advice = mode.shown(mode.about)
        return Guidance(advice, foot_words="" if session.outcome else more_figures(session))
