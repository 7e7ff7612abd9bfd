"""A first go in the pit: each move in turn, and then one gap to fill."""

from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.formats.ruleset import resized
from blockwell.play.setup import MatchSetup
from blockwell.rules.position import Position
from blockwell.rules.shapes import Size
from blockwell.screens.game.coach import Coach
from blockwell.screens.game.play import PlayScreen
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.widgets import Row

if TYPE_CHECKING:
    from blockwell.screens.router import Routes

SIZE = Size(5, 7, 5)
LAYERS = (("XXXXX", ".XXXX", ".XXXX", "..XXX", "XXXXX"), (".....", ".....", "....X", "...XX", "..XXX"))
SCENE = Position(tuple(map("".join, LAYERS)), ("L4",) * 4)
PRAISE_TICKS = 100


class LessonScreen(PlayScreen):
    is_recorded = False

    def __init__(self, app: App, routes: "Routes", then: MatchSetup) -> None:
        ruleset = resized(load_ruleset("pit"), SIZE)
        super().__init__(app, routes, MatchSetup(ruleset, app.config.modes["practice"], position=SCENE))
        self.coach = Coach(app, ruleset, again=True)
        self._then, self._tries, self._ticks_left = then, 0, PRAISE_TICKS

    def start(self) -> None:
        self.attach(self.new_timelines())

    def press(self, action: str) -> None:
        if action == "skip" or (action == "restart" and self.app.keyboard.is_pad):
            self.finish()
        elif self.coach.is_teaching or action != "hard_drop":
            super().press(action)

    def tick(self) -> None:
        super().tick()
        self._ticks_left -= not self.coach.is_teaching
        if not self._ticks_left:
            self.finish()

    def after_change(self) -> None:
        game = self.session.game
        if self.coach.is_teaching and tuple(game.well.layers()) != SCENE.layers:
            self._tries += 1
            self.timeline.add(SCENE)

    def advice(self) -> str:
        if not self.coach.is_teaching:
            return "A full layer clears. Now for a real game!"
        if self._tries and self.coach.has_taught_the_moves:
            return "Not quite. Lay the piece flat, and spin it until the brackets fill the dark gap."
        return self.coach.advice()

    def foot_hints(self) -> list[Hint]:
        caps = self.app.hint(self.keymap, "", "restart" if self.app.keyboard.is_pad else "skip").caps
        return [Hint(caps, "Skip the lesson", "skip")]

    def pause_rows(self) -> list[Row]:
        return [Row("Skip the lesson", self.finish)]

    def finish(self) -> None:
        self.coach.dismiss()
        self.routes.play(self._then)
