"""Switching between valleys, and starting another."""

import random
from functools import partial
from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.screens.menu import Menu
from blockwell.ui import panels
from blockwell.ui.widgets import Page, Row
from blockwell.valley.world import Name

if TYPE_CHECKING:
    from blockwell.screens.routes import Routes

NEW_SEEDS = 10**6
"""Short enough to tell a friend."""


class ValleyMenu(Menu):
    keymap = "valleys"

    def __init__(self, app: App, routes: "Routes", here: Name) -> None:
        super().__init__(app)
        self._routes, self._here = routes, here

    def page(self) -> Page:
        others = [name for name in self.app.estate.names() if name != self._here]
        rows = [
            Row("Stay here", self.back),
            Row("Start a new valley", self._start_another, "new"),
            *(Row(str(name), partial(self._routes.to_valley, name)) for name in others),
            Row("Leave", self._routes.leave, "leave"),
        ]
        return Page("Valleys", rows, [panels.words(f"You are in {self._here}.", self.app.fonts)])

    def _start_another(self) -> None:
        taken = {name.seed for name in self.app.estate.names()}
        seeds = (random.SystemRandom().randrange(NEW_SEEDS) for _ in range(NEW_SEEDS))
        self._routes.to_valley(Name(next(seed for seed in seeds if seed not in taken)))
