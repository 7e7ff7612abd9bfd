"""The settings menu, and its pages of options and of colours."""

from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.formats.colour import Colour
from blockwell.i18n import _, pgettext
from blockwell.screens.common.game_picker import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.settings import options
from blockwell.screens.settings.handling import HandlingScreen
from blockwell.screens.settings.keys import KeysScreen
from blockwell.ui.kit.widgets import MenuPage, Row


class SettingsScreen(Menu):
    """Lists the groups of settings, each of which opens a screen of its own."""

    def page(self) -> MenuPage:
        app = self.app

        def options_row(title: str, group: Sequence[options.Option], about: str) -> Row:
            return Row(title, lambda: app.push(OptionsScreen(app, title, group)), help=about)

        rows = [
            Row(
                _("Handling"),
                lambda: app.push(HandlingScreen(app)),
                help=_("How held keys feel, with a well to try them in."),
            ),
            Row(
                _("Keys"), lambda: app.push(KeysScreen(app)), help=_("The keys and gamepad buttons of play.")
            ),
            Row(
                _("Pit keys"),
                lambda: app.push(KeysScreen(app, "pit_keys")),
                help=_("Those for two players are under Versus."),
            ),
            options_row(_("Video"), options.VIDEO, _("The window, the camera and the well.")),
            Row(
                _("Colours"),
                lambda: app.push(ColoursScreen(app)),
                help=_("Give each piece the colour that you are used to."),
            ),
            options_row(_("Audio"), options.AUDIO, _("Effects and music.")),
            options_row(
                pgettext("accessibility", "Access"),
                options.ACCESS,
                _("Marks, contrast, motion and text size."),
            ),
        ]
        return MenuPage(_("Settings"), rows)


class OptionsScreen(Menu):
    """Shows a row for each of some options, under a title that the caller has translated."""

    def __init__(self, app: App, title: str, group: Sequence[options.Option]) -> None:
        super().__init__(app)
        self._title = title
        self._options = group

    def page(self) -> MenuPage:
        return MenuPage(self._title, [option.row(self.app) for option in self._options])


class ColoursScreen(Menu):
    """Lets the player give each piece one of the theme's swatches in place of its usual colour."""

    def page(self) -> MenuPage:
        return MenuPage(_("Colours"), [self._row(letter) for letter in "IOTSZJL"])

    def _row(self, letter: str) -> Row:
        own = self.app.settings.get("video", _colour_key(letter))
        return Row(
            _("{letter} piece").format(letter=letter),
            value=self._colour_name(own),
            swatch=own or self.app.assets.theme.pieces[letter].colour,
            step=partial(self._step, letter),
        )

    def _colour_name(self, colour: Colour | None) -> str:
        """Return the name of a colour's swatch, or its code if the theme has no such swatch."""
        if colour is None:
            return pgettext("colour", "Usual")
        # The theme's file spells the names in lower case.
        names = {swatch: _(name).title() for name, swatch in self.app.assets.theme.swatches.items()}
        return names.get(colour) or colour.code

    def _step(self, letter: str, way: int) -> None:
        key = _colour_key(letter)
        choices = [None, *self.app.assets.theme.swatches.values()]
        self.app.change("video", key, next_of(choices, self.app.settings.get("video", key), way))


def _colour_key(letter: str) -> str:
    """Return the key under which the video table of settings.toml holds a piece's colour."""
    return f"colour_{letter.lower()}"
