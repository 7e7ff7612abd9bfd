"""Watching a replay."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.app.clipboard import copy_fumen
from blockwell.app.screen import Screen
from blockwell.formats.diagrams import pages_of
from blockwell.i18n import _, pgettext
from blockwell.play.entries import Press, Stop
from blockwell.play.pacer import can_be_raced
from blockwell.play.setup import Seat
from blockwell.play.timeline import Moment, Timeline
from blockwell.rules import events
from blockwell.rules.actions import facing_away
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.action_names import action_name
from blockwell.screens.common.menu import ListMenu
from blockwell.screens.common.repeat import Repeater
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.seats import seat_names
from blockwell.screens.common.wells import Wells
from blockwell.screens.replays.clip import ClipScreen
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.kit import foot_bar, panels
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.notice import NoticePlace
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.kit.widgets import MenuPage, Row

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
JUMP = 10 * TICKS_PER_SECOND
KEYS_LINGER = 10
"""A key is shown for so many frames after it was pressed, so that a tap can be seen."""
_REPEATING = ("last_piece", "next_piece", "rewind", "skip")


class ViewerScreen(Screen):
    """Plays the timelines of a match back, at any speed and from any moment.

    The router opens it. It reads the timelines without moving or changing them, and shows them all at
    the same frame. The marks, the keys shown and taking over are those of the `seat` that is followed.
    """

    keymap = "replay"

    def __init__(
        self,
        app: App,
        routes: Routes,
        timelines: Sequence[Timeline],
        seats: Sequence[Seat],
        paused_at: Moment | None = None,
        seat: int = 0,
    ) -> None:
        self._app = app
        self._routes = routes
        self.seats = seats
        self.all_timelines = timelines
        self.timelines = [timeline.standing_at(Moment(0, 0)) for timeline in timelines]
        self.seat = seat
        self._names = seat_names(seats)
        self.wells = self._new_wells()
        self.is_filmed = False
        """Whether it is drawn for a clip, which has no use for the bar."""
        self.slot = Slot(app.stage.overlay, "bar")
        self._status = Slot(app.stage.overlay, "status")
        self._thumb = Slot(app.stage.overlay, "thumb")
        self.speed = 1.0
        self.is_playing = paused_at is None
        self._frames_owed = 0.0
        self._is_dragging = False
        self._repeater = Repeater()
        self._shown: object = None
        self._verdict = _verdict_of(timelines, seats)
        for number, timeline in enumerate(self.timelines):
            timeline.listen(partial(self._on_event, number))
        self._go_to(paused_at or Moment(0, 0))

    @property
    def timeline(self) -> Timeline:
        return self.timelines[self.seat]

    def press(self, action: str) -> None:
        self._repeater.press(action if action in _REPEATING else None)
        self._act(action)

    def release(self, action: str) -> None:
        self._repeater.release(action)
        self.wells.release(action)

    def click(self, button: str, down: bool) -> None:
        action = self.slot.action_at(self._app.pointer_on_page)
        crowd = self.wells.crowd
        seat = crowd.seat_at(self._app.pointer_on_page) if crowd and action is None else None
        if button == "mouse1" and down and seat is not None:
            self._follow(seat)
        elif button == "mouse1":
            self._is_dragging = down and action == "seek"
            self.wells.grab(down and action is None)
            if down and action and action != "seek":
                self._act(action)
            else:
                self.point()
        elif down:
            self._act({"wheel_up": "last_piece", "wheel_down": "next_piece"}.get(button, "menu"))

    def point(self) -> None:
        self.wells.point()
        if self._is_dragging and (pointer := self._app.pointer_on_page):
            self._go_to(
                self.timeline.at(
                    round(foot_bar.along_track(self._app.stage.page, pointer[0]) * self.timeline.length)
                )
            )

    def lose_focus(self) -> None:
        self._is_dragging = False
        self.wells.let_go()

    def tick(self) -> None:
        if action := self._repeater.tick():
            self._act(action)
        if self.is_playing and not self._is_dragging:
            frames, self._frames_owed = divmod(self._frames_owed + self.speed, 1)
            if frames:
                self.play_on(int(frames))
            self.is_playing = not self._is_at_the_end

    def play_on(self, frames: int) -> None:
        for timeline in self.timelines:
            timeline.play(frames)

    @property
    def _is_at_the_end(self) -> bool:
        return self.timeline.now == self.timeline.end

    def restyle(self) -> None:
        self.wells.restyle()

    def lay_out(self) -> None:
        self.wells.lift = 0 if self.is_filmed else foot_bar.HEIGHT + foot_bar.TRACK_HEIGHT
        self.wells.lay_out()
        self._draw_the_bar()

    def _draw_the_bar(self) -> None:
        app, page, timeline = self._app, self._app.stage.page, self.timeline
        self._bar_says_pause = self.is_playing
        bar, thumb = app.sheet(), app.sheet()
        self._taken = min(page[0] - 125, 420)
        foot_bar.foot_bar(bar, page, self._hints(), self._taken)
        clears = [(start.moment.frame / max(timeline.length, 1), start.lock) for start in timeline.starts]
        foot_bar.track(
            bar,
            page,
            [(at, lock.lines >= 4 or lock.spin != "none") for at, lock in clears if lock and lock.lines],
        )
        foot_bar.thumb(thumb, page)
        self.slot.show(bar)
        self._thumb.show(thumb)
        self._shown = None

    def draw(self, covered: bool) -> None:
        app, timeline = self._app, self.timeline
        self.wells.draw([each.session for each in self.timelines], self._names)
        app.village.is_paused = not (self.is_playing or self.is_filmed)
        if self._bar_says_pause != self.is_playing:
            self._draw_the_bar()
        for slot in (self.slot, self._status, self._thumb):
            # The bar's keys do nothing under a menu, which has hints of its own.
            if covered or self.is_filmed:
                slot.node.hide()
            else:
                slot.node.show()
        self._thumb.node.set_x(foot_bar.track_x(app.stage.page, timeline.now.frame / max(timeline.length, 1)))
        if self.is_playing:
            state = f"{self.speed:g}x"
        else:
            state = _("The end") if timeline.now == timeline.end else _("Paused")
        if len(self.seats) > 1:
            state = f"{state}   {self._names[self.seat]}"
        showing = (
            f"{clock_face(timeline.now.frame)} / {clock_face(timeline.length)}   {state}",
            self.keys_down(),
        )
        if showing != self._shown:
            self._shown, sheet = showing, app.sheet()
            foot_bar.foot_words(sheet, app.stage.page, *showing, self._taken)
            self._status.show(sheet)

    def notice_place(self) -> NoticePlace:
        verdict = self._verdict if self.timeline.now == self.timeline.end else ""
        return self.wells.notice_place(foot_bar.HEIGHT + foot_bar.TRACK_HEIGHT, verdict)

    def close(self) -> None:
        self.wells.close()
        for slot in (self.slot, self._status, self._thumb):
            slot.node.remove_node()

    def keys_down(self) -> list[str]:
        """Return the followed player's keys, named as they would be from this side of a pit."""
        timeline, now = self.timeline, self.timeline.now
        recent = timeline.entries[bisect_left(timeline.frames, now.frame - KEYS_LINGER) : now.entry]
        actions = dict.fromkeys(
            [*(each.action for each in recent if isinstance(each, Press)), *timeline.session.game.keys.down]
        )
        return [action_name(facing_away(action, -self.wells.first.quarters)) for action in actions]

    def _hints(self) -> list[Hint]:
        def hint(does: str, *actions: str) -> Hint:
            return self._app.hint(self.keymap, does, *actions, keys=1)._replace(action=actions[-1])

        return [
            hint(_("Menu"), "menu"),
            hint(_("Pause") if self.is_playing else pgettext("replay", "Play"), "toggle"),
            *([hint(_("Next player"), "next_seat")] if len(self.seats) > 1 else []),
            hint(_("Take over"), "take_over"),
            hint(_("Review"), "review"),
            hint(_("Clip"), "clip"),
            hint(_("Piece"), "last_piece", "next_piece"),
            hint(_("Speed"), "slower", "faster"),
            hint(_("Leave"), "leave"),
            hint(_("10 s"), "rewind", "skip"),
            hint(pgettext("beginning", "Start"), "start"),
        ]

    def _act(self, action: str) -> None:
        timeline = self.timeline
        if action == "toggle":
            self.is_playing = not self.is_playing
            if timeline.now == timeline.end:
                self._go_to(Moment(0, 0))
        elif action in ("slower", "faster"):
            place = SPEEDS.index(self.speed) + (1 if action == "faster" else -1)
            self.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]
        elif action in ("last_piece", "next_piece"):
            self.is_playing = False
            self._go_to(timeline.piece_after() if action == "next_piece" else timeline.piece_before())
        elif action in ("rewind", "skip"):
            self._go_to(timeline.at(timeline.now.frame + (JUMP if action == "skip" else -JUMP)))
        elif action == "start":
            self._go_to(Moment(0, 0))
        elif action == "next_seat":
            self._follow((self.seat + 1) % len(self.seats))
        elif action == "take_over" and self._has_opponents:
            self._routes.take_over_a_match(self.timelines, self.seat)
        elif action in ("take_over", "practise"):
            self._routes.take_over(timeline)
        elif action == "race":
            self._routes.race(self.all_timelines[0])
        elif action == "clip":
            self.is_playing = False
            self.lose_focus()
            self._repeater.press(None)
            self._app.push(ClipScreen(self._app, self.timelines, self.seats, self.seat))
        elif action == "review":
            self.is_playing = False
            self.lose_focus()
            self._repeater.press(None)
            self._routes.review(self.all_timelines, self.seats)
        elif action == "copy":
            self._app.show_errors_of(lambda: copy_fumen(self._app, pages_of(timeline, timeline.end)))
        elif action == "menu":
            self.lose_focus()
            self._repeater.press(None)
            self._app.push(ListMenu(self._app, self._menu))
        elif action == "leave":
            self._routes.leave()
        else:
            self.wells.press(action)

    def _menu(self) -> MenuPage:
        def row(says: str, action: str) -> Row:
            return Row(says, lambda: self._app.pop_and(partial(self._act, action)))

        def step(way: int) -> None:
            self._act("faster" if way > 0 else "slower")

        rows = [
            row(_("Pause") if self.is_playing else pgettext("replay", "Play"), "toggle"),
            Row(_("Speed"), value=f"{self.speed:g}x", step=step),
            row(_("Take over from here"), "take_over"),
        ]
        if self._has_opponents:
            rows.append(row(_("Practise alone from here"), "practise"))
        if len(self.seats) > 1:
            rows.append(Row(_("Follow"), value=self._names[self.seat], step=self._step_seat))
        if can_be_raced(self.timeline.setup):
            rows.append(row(_("Race this replay"), "race"))
        rows += [row(_("Review"), "review"), row(_("Save a clip"), "clip")]
        if not self.timeline.setup.ruleset.size.is_pit:
            rows.append(row(_("Copy as a fumen"), "copy"))
        rows.append(row(_("Leave"), "leave"))
        return MenuPage(_("Replay"), rows, aside=[panels.keys(self._hints()[1:])])

    @property
    def _has_opponents(self) -> bool:
        """Whether the followed seat and another are both still in a fight, so that it can go on."""
        standing = [each for each in self.timelines if not each.session.outcome]
        return bool(self.timeline.setup.mode.opponents) and self.timeline in standing and len(standing) > 1

    def _new_wells(self) -> Wells:
        return Wells(self._app, self.timeline.setup.rules_in_force(), len(self.timelines), [self.seat])

    def _step_seat(self, way: int) -> None:
        self._follow((self.seat + way) % len(self.seats))

    def _follow(self, seat: int) -> None:
        if seat != self.seat:
            self.seat = seat
            self.wells.close()
            self.wells = self._new_wells()
            self.lay_out()

    def _go_to(self, moment: Moment) -> None:
        for timeline in self.timelines:
            timeline.seek(moment if timeline is self.timeline else timeline.at(moment.frame))
        self.wells.forget_events()

    def _on_event(self, seat: int, event: events.Event) -> None:
        self.wells.on_event(seat, event)
        if seat == self.seat and self.speed <= 2:
            self._app.sounds.on_event(event)


def _verdict_of(timelines: Sequence[Timeline], seats: Sequence[Seat]) -> str:
    """Return the sentence that names the winner of a match."""
    for timeline, name in zip(timelines, seat_names(seats), strict=True):
        if Stop("won") in timeline.entries or (len(seats) > 1 and timeline.session.outcome == "goal"):
            return _("The winner: {name}").format(name=name)
    return ""
