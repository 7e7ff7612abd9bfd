"""The view of each game on a screen, and the keys and drags that move the camera."""

from collections.abc import Mapping, Sequence

from blockwell.app.app import App
from blockwell.formats.keys import TWO_PEOPLE
from blockwell.play.session import Session
from blockwell.rules.events import Event
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.scene.backdrop.backdrop import AT_A_LOCK, IN_PLAY
from blockwell.scene.base.stage import set_visible
from blockwell.screens.common.crowd import Crowd
from blockwell.screens.common.live_figures import LiveFigures
from blockwell.ui.game.choose import view_for
from blockwell.ui.game.readout import readout_of
from blockwell.ui.game.view import View
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.key_help import Cap
from blockwell.ui.kit.notice import WIDEST, NoticePlace
from blockwell.ui.kit.widgets import WELL_CLEARANCE
from blockwell.ui.match.figures import STRIP
from blockwell.ui.match.places import margin_for

FRAMES_OF_A_LOCK = 3
"""A lock's work takes so many frames: the stack, then the boards, then the callout. Other work waits."""
NARROWEST_NOTICE = 260
QUARTERS_A_HEIGHT = 3
"""A drag as long as the window is high turns a pit by so many quarters."""


def large_seats(ruleset: Ruleset, seats: int, own: Sequence[int]) -> list[int]:
    """Return the seats that get large wells: the `own` ones, or both of two flat wells."""
    return [0, 1] if seats == 2 and not ruleset.size.is_pit else list(own[:2])


