"""The bar along the foot of the play screen."""

from collections.abc import Sequence

from blockwell.app.app import App
from blockwell.screens.game.aid import FootKey
from blockwell.ui.kit import foot_bar
from blockwell.ui.kit.fonts import KEY_CAP
from blockwell.ui.kit.sheet import Slot


class Foot:
    """Names the keys that the aids offer. It is drawn again only when what it shows has changed."""

    def __init__(self, app: App, keymap: str) -> None:
        self._app = app
        self._keymap = keymap
        self.slot = Slot(app.stage.overlay, "foot")
        self._shown: object = None

    def lay_out(self) -> None:
        self._shown = None

    def draw(self, words: str, keys: Sequence[FootKey]) -> None:
        if (words, keys) == self._shown:
            return
        self._shown = (words, keys)
        if not (keys or words):
            self.slot.show(None)
            return
        app, sheet = self._app, self._app.sheet()
        hints = [
            app.hint(self._keymap, key.says, *(key.shown_as or [key.action]), keys=1)._replace(
                action=key.action
            )
            for key in keys
        ]
        foot_bar.foot_bar(
            sheet, app.stage.page, hints, sheet.fonts.width(words, KEY_CAP) + 20 if words else 0
        )
        foot_bar.foot_words(sheet, app.stage.page, words)
        self.slot.show(sheet)

    def close(self) -> None:
        self.slot.node.remove_node()
