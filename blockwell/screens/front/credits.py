from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

CREDITS = (
    "Game, models, sounds and music by the Blockwell developers, under the MIT licence.",
    "Made with Panda3D, panda3d-gltf, Python, NumPy, msgspec, TOML Kit, platformdirs, Pyperclip and tqdm.",
    "The font is Sora, by The Sora Project Authors, under the SIL Open Font License.",
    "Every licence comes with the game.",
)


class CreditsScreen(Menu):
    def page(self) -> MenuPage:
        above = [panels.words(text, self.app.fonts, bright=True) for text in CREDITS]
        return MenuPage("Credits", [Row("Back", self.back)], above)
