"""What a game shows of the village: the blocks that fly to it, and the sign in the corner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from blockwell.app.app import App
from blockwell.formats.colour import Colour
from blockwell.rules import events
from blockwell.rules.ruleset import Ruleset
from blockwell.scene.base.layout import opening_for
from blockwell.scene.base.stage import set_visible
from blockwell.scene.village.portrait import Portrait
from blockwell.scene.village.rising import Work
from blockwell.scene.well.impact import TRAIL_SECONDS
from blockwell.scene.world.sight import Projection, corners_of
from blockwell.screens.common.wells import Wells
from blockwell.screens.journey.words import tally_of
from blockwell.ui.journey.sign import BADGE, draw_sign, place_for_a_sign
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.cubes import FLIGHT_SECONDS, Point, Trains, way_round_the_boards
from blockwell.ui.kit.sheet import Sheet, Slot
from blockwell.valley.noise import Field
from blockwell.village.landmarks import Landmark
from blockwell.village.progress import Standing

FRESH_SECONDS = 2.5
SEEN_SHARE = 0.6
"""A site counts as seen from the well if so much of its width is in the window, with nothing before it."""


class _Departure(NamedTuple):
    line: Field
    colours: Sequence[Colour]
    leaves_at: float


class Raising:
    """Shows the rows that a game clears going to the landmark. It counts nothing itself.

    The play screen tells it of each clear and calls `draw` in every frame. The blocks are already the
    player's: it only holds them back from the picture until they have arrived.
    """

    def __init__(self, app: App, wells: Wells, ruleset: Ruleset) -> None:
        self._app, self._wells, self._ruleset = app, wells, ruleset
        self._slot = Slot(app.stage.overlay, "village sign")
        self._trains = Trains(app.stage.overlay, app.assets)
        self._portrait: Portrait | None = None
        self._to_send: list[tuple[int, events.Cleared]] = []
        """The clears whose blocks wait for a quiet frame in which to leave."""
        self._next_train: _Departure | None = None
        self._on_their_way: list[tuple[float, int]] = []
        """When each clear's blocks arrive, and how many they are."""
        self._clock = 0.0
        self._drawn_at = app.now
        self._before: Standing | None = None
        self._fresh_until = 0.0
        self._kept_clear: list[Box] = []
        self._placed_for: object = None
        self._sign_for: object = None
        self._sign: Box | None = None
        self._next_sign: Sheet | None = None
        self._seen_by: Projection | None = None
        """The camera's, if the site can be seen from the well."""

    def on_clear(self, seat: int, cleared: events.Cleared) -> None:
        app = self._app
        if app.settings.video.village and app.village.standing.site:
            flies = not app.settings.access.reduced_motion and self._wells.crowd is None
            self._hold_back(
                sum(map(len, cleared.layers.values())), self._clock + (FLIGHT_SECONDS if flies else 0)
            )
            # Among small wells, flying blocks are attacks, and more of them would only confuse.
            if flies:
                self._to_send.append((seat, cleared))

    def _send_the_blocks(self) -> None:
        """Finding a train's way and making its cubes are too much for one frame of play."""
        if self._next_train:
            self._trains.send(*self._next_train, self._kept_clear)
            self._next_train = None
        else:
            self._next_train = self._departure_of(*self._to_send.pop(0))

    def _departure_of(self, seat: int, cleared: events.Cleared) -> _Departure | None:
        stage, view = self._app.village.standing.built, self._wells.view_of(seat)
        if view is None or stage == len(self._app.village.landmarks):
            return None
        end = self._top_course(stage, self._seen_by) if self._seen_by else self._sign and self._sign.middle
        if not end:
            return None
        own = view.kept_clear()
        height = (min(cleared.layers) + 0.5) / opening_for(self._ruleset).rows
        start_y = own[0].middle[1] if self._ruleset.size.is_pit else own[0].foot - height * own[0].height
        line = way_round_the_boards(start_y, end, own, goes_over=bool(self._seen_by))
        return _Departure(line, self._colours_of(cleared), self._clock + TRAIL_SECONDS)

    def on_stars(self, pay: int) -> None:
        if pay:
            self._hold_back(pay, self._clock + FLIGHT_SECONDS)

    def lay_out(self) -> None:
        self._kept_clear = self._wells.kept_clear()
        self._placed_for = self._sign_for = None
        self._trains.clear()
        self._next_train = None
        self._close_the_portrait()  # It has as many pixels as the window gave it.

    def draw(self, is_paused: bool, lift: float, gives_way: bool) -> None:
        """`lift` is how much of the window's foot is taken. The sign `gives_way` to what needs its corner."""
        app, village = self._app, self._app.village
        if not is_paused:
            self._clock += app.now - self._drawn_at
        self._drawn_at = app.now
        self._land_what_has_arrived()
        if (self._to_send or self._next_train) and not village.is_busy:
            self._send_the_blocks()
            village.take_the_frame()
        self._trains.draw(self._clock)
        if self._clock > self._fresh_until:
            self._before = None
        standing = village.standing
        # A landmark that has just been finished keeps the sign for a moment.
        stage = (self._before or standing).built
        is_on = app.settings.video.village and stage < len(village.landmarks)
        set_visible(self._slot.node, is_on and not gives_way)
        if is_on:
            self._draw_sign(stage, standing, lift)

    def close(self) -> None:
        self._app.village.in_flight = 0
        self._slot.node.remove_node()
        self._trains.close()
        self._close_the_portrait()

    def _close_the_portrait(self) -> None:
        if self._portrait:
            self._portrait.close()
            self._portrait = None

    def _hold_back(self, blocks: int, until: float) -> None:
        self._on_their_way.append((until, blocks))
        self._app.village.in_flight += blocks

    def _land_what_has_arrived(self) -> None:
        while self._on_their_way and self._on_their_way[0][0] <= self._clock:
            village = self._app.village
            standing = village.standing
            if self._before is None or self._before.built == standing.built:
                self._before, self._fresh_until = standing, self._clock + FRESH_SECONDS
            village.in_flight -= self._on_their_way.pop(0)[1]

    def _draw_sign(self, stage: int, standing: Standing, lift: float) -> None:
        app = self._app
        placed_for = (stage, lift, self._wells.first.level_pose, app.settings.video, app.backdrop.scenery)
        if placed_for != self._placed_for:
            self.lay_out()
            self._placed_for = placed_for
            self._seen_by = self._camera_that_sees(stage)
            self._sign = place_for_a_sign(app.stage.page, self._kept_clear, lift, not self._seen_by)
        if self._sign is None:
            self._slot.show(None)
            return
        picture = None
        if not self._seen_by or self._sign[2:] == BADGE:
            self._portrait = self._portrait or Portrait(app.stage, app.assets, min(app.stage.zoom, 2))
            self._portrait.draw(Work.of(app.village.landmarks[stage], stage, standing), app.village.is_busy)
            picture = self._portrait.texture
        is_first = self._sign_for is None
        if (standing, self._before) != self._sign_for and (is_first or not app.village.is_busy):
            app.village.take_the_frame()
            self._sign_for = (standing, self._before)
            self._next_sign = app.sheet()
            draw_sign(self._next_sign, self._sign, tally_of(stage, standing, self._before), picture)
        # Drawing a sign and making its nodes are too much for one frame of play.
        if self._next_sign and (is_first or not app.village.is_busy):
            app.village.take_the_frame()
            self._slot.show(self._next_sign)
            self._next_sign = None

    def _camera_that_sees(self, stage: int) -> Projection | None:
        app, pose = self._app, self._wells.first.level_pose
        if pose is None or app.backdrop.scenery is not app.village.scenery:
            return None
        projection, width = Projection(pose, app.stage.size), app.stage.page[0]

        def span_of(landmark: Landmark) -> tuple[float, float]:
            across = [(projection.share(at)[0] - 0.5) * width for at in corners_of(landmark.box)]
            return min(across), max(across)

        site = app.village.landmarks[stage]
        hidden = [
            (min(box.x for box in self._kept_clear), max(box.right for box in self._kept_clear)),
            *(span_of(other) for other in app.village.landmarks[:stage] if _may_hide(other, site)),
        ]
        seen = [
            abs(x) < width / 2 and not any(left <= x <= right for left, right in hidden)
            for x in np.linspace(*span_of(site), 20)
        ]
        return projection if sum(seen) >= SEEN_SHARE * len(seen) else None

    def _top_course(self, stage: int, projection: Projection) -> Point:
        app = self._app
        work = app.village.work(stage)
        low, high = work.landmark.box
        height = low[1] + work.landmark.order[min(work.laid, len(work.landmark.order) - 1)][1] + 1
        point = ((low[0] + high[0]) / 2, height, (low[2] + high[2]) / 2)
        across, up = projection.share(point)
        return (across - 0.5) * app.stage.page[0], (0.5 - up) * app.stage.page[1]

    def _colours_of(self, cleared: events.Cleared) -> Sequence[Colour]:
        assets = self._app.assets
        if self._ruleset.size.is_pit:
            return [assets.layer_look(y).colour for y, layer in cleared.layers.items() for _cell in layer]
        by_letter = {name[0]: look.colour for name, look in assets.looks(self._ruleset).items()}
        return [by_letter[letter] for layer in cleared.layers.values() for letter in layer]


def _may_hide(landmark: Landmark, site: Landmark) -> bool:
    """Say whether a landmark is nearer to the well than a site, and reaches most of the way up it."""
    return landmark.box.high[2] <= site.box.low[2] and landmark.box.high[1] >= 0.7 * site.box.high[1]
