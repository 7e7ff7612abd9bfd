"""The name, the way to everything else, and the tower, in which the bot plays when left alone."""

from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.play.match import Match
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Timeline
from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.shapes import Piece
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.scene.backdrop.backdrop import AT_LEISURE, Shot
from blockwell.scene.base.camera import Viewpoint, frame
from blockwell.scene.base.easing import Stopwatch, out_cubic
from blockwell.scene.base.layout import bare
from blockwell.scene.well.scene import WellScene
from blockwell.scene.world.daylight import GOLDEN_HOUR
from blockwell.screens.common.game_picker import GamePicker
from blockwell.screens.common.menu import Menu
from blockwell.screens.front.credits import CreditsScreen
from blockwell.screens.front.how_to_play import HowToPlayScreen
from blockwell.screens.front.new_game import NewGameScreen
from blockwell.screens.front.records import RecordsScreen
from blockwell.screens.front.rivals import RivalsScreen
from blockwell.screens.replays.list import ReplaysScreen
from blockwell.screens.settings.settings import SettingsScreen
from blockwell.store.rulesets import load_ruleset
from blockwell.ui.game.well_view import resting_pose
from blockwell.ui.kit import logo
from blockwell.ui.kit.fonts import SMALL, Style
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet, Slot
from blockwell.ui.kit.widgets import MenuPage, Row, footer

if TYPE_CHECKING:
    from blockwell.screens.router import Routes

VIEWPOINT = Viewpoint(-20, 80, 17)
TAGLINE, ENTRY, CHOSEN = Style("Regular", 20), Style("SemiBold", 22), Style("Bold", 22)
COLUMN, FIRST_ENTRY, ENTRY_HEIGHT = 300, -150, 41
SLIDE_SECONDS = 0.11
DEMO_AFTER, DEMO_PIECES = 8 * TICKS_PER_SECOND, 500
STACK = ("ILLLOOJJJ.", "ILZZOOSSJ.", "IOOZZSSLL.", "IOOJ.JJJL.", "JJJ...ZJL.", "S.....ZZ..", "SS.....Z..")


