"""The menu for switching between valleys and starting a new one."""

import random
from functools import partial

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.world import ValleyId

NEW_SEEDS = 10**6
"""A new valley's seed is below this, so that it is short enough to tell a friend."""


class ValleyMenu(Menu):
    """Opens over a valley, and offers the player's other valleys, a new one, or the way out."""

    keymap = "valleys"

    def __init__(self, app: App, routes: Routes, here: ValleyId) -> None:
        super().__init__(app)
        self._routes = routes
        self._here = here

    def page(self) -> MenuPage:
        others = [name for name in self.app.valleys.names() if name != self._here]
        rows = [
            Row(_("Stay here"), self.back),
            Row(_("Start a new valley"), self._start_another, "new"),
            *(Row(str(name), partial(self._routes.valley, name)) for name in others),
            Row(_("Leave"), self._routes.leave, "leave"),
        ]
        where = _("You are in {valley}.").format(valley=self._here)
        return MenuPage(_("Valleys"), rows, [panels.words(where, self.app.fonts)])

    def _start_another(self) -> None:
        """Go to a new valley, with a random seed that none of the player's valleys has."""
        taken = {name.seed for name in self.app.valleys.names()}
        seeds = (random.SystemRandom().randrange(NEW_SEEDS) for _attempt in range(NEW_SEEDS))
        self._routes.valley(ValleyId(next(seed for seed in seeds if seed not in taken)))
