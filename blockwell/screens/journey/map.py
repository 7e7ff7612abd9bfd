"""The Journey's map, on which a challenge is picked."""

from functools import cache

from blockwell.app.app import App
from blockwell.host.seating import challenge_setup
from blockwell.i18n import _, ngettext, pgettext
from blockwell.scene.base.camera import Pose
from blockwell.scene.valley.tour import Tour
from blockwell.scene.village.portrait import Portrait
from blockwell.scene.world.sight import Projection, pose_at
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.sketches import sketch_of
from blockwell.screens.common.solutions import watch_the_solution
from blockwell.screens.journey.unveiling import unveil
from blockwell.screens.journey.words import built_words, star_words, tally_of
from blockwell.store.course import load_challenge, load_course
from blockwell.ui.game.count_words import goal_and_limits
from blockwell.ui.journey import panel
from blockwell.ui.journey.map import Stop, draw_heading, draw_stops, draw_welcome
from blockwell.ui.journey.panel import StagePanel, Tile, draw_panel
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import Sheet, Slot
from blockwell.ui.kit.widgets import MenuPage, Row, corner_hints
from blockwell.valley.picking import Vector
from blockwell.valley.world import VILLAGE
from blockwell.village.course import STARS_FOR_A_FINALE
from blockwell.village.landmarks import Lookout
from blockwell.village.sites import SITES, star_pay

HOUR = 2
FROM_ABOVE = Lookout((64, 5, 72), heading=3, pitch=39, distance=260, span=140)
MAP_WIDTH = 904
"""The map is drawn smaller if the board leaves it less room than this."""
NAMES_NEED, MAP_NEEDS = 760, 420
BESIDE_THE_MAP = panel.WIDTH + 32


