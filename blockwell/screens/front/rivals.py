"""Choosing whom to play against."""

from functools import partial

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.i18n import _, pgettext
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import ListMenu, Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.seats import A_FRIEND
from blockwell.screens.front.line_up import LineUp
from blockwell.screens.front.match_options import FIRST_TO, garbage_row
from blockwell.screens.front.rules_picker import MatchRules
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

PACES = (0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0)
"""In pieces a second."""


class RivalsScreen(Menu):
    """Starts a match against bots, a friend, or both. Every choice is remembered."""

    def __init__(self, app: App, routes: Routes) -> None:
        super().__init__(app)
        self._routes = routes
        self._mode = app.config.modes["versus"]
        self._line_up, self._rules = LineUp(app), MatchRules(app)

    def page(self) -> MenuPage:
        app, rival, ruleset = self.app, self._line_up.rival, self._rules.ruleset
        in_pit = bool(ruleset and ruleset.size.is_pit)
        if rival == A_FRIEND:
            name, about = _("A friend"), _("Two people, at one keyboard or with pads.")
        else:
            strength = app.config.bot.strengths[rival]
            name, about = _("{strength} bot").format(strength=_(strength.title)), _(strength.about)

        def step(way: int) -> None:
            app.change("game", "rival", next_of([*app.config.bot.strengths, A_FRIEND], rival, way))

        table = self._mode.table.in_a_pit() if in_pit else self._mode.table
        rows = [
            Row(pgettext("menu", "Start"), partial(app.show_errors_of, self._start), help=_(table.about)),
            Row(_("Against"), value=name, step=step, help=about),
        ]
        if rival != A_FRIEND:
            rows.append(self._pace_row(app.config.bot.strengths[rival].usual_pace))
        players = Row(
            _("Players"),
            lambda: app.push(ListMenu(app, partial(self._line_up.page, in_pit))),
            help=_("Each player's name, keys, handling, strength and handicap."),
        )
        rows += [self._line_up.wells_row(), players, FIRST_TO.row(app), self._rules.rules_row()]
        rows += [*self._rules.size_rows(), garbage_row(app)]
        return MenuPage(_("Versus"), rows, aside=[self._record()], hangs_high=True)

    def _record(self) -> panels.Panel:
        rows = [(_("Your rounds"), _("Won"), _("Lost"))]
        for name, strength in self.app.config.bot.strengths.items():
            record = self.app.profile.record_against(name)
            rows.append((_(strength.title), f"{record.wins:,}", f"{record.tries - record.wins:,}"))
        return panels.table(rows, (0.52, 0.76, 1))

    def _pace_row(self, usual: float) -> Row:
        pace = self.app.settings.game.rival_pace

        def step(way: int) -> None:
            # A pace that was typed into the settings file may lie between two of those on offer.
            paces = sorted({*PACES, pace or PACES[0]})
            self.app.change("game", "rival_pace", next_of([None, *paces], pace, way))

        if pace is None:
            about = _("At its own pace it plays about {pace:g} pieces a second.").format(pace=usual)
            return Row(_("Pace"), value=_("Its own, {pace:g}/s").format(pace=usual), step=step, help=about)
        about = _("Its moves are just as good at any pace. Only its own pace counts for your record.")
        return Row(_("Pace"), value=_("{pace:g} pieces/s").format(pace=pace), step=step, help=about)

    def _start(self) -> None:
        ruleset = self._rules.ruleset
        if ruleset is None:
            raise InputError(self._rules.listed.error)
        setup = self._mode.setup(ruleset, seats=self._line_up.seats)
        setup = structs.replace(setup, options=self.app.settings.match.options)
        if ruleset.size.is_pit and len(setup.people) == 1 and not self.app.settings.game.pit_taught:
            self._routes.lesson(setup)
        else:
            self._routes.play(setup)
