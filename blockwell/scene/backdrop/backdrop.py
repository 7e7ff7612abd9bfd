"""Paints what never moves, the valley and the tower, ahead of time, and then shows it as one picture.

The tower is drawn over the finished valley, so that nothing built can hide the well.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import panda3d.core as p3d

from blockwell.scene.backdrop.blitting import Blitter, open_gl
from blockwell.scene.backdrop.buffers import window_card
from blockwell.scene.backdrop.painter import Painter
from blockwell.scene.backdrop.picture import Picture, Shot, Still, ValleyView
from blockwell.scene.backdrop.stand_in import StandIn
from blockwell.scene.base.areas import Area
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Pose
from blockwell.scene.base.easing import in_out_sine, share
from blockwell.scene.base.heap import trim_the_heap
from blockwell.scene.base.stage import Stage, set_visible
from blockwell.scene.world.part import pack_all
from blockwell.scene.world.scenery import Scenery
from blockwell.scene.world.sight import Sight
from blockwell.scene.world.tower import Tower

FADE_SECONDS, CATCHING_UP_SECONDS, REST_SECONDS = 1.5, 0.5, 2.0
DIMMED = 0.45
VILLAGE_SORT = 2
"""In the background bin, what moves in the village comes after the pictures and before a live tower."""
AT_A_LOCK, IN_PLAY, IN_A_COUNTDOWN, AT_LEISURE = 0.0, 4.0, 8.0, 40.0
"""The values of `Backdrop.effort`: how many milliseconds of painting each frame may do."""


class Backdrop:
    """Shows the valley and the tower behind a game, as a picture that is painted a little in each frame.

    `App` owns one. Whatever shows a well or a pit calls `draw` on every frame with the shot that it wants,
    and screens set `effort` to the time that they can spare. It never waits for a picture: until one is
    ready, and while the camera moves, a simpler scene is drawn live.
    """

    def __init__(self, stage: Stage, assets: Assets) -> None:
        self._stage, self._assets = stage, assets
        self.scenery: Scenery | None = None
        self.effort = IN_PLAY
        self.is_covered = False
        """While something hides all of the backdrop, nothing is painted."""
        self.is_frozen = False
        """While this is set, the picture that shows is kept, whatever the hour."""
        self.is_hurried = False
        """A screen sets this in a frame in which so much changes that finding it all would not pay."""
        self.sight: Sight | None = None
        """What is known of the picture that shows, if it is of the village."""
        self._root = stage.root.attach_new_node("backdrop")
        self._live = self._root.attach_new_node("live")
        self._cards = self._root.attach_new_node("pictures")
        self._front_card, self._back_card = window_card(self._cards, assets), window_card(self._cards, assets)
        self._front_card.set_bin("background", 0)
        self._back_card.set_bin("background", 1)
        self._back_card.set_transparency(p3d.TransparencyAttrib.M_alpha)
        gl = open_gl(stage)
        self._blitter = gl and Blitter(gl, stage, VILLAGE_SORT)
        self.over = self._blitter.over if self._blitter else p3d.NodePath("over the picture")
        """The parent of what moves in the village. Its owner must call `keep_what_is_over` in every frame."""
        self.over.reparent_to(stage.root)
        if self._blitter:
            self._blitter.node.reparent_to(self._cards)
        self._start_afresh(None)

    def _start_afresh(self, stand_in: StandIn | None) -> None:
        self._painter = Painter(self._stage, self._assets, self._effort_now, stand_in)
        self._wanted: Picture | None = None
        self._next: Picture | None = None
        """The picture that is to show next. It is the wanted one, unless levels come faster than pictures."""
        self._shown_live: object = None
        self._in_front: object = None
        self._fade_started: float | None = None
        self._job: tuple[object, Iterator[None]] = (None, iter(()))
        self._has_rested = False
        self.hide()

    @property
    def stand_in(self) -> StandIn | None:
        return self._painter.stand_in

    @property
    def is_finished(self) -> bool:
        """Whether it shows what was last asked for, at full quality."""
        return self._painter.front is not None and self._painter.front == self._wanted

    @property
    def painted(self) -> object:
        """What tells one valley's picture from another, while the one that was asked for is in its canvas."""
        return self._painter.view if self._wanted and self._painter.view == self._wanted.view else None

    @property
    def is_idle(self) -> bool:
        """Whether it is finished, and has also painted the picture that will be wanted next."""
        return self.is_finished and self._job[0] is None

    @property
    def is_at_rest(self) -> bool:
        """Whether it is idle, and has also given back what only painting needs."""
        return self.is_idle and self._has_rested

    @property
    def is_pictured(self) -> bool:
        """Whether it shows a picture rather than the live scene.

        A picture has no depth, so what lies behind the tower must then be hidden in some other way.
        """
        return self._shown_live is None

    @property
    def has_the_panels(self) -> bool:
        """Whether the picture shows the back of the well and the boards, so that they need not be drawn.

        High contrast dims the picture, and they must then be drawn over it.
        """
        return self.is_pictured and not self._assets.settings.access.high_contrast

    @property
    def brightness(self) -> float:
        return DIMMED if self._assets.settings.access.high_contrast else 1

    @property
    def is_fading(self) -> bool:
        return self._fade_started is not None

    def draw(
        self, tower: Tower | Still, shot: Shot, now: float, moving: bool = False, ahead: Shot | None = None
    ) -> None:
        """Show the best that is ready for this shot, and do one frame's share of the painting.

        While the camera is `moving`, `shot` is where it will come to rest. `ahead` is the shot that will be
        wanted next, which is painted in advance.
        """
        if self._painter.buffers.size != self._stage.size:
            stand_in = self.valley_picture() or self.stand_in
            self._painter.close()
            self._start_afresh(stand_in)
        painter = self._painter
        if self.scenery is None:
            # Otherwise the valley that was last painted would go on being shown.
            painter.forget_the_valley()
        self._now = now
        self._wanted = Picture(shot, tower, self._view_of(shot))
        dim = self.brightness
        # The blitter's copy cannot be dimmed.
        is_lost = painter.front_canvas.colours is None and dim != 1
        if painter.front and (
            is_lost or (painter.front.shot.pose, painter.front.tower) != (shot.pose, tower)
        ):
            painter.front = self._fade_started = None
        if not self.is_frozen:
            self._next = self._picture_on_the_way(self._wanted) or self._wanted
            self._fade(now, self._next, may_start=not moving)
            self._work(self._next, ahead if self._next is self._wanted else None)
        if (painter.front, dim) != self._in_front:
            self._in_front = (painter.front, dim)
            self._show_front(dim)
        self._show_live(None if painter.front and not moving else self._wanted)
        if not self.is_pictured:
            self.sight = painter.valley_canvas.sight
        elif self.is_fading and self._is_catching_up and self._faded(now) > 0.5:
            self.sight = painter.back_canvas.sight
        else:
            self.sight = painter.front_canvas.sight

    def valley_picture(self) -> StandIn | None:
        """Return a copy of the valley as it was last painted, without the tower."""
        painter = self._painter
        return painter.view and StandIn(painter.valley_canvas.copy(), painter.view.shot.hour)

    def has_a_picture_from(self, pose: Pose) -> bool:
        painter = self._painter
        fits = painter.buffers.size == self._stage.size
        return fits and painter.front is not None and painter.front.shot.pose == pose

    def show_instead(self, stand_in: StandIn) -> None:
        """Let a picture take the place of whatever valley was last painted, until the next one has been."""
        self._painter.stand_in = stand_in
        self._painter.forget_the_valley()
        self._painter.front = self._fade_started = None
        self._job = (None, iter(()))
        self.hide()

    def keep_what_is_over(self, changed: Sequence[Area]) -> None:
        """Let the picture and what lies over it be shown from one copy, but where that has `changed`."""
        if blitter := self._blitter:
            may_keep = bool(self.sight) and not (self.is_fading or blitter.node.is_hidden())
            blitter.keep_what_is_over(may_keep, changed)

    def plan_the_frame(self) -> None:
        """Have the next frame draw only what has changed, where that is faster."""
        is_hurried, self.is_hurried = self.is_hurried, False
        if is_hurried:
            self._stage.redrawing.skip()
        elif self._blitter:
            # Any other buffer may be the texture of something that shows.
            others = [each for each in self._stage.busy_buffers() if not self._painter.buffers.owns(each)]
            self._blitter.plan_the_frame(must_draw_all=self.is_fading or bool(others))

    def hide(self) -> None:
        """Hide the backdrop until the next call of `draw`."""
        self._show_live(None)
        self._cards.hide()
        self.sight = None

    def close(self) -> None:
        self._painter.close()
        if self._blitter:
            self._blitter.close()
        self._root.remove_node()
        self.over.remove_node()

    def _view_of(self, shot: Shot) -> ValleyView | None:
        if self.scenery is None:
            return None
        settings = self._assets.settings
        is_still = settings.access.reduced_motion or not settings.video.village
        return ValleyView(
            shot, self.scenery, self.scenery.valley.revision, is_still and self.scenery.built > 0
        )

    def _picture_on_the_way(self, wanted: Picture) -> Picture | None:
        """Return an earlier hour's picture that has been begun. If each were given up, none would show."""
        begun, front = self._next, self._painter.front
        if not (begun and front and begun.shot.hour < wanted.shot.hour):
            return None
        if front.shot.hour >= begun.shot.hour and not self._is_catching_up:
            return None
        shot = Shot(wanted.shot.pose, begun.shot.hour)
        return begun if begun == Picture(shot, wanted.tower, self._view_of(shot)) else None

    # Showing

    def _fade(self, now: float, wanted: Picture, may_start: bool) -> None:
        painter = self._painter
        if (
            self._fade_started is None
            and may_start
            and painter.front
            and painter.front != wanted
            and painter.back in (wanted, wanted.draft())
            and painter.back_canvas.unpack(may_wait=False)
        ):
            self._fade_started = now
        if self._faded(now) == 1:
            painter.swap()
            self._fade_started = None
        if self._fade_started is None or painter.back_canvas.colours is None:
            self._back_card.hide()
        else:
            self._back_card.show()
            self._back_card.set_texture(painter.back_canvas.colours, 1)
            self._back_card.set_alpha_scale(in_out_sine(self._faded(now)))

    def _faded(self, now: float) -> float:
        if self._fade_started is None:
            return 0
        return share(now - self._fade_started, CATCHING_UP_SECONDS if self._is_catching_up else FADE_SECONDS)

    def _show_front(self, dim: float) -> None:
        self._root.set_color_scale(dim, dim, dim, 1)
        if (colours := self._painter.front_canvas.colours) is None:
            return
        self._front_card.set_texture(colours, 1)
        if self._blitter:
            self._blitter.take(colours)
            set_visible(self._blitter.node, dim == 1)
            set_visible(self._front_card, dim != 1)

    def _show_live(self, picture: Picture | None) -> None:
        set_visible(self._cards, picture is None)
        showing = picture and (picture.shot, picture.tower)
        if showing != self._shown_live:
            self._shown_live = showing
            self._live.node().remove_all_children()
            if picture:
                for sort, layer in enumerate(self._painter.layers(picture, self.scenery, live=True)):
                    layer.set_bin("background", VILLAGE_SORT + sort if sort else 0)
                    layer.reparent_to(self._live)

    # Painting

    def _work(self, wanted: Picture, ahead: Shot | None) -> None:
        goal, start = self._next_job(wanted, ahead)
        # A rest begins again for as long as anything is shown that it would pack.
        if goal != self._job[0] or (goal is None and not (self.is_finished and self.is_pictured)):
            self._job, self._has_rested = (goal, start()), False
        if self.effort and not self.is_covered:
            next(self._job[1], None)

    def _effort_now(self) -> float:
        return max(self.effort, IN_A_COUNTDOWN) if self._is_catching_up else self.effort

    @property
    def _is_catching_up(self) -> bool:
        """Whether the valley that shows is a stand-in, or is seen from where the camera was before."""
        front = self._painter.front
        return bool(self.scenery and front and not front.is_aligned)

    def _next_job(self, wanted: Picture, ahead: Shot | None) -> tuple[object, Callable[[], Iterator[None]]]:
        """Return the goal to paint next, or None, with a function that starts painting it."""
        painter = self._painter
        idle = (None, self._rest)
        if painter.front is None:
            return self._composing(wanted._replace(view=painter.view), in_front=True)
        # A valley that is missing is first painted as a draft, which takes a quarter of the time.
        # A stand-in that fits looks better than a draft would.
        stand_in = self.stand_in
        fits = stand_in is not None and (stand_in.size, stand_in.hour) == (self._stage.size, wanted.shot.hour)
        picture = (
            wanted if painter.front.is_aligned or painter.view == wanted.view or fits else wanted.draft()
        )
        if painter.front == wanted and ahead:
            picture = Picture(ahead, wanted.tower, self._view_of(ahead))
        if self.is_fading or picture in (painter.front, painter.back):
            return idle
        if picture.view and picture.view != painter.view:
            return picture.view, partial(painter.paint_the_valley, picture.view)
        return self._composing(picture, in_front=False) if picture.shot.pose == wanted.shot.pose else idle

    def _rest(self) -> Iterator[None]:
        """Give back the memory that only painting needs, once there has been none for a while."""
        painter = self._painter
        yield from self._wait(REST_SECONDS)
        painter.buffers.free_the_sketch()
        yield
        has_one_ahead = painter.back is not None
        if not has_one_ahead:
            painter.back_canvas.free()
        yield
        # With a graphics card the canvases are in its memory, and one of them is drawn in every frame.
        if self._blitter and self._blitter.has_its_own_copy and self._in_front == (painter.front, 1):
            painter.front_canvas.free()
        # A pit needs the rest again each time that it is turned.
        if painter.front_canvas.colours is None and painter.front and isinstance(painter.front.tower, Tower):
            self._assets.let_go_of_the_parts()
            if painter.view and painter.view != painter.view.draft():
                yield from painter.valley_canvas.pack()
            yield from painter.back_canvas.pack()
            # Compiling these again would hold up a frame of play, so they stay while a level is to come.
            if not has_one_ahead:
                self._assets.let_go_of_the_painting_shaders()
        yield from pack_all(self.scenery.parts() if self.scenery else ())
        # The driver lets go of a buffer only as it draws a frame, and not always at the first try.
        for _try in range(3):
            if self._blitter:
                self._blitter.free_what_mesa_keeps()
            self._root.node().mark_bounds_stale()
            yield from self._wait(0.1)
        trim_the_heap()
        self._has_rested = True

    def _wait(self, seconds: float) -> Iterator[None]:
        until = self._now + seconds
        while self._now < until:
            yield

    def _composing(self, picture: Picture, in_front: bool) -> tuple[object, Callable[[], Iterator[None]]]:
        return (picture, in_front), partial(self._painter.compose, picture, self.scenery, in_front)