class TitleScreen(Menu):
    back_says = "Quit"

    def __init__(self, app: App, routes: "Routes") -> None:
        super().__init__(app)
        self._routes, self._picker = routes, GamePicker(app)
        self._game = _staged_game()
        self._scene = WellScene(app.stage, app.assets, app.backdrop, self._game.ruleset)
        self._under = app.stage.overlay.attach_new_node("under the title's words", sort=-1)
        self._scrim, self._plate = Slot(self._under, "scrim"), Slot(self._under, "plate")
        self._logo = logo.logo_node(self._under, app.assets)
        self._slide = Stopwatch(SLIDE_SECONDS)
        self._slide_from = self._slide_to = 0.0
        self._suspended = app.profile.replays.suspended()
        self._demo: Match | None = None
        self._happened: list[events.Event] = []
        self._idle_ticks = 0

    def page(self) -> MenuPage:
        app, best = self.app, self._picker.best()
        rows = [
            Row(
                "Play",
                lambda: app.push(NewGameScreen(app, self._routes, self._picker)),
                value=best and f"Best {best}",
            ),
            Row("The pit", lambda: app.push(NewGameScreen(app, self._routes, GamePicker(app, in_pit=True)))),
            Row("Versus", lambda: app.push(RivalsScreen(app, self._routes))),
            Row("Valley", self._routes.valley),
            Row("Replays", lambda: app.push(ReplaysScreen(app, self._routes))),
            Row("Records", lambda: app.push(RecordsScreen(app))),
            Row("Settings", lambda: app.push(SettingsScreen(app))),
            Row("How to play", lambda: app.push(HowToPlayScreen(app))),
            Row("Credits", lambda: app.push(CreditsScreen(app))),
            Row("Quit", app.quit),
        ]
        if self._suspended and (latest := self._suspended[0].summary):
            more = f"{len(self._suspended)} games" if len(self._suspended) > 1 else latest.title
            rows.insert(0, Row("Continue", self._continue, value=more))
        return MenuPage("Blockwell", rows)

    def tick(self) -> None:
        super().tick()
        self._idle_ticks += 1
        if self._demo is None and self._idle_ticks < DEMO_AFTER:
            return
        if self._demo is None or self._game.pieces >= DEMO_PIECES:
            self._start_the_demo()
        elif self._demo:
            self._demo.tick()

    def press(self, action: str) -> None:
        self._idle_ticks = 0
        super().press(action)

    def _start_the_demo(self) -> None:
        config, ruleset = self.app.config, load_ruleset("modern")
        timeline = Timeline(
            MatchSetup(ruleset, config.modes["zen"], position=Position(STACK, "T")), Handling()
        )
        timeline.listen(self._happened.append)
        pilot = Pilot(timeline, Bot(ruleset, config.bot.weights, config.bot.coach), config.bot.coach.pace)
        self._demo, self._game = Match([timeline], [pilot]), timeline.session.game

    def _continue(self) -> None:
        if len(self._suspended) > 1:
            self.app.push(ReplaysScreen(self.app, self._routes, only_suspended=True))
        else:
            self._routes.resume(self._suspended[0].path)

    def back(self) -> None:
        """One press too many on the way back must not close the game."""
        if self.chosen == len(self.rows) - 1:
            self.app.quit()
        self.chosen = len(self.rows) - 1

    def restyle(self) -> None:
        self._scene.close()
        self._scene = WellScene(self.app.stage, self.app.assets, self.app.backdrop, self._game.ruleset)

    def lay_out(self) -> None:
        super().lay_out()
        app, width = self.app, self.app.stage.page[0]
        beside, left, span = self._column()
        layout = bare(self._game.ruleset)
        pose = frame(layout, VIEWPOINT, app.stage.size)
        self._pose = pose._replace(shift_x=pose.shift_x - beside * min(width / 2 - 230, 370) * app.stage.zoom)
        self._scene.lay_out(layout, pose.scale)
        self._first_game = Shot(
            resting_pose(self._picker.ruleset or self._game.ruleset, app.assets, app.stage.size), 1
        )
        self._logo.set_pos_hpr_scale((left, 0, 300), (0, 0, 0), (span / logo.WIDTH, 1, span / logo.WIDTH))
        self._scrim.show(self._scrim_sheet())
        plate, colours, column = app.sheet(), app.assets.colours, COLUMN if beside else span
        plate.plate(left, FIRST_ENTRY + 4, column, 37, colours.accent_shade, cut=6)
        plate.plate(left, FIRST_ENTRY, column, 37, colours.accent, cut=6)
        plate.plate(left + 18, FIRST_ENTRY + 12, 13, 13, colours.panel, cut=2)
        self._plate.show(plate)

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        colours, (beside, left, span) = sheet.colours, self._column()
        below_logo, column = -300 + 5 * span / logo.WIDTH, COLUMN if beside else span
        sheet.text(
            "Stack from sunrise to starlight", left, below_logo + 30, TAGLINE, colours.text, LEFT, span
        )
        for place, row in enumerate(page.rows):
            y = FIRST_ENTRY + place * ENTRY_HEIGHT
            sheet.button(left, y - 2, column, ENTRY_HEIGHT, f"choose {place}")
            if place == self.chosen:
                sheet.text(row.says, left + 46, y + 19, CHOSEN, colours.panel, LEFT)
                sheet.text(row.value, left + column - 14, y + 19, SMALL, colours.panel, RIGHT, column - 130)
            else:
                sheet.text(row.says, left + 46, y + 19, ENTRY, colours.text, LEFT)
        footer(sheet, self.hints(), left, 328, span)

    def draw(self, covered: bool) -> None:
        if self._under.is_hidden() and not covered:
            self._suspended, self._idle_ticks = self.app.profile.replays.suspended(), 0
        super().draw(covered)
        self._under.hide() if covered else self._under.show()
        self._slide_plate()
        self.app.backdrop.effort = AT_LEISURE
        self._scene.look_from(self._pose, Shot(self._pose, GOLDEN_HOUR), self.app.now, self._first_game)
        self._scene.draw(self._game, self._happened, self.app.now)
        self._happened.clear()

    def close(self) -> None:
        super().close()
        self._under.remove_node()
        self._scene.close()

    def _slide_plate(self) -> None:
        plate, place = self._plate.node, -self.chosen * ENTRY_HEIGHT
        if place != self._slide_to:
            self._slide_from = place if self.app.settings.access.reduced_motion else plate.get_z()
            self._slide_to = place
            self._slide.start(self.app.now)
        if (elapsed := self._slide.read(self.app.now)) is not None:
            plate.set_z(self._slide_from + (place - self._slide_from) * out_cubic(elapsed / SLIDE_SECONDS))

    def _scrim_sheet(self) -> Sheet:
        sheet, (width, height), (beside, left, span) = self.app.sheet(), self.app.stage.page, self._column()
        solid, clear = (left + COLUMN / 2, left + span) if beside else (width / 2, width)
        sheet.plate(-width / 2, -height / 2, solid + width / 2, height, sheet.colours.scrim, 0.72)
        corners = [(solid, -height / 2), (clear, -height / 2), (clear, height / 2), (solid, height / 2)]
        sheet.shape(corners, sheet.colours.scrim, [0.72, 0, 0, 0.72])
        return sheet

    def _column(self) -> tuple[bool, float, float]:
        """Whether the words stand beside the tower or over it, where they begin, and how wide the logo is."""
        width = self.app.stage.page[0]
        beside = width >= 860
        span = min(560, width - 420 if beside else width - 48)
        return beside, -min(width / 2 - 80, 620) if beside else -span / 2, span


def _staged_game() -> Game:
    ruleset = load_ruleset("modern")
    shape = ruleset.shapes["T"]
    return Game(ruleset, position=Position(STACK, "T", Piece(shape, shape.facings[2], 3, 13, 0)))
