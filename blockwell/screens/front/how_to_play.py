"""The pages that explain the game to a new player."""

from typing import NamedTuple

from blockwell.app.app import App
from blockwell.i18n import N_, _
from blockwell.rules.actions import FLAT_ACTIONS
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.screens.common.action_names import comfort_hints, move_hints, pause_hint
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.sketches import sketch_of
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.ui.picker import picture
from blockwell.valley.blocks import EARNED

PICTURE, SMALL_WELL = 170, 116


class HelpPage(NamedTuple):
    """One page of How to play. Its title and sentences are translated when they are shown."""

    title: str
    sentences: tuple[str, ...] = ()
    position: Position | None = None
    """If there is one, it is drawn in a small well under the sentences."""
    mode: tuple[str, str] | None = None
    """If there is one, this mode's card is the picture, under these rules."""
    shows_keys: bool = False
    shows_stock: bool = False


PAGES = (
    HelpPage(
        N_("The well"),
        (
            N_("Move and turn each piece as it falls. Fill a row from wall to wall, and it clears."),
            N_("The outline at the bottom shows where the piece will land."),
            N_("The game ends when the stack reaches the top."),
        ),
        position=Position(("JJJ....LLL", "J........L"), "I"),
    ),
    HelpPage(N_("The keys"), position=Position(("ZZ....J...", ".ZZ...JJJ."), "L"), shows_keys=True),
    HelpPage(
        N_("Drops"),
        (
            N_("Soft drop makes the piece fall faster."),
            N_("Hard drop sends it down and fixes, or locks, it in place at once."),
            N_("Sonic drop sends it down, but leaves you a moment to slide or turn it."),
            N_("Hold puts it aside for later."),
        ),
        position=Position(("JJJL..SSOO", "JLLL...SOO"), "O"),
    ),
    HelpPage(
        N_("Scoring"),
        (
            N_("Four rows at once, a Quad, score far more than four single rows."),
            N_("Turning a T into a tight gap is a spin, and scores more still."),
            N_("One Quad or spin after another is back to back. Clearing with piece after piece is a combo."),
        ),
        position=Position(("IIII.LLLOO", "JJJ...ZLOO", "J.SS..ZZ.."), "T"),
    ),
    HelpPage(
        N_("The pit"),
        (
            N_("Pieces fall down a shaft, and turn three ways. Fill a whole layer, and it clears."),
            N_("A block's colour shows its height, and the brackets show where the piece will land."),
        ),
        mode=("marathon", "pit"),
    ),
    HelpPage(
        N_("Versus"),
        (
            N_("Clear two or more rows at once to attack. Grey rows then rise in the other well."),
            N_("Red marks show the rows that are coming to you. Your own attacks cancel them."),
        ),
        mode=("survival", "modern"),
    ),
    HelpPage(
        N_("Getting better"),
        (
            N_("Every game is in Replays. Take over at any moment, and try it another way."),
            N_("Practice, under Play, has undo and hints, and counts your needless key presses."),
        ),
        mode=("tki", "modern"),
    ),
    HelpPage(
        N_("The valley"),
        (
            N_("Every row that you clear builds the village behind the well."),
            N_("You also keep its blocks, in your stock. Choose Valley to build with them."),
            N_("Each colour also buys a material, such as timber, roof tiles or windows that glow."),
        ),
        shows_stock=True,
    ),
)


class HowToPlayScreen(Menu):
    """Shows the help pages one at a time. Its only row turns the page."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page_index = 0
        self._ruleset = load_ruleset("modern").with_height(4)

    def page(self) -> MenuPage:
        app = self.app
        shown = PAGES[self._page_index]
        every_key = panels.keys([*move_hints(app, FLAT_ACTIONS), pause_hint(app), *comfort_hints(app)])
        below = [panels.words(_(text), app.fonts, bright=True) for text in shown.sentences]
        if shown.shows_keys:
            below.append(every_key)
        if shown.position is not None:
            game = Game(self._ruleset, position=shown.position)
            well = panels.small_well(game, app.assets.looks(self._ruleset), 18)
            below.append(well)
        if shown.mode:
            below.append(self._card(*shown.mode))
        if shown.shows_stock:
            blocks = list(EARNED.values())[:7]
            below.append(panels.stock([(app.assets.theme.block_colour(block), 10) for block in blocks]))
        says = _("Page {number} of {total}").format(number=self._page_index + 1, total=len(PAGES))
        row = Row(says, value=_(shown.title), step=self._turn)
        # Every page is padded to the same height, so that the arrows stay under the pointer as pages turn.
        spare = max(every_key.height + SMALL_WELL - sum(panel.height for panel in below), 0)
        gap = panels.Panel(8, lambda *_args: None)
        return MenuPage(_("How to play"), [row], below=[gap, *below, gap._replace(height=spare)])

    def _card(self, mode: str, rules: str) -> panels.Panel:
        sketch = sketch_of(self.app.config.modes[mode].setup(load_ruleset(rules)), self.app.assets)

        def draw(sheet: Sheet, x: float, y: float, width: float) -> None:
            box = Box(x + width / 2 - PICTURE / 2, y, PICTURE, PICTURE)
            sheet.plate(*box, sheet.navy.panel, cut=4)
            picture.draw_thumbnail(sheet, sketch, box.grown(-6))

        return panels.Panel(PICTURE + 8, draw)

    def _turn(self, way: int) -> None:
        self._page_index = (self._page_index + way) % len(PAGES)
