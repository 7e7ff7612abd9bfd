"""Tells a racer their time at every tenth row."""

from blockwell.app.app import App
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _
from blockwell.play.session import ROWS_A_SPLIT
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid
from blockwell.ui.game.count_words import clock_face


class SplitTimes(Aid):
    def __init__(self, app: App) -> None:
        self._app = app

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._play = play
        self._announced = len(play.match.own.splits)

    def on_change(self) -> None:
        splits = self._play.match.own.splits
        if len(splits) > self._announced and not self._play.report:
            self._announced = len(splits)
            # Beside a replay, the gap to it is on the screen already.
            if not self._play.pacer:
                self._app.notify(self._words_for(len(splits), splits[-1]), seconds=3.5)

    def _words_for(self, number: int, ticks: int) -> str:
        best = self._play.best_splits()
        gap = 0
        if number > len(best):
            words = _("{rows} rows in {time}")
        elif (gap := ticks - best[number - 1]) > 0:
            words = _("{rows} rows in {time}, {seconds:.2f} s behind your best")
        else:
            words = _("{rows} rows in {time}, {seconds:.2f} s ahead of your best")
        return words.format(
            rows=number * ROWS_A_SPLIT, time=clock_face(ticks, 2), seconds=abs(gap) / TICKS_PER_SECOND
        )
