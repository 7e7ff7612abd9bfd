"""The valley's menu, and the list of the player's valleys."""

import random
from collections.abc import Callable
from functools import partial

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.screens.common.menu import ListMenu, Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.text_entry import NameScreen
from blockwell.screens.valley.files import OpenMenu, SendMenu
from blockwell.screens.valley.words import needs
from blockwell.screens.valley.work import Work
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.tools import Tool
from blockwell.valley.world import Valley, ValleyId

NEW_SEEDS = 10**6
"""A new valley's seed is below this, so that it is short enough to tell a friend."""


class ValleyMenu(Menu):
    """Opens over a valley. With a gamepad it also holds the commands that have no button."""

    keymap = "valleys"

    def __init__(self, app: App, routes: Routes, work: Work, act: Callable[[str], None]) -> None:
        super().__init__(app)
        self._routes, self._work = routes, work
        self._act_in_the_valley = act

    def page(self) -> MenuPage:
        app, valley = self.app, self._work.valley
        rows = [
            Row(_("Stay here"), self.back),
            *(self._commands() if app.keyboard.is_pad else []),
            Row(_("Name this valley"), lambda: app.push(NameScreen(app, valley.title, self._rename))),
            Row(
                _("Free building"),
                value=_("On") if valley.sign.free else _("Off"),
                step=lambda _way: self._switch_free(),
                help=_(
                    "In a free valley nothing costs stock, and what stands in it goes back to your stock."
                ),
            ),
            Row(_("Send or export"), lambda: app.push(SendMenu(app, valley))),
            Row(_("Open a file"), lambda: app.push(OpenMenu(app, self._routes, self._work))),
        ]
        if len(app.valleys.names()) > 1:
            rows.append(Row(_("Go to another valley"), lambda: app.push(ListMenu(app, self._valleys_page))))
        rows += [
            Row(_("Start a new valley"), self._start_another, "new"),
            Row(_("Leave"), self._routes.leave, "leave"),
        ]
        return MenuPage(valley.title, rows)

    def _commands(self) -> list[Row]:
        work = self._work
        commands: dict[str, str] = {}
        if work.selection:
            commands |= {"copy": _("Copy"), "cut": _("Cut"), "keep": _("Keep as a stamp")}
        elif work.toolbox.tool is Tool.STAMP:
            commands |= {"mirror": _("Mirror the stamp"), "stamps": _("Your stamps")}
        commands |= {"walk": _("Go for a walk"), "photo": _("Take a photo"), "help": _("Buttons")}
        return [
            Row(says, partial(self.app.pop_and, partial(self._act_in_the_valley, action)))
            for action, says in commands.items()
        ]

    def _valleys_page(self) -> MenuPage:
        valleys = self.app.valleys
        others = [valleys.look_at(name) for name in valleys.names() if name != self._work.valley.name]
        rows = [
            Row(valley.title, partial(self._routes.valley, valley.name), value=_kind_of(valley))
            for valley in others
        ]
        return MenuPage(_("Valleys"), rows)

    def _rename(self, title: str) -> None:
        valley = self._work.valley
        if title != valley.title:
            valley.set_sign(valley.sign._replace(title=title))

    def _switch_free(self) -> None:
        if lacking := self._work.builder.set_free(not self._work.valley.sign.free):
            first = _("Your stock cannot pay for all that stands here.")
            self.app.notify(" ".join([first, needs(lacking)]), seconds=7)

    def _start_another(self) -> None:
        """Go to a new valley, with a random seed that none of the player's valleys has."""
        taken = {name.seed for name in self.app.valleys.names()}
        seeds = (random.SystemRandom().randrange(NEW_SEEDS) for _attempt in range(NEW_SEEDS))
        self._routes.valley(ValleyId(next(seed for seed in seeds if seed not in taken)))


def _kind_of(valley: Valley) -> str:
    if valley.name.copy:
        return _("From a file")
    return _("Free") if valley.sign.free else ""
