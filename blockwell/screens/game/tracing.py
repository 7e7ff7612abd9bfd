"""Writes the game to the file that `play --trace` names."""

from blockwell.host.playthrough import Playthrough
from blockwell.play.observation import observe_session
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid
from blockwell.store.trace import Trace


class Tracing(Aid):
    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._match = play.match
        # A finished game is attached again when the player comes back to its result.
        if not play.report:
            self._trace.start_again()
        self.on_change()

    def on_change(self) -> None:
        self._trace.note(observe_session(self._match.own))
