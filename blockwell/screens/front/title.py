"""The name, the way to everything else, and the tower, in which the bot plays when left alone."""

from functools import partial

from blockwell.app.app import App
from blockwell.app.clipboard import paste_text
from blockwell.host.codes import setup_from
from blockwell.i18n import N_, _, ngettext
from blockwell.scene.backdrop.backdrop import AT_LEISURE
from blockwell.scene.backdrop.picture import Shot
from blockwell.scene.base.camera import Viewpoint, frame
from blockwell.scene.base.easing import Stopwatch, out_cubic
from blockwell.scene.base.layout import bare
from blockwell.scene.base.stage import set_visible
from blockwell.scene.well.scene import WellScene
from blockwell.scene.world.daylight import GOLDEN_HOUR
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.front.credits import CreditsScreen
from blockwell.screens.front.demo import Demo
from blockwell.screens.front.game_picker import GamePicker
from blockwell.screens.front.how_to_play import HowToPlayScreen
from blockwell.screens.front.picker import PickerScreen
from blockwell.screens.front.records import RecordsScreen
from blockwell.screens.front.rivals import RivalsScreen
from blockwell.screens.journey.words import built_words
from blockwell.screens.replays.list import ReplaysScreen, game_title
from blockwell.screens.settings.settings import SettingsScreen
from blockwell.ui.game.well_view import resting_pose
from blockwell.ui.kit import logo
from blockwell.ui.kit.fonts import SMALL, Style
from blockwell.ui.kit.sheet import LEFT, RIGHT, Sheet, Slot
from blockwell.ui.kit.widgets import MenuPage, Row, footer

VIEWPOINT = Viewpoint(-20, 80, 17)
TAGLINE, ENTRY, CHOSEN = Style("Regular", 20), Style("SemiBold", 22), Style("Bold", 22)
COLUMN, FIRST_ENTRY, ENTRY_HEIGHT = 300, -150, 41
MENU_HEIGHT = 456
SLIDE_SECONDS = 0.11


