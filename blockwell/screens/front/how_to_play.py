from blockwell.app.app import App
from blockwell.rules.actions import FLAT_ACTIONS
from blockwell.rules.game import Game
from blockwell.rules.position import Position
from blockwell.screens.common.action_names import comfort_hints, move_hints, pause_hint
from blockwell.screens.common.menu import Menu
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.valley.blocks import EARNED

LESSONS = {
    "The well": (
        "Move and turn each piece as it falls. Fill a row from wall to wall, and it clears.",
        "The outline at the bottom shows where the piece will land.",
        "The game ends when the stack reaches the top.",
    ),
    "The keys": (),
    "Drops": (
        "Soft drop makes the piece fall faster.",
        "Hard drop sends it down and locks it at once.",
        "Sonic drop sends it down, but leaves you a moment to slide or turn it.",
        "Hold puts it aside for later.",
    ),
    "Scoring": (
        "Four rows at once, a Quad, pay far more than four singles.",
        "Turning a T into a tight gap is a spin, and pays more still.",
        "One Quad or spin after another is back to back. Clearing with piece after piece is a combo.",
    ),
    "The pit": (
        "Pieces fall down a shaft, and turn three ways. Fill a whole layer, and it clears.",
        "Colour means height, and the brackets show where the piece will land.",
    ),
    "Getting better": (
        "Every game is in Replays. Take over at any moment, and try it another way.",
        "Practice has undo and hints, and counts the keys that you could have saved.",
    ),
    "The valley": (
        "Every block that you clear goes into your stock.",
        "Build with them in the valley, and see what you made behind your next game.",
    ),
}
SCENES = {
    "The well": Position(("JJJ....LLL", "J........L"), "I"),
    "Drops": Position(("JJJL..SSOO", "JLLL...SOO"), "O"),
    "Scoring": Position(("IIII.LLLOO", "JJJ...ZLOO", "J.SS..ZZ.."), "T"),
}


class HowToPlayScreen(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lesson = 0
        self._ruleset = load_ruleset("modern").with_height(4)

    def page(self) -> MenuPage:
        app, (name, lesson) = self.app, list(LESSONS.items())[self._lesson]
        every_key = panels.keys([*move_hints(app, FLAT_ACTIONS), pause_hint(app), *comfort_hints(app)])
        below = [panels.words(text, app.fonts, bright=True) for text in lesson] or [every_key]
        if name in SCENES:
            game = Game(self._ruleset, position=SCENES[name])
            below.append(panels.small_well(game, app.assets.looks(self._ruleset), 18))
        elif name == "The valley":
            below.append(
                panels.stock(
                    [(app.assets.theme.block_colour(block), 10) for block in list(EARNED.values())[:7]]
                )
            )
        row = Row(f"Page {self._lesson + 1} of {len(LESSONS)}", value=name, step=self._turn)
        # Padded to one height, so that the arrows stay under the pointer from page to page.
        spare = max(every_key.height - sum(panel.height for panel in below), 0)
        gap = panels.Panel(8, lambda *_: None)
        return MenuPage("How to play", [row], below=[gap, *below, gap._replace(height=spare)])

    def _turn(self, way: int) -> None:
        self._lesson = (self._lesson + way) % len(LESSONS)
