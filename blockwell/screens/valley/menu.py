"""Switching between valleys, and starting another."""

import random
from functools import partial

from blockwell.app.app import App
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.world import ValleyId

NEW_SEEDS = 10**6
"""Short enough to tell a friend."""


class ValleyMenu(Menu):
    keymap = "valleys"

    def __init__(self, app: App, routes: Routes, here: ValleyId) -> None:
        super().__init__(app)
        self._routes, self._here = routes, here

    def page(self) -> MenuPage:
        others = [name for name in self.app.valleys.names() if name != self._here]
        rows = [
            Row("Stay here", self.back),
            Row("Start a new valley", self._start_another, "new"),
            *(Row(str(name), partial(self._routes.valley, name)) for name in others),
            Row("Leave", self._routes.leave, "leave"),
        ]
        return MenuPage("Valleys", rows, [panels.words(f"You are in {self._here}.", self.app.fonts)])

    def _start_another(self) -> None:
        taken = {name.seed for name in self.app.valleys.names()}
        seeds = (random.SystemRandom().randrange(NEW_SEEDS) for _ in range(NEW_SEEDS))
        self._routes.valley(ValleyId(next(seed for seed in seeds if seed not in taken)))