class TitleScreen(Menu):
    """The first menu, which lies under all those that it opens. The demo plays in the tower beside it."""

    keymap = "title"
    back_says = N_("Quit")

    def __init__(self, app: App, routes: Routes) -> None:
        super().__init__(app)
        self._routes = routes
        self._look_at_the_last_mode()
        self.demo = Demo(app.config)
        self._scene = WellScene(app.stage, app.assets, app.backdrop, self.demo.game.ruleset)
        self._under = app.stage.overlay.attach_new_node("under the title's words", sort=-1)
        self._scrim = Slot(self._under, "scrim")
        self._plate = Slot(self._under, "plate")
        self._logo = logo.logo_node(self._under, app.assets)
        self._slide = Stopwatch(SLIDE_SECONDS)
        self._slide_from = self._slide_to = 0.0
        self._suspended = app.profile.replays.suspended()

    def page(self) -> MenuPage:
        app, routes, best = self.app, self._routes, self._best
        rows = [
            Row(_("Journey"), routes.journey, value=built_words(app.village.standing)),
            Row(
                _("Play"),
                lambda: app.push(PickerScreen(app, routes)),
                value=_("Best {result}").format(result=best) if best else "",
            ),
            Row(_("The pit"), lambda: app.push(PickerScreen(app, routes, in_pit=True))),
            Row(_("Versus"), lambda: app.push(RivalsScreen(app, routes))),
            Row(_("Online"), routes.online),
            Row(_("Paste a code"), partial(app.show_errors_of, self._play_a_code), "paste"),
            Row(_("Valley"), routes.valley),
            Row(_("Replays"), lambda: app.push(ReplaysScreen(app, routes))),
            Row(_("Records"), lambda: app.push(RecordsScreen(app, routes))),
            Row(_("Settings"), lambda: app.push(SettingsScreen(app))),
            Row(_("How to play"), lambda: app.push(HowToPlayScreen(app))),
            Row(_("Credits"), lambda: app.push(CreditsScreen(app))),
            Row(_("Quit"), app.quit),
        ]
        if self._suspended and (latest := self._suspended[0].summary):
            count = len(self._suspended)
            games = ngettext("{count} game", "{count} games", count).format(count=count)
            rows.insert(
                0, Row(_("Continue"), self._continue, value=games if count > 1 else game_title(latest))
            )
        return MenuPage("Blockwell", rows)

    def tick(self) -> None:
        super().tick()
        self.demo.tick(self.app.now)

    def press(self, action: str) -> None:
        self.demo.put_off()
        super().press(action)

    def _look_at_the_last_mode(self) -> None:
        picker = GamePicker(self.app, only_looks=True)
        setup = picker.setup()
        self._best = picker.best(setup)
        self._first_rules = setup.ruleset if setup and not setup.ruleset.size.is_pit else None

    def _play_a_code(self) -> None:
        self._routes.play(setup_from(paste_text(self.app), self.app.config, self.app.profile.journey))

    def _continue(self) -> None:
        if len(self._suspended) > 1:
            self.app.push(ReplaysScreen(self.app, self._routes, only_suspended=True))
        else:
            self._routes.resume(self._suspended[0].path)
            # If another window has taken the game since, this screen stays, and must stop offering it.
            self._suspended = self.app.profile.replays.suspended()

    def back(self) -> None:
        """Go to Quit first, so that one press too many on the way back does not close the game."""
        if self.chosen == len(self.rows) - 1:
            self.app.quit()
        self.chosen = len(self.rows) - 1

    def restyle(self) -> None:
        self._scene.close()
        self._scene = WellScene(self.app.stage, self.app.assets, self.app.backdrop, self.demo.game.ruleset)

    def lay_out(self) -> None:
        super().lay_out()
        app, width = self.app, self.app.stage.page[0]
        beside, left, span = self._column()
        layout = bare(self.demo.game.ruleset)
        pose = frame(layout, VIEWPOINT, app.stage.size)
        if beside:
            pose = pose._replace(shift_x=pose.shift_x - min(width / 2 - 230, 370) * app.stage.zoom)
        self._pose = pose
        if app.title_picture and not app.backdrop.has_a_picture_from(pose):
            app.title_picture.show()
        self._scene.lay_out(layout, pose.scale)
        self._first_game = Shot(
            resting_pose(self._first_rules or self.demo.game.ruleset, app.assets, app.stage.size), 1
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
            _("Stack from sunrise to starlight"), left, below_logo + 30, TAGLINE, colours.text, LEFT, span
        )
        for place, row in enumerate(page.rows):
            y = FIRST_ENTRY + place * self._step
            sheet.button(left, y - 2, column, self._step, f"choose {place}")
            if place == self.chosen:
                used = sheet.text(row.says, left + 46, y + 19, CHOSEN, colours.panel, LEFT, column - 60)
                sheet.text(
                    row.value, left + column - 14, y + 19, SMALL, colours.panel, RIGHT, column - used - 70
                )
            else:
                sheet.text(row.says, left + 46, y + 19, ENTRY, colours.text, LEFT)
        footer(sheet, self.hints(), left, 328, span)

    def draw(self, covered: bool) -> None:
        if self._under.is_hidden() and not covered:
            self._suspended = self.app.profile.replays.suspended()
            self._look_at_the_last_mode()
            self.demo.put_off()
        super().draw(covered)
        set_visible(self._under, not covered)
        self._slide_plate()
        self.app.backdrop.effort = AT_LEISURE
        self._scene.look_from(self._pose, Shot(self._pose, GOLDEN_HOUR), self.app.now, self._first_game)
        if self.app.title_picture:
            self.app.title_picture.keep()
        self._scene.draw(self.demo.game, self.demo.happened, self.app.now)
        self.demo.happened.clear()

    def close(self) -> None:
        super().close()
        self._under.remove_node()
        self._scene.close()

    @property
    def _step(self) -> int:
        return min(ENTRY_HEIGHT, MENU_HEIGHT // len(self.rows))

    def _slide_plate(self) -> None:
        plate, place = self._plate.node, -self.chosen * self._step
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
        """Return whether the words stand beside the tower or over it, where they begin, and how wide the logo
        is.
        """
        width = self.app.stage.page[0]
        beside = width >= 860
        span = min(560, width - 420 if beside else width - 48)
        return beside, -min(width / 2 - 80, 620) if beside else -span / 2, span
