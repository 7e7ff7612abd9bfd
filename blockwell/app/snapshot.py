"""A picture of a game or a valley as it stands, drawn off screen."""

from contextlib import closing
from functools import cache
from pathlib import Path

from blockwell.app.keyboard import Keyboard
from blockwell.app.window import Window
from blockwell.rules.game import Game
from blockwell.scene.backdrop.backdrop import AT_LEISURE, Backdrop
from blockwell.scene.base.assets import Assets
from blockwell.scene.valley.scene import ValleyScene
from blockwell.scene.world.scenery import Scenery
from blockwell.store.config import load_config
from blockwell.store.valleys import FIRST_VALLEY
from blockwell.ui.game.choose import view_for
from blockwell.ui.game.view import View
from blockwell.valley.world import Valley


def save_snapshot(subject: Game | Valley, path: Path) -> None:
    window, assets, backdrop = _offscreen()
    if isinstance(subject, Game):
        with closing(view_for(window.stage, assets, backdrop, subject.ruleset)) as view:
            view.lay_out(Keyboard(window.host).all_caps(load_config().keymaps["pit"]))
            finish_backdrop(window, view, subject, backdrop)
            window.save_picture(path)
    else:
        backdrop.hide()
        with closing(ValleyScene(window.stage, assets, Scenery(assets, subject))) as scene:
            scene.draw()
            window.render()
            window.render()
            window.save_picture(path)


def finish_backdrop(window: Window, view: View, game: Game, backdrop: Backdrop) -> float:
    """Draw frames a second apart until nothing is left to paint or fade, and return the time reached."""
    backdrop.effort, now = AT_LEISURE, 0.0
    while now == 0 or not backdrop.is_finished:
        now += 1
        view.draw(game, now)
        window.render()
    return now


@cache
def _offscreen() -> tuple[Window, Assets, Backdrop]:
    """Return the window, assets and backdrop for snapshots.

    They stay open, since a script may take many pictures. The valley is always a new player's, never this
    player's own.
    """
    config = load_config()
    window, assets = Window(), Assets(config.theme, config.settings)
    backdrop = Backdrop(window.stage, assets)
    backdrop.scenery = Scenery(assets, Valley(FIRST_VALLEY))
    return window, assets, backdrop
