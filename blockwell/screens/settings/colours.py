"""Choosing the colour of each piece."""

from functools import partial

from blockwell.formats.colour import Colour
from blockwell.i18n import _, pgettext
from blockwell.screens.common.game_picker import next_of
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit.widgets import MenuPage, Row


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
