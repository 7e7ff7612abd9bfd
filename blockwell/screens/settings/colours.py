"""Choosing the colour of each piece."""

from functools import partial

from blockwell.formats.colour import Colour
from blockwell.i18n import _, pgettext
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit.widgets import MenuPage, Row

LETTERS = "IOTSZJL"


class ColoursScreen(Menu):
    """Lets the player give each piece one of the theme's swatches in place of its usual colour."""

    _mix: list[Colour | None] | None = None

    def page(self) -> MenuPage:
        own = self._own_colours()
        if own == self._familiar_colours():
            name = pgettext("colours", "Familiar")
        else:
            name = pgettext("colours", "Your own") if any(own) else pgettext("colour", "Usual")
        about = _("Familiar gives all seven pieces the colours that they have in most other games.")
        every_piece = Row(_("All pieces"), value=name, step=self._step_all, help=about)
        return MenuPage(_("Colours"), [every_piece, *map(self._row, LETTERS)])

    def _own_colours(self) -> list[Colour | None]:
        return [self.app.settings.get("video", _colour_key(letter)) for letter in LETTERS]

    def _familiar_colours(self) -> list[Colour | None]:
        theme = self.app.assets.theme
        return [theme.swatches[theme.familiar[letter]] for letter in LETTERS]

    def _step_all(self, way: int) -> None:
        """Step between the sets. The player's own mix stays among them for as long as this menu is open."""
        sets: list[list[Colour | None]] = [[None] * len(LETTERS), self._familiar_colours()]
        if self._own_colours() not in sets:
            self._mix = self._own_colours()
        if self._mix:
            sets.append(self._mix)
        for letter, colour in zip(LETTERS, next_of(sets, self._own_colours(), way), strict=True):
            self.app.change("video", _colour_key(letter), colour)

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
        names = {swatch: _(name).capitalize() for name, swatch in self.app.assets.theme.swatches.items()}
        return names.get(colour) or colour.code

    def _step(self, letter: str, way: int) -> None:
        key = _colour_key(letter)
        choices = [None, *self.app.assets.theme.swatches.values()]
        self.app.change("video", key, next_of(choices, self.app.settings.get("video", key), way))


def _colour_key(letter: str) -> str:
    """Return the key under which the video table of settings.toml holds a piece's colour."""
    return f"colour_{letter.lower()}"
