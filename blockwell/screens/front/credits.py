"""The credits screen."""

from blockwell.i18n import N_, _, pgettext
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

CREDITS = (
    N_("Game, models, sounds and music by the Blockwell developers, under the MIT licence."),
    N_("It is made with Python, Panda3D, NumPy and other free libraries."),
    N_("The fonts are Sora, Inter and Noto Sans CJK, under the SIL Open Font License."),
    N_("Every licence comes with the game."),
    N_("The translations were made by a language model. To correct or add one, see docs/languages.md."),
)


class CreditsScreen(Menu):
    """Shows who made the game, what it is made with, and under which licences."""

    def page(self) -> MenuPage:
        above = [panels.words(_(text), self.app.fonts, bright=True) for text in CREDITS]
        return MenuPage(_("Credits"), [Row(pgettext("menu", "Back"), self.back)], above)
