"""Choosing whom to play against."""

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.seats import A_FRIEND, seats_against
from blockwell.screens.settings.keys import KeysScreen
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

PACES = (0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0)
"""In pieces a second."""


class RivalsScreen(Menu):
    """Starts a match against a strength of the bot, or against a friend. The choice is remembered."""

    def __init__(self, app: App, routes: Routes) -> None:
        super().__init__(app)
        self._routes = routes
        self._mode = app.config.modes["versus"]
        self._rivals = [*app.config.bot.strengths, A_FRIEND]

    def page(self) -> MenuPage:
        app = self.app
        rival = next_of(self._rivals, app.settings.game.rival, 0)
        if rival == A_FRIEND:
            name, about = _("A friend"), _("Two people, at one keyboard or with pads.")
        else:
            strength = app.config.bot.strengths[rival]
            name, about = _("{strength} bot").format(strength=_(strength.title)), _(strength.about)

        def step(way: int) -> None:
            app.change("game", "rival", next_of(self._rivals, rival, way))

        rows = [
            Row(pgettext("menu", "Start"), lambda: self._start(rival), help=about),
            Row(_("Against"), value=name, step=step, help=about),
        ]
        if rival == A_FRIEND:
            rows.append(Row(_("Left player's keys"), lambda: app.push(KeysScreen(app, "left_keys"))))
            rows.append(Row(_("Right player's keys"), lambda: app.push(KeysScreen(app, "right_keys"))))
        else:
            rows.append(self._pace_row(app.config.bot.strengths[rival].usual_pace))
        return MenuPage(_("Versus"), rows, [panels.words(_(self._mode.table.about), app.fonts)])

    def _pace_row(self, usual: float) -> Row:
        pace = self.app.settings.game.rival_pace

        def step(way: int) -> None:
            # A pace that was typed into the settings file may lie between two of those on offer.
            paces = sorted({*PACES, pace or PACES[0]})
            self.app.change("game", "rival_pace", next_of([None, *paces], pace, way))

        if pace is None:
            about = _("Left to itself it plays about {pace:g} pieces a second.").format(pace=usual)
            return Row(_("Pace"), value=_("Its own, {pace:g}/s").format(pace=usual), step=step, help=about)
        about = _("Its moves are just as good at any pace.")
        return Row(_("Pace"), value=_("{pace:g} pieces/s").format(pace=pace), step=step, help=about)

    def _start(self, rival: str) -> None:
        seats = seats_against(rival, self.app.config, self.app.settings.game.rival_pace)
        self._routes.play(self._mode.setup(load_ruleset("modern"), seats=seats))
