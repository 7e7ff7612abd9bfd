"""The landmark beside a challenge's result, with the blocks that the game has earned going into it."""

from collections.abc import Sequence

from blockwell.app.app import App
from blockwell.formats.colour import Colour
from blockwell.scene.base.easing import share
from blockwell.scene.base.stage import set_visible
from blockwell.scene.world.sight import Projection, pose_at
from blockwell.screens.journey.words import tally_of
from blockwell.ui.journey.sign import draw_large_sign
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.cubes import FLIGHT_SECONDS, LONGEST_TRAIN, Trains, smoothed
from blockwell.ui.kit.sheet import Slot
from blockwell.village.progress import standing_for
from blockwell.village.sites import SITES

HOUR = 4
LANDMARK_PIXELS = 560
SIGN_WIDTH, SIGN_HEIGHT = 400, 86
LAYING_STEPS = 8


class CloseUp:
    """Covers the window with the landmark that is being built. The result's board lies over it."""

    def __init__(self, app: App, colours: Sequence[Colour]) -> None:
        """`colours` has one for each block that was earned."""
        self._app, self._earned, self._colours = app, len(colours), colours
        self._stage = min(app.profile.journey.standing.built, len(SITES) - 1)
        self._tour = app.village.new_tour(HOUR)
        self._sign = Slot(app.stage.overlay, "large sign")
        self._trains = Trains(app.stage.overlay, app.assets)
        self._has_sent = False
        self._shown_at: float | None = None
        self._sign_for: object = None

    def draw(self, left: float, covered: bool) -> None:
        """The landmark stands in the middle of the page's room to the right of `left`."""
        app, (width, height), zoom = self._app, self._app.stage.page, self._app.stage.zoom
        landmark, room = app.village.landmarks[self._stage], width / 2 - left
        middle = left + room / 2
        pose = pose_at(landmark.lookout, min(LANDMARK_PIXELS, room) * zoom, middle * zoom, 40 * zoom)
        self._tour.draw(pose, app.now)
        if not self._tour.is_showing:
            return
        is_still = app.settings.access.reduced_motion
        if self._shown_at is None:
            self._shown_at = app.now
            if self._colours and app.profile.journey.standing.site and not is_still:
                across, up = Projection(pose, app.stage.size).share(landmark.lookout.target)
                end = ((across - 0.5) * width, (0.5 - up) * height)
                line = smoothed([(left - 10, 0), (left + 30, -height * 0.42), (end[0], -height * 0.42), end])
                self._trains.send(line, self._colours, app.now)
                self._has_sent = True
        self._trains.draw(app.now)
        set_visible(self._trains.node, not covered)
        landed = share(app.now - self._shown_at, LONGEST_TRAIN, FLIGHT_SECONDS) if self._has_sent else 1
        blocks = app.profile.journey.blocks
        to_come = round(self._earned * (1 - round(landed * LAYING_STEPS) / LAYING_STEPS))
        before, now = (standing_for(max(blocks - less, 0)) for less in (self._earned, to_come))
        self._tour.layer.draw(self._tour.scene.sight, now, app.village.seconds, before)
        set_visible(self._sign.node, not covered)
        if (now, app.fonts) != self._sign_for:
            self._sign_for = (now, app.fonts)
            sheet, wide = app.sheet(), min(SIGN_WIDTH, room - 60)
            box = Box(round(middle - wide / 2), height // 2 - SIGN_HEIGHT - 34, wide, SIGN_HEIGHT)
            draw_large_sign(sheet, box, tally_of(self._stage, now, before))
            self._sign.show(sheet)

    def close(self) -> None:
        self._tour.close()
        self._trains.close()
        self._sign.node.remove_node()