class JourneyScreen(Menu):
    """Shows the village from above, and one landmark's challenges on a board. Those are its rows."""

    keymap = "journey"

    def __init__(self, app: App, routes: Routes, played: str = "") -> None:
        """It opens at the challenge that was last `played` or, if that was won, at the next."""
        super().__init__(app)
        self._routes = routes
        self._journey, self._course = app.profile.journey, load_course()
        self._setup_of = cache(lambda name: challenge_setup(name, app.config.bot))
        self._sketch_of = cache(lambda name: sketch_of(self._setup_of(name), app.assets))
        self._shows_the_hint = False
        self._tour: Tour | None = None
        self._portrait: Portrait | None = None
        self._stops = Slot(app.stage.overlay, "stops")
        self._stops_for: object = None
        name = played
        if not name or self._journey.progress.stars_in(name):
            name = self._journey.next_to_play(played) or played
        self.stage = min(self._journey.standing.built, len(self._course.stages) - 1)
        if name:
            self.stage = self._course.stage_of(name) or 0
            self.chosen = self._names.index(name)

    @property
    def _names(self) -> tuple[str, ...]:
        return self._course.stages[self.stage].challenges

    def page(self) -> MenuPage:
        return MenuPage(
            _("Journey"), [Row(_(load_challenge(name).title), self._play) for name in self._names]
        )

    def hints(self) -> list[Hint]:
        def hint(does: str, *actions: str) -> Hint:
            return self.app.hint(self.keymap, does, *actions, keys=1)

        return [
            hint(_("Landmark"), "less", "more"),
            hint(_("Challenge"), "up", "down"),
            hint(_("Visit"), "visit"),
            hint(pgettext("menu", "Back"), "back"),
        ]

    # Input

    def act(self, action: str) -> None:
        is_open = self._journey.is_open(self._names[self.chosen])
        self._shows_the_hint = action == "hint" and is_open and not self._shows_the_hint
        if action in ("less", "more"):
            self._go_to((self.stage + (1 if action == "more" else -1)) % len(self._course.stages))
        elif action == "solution" and is_open:
            watch_the_solution(self.app, self._routes, self._names[self.chosen])
        elif action == "visit":
            self._routes.valley(VILLAGE)
        elif action != "choose" or is_open:
            super().act(action)
        self.refresh()

    def point(self) -> None:
        """Pointing picks nothing here, or the way from a tile to its button would pick another."""

    def click(self, button: str, down: bool) -> None:
        action, place = self._under_pointer()
        if self.slot.action_at(self.app.pointer_on_page) is None:
            action, _space, place = (self._stops.action_at(self.app.pointer_on_page) or "").partition(" ")
        if button != "mouse1" or not down or action not in ("stop", "tile"):
            super().click(button, down)
        elif action == "tile" and int(place) == self.chosen:
            self.act("choose")
        else:
            self._shows_the_hint = False
            if action == "stop":
                self._go_to(int(place))
            else:
                self.chosen = int(place)
                self.app.sounds.play("menu")
            self.refresh()

    def _go_to(self, stage: int) -> None:
        self.stage = stage
        stars = [self._journey.progress.stars_in(name) for name in self._names]
        self.chosen = stars.index(min(stars))
        self.app.sounds.play("menu")

    def _play(self) -> None:
        self._routes.challenge(self._names[self.chosen])

    # Showing

    def lay_out(self) -> None:
        self._stops.node.reparent_to(self.app.stage.overlay)
        self.slot.node.detach_node()  # It is attached again below, and so comes to lie over the stops.
        self._stops_for = None
        if self._portrait:
            self._portrait.close()
        self._portrait = Portrait(self.app.stage, self.app.assets, min(2 * self.app.stage.zoom, 3))
        super().lay_out()

    def on_covered(self) -> None:
        self._close_the_tour()

    def draw(self, covered: bool) -> None:
        app, village = self.app, self.app.village
        if not covered and unveil(app):
            covered = True
        super().draw(covered)
        if covered:
            return
        self._tour = self._tour or village.new_tour(HOUR, shows_plans=True)
        self._tour.draw(self._pose(), app.now)
        self._tour.layer.draw(self._tour.scene.sight, village.standing, village.seconds)
        assert self._portrait
        self._portrait.draw(village.work(self.stage))
        stops_for = (self.stage, village.standing, self._journey.progress)
        if self._tour.is_showing and stops_for != self._stops_for:
            self._stops_for = stops_for
            self._stops.show(self._map_sheet())
            self.refresh()

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        size = self.app.stage.page
        x = size[0] // 2 - panel.WIDTH - 22 if self._map_width else -panel.WIDTH // 2
        assert self._portrait
        draw_panel(sheet, x, -panel.HEIGHT // 2, self._panel(), self.chosen, self._portrait.texture)

    def close(self) -> None:
        super().close()
        self._close_the_tour()
        self._stops.node.detach_node()
        if self._portrait:
            self._portrait.close()
            self._portrait = None

    def _close_the_tour(self) -> None:
        self._stops.show(None)
        self._stops_for = None
        if self._tour:
            self._tour.close()
            self._tour = None

    @property
    def _map_width(self) -> float:
        """The room beside the board, or 0 if the window is too narrow for a map."""
        room = self.app.stage.page[0] - BESIDE_THE_MAP
        return room if room >= MAP_NEEDS else 0

    def _pose(self) -> Pose:
        zoom, room = self.app.stage.zoom, self._map_width
        return pose_at(
            FROM_ABOVE, min(room or MAP_WIDTH, MAP_WIDTH) * zoom, -BESIDE_THE_MAP / 2 * zoom if room else 0
        )

    def _map_sheet(self) -> Sheet | None:
        if not self._map_width:
            return None
        app, journey, (width, height) = self.app, self._journey, self.app.stage.page
        projection, standing = Projection(self._pose(), app.stage.size), app.village.standing

        def on_page(point: Vector) -> tuple[float, float]:
            across, up = projection.share(point)
            return round((across - 0.5) * width), round((0.5 - up) * height)

        stops = [
            Stop(
                _(SITES[number].title),
                on_page(landmark.stop),
                [on_page(bend) for bend in landmark.way_there],
                is_built=number < standing.built,
                is_reached=self._course.is_reached(number, journey.progress, standing.built),
                stars=stage.stars(journey.progress),
                most_stars=stage.most_stars,
            )
            for number, (stage, landmark) in enumerate(
                zip(self._course.stages, app.village.landmarks, strict=False)
            )
        ]
        sheet, stars = app.sheet(), self._course.stars(journey.progress)
        draw_stops(sheet, stops, self.stage, with_names=self._map_width >= NAMES_NEED)
        draw_heading(sheet, -BESIDE_THE_MAP / 2, -height / 2, _("Journey"), built_words(standing), stars)
        if not standing.built:
            words = _("Every row that you clear, in any mode, builds this village. Stars pay extra blocks.")
            draw_welcome(sheet, -BESIDE_THE_MAP / 2, height / 2 - 62, words)
        corner_hints(sheet, (width, height), self.hints(), self._map_width - 40)
        return sheet

    def _panel(self) -> StagePanel:
        name, lesson = self._names[self.chosen], _(self._course.stages[self.stage].lesson)
        label = _("{number}. {lesson}").format(number=self.stage + 1, lesson=lesson)
        tally, tiles = tally_of(self.stage, self.app.village.standing), list(map(self._tile, self._names))
        if not self._journey.is_open(name):
            return StagePanel(label, tally, tiles, self._why_locked(), (), ())
        setup = self._setup_of(name)
        buttons = [
            Row(_("Play {challenge}").format(challenge=tiles[self.chosen].title), action="choose"),
            Row(_("Goal") if self._shows_the_hint else _("Hint"), action="hint"),
            Row(_("Solution"), action="solution"),
        ]
        buttons = [
            row._replace(caps=self.app.hint(self.keymap, "", row.action, keys=1).caps) for row in buttons
        ]
        if self._shows_the_hint:
            return StagePanel(label, tally, tiles, _(setup.mode.hint), (), buttons)
        first = goal_and_limits(setup.mode, setup.ruleset.size.is_pit) or _("Outlast the bot")
        pay = _("A star pays {count} blocks").format(count=star_pay(self.stage))
        return StagePanel(label, tally, tiles, _(setup.mode.about), [first, *star_words(setup)], buttons, pay)

    def _tile(self, name: str) -> Tile:
        title, stars = _(load_challenge(name).title), self._journey.progress.stars_in(name)
        if not self._journey.is_open(name):
            return Tile(title, None, stars)
        rival = _("Versus") if self._setup_of(name).mode.opponents else ""
        return Tile(title, self._sketch_of(name), stars, rival)

    def _why_locked(self) -> str:
        progress, stages = self._journey.progress, self._course.stages
        if self._course.is_reached(self.stage, progress, self._journey.standing.built):
            lacking = STARS_FOR_A_FINALE - stages[self.stage].stars(progress)
            return ngettext(
                "This one opens when you have won {count} more star here.",
                "This one opens when you have won {count} more stars here.",
                lacking,
            ).format(count=lacking)
        words = _(
            "These open when the landmark before this one is built, or when you win its last challenge, "
            "{challenge}. "
            "Rows from any mode build it."
        )
        return words.format(challenge=_(load_challenge(stages[self.stage - 1].challenges[-1]).title))
