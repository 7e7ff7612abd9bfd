"""A first go in the pit: each move in turn, and then one gap to fill."""

from collections.abc import Callable

from blockwell.app.app import App
from blockwell.formats.ruleset import resized
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _
from blockwell.rules.events import Event
from blockwell.rules.position import Position
from blockwell.rules.shapes import Size
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, FootKey, Guidance
from blockwell.screens.game.coach import Coach
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit.widgets import Row

SIZE = Size(5, 7, 5)
LAYERS = (("XXXXX", ".XXXX", ".XXXX", "..XXX", "XXXXX"), (".....", ".....", "....X", "...XX", "..XXX"))
SCENE = Position(tuple(map("".join, LAYERS)), ("L4",) * 4)
PRAISE_TICKS = 100


class PitLesson(Aid):
    """Gives the player the same gap until they fill it, and then calls `then`. It plays its own `setup`."""

    def __init__(self, app: App, then: Callable[[], None]) -> None:
        ruleset = resized(load_ruleset("pit"), SIZE)
        self.setup = app.config.modes["practice"].setup(ruleset).with_position(SCENE)
        self._app = app
        self._then = then
        self._coach = Coach(app, ruleset, again=True)
        self._has_missed = False
        self._praise_ticks_left = PRAISE_TICKS

    def attach(self, play: Playthrough, wells: Wells) -> None:
        self._match = play.match
        self._coach.attach(play, wells)

    def press(self, action: str) -> bool:
        # A pad has no button to spare for skipping, so it uses the one that restarts.
        if action == "skip" or (action == "restart" and self._app.keyboard.is_pad):
            self._finish()
            return True
        if action == "hard_drop" and not self._coach.is_teaching:
            return True
        return self._coach.press(action)

    def on_event(self, event: Event) -> None:
        self._coach.on_event(event)

    def on_change(self) -> None:
        if self._match.result or not self._coach.is_teaching:
            return
        if tuple(self._match.session(0).game.well.layers()) != SCENE.layers:
            self._has_missed = True
            self._match.rearrange(SCENE)

    def tick(self) -> None:
        if not self._coach.is_teaching:
            self._praise_ticks_left -= 1
            if not self._praise_ticks_left:
                self._finish()

    def guidance(self) -> Guidance:
        if not self._coach.is_teaching:
            advice = _("A full layer clears. Now for a real game!")
        elif self._has_missed and self._coach.has_taught_the_moves:
            advice = _("Not quite. Lay the piece flat, and spin it until the brackets fill the dark gap.")
        else:
            advice = self._coach.guidance().advice
        skip = FootKey(_("Skip the lesson"), "skip", ["restart"] if self._app.keyboard.is_pad else [])
        return Guidance(advice, foot_keys=[skip])

    def pause_rows(self) -> list[Row]:
        return [Row(_("Skip the lesson"), self._finish)]

    def _finish(self) -> None:
        self._coach.dismiss()
        self._then()
