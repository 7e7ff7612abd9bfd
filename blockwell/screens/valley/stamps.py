"""Keeping, choosing and removing the player's own stamps."""

from functools import partial
from pathlib import Path

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.screens.common.menu import ListMenu, Menu
from blockwell.screens.common.question import Question
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.text_entry import NameScreen
from blockwell.screens.valley.files import OpenMenu
from blockwell.screens.valley.work import Work
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.tools import Stamp, Tool, copy_of


def ask_to_keep(app: App, work: Work) -> None:
    """Ask for a name, and keep the selection as a stamp, or else the copy that is in hand."""
    copied = app.valleys.stamps.copied
    if copied and work.toolbox.tool is Tool.STAMP and work.toolbox.stamp is copied:
        blocks = copied.blocks
    elif selected := work.selected():
        blocks = copy_of(selected)
    else:
        return
    name = _("Stamp {number}").format(number=len(work.own_stamps) + 1)
    app.push(NameScreen(app, name, lambda title: work.keep_stamp(Stamp(title, blocks))))


class StampsMenu(Menu):
    def __init__(self, app: App, routes: Routes, work: Work) -> None:
        super().__init__(app)
        self._routes, self._work = routes, work

    def page(self) -> MenuPage:
        app, work = self.app, self._work
        rows = [
            Row(stamp.title, partial(app.pop_and, partial(work.take, stamp)), value=_size_of(stamp))
            for stamp in (*work.own_stamps.values(), *work.landmarks)
        ]
        rows.append(Row(_("Bring in a .vox model"), lambda: app.push(OpenMenu(app, self._routes, work))))
        if work.own_stamps:
            rows.append(Row(_("Remove a stamp"), lambda: app.push(ListMenu(app, self._removing_page))))
        how = _("To make a stamp, select something and keep it.")
        return MenuPage(_("Your stamps"), rows, [panels.words(how, app.fonts)])

    def _removing_page(self) -> MenuPage:
        rows = [
            Row(stamp.title, partial(self._ask_to_remove, path), value=_size_of(stamp))
            for path, stamp in self._work.own_stamps.items()
        ]
        return MenuPage(_("Remove a stamp"), [*rows, Row(_("Done"), self.app.pop)])

    def _ask_to_remove(self, path: Path) -> None:
        words = _("{name} will be gone for good. What you built with it stays.")
        words = words.format(name=self._work.own_stamps[path].title)
        remove = partial(self._work.remove_stamp, path)
        self.app.push(Question(self.app, _("Remove it?"), words, _("Remove"), remove, loses_work=True))


def _size_of(stamp: Stamp) -> str:
    width, height, depth = stamp.blocks.shape
    return _("{width} by {depth}, {height} high").format(width=width, depth=depth, height=height)
