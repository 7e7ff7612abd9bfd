"""The handling settings, with a small well to try them in."""

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.play.entries import Press
from blockwell.rules.game import Game
from blockwell.screens.common.action_names import MOVES, entries_for_press
from blockwell.screens.common.menu import Menu
from blockwell.screens.settings import options
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.widgets import MenuPage, Row

WELL_HEIGHT = 9


class HandlingScreen(Menu):
    """Lists the handling settings beside a small well.

    While the player is trying the settings, the keys of play move the piece in that well, and any other key
    of that keymap returns to the rows.
    """

    may_rest = False

    def __init__(self, app: App, table: str = "handling") -> None:
        """`table` is that of settings.toml: the player's own, or a friend's."""
        super().__init__(app)
        self._table = table
        ruleset = load_ruleset("modern").with_height(WELL_HEIGHT).at_one_speed()
        self.game = Game(ruleset, handling=getattr(app.settings, table), forgiving=True)
        self.game.listener = app.sounds.on_event
        self._shown_piece = self.game.piece

    @property
    def is_trying(self) -> bool:
        return self.keymap == "play"

    def page(self) -> MenuPage:
        app = self.app
        says = _("Trying it") if self.is_trying else _("Try it")
        rows = [Row(says, self._try, help=_("Play in the small well with these settings."))]
        rows += [option.in_table(self._table).row(app) for option in options.HANDLING]
        well = panels.small_well(
            self.game, app.assets.looks(self.game.ruleset), 24 if app.stage.page[0] > 840 else 14
        )
        return MenuPage(_("Handling"), rows, aside=[well])

    def hints(self) -> list[Hint]:
        if not self.is_trying:
            return super().hints()
        move = self.app.hint("play", pgettext("action", "Move"), "left", "right", keys=1)
        # The pause keys end the trial, and a click on the hint sends "back", which ends it too.
        done = Hint(self.app.hint("play", "", "pause").caps, _("Done"), "back")
        return [move, done]

    def capture(self, key: str) -> bool:
        return not self.is_trying and super().capture(key)

    def press(self, action: str) -> None:
        if not self.is_trying:
            super().press(action)
        elif action in MOVES:
            for entry in entries_for_press(self.game, MOVES[action]):
                if isinstance(entry, Press):
                    self.game.press(entry.action)
                else:
                    self.game.release(entry.action)
        else:
            self.lose_focus()

    def release(self, action: str) -> None:
        super().release(action)
        if self.is_trying and action in MOVES:
            self.game.release(MOVES[action])

    def point(self) -> None:
        if not self.is_trying:
            super().point()

    def lose_focus(self) -> None:
        """End the trial, if there is one, and give the keys back to the menu."""
        super().lose_focus()
        self.keymap = "menu"
        self.game.keys.down.clear()
        self.refresh()

    def tick(self) -> None:
        if self.is_trying:
            self.game.tick()
        else:
            super().tick()

    def draw(self, covered: bool) -> None:
        if self.game.piece is not self._shown_piece:
            self._shown_piece = self.game.piece
            self.refresh()
        super().draw(covered)

    def _try(self) -> None:
        """Give the keys to the small well, with the settings as they now stand."""
        self.game.set_handling(getattr(self.app.settings, self._table))
        self.keymap = "play"
