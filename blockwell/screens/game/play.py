"""A game in progress. Practice, the pit's lesson and versus are built on it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.bots.pilot import Pilot
from blockwell.formats.replay import Player, PracticeState
from blockwell.host.earnings import Earnings
from blockwell.host.recorder import Recorder
from blockwell.play import records
from blockwell.play.entries import Countdown, Pause, Prime, Release, Stall, Stop
from blockwell.play.match import Match
from blockwell.play.session import FULL_COUNTDOWN, ROWS_A_SPLIT, SHORT_COUNTDOWN, Session
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Timeline
from blockwell.rules import events
from blockwell.rules.actions import Action, facing_away
from blockwell.rules.observation import observe
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.scene.backdrop.backdrop import AT_LEISURE, IN_A_COUNTDOWN, IN_PLAY
from blockwell.screens.common.action_names import (
    MOVES,
    comfort_hints,
    entries_for_press,
    move_hints,
    pause_hint,
)
from blockwell.screens.common.wells import Wells
from blockwell.screens.game.coach import Coach
from blockwell.screens.game.pause import PauseScreen
from blockwell.screens.game.restart import RestartKey
from blockwell.screens.game.result import ResultScreen
from blockwell.ui.game.readout import clock_face
from blockwell.ui.kit import foot_bar
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.kit.widgets import Row
from blockwell.valley.blocks import Block

if TYPE_CHECKING:
    from blockwell.screens.router import Routes


class PlayScreen(Screen):
    """Once on the stack it is told to `start`, or to `attach` a game."""

    people = 1
    """The first so many seats are played by keys."""
    is_recorded = True
    can_go_on = True
    """Whether it is suspended when it is closed unfinished."""

    def __init__(
        self, app: App, routes: "Routes", setup: MatchSetup, players: Sequence[Player] = (Player(),)
    ) -> None:
        self.app, self.routes, self.setup, self.players = app, routes, setup, list(players)
        self.in_pit = setup.ruleset.size.is_pit
        self.keymap = "pit lesson" if self.in_pit else "play"
        self.wells = Wells(app, setup.ruleset, len(players))
        self.coach = Coach(app, setup.ruleset)
        self._earnings = Earnings(app.assets, setup.ruleset)
        self.slot = Slot(app.stage.overlay, "foot")
        self.recorder: Recorder | None = None
        self._restart_key = RestartKey(app, self.restart, always_held=self.in_pit)
        self._first_countdown = False
        self._word = ""
        self._pressed_as: dict[str, Action] = {}
        self._foot: object = None

    @property
    def timeline(self) -> Timeline:
        return self.match.timelines[0]

    @property
    def session(self) -> Session:
        return self.timeline.session

    @property
    def own_keys(self) -> str:
        """The keymap that the player can rebind, without what practice or the lesson adds."""
        return "two players" if self.people == 2 else "pit" if self.in_pit else "play"

    def start(self) -> None:
        self._first_countdown = True
        self.attach(self.new_timelines())
        self.count_in(FULL_COUNTDOWN)
        for view in self.wells.views:
            view.swing_in(FULL_COUNTDOWN / TICKS_PER_SECOND - 0.4)

    def attach(self, timelines: Sequence[Timeline], path: Path | None = None) -> None:
        """`path` is where a suspended game is kept."""
        app = self.app
        self.match = Match(timelines, self.pilots(timelines))
        self.recorder = (
            Recorder(app.profile.replays, timelines, self.players, path, self.study, self.can_go_on)
            if self.is_recorded
            else None
        )
        for seat, timeline in enumerate(timelines):
            timeline.listen(partial(self.on_event, seat))
        self._credited, self._splits_told = self._earned(), len(self.session.splits)
        self._pressed_as.clear()
        if trace := self.routes.game_trace:
            trace.start_again()
            trace.note(observe(self.session.game))

    # What other kinds of game change

    def new_timelines(self) -> list[Timeline]:
        setup = self.setup.seeded()
        return [Timeline(setup, self.app.settings.handling) for _ in self.players]

    def pilots(self, timelines: Sequence[Timeline]) -> list[Pilot]:
        return []

    def study(self) -> PracticeState | None:
        return None

    def key_hints(self, seat: int) -> list[Hint]:
        return move_hints(self.app, self.setup.ruleset.actions, self.keymap)

    def foot_hints(self) -> list[Hint]:
        return [self.app.hint(self.keymap, "Skip the lesson", "skip")] * (
            self.in_pit and self.coach.is_teaching
        )

    def pause_rows(self) -> list[Row]:
        return [Row("Skip the lesson", self.coach.dismiss)] * (self.in_pit and self.coach.is_teaching)

    def advice(self) -> str:
        return self.coach.advice()

    def ending(self) -> tuple[str, str] | None:
        """A title and a line for the result, in place of the usual ones."""
        return None

    # Input

    def press(self, action: str) -> None:
        if action == "pause":
            self.pause()
        elif action == "restart":
            self._restart_key.press(self.session.game)
        elif action == "skip":
            self.coach.dismiss()
        elif not self.wells.press(action):
            seat, move = self._move_for(action)
            if self.session.is_running:
                self.coach.see(action)
            for entry in entries_for_press(self.match.timelines[seat].session.game, move):
                self.match.add(seat, entry)
            self.after_change()

    def release(self, action: str) -> None:
        self.wells.release(action)
        if action == "restart":
            self._restart_key.release()
        elif action in self._pressed_as:
            seat, move = self._move_for(action)
            del self._pressed_as[action]
            if not (self.in_pit and move in self._pressed_as.values()):
                self.match.add(seat, Release(move))

    def point(self) -> None:
        self.wells.point()

    def click(self, button: str, down: bool) -> None:
        if button == "mouse1" and down and (action := self.slot.action_at(self.app.pointer_on_page)):
            self.press(action)
        elif button == "mouse1":
            self.wells.grab(down)
        elif button == "mouse3" and down:
            self.pause()

    def _move_for(self, action: str) -> tuple[int, Action]:
        """A key keeps its meaning for as long as it is down, even if the camera goes round meanwhile."""
        name, _, seat = action.partition(" ")
        return int(seat or 0), self._pressed_as.setdefault(
            action, facing_away(MOVES[name], self.wells.first.quarters)
        )

    # Time

    def tick(self) -> None:
        self._restart_key.tick()
        self.play_a_tick()
        word = self.countdown_word()
        if word != self._word:
            self._word = word
            self.app.sounds.play("count" if word else "go")
        self.after_change()

    def play_a_tick(self) -> None:
        self.match.tick()

    def lose_time(self, ticks: int) -> None:
        if ticks and self.session.mode.race and not self.session.mode.practice:
            self.match.add_to_all(Stall(ticks))

    def lose_focus(self) -> None:
        self.pause()

    def pause(self) -> None:
        self.stop_the_clock()

        def keys() -> list[Hint]:
            return [*self.key_hints(0), *comfort_hints(self.app, self.keymap)] if self.people == 1 else []

        self.app.push(
            PauseScreen(
                self.app,
                self.session.game,
                self.own_keys,
                self.resume,
                self.restart,
                self.finish,
                self.pause_rows,
                keys,
            )
        )

    def let_go(self) -> None:
        """Before another screen comes on top, which would get the keys' release."""
        self._restart_key.release()
        self.wells.let_go()

    def stop_the_clock(self) -> None:
        self.let_go()
        self.match.add_to_all(Pause())

    def resume(self) -> None:
        self._first_countdown = False
        self.count_in(SHORT_COUNTDOWN)

    def count_in(self, ticks: int) -> None:
        """Keys that are already down charge through it, like any pressed in it."""
        self._pressed_as.clear()
        for timeline in self.match.timelines[: self.people]:
            if timeline.session.game.handling != self.app.settings.handling:
                timeline.add(self.app.settings.handling)
        self.match.add_to_all(Countdown(ticks))
        for action in self.app.keyboard.held(self.app.keymaps[self.keymap]) if ticks else ():
            if action.partition(" ")[0] in MOVES:
                seat, move = self._move_for(action)
                self.match.add(seat, Prime(move))

    def countdown_word(self) -> str:
        left = self.session.countdown
        if not left:
            return ""
        return str(-(-left * 3 // FULL_COUNTDOWN)) if self._first_countdown else "READY"

    def restart(self) -> None:
        if self.recorder:
            self.recorder.abandon()
        self.attach(self.new_timelines())
        self.resume()

    def finish(self) -> None:
        self.match.add(0, Stop("given_up"))
        self.show_result()

    # Showing

    def restyle(self) -> None:
        self.wells.restyle()
        self._earnings = Earnings(self.app.assets, self.setup.ruleset)
        self._credited = self._earned()

    def lay_out(self) -> None:
        self.wells.lay_out()
        pause = [pause_hint(self.app, self.keymap)] * (self.people == 1)
        self._keys = [[*self.key_hints(seat), *pause] for seat in range(self.people)] + [[]]
        self._foot = None

    def draw(self, covered: bool) -> None:
        app, session = self.app, self.session
        effort = AT_LEISURE if covered else IN_A_COUNTDOWN if session.countdown else IN_PLAY
        sessions = [timeline.session for timeline in self.match.timelines]
        self.wells.draw(
            sessions, self.players, effort, concealed=session.paused and not session.mode.practice
        )
        word = "" if covered else self.countdown_word()
        for view, keys in zip(self.wells.views, self._keys, strict=False):
            view.countdown.draw(word, keys if self._first_countdown else (), view.fonts, app.now)
        self._draw_foot(covered)
        app.notice.stand("" if covered or word else self.advice(), app.fonts)
        if self.recorder:
            self.recorder.save_if_due(app.now)

    def close(self) -> None:
        if self.recorder:
            self.recorder.suspend()
        self.wells.close()
        self.slot.node.remove_node()

    def foot_words(self) -> str:
        return ""

    def _draw_foot(self, covered: bool) -> None:
        app, showing = self.app, (covered, self.foot_words(), self.coach.is_teaching)
        if showing != self._foot:
            self._foot, sheet, hints = showing, app.sheet(), [] if covered else self.foot_hints()
            if hints:
                foot_bar.foot_bar(sheet, app.stage.page, hints, 9 * len(showing[1]))
                foot_bar.foot_words(sheet, app.stage.page, showing[1])
            self.slot.show(sheet if hints else None)
            app.notice.lift = foot_bar.HEIGHT * bool(hints or (covered and app.notice.lift))

    # What comes of a move

    def on_event(self, seat: int, event: events.Event) -> None:
        self.wells.views[seat].on_event(event)
        if seat >= self.people:
            return
        self.app.sounds.on_event(event)
        self.coach.on_event(event)
        if isinstance(event, events.Cleared):
            earned = self._earned()
            self.app.valleys.earn(earned - self._credited)
            self._credited = earned

    def after_change(self) -> None:
        session = self.session
        if self.routes.game_trace:
            self.routes.game_trace.note(observe(session.game))
        if session.outcome and not session.mode.practice:
            self.show_result()
        elif len(session.splits) > self._splits_told:
            self._splits_told = len(session.splits)
            self._announce_split(self._splits_told)

    def show_result(self) -> None:
        self.let_go()
        if self.routes.game_trace:
            self.routes.game_trace.note(observe(self.session.game))
        if self.session.outcome in ("goal", "time_up", "won"):
            self.app.sounds.play("goal")
        if self.recorder:
            self.recorder.finish()
            # Or a kill just now would leave a game that could be finished, and make its record, twice.
            self.app.profile.replays.wait()
        self.app.push(ResultScreen(self, self._credited))

    def _earned(self) -> Counter[Block]:
        return self._earnings.of(timeline.session for timeline in self.match.timelines[: self.people])

    def _announce_split(self, number: int) -> None:
        ticks = self.session.splits[number - 1]
        words = f"{number * ROWS_A_SPLIT} rows in {clock_face(ticks, 2)}"
        for best in records.best(records.table_for(self.app.profile.records.records, self.setup))[:1]:
            for then in best.splits[number - 1 : number]:
                way = "behind" if ticks > then else "ahead of"
                words += f", {abs(ticks - then) / TICKS_PER_SECOND:.2f} s {way} your best"
        self.app.notify(words, seconds=3.5)
