"""The settings menu, and its pages of options and of colours."""

from collections.abc import Sequence

from blockwell.app.app import App
from blockwell.i18n import _, pgettext
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.settings import options
from blockwell.screens.settings.colours import ColoursScreen
from blockwell.screens.settings.gamepad import GamepadScreen
from blockwell.screens.settings.handling import HandlingScreen
from blockwell.screens.settings.keys import KeysScreen
from blockwell.store.languages import ENGLISH, language_for, language_names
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
                help=_("Set how fast a held key moves the piece, and try it in a small well."),
            ),
            Row(
                _("Keys"),
                lambda: app.push(KeysScreen(app)),
                help=_("Change the keys and gamepad buttons that you play with."),
            ),
            Row(
                _("Pit keys"),
                lambda: app.push(KeysScreen(app, "pit_keys")),
                help=_("Change the keys of the pit. The keys for two players are under Versus."),
            ),
            Row(
                _("Gamepad"),
                lambda: app.push(GamepadScreen(app)),
                help=_("Teach the game a pad whose buttons it gets wrong."),
            ),
            options_row(_("Video"), options.VIDEO, _("The window, the camera and the well.")),
            Row(
                _("Colours"),
                lambda: app.push(ColoursScreen(app)),
                help=_("Give each piece the colour that you are used to."),
            ),
            options_row(_("Audio"), options.AUDIO, _("Effects and music.")),
            options_row(
                pgettext("accessibility", "Accessibility"),
                options.ACCESS,
                _("Marks, contrast, motion and text size."),
            ),
            self._language_row(),
        ]
        return MenuPage(_("Settings"), rows)

    def _language_row(self) -> Row:
        app, names = self.app, language_names()
        language = language_for(app.settings.access.language)

        def step(way: int) -> None:
            app.show_errors_of(lambda: app.change("access", "language", next_of(list(names), language, way)))

        # Someone who cannot read the present language must still be able to find this row.
        says = _("Language") if language == ENGLISH else f"{_('Language')} (Language)"
        about = _("The translations were made by a language model, and may have mistakes.")
        return Row(says, value=names[language], step=step, help=about)


class OptionsScreen(Menu):
    """Shows a row for each of some options, under a title that the caller has translated."""

    def __init__(self, app: App, title: str, group: Sequence[options.Option]) -> None:
        super().__init__(app)
        self._title = title
        self._options = group

    def page(self) -> MenuPage:
        rows = [option.row(self.app) for option in self._options]
        if self._options is options.VIDEO:
            rows.append(self._home_row())
        return MenuPage(self._title, rows)

    def _home_row(self) -> Row:
        app, valleys = self.app, self.app.valleys

        names = [name for name in valleys.names() if not name.plain]

        def step(way: int) -> None:
            app.scenery_of(valleys.visit(next_of(names, valleys.home.name, way)))

        about = _("The valley that you see behind your games. Going into another one changes this too.")
        return Row(
            _("Behind the well"), value=valleys.home.title, step=step if len(names) > 1 else None, help=about
        )
