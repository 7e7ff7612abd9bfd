from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.screens import options
from blockwell.screens.choice import next_of
from blockwell.screens.handling import HandlingScreen
from blockwell.screens.keys import KeysScreen
from blockwell.screens.menu import Menu
from blockwell.ui.widgets import Page, Row


class SettingsScreen(Menu):
    def page(self) -> Page:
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
        return Page("Settings", rows)


class OptionsScreen(Menu):
    def __init__(self, app: App, title: str, each: Sequence[options.Option]) -> None:
        super().__init__(app)
        self._title, self._options = title, each

    def page(self) -> Page:
        return Page(self._title, [option.row(self.app) for option in self._options])


class ColoursScreen(Menu):
    def page(self) -> Page:
        theme, rows = self.app.art.theme, []
        names = {None: "Usual"} | {colour: name.title() for name, colour in theme.swatches.items()}
        for letter in "IOTSZJL":
            own = self.app.settings.get("video", f"colour_{letter.lower()}")
            value, swatch = names.get(own) or own.code, own or theme.pieces[letter].colour
            rows.append(Row(f"{letter} piece", value=value, swatch=swatch, step=partial(self._step, letter)))
        return Page("Colours", rows)

    def _step(self, letter: str, way: int) -> None:
        key, choices = f"colour_{letter.lower()}", [None, *self.app.art.theme.swatches.values()]
        self.app.change("video", key, next_of(choices, self.app.settings.get("video", key), way))