class Wells:
    """Shows every seat of a match, for the play screen and the replay viewer alike.

    One or two seats have a large view. The rest are a `Crowd` of small wells.
    """

    def __init__(self, app: App, ruleset: Ruleset, seats: int, own: Sequence[int] = (0,)) -> None:
        """`own` are the seats that are played here, or the one that is followed."""
        self._app = app
        self._ruleset = ruleset
        self._seats, self._own = seats, own
        self.large = large_seats(ruleset, seats, own)
        self._dragged_from: float | None = None
        self._busy_frames = 0
        self._game: Game | None = None
        self.lift = 0.0
        """How much of the window's foot the screen needs for itself. It takes effect at `lay_out`."""
        self.aim_keys: Mapping[int, Sequence[Cap]] = {}
        self.best_splits: Sequence[int] = ()
        self.shows_figures = True
        self._make_the_nodes()

    @property
    def first(self) -> View:
        """The view of the first of the `own` seats."""
        return self.views[self.large.index(self._own[0])]

    @property
    def has_two_cameras(self) -> bool:
        """Whether there is another camera to switch to. A pair of towers is only ever seen straight on."""
        return self._ruleset.size.is_pit or len(self.views) == 1

    def view_of(self, seat: int) -> View | None:
        return self.views[self.large.index(seat)] if seat in self.large else None

    def follow(self, seat: int) -> None:
        """Give another seat the large view. `lay_out` must follow."""
        self.close()
        self._own, self.large = [seat], large_seats(self._ruleset, self._seats, [seat])
        self._make_the_nodes()

    def press(self, action: str) -> bool:
        """Act on one of the camera's keys. Return False for any other action."""
        if action == "holes":
            self.first.shows_holes = True
        elif action == "orbit_left":
            self.first.orbit = round(self.first.orbit) - 1
        elif action == "orbit_right":
            self.first.orbit = round(self.first.orbit) + 1
        elif action == "view":
            self.switch_camera()
        else:
            return False
        return True

    def release(self, action: str) -> None:
        if action == "holes":
            self.first.shows_holes = False

    def switch_camera(self) -> None:
        video = self._app.settings.video
        if self._ruleset.size.is_pit:
            self._app.change("video", "pit_camera", "shaft" if video.pit_camera == "side" else "side")
        elif self.has_two_cameras:
            self._app.change("video", "camera", "straight" if video.camera == "angled" else "angled")

    def grab(self, down: bool) -> None:
        """Begin or end a drag. The pit then settles square, so that each arrow has one plain meaning."""
        self._dragged_from = self._app.pointer[0] if down and self._app.pointer else None
        self.first.orbit = round(self.first.orbit)

    def let_go(self) -> None:
        self.grab(False)
        self.release("holes")

    def point(self) -> None:
        if (
            self._dragged_from is not None
            and self._app.pointer
            and self._ruleset.size.is_pit
            and len(self.views) == 1
        ):
            x = self._app.pointer[0]
            self.first.orbit -= (x - self._dragged_from) * QUARTERS_A_HEIGHT / self._app.stage.size[1]
            self._dragged_from = x

    def forget_events(self) -> None:
        """Drop the events that have not been shown yet, since the game has jumped to another moment."""
        for view in self.views:
            view.happened.clear()

    def on_event(self, seat: int, event: Event) -> None:
        if view := self.view_of(seat):
            view.on_event(event)

    def kept_clear(self) -> list[Box]:
        """Return all that nothing may cover: the wells, their boards and the figures."""
        boxes = [box for view in self.views for box in view.kept_clear()]
        return (
            boxes + [each.box for each in self._figures.values()] + (self.crowd.boxes if self.crowd else [])
        )

    def restyle(self) -> None:
        orbit = self.first.orbit
        self.close()
        self._make_the_nodes()
        self.first.orbit = orbit

    def lay_out(self) -> None:
        video = self._app.settings.video
        self._cameras = (video.camera, video.pit_camera)
        # The callouts of two towers are at the very foot, where a bar or a strip would hide them.
        is_pair = len(self.views) == 2
        self._lay_out_the_views(self.lift if is_pair else 0)
        if (is_pair or self.lift) and any(each.is_a_strip for each in self._figures.values()):
            self._lay_out_the_views(self.lift + STRIP[1] + 4)

    def _lay_out_the_views(self, foot: float) -> None:
        app, is_pair = self._app, len(self.views) == 2
        for view, keymap in zip(self.views, TWO_PEOPLE["two pits"] if is_pair else ["pit"], strict=True):
            view.side_margin = margin_for(app.stage.page[0], self._ruleset.size.is_pit) if self.crowd else 0
            view.foot_margin = foot
            view.lay_out(app.keyboard.all_caps(app.keymaps[keymap]))
        self._lay_out_what_is_round_them()

    def draw(
        self,
        sessions: Sequence[Session],
        names: Sequence[str],
        effort: float = IN_PLAY,
        concealed: bool = False,
    ) -> None:
        """`effort` is what the frame can spare for painting the backdrop."""
        app = self._app
        has_a_lock = any(view.has_a_lock_to_show for view in self.views)
        self._busy_frames = FRAMES_OF_A_LOCK if has_a_lock else max(self._busy_frames - 1, 0)
        # A game that has jumped, as by an undo, also has its stack made again.
        game, before = sessions[self.large[0]].game, self._game
        self._game = game
        is_busy = self._busy_frames > 0 or game is not before
        app.backdrop.is_hurried = self._busy_frames > 1
        app.backdrop.effort = AT_A_LOCK if is_busy else effort
        standing = sum(session.verdict != "lost" for session in sessions)
        for view, seat in zip(self.views, self.large, strict=True):
            session = sessions[seat]
            view.conceal(concealed)
            view.visibility = session.visibility
            piece = session.game.piece
            view.show_plan(session.outline[0] if session.outline else (), piece.shape.name if piece else "")
            view.draw(
                session.game, app.now, readout_of(session, self._name_for(seat, sessions, names), standing)
            )
        if is_busy or self.first.has_written:
            app.village.take_the_frame()
        if self._cameras != (cameras := (app.settings.video.camera, app.settings.video.pit_camera)):
            self._cameras = cameras
            self._lay_out_what_is_round_them()
        for seat, figures in self._figures.items():
            set_visible(figures.node, self.shows_figures)
            figures.draw(sessions[seat], self.best_splits if seat == self._own[0] else (), is_busy)
        if self.crowd:
            self.crowd.draw(sessions, names, concealed)

    def notice_place(self, lift: float, standing: str = "") -> NoticePlace:
        first, (width, height) = self.first, self._app.stage.page
        top, gives_way, widest = first.notice_top, first.needs_the_foot, WIDEST
        if top is None and self.crowd:
            top, gives_way = 8 - height / 2, False
        elif top is None and width / 2 - WELL_CLEARANCE >= NARROWEST_NOTICE:
            widest = width / 2 - WELL_CLEARANCE
        return NoticePlace(lift, top, gives_way, standing, widest, self._taken, self._last_resort)

    def close(self) -> None:
        for view in self.views:
            view.close()
        for figures in self._figures.values():
            figures.close()
        if self.crowd:
            self.crowd.close()

    def _name_for(self, seat: int, sessions: Sequence[Session], names: Sequence[str]) -> str:
        """A well is named unless it is plainly the player's own."""
        is_a_race = len(sessions[0].setup.seats) == 1
        is_plain = seat == 0 if is_a_race else len(self.views) == 1 and seat in self.aim_keys
        return "" if is_plain else names[seat]

    def _make_the_nodes(self) -> None:
        app, count = self._app, len(self.large)
        self.views = [
            view_for(app.stage, app.assets, app.backdrop, self._ruleset, place, count)
            for place in range(count)
        ]
        self.crowd = Crowd(app, self._ruleset, self._seats, self.large) if self._seats > count else None
        self._figures = {seat: LiveFigures(app) for seat in self.large if app.settings.video.figures}

    def _lay_out_what_is_round_them(self) -> None:
        boxes = [view.kept_clear() for view in self.views]
        taken = [box for each in boxes for box in each]
        self._taken = tuple(taken)
        # The upper part of a well is mostly empty. Between two wells there is nothing but the roofs.
        well = boxes[0][0]
        self._last_resort = well.y + well.height / 5 if len(boxes) == 1 else 8 - self._app.stage.page[1] / 2
        if self.crowd:
            self.crowd.aim_keys = self.aim_keys
            self.crowd.lay_out(boxes, self.lift)
            taken += self.crowd.boxes
        room = abs(boxes[-1][0].middle[0] - well.middle[0]) or self._app.stage.page[0]
        for place, figures in enumerate(self._figures.values()):
            figures.lay_out(boxes[place][0], taken, place == 1, self.lift, room)
