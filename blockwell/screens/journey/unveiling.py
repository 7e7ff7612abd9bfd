"""The moment at which a finished landmark comes alive."""

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.i18n import _
from blockwell.scene.base.camera import Flight, Pose
from blockwell.scene.base.easing import out_back, share
from blockwell.scene.valley.tour import Tour
from blockwell.scene.world.sight import pose_at
from blockwell.ui.journey.unveiling import Confetti, draw_unveiling
from blockwell.ui.kit.key_help import in_words
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.kit.widgets import Row
from blockwell.village.landmarks import Lookout
from blockwell.village.sites import SITES

HOUR = 7
OVER_THE_WELL = Lookout((64, 10, 72), heading=0, pitch=17, distance=105, span=70)
FLIGHT_SECONDS = 2.4
MOVING_IN_SECONDS = 0.6
DEAF_SECONDS = 1.0
"""Keys are ignored for this long, since the player may still be hammering one."""
LANDMARK_PIXELS, LANDMARK_RAISED = 520, 26


def unveil(app: App) -> bool:
    """Open the unveiling if a landmark waits for it, and return whether one does."""
    if app.profile.journey.to_unveil:
        app.push(UnveilingScreen(app))
        return True
    return False


class UnveilingScreen(Screen):
    """Flies to each finished landmark that has not been shown yet, and closes after the last."""

    keymap = "menu"

    def __init__(self, app: App) -> None:
        self._app, self._journey = app, app.profile.journey
        self._waiting = list(self._journey.to_unveil)
        self._opened_at = app.now
        self._tour: Tour | None = None
        self.slot = Slot(app.stage.overlay, "unveiling")
        self._confetti = Confetti(app.stage.overlay, app.assets)
        self._from: Lookout = OVER_THE_WELL
        self._set_out()

    def press(self, action: str) -> None:
        if self._app.now < self._opened_at + DEAF_SECONDS or action not in ("choose", "back"):
            return
        if self._arrived_at is None:
            self._arrive()
        elif action == "choose" and self._waiting:
            self._from = self._app.village.landmarks[self.stage].lookout
            self._set_out()
        else:
            self._journey.unveil(max([self.stage, *self._waiting]) + 1)
            self._app.pop()

    def click(self, button: str, down: bool) -> None:
        if down and button in ("mouse1", "mouse3"):
            self.press("choose" if button == "mouse1" else "back")

    def lay_out(self) -> None:
        if self._arrived_at is None:
            self.slot.show(None)
            return
        app, site, sheet = self._app, SITES[self.stage], self._app.sheet()
        lines = [_(site.comes_alive), _("You can place copies of this landmark: see Stamps, under Valley.")]
        says = _("Continue")
        if self._waiting:
            says = _("Next: {landmark}").format(landmark=_(SITES[self._waiting[0]].title))
            back = in_words(app.hint(self.keymap, "", "back", keys=1).caps[0], app.fonts)
            lines.append(_("Your blocks have built more. Press {key} to skip the rest.").format(key=back))
        elif following := self._journey.standing.site:
            lines.append(
                _("Your rows now go to the next landmark: {landmark}.").format(landmark=_(following.title))
            )
        button = Row(says, caps=app.hint(self.keymap, "", "choose", keys=1).caps)
        draw_unveiling(sheet, app.stage.page, _(site.is_built), lines, button)
        self.slot.show(sheet)

    def draw(self, covered: bool) -> None:
        app, village = self._app, self._app.village
        tour = self._tour = self._tour or village.new_tour(HOUR)
        is_still = app.settings.access.reduced_motion
        if self._arrived_at is None and (is_still or self._flight.is_over(app.now)):
            self._arrive()
        start, end = self._pose(self._from), self._pose(village.landmarks[self.stage].lookout)
        if self._arrived_at is None:
            tour.draw(
                _on_the_way(self._flight, app.now, start, end) if tour.is_showing else start, app.now, False
            )
            tour.layer.newcomers = (self.stage, 0, 0)
        else:
            alive = app.now - self._arrived_at
            tour.draw(end, app.now)
            grown = out_back(share(alive, MOVING_IN_SECONDS))
            tour.layer.newcomers = (self.stage, 0, 1) if is_still else (self.stage, alive, grown)
            if not is_still:
                self._confetti.draw(app.stage.page, alive)
        tour.layer.draw(tour.scene.sight, village.standing, village.seconds)

    def close(self) -> None:
        if self._tour:
            self._tour.close()
        self._confetti.node.remove_node()
        self.slot.node.remove_node()

    def _set_out(self) -> None:
        self.stage = self._waiting.pop(0)
        self._flight = Flight(FLIGHT_SECONDS)
        self._arrived_at: float | None = None
        self._confetti.node.hide()
        self.lay_out()

    def _arrive(self) -> None:
        self._arrived_at = self._app.now
        self._journey.unveil(self.stage + 1)
        self._app.sounds.play("landmark")
        self.lay_out()

    def _pose(self, lookout: Lookout) -> Pose:
        stage = self._app.stage
        return pose_at(
            lookout, min(LANDMARK_PIXELS, stage.page[0]) * stage.zoom, up=LANDMARK_RAISED * stage.zoom
        )


def _on_the_way(flight: Flight, now: float, start: Pose, end: Pose) -> Pose:
    """Return the camera's pose in flight. It turns the short way round, and rises over what lies between."""
    turn = (end.heading - start.heading + 180) % 360 - 180
    pose = flight.pose(now, start, end._replace(heading=start.heading + turn))
    return pose._replace(pitch=pose.pitch + 60 * flight.gone(now) * (1 - flight.gone(now)))
