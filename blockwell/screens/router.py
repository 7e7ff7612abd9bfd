"""Opens each screen, with all that it needs."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from blockwell.analysis.review.findings import Kind, Mistake
from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.formats.draft import Draft
from blockwell.formats.fumen import FumenPage
from blockwell.formats.replay import Replay
from blockwell.host.playthrough import Playthrough
from blockwell.host.seating import Seating, challenge_setup
from blockwell.host.workbench import Workbench
from blockwell.i18n import _
from blockwell.play.setup import MatchSetup, Seat
from blockwell.play.timeline import Moment, Timeline
from blockwell.screens.editor.editor import EditorScreen
from blockwell.screens.front.picker import PickerScreen
from blockwell.screens.front.title import TitleScreen
from blockwell.screens.game.aid import Aid
from blockwell.screens.game.aiming import Aiming
from blockwell.screens.game.challenge import KeyReminder, WrittenHint
from blockwell.screens.game.coach import Coach
from blockwell.screens.game.goals import GoalNotes
from blockwell.screens.game.hints import SolverHints
from blockwell.screens.game.lesson import PitLesson
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.game.practice import PracticeTools
from blockwell.screens.game.result import ResultScreen
from blockwell.screens.game.retry import Retry
from blockwell.screens.game.splits import SplitTimes
from blockwell.screens.game.tracing import Tracing
from blockwell.screens.journey.map import JourneyScreen
from blockwell.screens.replays.review import ReviewScreen
from blockwell.screens.replays.viewer import ViewerScreen
from blockwell.screens.valley.valley import ValleyScreen
from blockwell.store.replays import load_replay
from blockwell.store.trace import Trace
from blockwell.valley.tools import Stamp
from blockwell.valley.world import Valley, ValleyId

if TYPE_CHECKING:
    from blockwell.net.client import Client
    from blockwell.net.hosting import OwnServer
    from blockwell.screens.online.stay import Stay


class Router:
    """The `Routes` of the window, and the only code that knows every screen.

    Commands call it to open the first screen, and screens call it to go on. It closes the old screens before
    it makes a new one, since they share the camera, and remembers how to open them again for `leave`.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._ways_back: list[Callable[[], None]] = []
        """For each place that the player came through, latest last, what opens it again as it was left."""
        self._home = app.valleys.home
        """The valley that stood behind the game when the player last went into one."""
        self._stay: Stay | None = None
        self.game_trace: Trace | None = None
        self.valley_trace: Trace | None = None

    def title(self) -> None:
        self._ways_back.clear()
        self._open_title()
        self._stay = None
        self._app.set_background(None)

    def picker(self) -> None:
        self.title()
        self._app.push(PickerScreen(self._app, self))

    def journey(self, played: str = "") -> None:
        self.title()
        self._app.push(JourneyScreen(self._app, self, played))

    def challenge(self, name: str) -> None:
        setup = challenge_setup(name, self._app.config.bot)
        if setup.ruleset.size.is_pit and not self._app.settings.game.pit_taught:
            self.lesson(setup)
        else:
            self.play(setup)
        # However many challenges are played in a row, one step leads back to the map.
        self._ways_back = [partial(self.journey, name)]

    # The online screens are imported late, so that a player who stays alone never loads the network's code.

    def online(self) -> None:
        from blockwell.screens.online.entrance import OnlineScreen

        self.title()
        self._app.push(OnlineScreen(self._app, self))

    def enter_a_room(self, client: "Client", server: "OwnServer | None" = None) -> None:
        from blockwell.screens.online.stay import Stay

        self._stay = Stay(self._app, self, client, server)
        self._app.set_background(self._stay)
        self.room()

    def room(self) -> None:
        from blockwell.screens.online.room import RoomScreen

        assert self._stay
        self._ways_back = [self.room]
        self._open_title()
        self._app.push(RoomScreen(self._app, self, self._stay))

    def online_round(self) -> None:
        from blockwell.screens.online.round import RoundScreen

        assert self._stay
        self._ways_back = [self.room]
        self._app.clear()
        screen = RoundScreen(self._app, self, self._stay, self._tracing())
        self._app.push(screen)
        screen.count_down()

    def editor(self, draft: Draft | None = None, path: Path | None = None) -> None:
        bench = Workbench(draft or Draft(_("My puzzle")), path)
        self._remember_the_way_back()
        self._open_editor(bench)

    def try_out(self, setup: MatchSetup) -> None:
        play = Playthrough.begin(setup, self._app.config, self._app.profile, guided=True)
        self._remember_the_way_back()
        self._open_game(play).count_down()

    def play(
        self, setup: MatchSetup, pages: Sequence[FumenPage] = (), seating: Seating | None = None
    ) -> None:
        """`pages` and `seating` are for the command line, which can name a fumen or a bot program."""
        play = Playthrough.begin(setup, self._app.config, self._app.profile, seating, pages)
        if pages and not setup.mode.only_practice:
            words = _("From a fumen, {mode} is played as practice: it has no goal and sets no record.")
            self._app.notify(words.format(mode=setup.mode.shown(setup.mode.title)), seconds=8)
        elif (
            setup.seed is not None
            and setup.to_beat is None
            and not setup.is_practice
            and setup.mode.ranking != "none"
        ):
            words = _("You chose seed {seed}. Games on chosen seeds have their own records.")
            self._app.notify(words.format(seed=setup.seed), seconds=4)
        self._remember_the_way_back()
        self._open_game(play).count_down()

    def lesson(self, then: MatchSetup) -> None:
        lesson = PitLesson(self._app, lambda: self._app.show_errors_of(lambda: self.play(then)))
        play = Playthrough.begin(lesson.setup, self._app.config, self._app.profile, guided=True)
        self._remember_the_way_back()
        self._open_game(play, [lesson, *self._tracing()])
        self._app.notify(_("First comes a short lesson in the pit's moves. Your game follows it."), seconds=3)

    def resume(self, path: Path) -> None:
        def load_and_open() -> None:
            play = Playthrough.resume(path, self._app.config, self._app.profile)
            self._warn_of(play.mismatch)
            # The menus that offered this game would go on offering it after it had been finished.
            self._ways_back = [self._open_title]
            self._open_game(play).pause()

        self._app.show_errors_of(load_and_open)

    def take_over(self, timeline: Timeline) -> None:
        play = Playthrough.take_over(timeline, self._app.config, self._app.profile)
        self._remember_the_way_back()
        self._open_game(play)
        self._app.notify(_("From here on this is practice: it has no goal, and earns nothing."), seconds=4)

    def take_over_a_match(self, timelines: Sequence[Timeline], seat: int) -> None:
        play = Playthrough.take_over_a_match(timelines, seat, self._app.config, self._app.profile)
        self._remember_the_way_back()
        self._open_game(play).count_down()

    def race(self, recorded: Timeline) -> None:
        play = Playthrough.race(recorded, self._app.config, self._app.profile)
        self._remember_the_way_back()
        self._open_game(play).count_down()

    def race_file(self, path: Path) -> None:
        self._app.show_errors_of(lambda: self.race(load_replay(path).timelines[0]))

    def try_again(self, timeline: Timeline, mistake: Mistake) -> None:
        before = timeline.standing_at(mistake.move.moment)
        play = Playthrough.take_over(before, self._app.config, self._app.profile, mistake.reason.better)
        self._remember_the_way_back()
        retry = Retry(self.leave, is_about_keys=mistake.reason.kind is Kind.FINESSE)
        self._open_game(play, [retry, PracticeTools(self._app), *self._tracing()])

    def watch(
        self,
        timelines: Sequence[Timeline],
        seats: Sequence[Seat],
        paused_at: Moment | None = None,
        seat: int | None = None,
    ) -> None:
        self._remember_the_way_back()
        self._open_viewer(timelines, seats, paused_at, timelines[0].setup.own_seat if seat is None else seat)

    def review(self, timelines: Sequence[Timeline], seats: Sequence[Seat]) -> None:
        self._app.push(ReviewScreen(self._app, self, timelines, seats))

    def watch_replay(self, replay: Replay) -> None:
        self.watch(replay.timelines, replay.summary.seats)
        self._warn_of(replay.mismatch)

    def watch_file(self, path: Path) -> None:
        self._app.show_errors_of(lambda: self.watch_replay(load_replay(path)))

    def valley(self, name: ValleyId | None = None, opened: Valley | Stamp | None = None) -> None:
        valleys = self._app.valleys
        if isinstance(opened, Valley):
            name = valleys.adopt(opened)
        if not any(isinstance(screen, ValleyScreen) for screen in self._app.screens):
            self._home = valleys.home
        self._remember_the_way_back()
        self._app.clear()
        self._app.village.raise_the_sites()
        screen = ValleyScreen(self._app, self, valleys.visit(name or valleys.home.name), self.valley_trace)
        self._app.push(screen)
        if isinstance(opened, Stamp):
            screen.work.keep_stamp(opened)
        elif opened:
            words = _("This is {name}, and you can build in it for free. Your own valleys are in the menu.")
            self._app.notify(words.format(name=opened.title), seconds=8)

    @property
    def leaving_quits(self) -> bool:
        return not self._ways_back

    def leave(self) -> None:
        if (home := self._app.valleys.home) is not self._home and isinstance(
            self._app.screens[0], ValleyScreen
        ):
            words = _("{name} now stands behind your games. You can change that under Settings, Video.")
            self._app.notify(words.format(name=home.title), seconds=8)
        if self._ways_back:
            self._ways_back.pop()()
        else:
            self._app.quit()

    def _remember_the_way_back(self) -> None:
        """Note how to open the present screens again.

        Nothing is noted for a screen that the next one replaces: a valley, or a lesson that leads to its
        game.
        """
        if way := self._way_to(self._app.screens):
            self._ways_back.append(way)

    def _way_to(self, screens: Sequence[Screen]) -> Callable[[], None] | None:
        match screens:
            case [PlayScreen() as screen, *_menus] if screen.play.match.is_online:
                return self.room
            case [*under, ReviewScreen() as review]:
                return partial(self._open_review, self._way_to(under) or self._open_title, review)
            case [TitleScreen() as title, *menus]:
                return partial(self._open_title, title.chosen, menus)
            case [PlayScreen() as screen, ResultScreen() as result]:
                return partial(self._open_result, screen.play, screen.aids, result.chosen)
            case [EditorScreen() as editor, *_menus]:
                return partial(self._open_editor, editor.bench, editor.chosen)
            case [ViewerScreen() as viewer, *_menus]:
                return partial(
                    self._open_viewer, viewer.all_timelines, viewer.seats, viewer.timeline.now, viewer.seat
                )
        return None

    def _open_review(self, open_what_is_under: Callable[[], None], review: ReviewScreen) -> None:
        open_what_is_under()
        self._app.push(review)

    def _open_title(self, chosen: int = 0, menus: Sequence[Screen] = ()) -> None:
        self._app.clear()
        self._app.village.raise_the_sites()
        title = TitleScreen(self._app, self)
        title.chosen = chosen
        for screen in (title, *menus):
            self._app.push(screen)

    def _open_editor(self, bench: Workbench, chosen: int = 0) -> None:
        self._app.clear()
        editor = EditorScreen(self._app, self, bench)
        editor.chosen = chosen
        self._app.push(editor)

    def _open_result(self, play: Playthrough, aids: Sequence[Aid], chosen: int) -> None:
        result = self._open_game(play, aids).show_result()
        result.chosen = chosen
        result.skip_the_wait()

    def _open_viewer(
        self, timelines: Sequence[Timeline], seats: Sequence[Seat], paused_at: Moment | None, seat: int
    ) -> None:
        self._app.clear()
        self._app.push(ViewerScreen(self._app, self, timelines, seats, paused_at, seat))

    def _tracing(self) -> list[Aid]:
        return [Tracing(self.game_trace)] if self.game_trace else []

    def _aids_for(self, play: Playthrough) -> list[Aid]:
        aids: list[Aid] = [GoalNotes()]
        if play.is_a_challenge:
            aids.append(KeyReminder())
        elif len(play.setup.people) == 1:
            aids.append(Coach(self._app, play.setup.rules_in_force()))
        if play.practice:
            aids.append(PracticeTools(self._app))
        else:
            if play.setup.mode.hint:
                aids.append(WrittenHint(self._app, self._show_me if play.is_a_challenge else None))
            if play.setup.mode_in_force().can_be_solved:
                aids.append(SolverHints(self._app, self._show_me))
        if len(play.setup.seats) > 2:
            aids.append(Aiming(self._app))
        if play.setup.mode.is_race:
            aids.append(SplitTimes(self._app))
        return [*aids, *self._tracing()]

    def _show_me(self) -> None:
        """Give up the game that is being played, and have its result show how it could have been won."""
        play = self._app.screens[0]
        assert isinstance(play, PlayScreen)
        play.give_up()
        result = self._app.screens[-1]
        assert isinstance(result, ResultScreen)
        result.show_me()

    def _open_game(self, play: Playthrough, aids: Sequence[Aid] | None = None) -> PlayScreen:
        self._app.clear()
        screen = PlayScreen(self._app, self, play, aids or self._aids_for(play))
        self._app.push(screen)
        return screen

    def _warn_of(self, mismatch: int | None) -> None:
        if mismatch is not None:
            words = _("From tick {tick:,} on, this game no longer plays as it was recorded.")
            self._app.notify(words.format(tick=mismatch), seconds=10)
