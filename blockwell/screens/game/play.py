"""The screen on which every kind of game is played."""

import math
from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.host.playthrough import Playthrough
from blockwell.host.report import Report
from blockwell.i18n import N_, _
from blockwell.play.session import FULL_COUNTDOWN, Session
from blockwell.rules import events
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.scene.backdrop.backdrop import AT_LEISURE, IN_A_COUNTDOWN, IN_PLAY
from blockwell.screens.common.action_names import MOVES, comfort_hints, pause_hint
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.seats import seat_names
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.aid import Aid, Guidance, combined
from blockwell.screens.game.challenge import ChallengeResult
from blockwell.screens.game.foot import Foot
from blockwell.screens.game.game_keys import GameKeys
from blockwell.screens.game.pause import PauseActions, PauseScreen
from blockwell.screens.game.racing import GapChip
from blockwell.screens.game.restart import RestartKey
from blockwell.screens.game.result import ResultScreen
from blockwell.screens.journey.raising import Raising
from blockwell.ui.kit import foot_bar
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.notice import NoticePlace

OPPONENTS_CLEAR_SEMITONES = -12


class PlayScreen(Screen):
    """Passes keys to a `Playthrough`, and shows and sounds what happens in it.

    The router opens it, with the aids that this kind of game needs. It decides nothing about the game and
    saves nothing. Offline, whenever a menu lies over it, the game is paused or has ended.
    """

    ticks_when_covered = True

    def __init__(self, app: App, routes: Routes, play: Playthrough, aids: Sequence[Aid] = ()) -> None:
        self._app = app
        self._routes = routes
        self.aids = aids
        ruleset = play.setup.rules_in_force()
        self.wells = Wells(app, ruleset, 2 if play.pacer else len(play.setup.seats), play.setup.people or [0])
        self._gap = GapChip(app)
        self._keys = GameKeys(app, play.setup, self.wells, play.practice is not None, play.match.is_online)
        self.keymap = self._keys.keymap
        self.two_pads = self._keys.two_people
        self._foot = Foot(app, self.keymap)
        self.slot = self._foot.slot
        self.raising = Raising(app, self.wells, ruleset) if play.earns else None
        self._restart_key = RestartKey(app, self.restart, always_held=ruleset.size.is_pit)
        self._is_first_countdown = False
        self._count = 0
        self._guidance = Guidance()
        self._attach(play)

    @property
    def session(self) -> Session:
        return self.play.match.own

    @property
    def awaits_shortcuts(self) -> bool:
        # Any move would forget what was undone, even one made by the Ctrl of Ctrl+Y.
        return self.play.is_held

    @property
    def _may_restart(self) -> bool:
        """Restarting would be a way out of any round that goes badly."""
        return self.play.setup.options.first_to == 1

    # Starting and stopping

    def count_down(self) -> None:
        """Begin with three, two, one, while the camera arrives. A still game needs no warning."""
        if self.session.game.ruleset.is_still:
            self.resume()
            return
        self._is_first_countdown = True
        self.play.count_in(FULL_COUNTDOWN, self._keys.held())
        for view in self.wells.views:
            view.swing_in(FULL_COUNTDOWN / TICKS_PER_SECOND - 0.4)

    def pause(self) -> None:
        self.play.pause()
        keeps = N_("You keep the blocks you earned.")
        if len(self.play.setup.seats) > 1 and not self.play.setup.is_practice:
            keeps = N_("It counts as a round lost. You keep the blocks you earned.")
        elif self.play.setup.is_practice:
            keeps = N_("You can watch it again in Replays.")
        elif self.session.mode.can_be_solved:
            keeps = ""
        actions = PauseActions(
            resume=self.resume,
            restart=self.restart if self._may_restart else None,
            finish=self.give_up,
            finish_says=N_("Finish"),
            what_finishing_keeps=keeps,
            switch_camera=self.wells.switch_camera,
            more_rows=lambda: [row for aid in self.aids for row in aid.pause_rows()],
            key_hints=self._pause_hints,
        )
        if self.play.practice and self.play.practice.line:
            says = N_("Back to the review")
            actions = actions._replace(finish=self._routes.leave, finish_says=says, what_finishing_keeps="")
        self._app.push(PauseScreen(self._app, self.session.game, self._keys.own_keymap, actions))

    def resume(self) -> None:
        self._is_first_countdown = False
        self.play.unpause(self._keys.held())

    def restart(self, same_deal: bool = False) -> None:
        self._attach(self.play.restarted(same_deal))
        self.resume()

    def give_up(self) -> None:
        self.play.give_up()
        self._after_change()

    def show_result(self) -> ResultScreen:
        assert self.play.report is not None
        self._has_shown_the_result = True
        result = self._new_result(self.play.report, self._keys.own_keymap)
        self._app.push(result)
        return result

    def _new_result(self, report: Report, keymap: str) -> ResultScreen:
        kind = ChallengeResult if self.play.is_a_challenge else ResultScreen
        return kind(self._app, self._routes, self.play.match, report, keymap, self.restart)

    def close(self) -> None:
        self.play.close()
        self.wells.close()
        self._foot.close()
        self._gap.close()
        if self.raising:
            self.raising.close()

    # Input

    def press(self, action: str) -> None:
        if any(aid.press(action) for aid in self.aids):
            self._after_change()
            return
        if self.wells.press(action):
            return
        if action == "pause":
            self.pause()
        elif action == "restart" and not self._may_restart:
            self._app.notify(
                _("A round of a match cannot be restarted. You can finish it in the pause menu."), seconds=4
            )
        elif action == "restart":
            self._app.show_errors_of(lambda: self._restart_key.press(self.session.game))
        elif action.partition(" ")[0] in MOVES and self.play.setup.people:
            self._keys.press(self.play, action)
            self._after_change()

    def release(self, action: str) -> None:
        self.wells.release(action)
        self._keys.release(self.play, action)
        if action == "restart":
            self._restart_key.release()

    def point(self) -> None:
        self.wells.point()

    def click(self, button: str, down: bool) -> None:
        if button == "mouse1" and down and (action := self._action_under_the_pointer()):
            self.press(action)
        elif button == "mouse1":
            self.wells.grab(down)
        elif button == "mouse3" and down:
            self.pause()

    def _action_under_the_pointer(self) -> str | None:
        point, crowd = self._app.pointer_on_page, self.wells.crowd
        action = self.slot.action_at(point)
        if action or crowd is None:
            return action
        if len(self.wells.aim_keys) == 1 and (seat := crowd.seat_at(point)) is not None:
            return f"aim 0 {seat}"
        return crowd.action_at(point)

    def on_covered(self) -> None:
        self._restart_key.release()
        self.wells.let_go()

    def lose_focus(self) -> None:
        self.pause()

    # Time

    def tick(self) -> None:
        self._restart_key.tick()
        self.play.tick(self._app.now)
        self._after_change()
        if self._app.screens[-1] is not self:
            return
        if (count := self._shown_count()) != self._count:
            self._count = count
            self._app.sounds.play("count" if count else "go")
        for aid in self.aids:
            aid.tick()

    def lose_time(self, ticks: int) -> None:
        self.play.match.lose_time(ticks)

    # Showing

    def restyle(self) -> None:
        self.wells.restyle()

    def lay_out(self) -> None:
        setup = self.play.setup
        if len(setup.seats) > 2 and setup.mode.opponents:
            self.wells.aim_keys = {
                seat: self._keys.aim_caps(seat) for seat in setup.people if seat in self.wells.large
            }
        has_a_bar = any(aid.guidance().foot_keys for aid in self.aids)
        needs_the_foot = self._app.settings.video.figures or self.wells.crowd
        self.wells.lift = foot_bar.HEIGHT if has_a_bar and needs_the_foot else 0
        self.wells.lay_out()
        self._foot.lay_out()
        if self.raising:
            self.raising.lay_out()
        self._names = [*seat_names(self.play.match.seats), _("Replay")]
        self._countdown_hints = {seat: self._keys.hints(seat) for seat in self.play.setup.people}
        if len(setup.people) == 1:
            self._countdown_hints[setup.own_seat].append(pause_hint(self._app, self.keymap))

    def draw(self, covered: bool) -> None:
        app, match = self._app, self.play.match
        # A still game has no countdown in which to paint, so it uses the time before its first lock.
        game = self.session.game
        is_waiting = self.session.countdown or (game.ruleset.is_still and not game.pieces)
        effort = IN_A_COUNTDOWN if is_waiting else IN_PLAY
        self._guidance = guidance = combined([aid.guidance() for aid in self.aids])
        if self.wells.crowd and not self.play.report and bool(guidance.foot_keys) != bool(self.wells.lift):
            self.lay_out()
        self.wells.shows_figures = not self._has_shown_the_result
        if not covered or self.play.report:
            self.wells.first.show_target(guidance.target)
        sessions = [timeline.session for timeline in match.timelines]
        if self.play.pacer:
            sessions.append(self.play.pacer.timeline.session)
        self._gap.draw(self.play, len(self.wells.views) == 2, covered)
        self.wells.draw(
            sessions,
            self._names,
            AT_LEISURE if covered else effort,
            concealed=self.session.paused and not match.setup.is_practice,
        )
        word = ""
        if not covered and (count := self._shown_count()):
            word = str(count) if self._is_first_countdown else _("READY")
        for seat, view in zip(self.wells.large, self.wells.views, strict=True):
            hints = self._countdown_hints.get(seat, []) if self._is_first_countdown else []
            view.countdown.draw(word, hints, view.fonts, app.now)
        self._foot.draw("" if covered else guidance.foot_words, () if covered else guidance.foot_keys)
        app.village.is_paused = covered and not self.play.report
        if not (covered or app.village.is_busy) and self.play.save_if_nearly_due(app.now):
            app.village.take_the_frame()
        if self.raising:
            is_corner_taken = bool(self._advice() or app.notice.text) and self.notice_place().top is None
            is_hidden = is_corner_taken or app.backdrop.is_covered or self.wells.first.needs_the_foot
            self.raising.draw(app.village.is_paused, self._lift(), is_hidden)

    def notice_place(self) -> NoticePlace:
        return self.wells.notice_place(self._lift(), self._advice())

    def _lift(self) -> float:
        return foot_bar.HEIGHT if self._guidance.foot_keys or self._guidance.foot_words else 0

    def _advice(self) -> str:
        advice = self._guidance.advice
        return advice if advice and self._app.screens[-1] is self and not self._shown_count() else ""

    def _shown_count(self) -> int:
        """Return the countdown's number: 3 to 1 the first time, 1 for a short one, and 0 if there is none."""
        if self.play.is_held or not self.session.countdown:
            return 0
        return math.ceil(self.session.countdown * 3 / FULL_COUNTDOWN)

    def _pause_hints(self) -> list[Hint]:
        if self._keys.two_people:
            return []
        comforts = comfort_hints(self._app, self.keymap, self.wells.has_two_cameras)
        return [*self._keys.hints(self.play.setup.own_seat), *comforts]

    # Following the game

    def _attach(self, play: Playthrough) -> None:
        self.play = play
        self._has_shown_the_result = False
        play.match.listen(self._on_event)
        self.wells.best_splits = play.best_splits()
        if play.pacer:
            play.pacer.timeline.listen(partial(self.wells.on_event, 1))
        for aid in self.aids:
            aid.attach(play, self.wells)

    def _on_event(self, seat: int, event: events.Event) -> None:
        self.wells.on_event(seat, event)
        if self.play.setup.seats[seat].is_human:
            self._app.sounds.on_event(event)
            if self.raising and isinstance(event, events.Cleared):
                self.raising.on_clear(seat, event)
            for aid in self.aids:
                aid.on_event(event)
        elif isinstance(event, events.Scored) and event.lock.lines > 1 and self._is_a_danger(seat):
            self._app.sounds.play("clear", OPPONENTS_CLEAR_SEMITONES)

    def _is_a_danger(self, seat: int) -> bool:
        return self.play.match.session(seat).target in (None, *self.play.setup.people)

    @property
    def _may_show_the_result(self) -> bool:
        return True

    def _after_change(self) -> None:
        for aid in self.aids:
            aid.on_change()
        if self.play.report and not self._has_shown_the_result and self._may_show_the_result:
            if self.session.verdict != "lost" and self.session.outcome in ("goal", "won", "time_up", "limit"):
                self._app.sounds.play("goal")
            elif self.session.outcome in ("time_up", "limit", "beaten"):
                self._app.sounds.play("game_over")
            if self.raising:
                self.raising.on_stars(self.play.report.star_pay)
            self.show_result()
