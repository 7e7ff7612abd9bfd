"""A match of eight wells, with none of its bots' thinking."""

from collections import defaultdict
from collections.abc import Callable
from itertools import count

from blockwell.app.app import App
from blockwell.bench.busy import WELL
from blockwell.host.seating import Seating
from blockwell.play.controller import Controller, SeatView
from blockwell.play.entries import Input, Press, Release
from blockwell.play.match import Match
from blockwell.play.setup import BuiltInBot, MatchSetup, Seat
from blockwell.play.timeline import Timeline
from blockwell.rules.position import Position
from blockwell.screens.game.play import PlayScreen
from blockwell.screens.router import Router
from blockwell.store.rulesets import load_ruleset


class _Recorded:
    """Presses the keys that a bot once pressed, so that a seat is busy without thinking."""

    name = ""

    def __init__(self, timeline: Timeline) -> None:
        self._keys: defaultdict[int, list[Press | Release]] = defaultdict(list)
        for frame, entry in zip(timeline.frames, timeline.entries, strict=True):
            if isinstance(entry, Press | Release):
                self._keys[frame].append(entry)
        self._frames = count()

    def act(self, view: Callable[[], SeatView], send: Callable[[Input], None]) -> None:
        for entry in self._keys[next(self._frames)]:
            send(entry)

    def stop(self) -> None:
        """It does nothing in the background."""

    def close(self) -> None:
        """It holds nothing but memory."""


class _RecordedSeating(Seating):
    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app.config.bot)
        self._match = match

    def controllers_for(self, setup: MatchSetup) -> dict[int, Controller]:
        return {seat: _Recorded(timeline) for seat, timeline in enumerate(self._match.timelines)}


class RecordedMatch:
    """A match of master bots in every seat, the player's too, which is played once unseen and then again."""

    def __init__(self, app: App, seats: int, ticks: int) -> None:
        self._app = app
        setup = (
            app.config.modes["versus"]
            .setup(load_ruleset("modern"), seed=1)
            .with_position(Position(WELL.layers[:8]))
        )
        bots = setup.with_seats([Seat("Master", BuiltInBot("master"), aim="random")] * seats)
        match = Match(bots, Seating(app.config.bot).controllers_for(bots))
        for _tick in range(ticks):
            match.tick()
        seated = bots.with_seats([Seat(aim="random"), *bots.seats[1:]])
        Router(app).play(seated, seating=_RecordedSeating(app, match))
        screen = app.screens[0]
        assert isinstance(screen, PlayScreen)
        self._screen = screen
        screen.wells.first.swing_in(0.01)

    def press_keys(self) -> None:
        """The seats press their own keys, so this only ends a pause."""
        if not self._screen.session.is_running:
            while self._app.screens[-1] is not self._screen:
                self._app.pop()
            self._screen.play.count_in(0)
