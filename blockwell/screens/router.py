"""Opens each screen, with all that it needs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from blockwell.app.app import App
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import Replay
from blockwell.host.playthrough import Playthrough
from blockwell.host.seating import Seating
from blockwell.i18n import _
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.timeline import Timeline
from blockwell.screens.front.title import TitleScreen
from blockwell.screens.game.aid import Aid
from blockwell.screens.game.coach import Coach
from blockwell.screens.game.lesson import PitLesson
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.game.practice import PracticeTools
from blockwell.screens.game.splits import SplitTimes
from blockwell.screens.game.tracing import Tracing
from blockwell.screens.replays.list import ReplaysScreen
from blockwell.screens.replays.viewer import ViewerScreen
from blockwell.screens.valley.valley import ValleyScreen
from blockwell.store.replays import load_replay
from blockwell.store.trace import Trace
from blockwell.valley.world import ValleyId


class Router:
    """The `Routes` of the window, and the only code that knows every screen.

    Commands call it to open the first screen, and screens call it to go on. It closes the old screens before
    it makes a new one, since they share the camera.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._has_title = False
        self.game_trace: Trace | None = None
        self.valley_trace: Trace | None = None

    def title(self) -> None:
        self._has_title = True
        self._app.clear()
        self._app.push(TitleScreen(self._app, self))

    def play(
        self, setup: MatchSetup, pages: Sequence[FumenPage] = (), seating: Seating | None = None
    ) -> None:
        """`pages` and `seating` are for the command line, which can name a fumen or a bot program."""
        play = Playthrough.begin(setup, self._app.config, self._app.profile, seating, pages)
        self._open_game(play, self._aids_for(play)).count_down()

    def lesson(self, then: MatchSetup) -> None:
        lesson = PitLesson(self._app, lambda: self.play(then))
        self._open_game(
            Playthrough.begin(lesson.setup, self._app.config, self._app.profile, guided=True), [lesson]
        )

    def resume(self, path: Path) -> None:
        def load_and_open() -> None:
            play = Playthrough.resume(path, self._app.config, self._app.profile)
            self._warn_of(play.mismatch)
            self._open_game(play, self._aids_for(play)).pause()

        self._app.show_errors_of(load_and_open)

    def take_over(self, timeline: Timeline) -> None:
        play = Playthrough.take_over(timeline, self._app.config, self._app.profile)
        self._open_game(play, self._aids_for(play))

    def watch(
        self, timelines: Sequence[Timeline], seats: Sequence[Seat], leave: Callable[[], None] | None = None
    ) -> None:
        self._app.clear()
        self._app.push(ViewerScreen(self._app, self, timelines, seats, leave or self.leave))

    def watch_replay(self, replay: Replay, leave: Callable[[], None] | None = None) -> None:
        self.watch(replay.timelines, replay.summary.seats, leave)
        self._warn_of(replay.mismatch)

    def watch_file(self, path: Path) -> None:
        def back_to_the_list() -> None:
            self.title()
            self._app.push(ReplaysScreen(self._app, self))

        self._app.show_errors_of(lambda: self.watch_replay(load_replay(path), back_to_the_list))

    def valley(self, name: ValleyId | None = None) -> None:
        self._app.clear()
        valley = self._app.valleys.visit(name or self._app.valleys.home.name)
        self._app.push(ValleyScreen(self._app, self, valley, self.valley_trace))

    def leave(self) -> None:
        if self._has_title:
            self.title()
        else:
            self._app.quit()

    def _aids_for(self, play: Playthrough) -> list[Aid]:
        aids: list[Aid] = []
        if len(play.setup.people) == 1:
            aids.append(Coach(self._app, play.setup.ruleset))
        if play.practice:
            aids.append(PracticeTools(self._app))
        if play.setup.mode.is_race:
            aids.append(SplitTimes(self._app))
        return aids

    def _open_game(self, play: Playthrough, aids: Sequence[Aid]) -> PlayScreen:
        if self.game_trace:
            aids = [*aids, Tracing(self.game_trace)]
        self._app.clear()
        screen = PlayScreen(self._app, self, play, aids)
        self._app.push(screen)
        return screen

    def _warn_of(self, mismatch: int | None) -> None:
        if mismatch is not None:
            words = _("From tick {tick:,} on, this game no longer plays as it was recorded.")
            self._app.notify(words.format(tick=mismatch), seconds=10)
