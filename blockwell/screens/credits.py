from blockwell.screens.menu import Menu
from blockwell.ui import panels
from blockwell.ui.widgets import Page, Row

CREDITS = (
    "Game, models, sounds and music by the Blockwell developers, under the MIT licence.",
    "Made with Panda3D, panda3d-gltf, Python, NumPy, msgspec, TOML Kit, platformdirs, Pyperclip and tqdm.",
    "The font is Sora, by The Sora Project Authors, under the SIL Open Font License.",
    "Every licence comes with the game.",
)


class CreditsScreen(Menu):
    def page(self) -> Page:
        above = [panels.words(text, self.app.fonts, bright=True) for text in CREDITS]
        return Page("Credits", [Row("Back", self.back)], above)
