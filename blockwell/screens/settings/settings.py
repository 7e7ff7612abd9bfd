from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.screens.common.game_picker import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.settings import options
from blockwell.screens.settings.handling import HandlingScreen
from blockwell.screens.settings.keys import KeysScreen
from blockwell.ui.kit.widgets import MenuPage, Row


class SettingsScreen(Menu):
    def page(self) -> MenuPage:
        app = self.app

        def plain(title: str, each: Sequence[options.Option], about: str) -> Row:
            return Row(title, lambda: app.push(OptionsScreen(app, title, each)), help=about)

        rows = [
            Row(
                "Handling",
                lambda: app.push(HandlingScreen(app)),
                help="How held keys feel, with a well to try them in.",
            ),
            Row("Keys", lambda: app.push(KeysScreen(app)), help="The keys and gamepad buttons of play."),
            Row(
                "Pit keys",
                lambda: app.push(KeysScreen(app, "pit_keys")),
                help="Those for two players are under Versus.",
            ),
            plain("Video", options.VIDEO, "The window, the camera and the well."),
            Row(
                "Colours",
                lambda: app.push(ColoursScreen(app)),
                help="Give each piece the colour that you are used to.",
            ),
            plain("Audio", options.AUDIO, "Effects and music."),
            plain("Access", options.ACCESS, "Marks, contrast, motion and text size."),
        ]
        return MenuPage("Settings", rows)


class OptionsScreen(Menu):
    def __init__(self, app: App, title: str, each: Sequence[options.Option]) -> None:
        super().__init__(app)
        self._title, self._options = title, each

    def page(self) -> MenuPage:
        return MenuPage(self._title, [option.row(self.app) for option in self._options])


class ColoursScreen(Menu):
    def page(self) -> MenuPage:
        theme, rows = self.app.assets.theme, []
        names = {None: "Usual"} | {colour: name.title() for name, colour in theme.swatches.items()}
        for letter in "IOTSZJL":
            own = self.app.settings.get("video", f"colour_{letter.lower()}")
            value, swatch = names.get(own) or own.code, own or theme.pieces[letter].colour
            rows.append(Row(f"{letter} piece", value=value, swatch=swatch, step=partial(self._step, letter)))
        return MenuPage("Colours", rows)

    def _step(self, letter: str, way: int) -> None:
        key, choices = f"colour_{letter.lower()}", [None, *self.app.assets.theme.swatches.values()]
        self.app.change("video", key, next_of(choices, self.app.settings.get("video", key), way))
