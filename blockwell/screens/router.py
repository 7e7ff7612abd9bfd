"""The ways from one screen to another."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import Player, Replay
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Timeline
from blockwell.screens.front.title import TitleScreen
from blockwell.screens.game.lesson import LessonScreen
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.game.practice import PracticeScreen
from blockwell.screens.game.versus import A_FRIEND, VersusScreen
from blockwell.screens.replays.list import ReplaysScreen
from blockwell.screens.replays.viewer import ViewerScreen
from blockwell.screens.valley.valley import ValleyScreen
from blockwell.store.replays import load_replay
from blockwell.store.trace import Trace
from blockwell.tbp.client import TbpBot
from blockwell.valley.world import ValleyId


class Routes:
    def __init__(self, app: App) -> None:
        self._app = app
        self._has_title = False
        self.game_trace: Trace | None = None
        self.valley_trace: Trace | None = None

    def title(self) -> None:
        self._has_title = True
        self._app.clear()
        self._app.push(TitleScreen(self._app, self))

    def play(self, setup: MatchSetup, pages: Sequence[FumenPage] = ()) -> None:
        self._open(lambda: self._screen_for(setup, pages)).start()

    def lesson(self, then: MatchSetup) -> None:
        self._open(lambda: LessonScreen(self._app, self, then)).start()

    def to_match(self, setup: MatchSetup, rival: str, guest: TbpBot | None = None) -> None:
        self._open(lambda: VersusScreen(self._app, self, setup, rival, guest)).start()

    def take_over(self, timeline: Timeline) -> None:
        setup = structs.replace(timeline.setup, mode=timeline.setup.mode.as_practice())
        self._open(lambda: PracticeScreen(self._app, self, setup, origin=timeline)).start()

    def resume(self, path: Path) -> None:
        """A suspended game, exactly as it was left, and paused."""
        app = self._app

        def load_and_open() -> None:
            summary, timelines, study = self._warned_of(load_replay(path))
            setup, rival = structs.replace(timelines[0].setup, seed=None), summary.players[-1]
            if len(timelines) == 1:
                screen = self._open(lambda: self._screen_for(setup))
            elif rival.bot in app.config.bot.strengths or rival == Player("Right"):
                screen = self._open(lambda: VersusScreen(app, self, setup, rival.bot or A_FRIEND))
            else:
                raise InputError(
                    f"{rival.name} is not here to play on, but the match can be watched in Replays"
                )
            screen.attach(timelines, path)
            if isinstance(screen, PracticeScreen):
                screen.recall(study)
            screen.pause()

        app.show_errors_of(load_and_open)

    def watch(
        self,
        timelines: Sequence[Timeline],
        players: Sequence[Player],
        leave: Callable[[], None] | None = None,
    ) -> None:
        self._app.clear()
        self._app.push(ViewerScreen(self._app, self, timelines, players, leave or self.leave))

    def watch_replay(self, replay: Replay, leave: Callable[[], None] | None = None) -> None:
        self.watch(self._warned_of(replay).timelines, replay.summary.players, leave)

    def watch_file(self, path: Path) -> None:
        def back_to_the_list() -> None:
            self.title()
            self._app.push(ReplaysScreen(self._app, self))

        self._app.show_errors_of(lambda: self.watch_replay(load_replay(path), back_to_the_list))

    def valley(self, name: ValleyId | None = None) -> None:
        """Home, unless another is named."""
        self._app.clear()
        valley = self._app.valleys.visit(name or self._app.valleys.home.name)
        self._app.push(ValleyScreen(self._app, self, valley, self.valley_trace))

    def leave(self) -> None:
        """Back to where the player came in: the title, or the command line."""
        if self._has_title:
            self.title()
        else:
            self._app.quit()

    def _screen_for(self, setup: MatchSetup, pages: Sequence[FumenPage] = ()) -> PlayScreen:
        return (
            PracticeScreen(self._app, self, setup, pages)
            if setup.mode.practice
            else PlayScreen(self._app, self, setup)
        )

    def _open(self, make: Callable[[], PlayScreen]) -> PlayScreen:
        """The old screens go first, since they share the camera and the notice with the new one."""
        self._app.clear()
        self._app.push(screen := make())
        return screen

    def _warned_of(self, replay: Replay) -> Replay:
        if replay.mismatch is not None:
            self._app.notify(
                f"From tick {replay.mismatch:,} on, this game no longer plays as it was recorded.", seconds=10
            )
        return replay
