"""The valley as it will look behind a game."""

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.rules.game import Game
from blockwell.scene.backdrop.backdrop import AT_LEISURE
from blockwell.scene.valley.scene import ValleyScene
from blockwell.screens.valley.hours import hour_hints
from blockwell.screens.valley.looking import LookingScreen
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.game.well_view import WellView
from blockwell.ui.valley.strip import Item
from blockwell.valley.foreground import too_tall


class WellViewScreen(LookingScreen):
    """Shows a game that has just begun, through the same view and backdrop as play. Its level is the hour."""

    keymap = "well_view"

    def __init__(self, app: App, scene: ValleyScene) -> None:
        super().__init__(app, scene)
        self._ruleset = load_ruleset("modern")
        self._view = WellView(app.stage, app.assets, app.backdrop, self._ruleset)
        self._game = Game(self._ruleset, level=scene.hour)
        if too_tall(scene.scenery.valley).any():
            app.notify(_("What stands tall near the well is left out during a game."), seconds=5)

    def strip(self) -> list[Item]:
        return [
            *hour_hints(self.app, self.keymap, self.scene.hour),
            self.hint(pgettext("menu", "Back"), "leave"),
        ]

    def lay_out(self) -> None:
        super().lay_out()
        self._view.lay_out()

    def draw(self, covered: bool) -> None:
        if self._game.tally.level != self.scene.hour:
            self._game = Game(self._ruleset, level=self.scene.hour)
        self.app.backdrop.effort = AT_LEISURE
        self._view.draw(self._game, self.app.now)
        super().draw(covered)

    def close(self) -> None:
        super().close()
        self._view.close()
        self.app.backdrop.hide()
