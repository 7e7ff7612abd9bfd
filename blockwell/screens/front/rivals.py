"""Choosing whom to play against."""

from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.play.setup import MatchSetup
from blockwell.screens.common.game_picker import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.game.versus import A_FRIEND
from blockwell.screens.settings.keys import KeysScreen
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

if TYPE_CHECKING:
    from blockwell.screens.router import Routes


class RivalsScreen(Menu):
    def __init__(self, app: App, routes: "Routes") -> None:
        super().__init__(app)
        self._routes, self._setup = routes, MatchSetup(load_ruleset("modern"), app.config.modes["versus"])

    def page(self) -> MenuPage:
        app = self.app
        abouts = {name: strength.about for name, strength in app.config.bot.strengths.items()}
        abouts[A_FRIEND] = "Two people, at one keyboard or with pads."
        rival = next_of(list(abouts), app.settings.game.rival, 0)
        rows = [
            Row("Start", lambda: self._routes.to_match(self._setup, rival), help=abouts[rival]),
            Row(
                "Against",
                value="A friend" if rival == A_FRIEND else f"{rival.title()} bot",
                step=lambda way: app.change("game", "rival", next_of(list(abouts), rival, way)),
                help=abouts[rival],
            ),
        ]
        if rival == A_FRIEND:
            rows.append(Row("Left player's keys", lambda: app.push(KeysScreen(app, "left_keys"))))
            rows.append(Row("Right player's keys", lambda: app.push(KeysScreen(app, "right_keys"))))
        return MenuPage("Versus", rows, [panels.words(self._setup.mode.about, app.fonts)])
