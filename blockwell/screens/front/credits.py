"""The credits screen."""

from blockwell.i18n import N_, _, pgettext
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

CREDITS = (
    N_("Game, models, sounds and music by the Blockwell developers, under the MIT licence."),
    N_(
        "Made with Panda3D, panda3d-gltf, Python, NumPy, msgspec, TOML Kit, platformdirs, Pyperclip and tqdm."
    ),
    N_("The font is Sora, by The Sora Project Authors, under the SIL Open Font License."),
    N_("Every licence comes with the game."),
)


class CreditsScreen(Menu):
    """Shows who made the game, what it is made with, and under which licences."""

    def page(self) -> MenuPage:
        above = [panels.words(_(text), self.app.fonts, bright=True) for text in CREDITS]
        return MenuPage(_("Credits"), [Row(pgettext("menu", "Back"), self.back)], above)
