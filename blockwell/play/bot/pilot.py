"""Pressing the keys for whatever does the thinking."""

from collections.abc import Generator, Iterator

from blockwell.play.bot.reach import Reach, Step
from blockwell.play.bot.strengths import Pace
from blockwell.play.bot.thinking import Choice, Thinker, is_instant
from blockwell.play.entries import Press, Release
from blockwell.play.timeline import Timeline
from blockwell.rules.actions import Action
from blockwell.rules.game import Game

MOST_DETOURS = 40
PATIENCE = 8
"""Ticks for which a piece that has landed may be left, since it will soon lock."""


class Pilot:
    def __init__(self, timeline: Timeline, thinker: Thinker, pace: Pace, takes_time: bool = True) -> None:
        """Thinking that `takes_time` goes one step a tick, so that it never holds up a frame."""
        self._timeline, self._thinker, self._pace, self._takes_time = timeline, thinker, pace, takes_time
        self._playing: tuple[Game, int] | None = None
        self._work: Iterator[None] = iter(())

    def act(self) -> None:
        """Once before each tick."""
        session = self._timeline.session
        if session.is_running and session.game.piece:
            if self._playing != (session.game, session.game.pieces):
                self._playing, self._work = (session.game, session.game.pieces), self._place(session.game)
            next(self._work, None)

    def _place(self, game: Game) -> Iterator[None]:
        if Action.SOFT_DROP in game.keys.down:
            self._timeline.add(Release(Action.SOFT_DROP))
        choice = yield from self._choose(game)
        if choice and choice.holds:
            self._timeline.tap(Action.HOLD)
            yield from self._wait(game, self._pace.between_keys)
        if choice:
            yield from self._steer(game, choice)
        yield from self._wait(game, self._pace.before_the_drop)
        if Action.HARD_DROP in game.ruleset.actions:
            self._timeline.tap(Action.HARD_DROP)
        else:
            self._timeline.tap(Action.SONIC_DROP)
            self._timeline.add(Press(Action.SOFT_DROP))

    def _choose(self, game: Game) -> Generator[None, None, Choice | None]:
        choice, began = None, game.ticks
        for choice in self._thinker.think(self._timeline.session):
            if self._takes_time:
                if choice and _has_landed(game) and game.ticks - began >= PATIENCE:
                    break
                yield
        yield from self._wait(game, self._pace.thinking - (game.ticks - began))
        return choice

    def _steer(self, game: Game, choice: Choice) -> Iterator[None]:
        """The piece may fall between two keys, and then the way is found again."""
        for _ in range(MOST_DETOURS):
            way = self._way(game, choice)
            for step in way:
                if game.piece != step.before:
                    break
                self._timeline.tap(step.action)
                yield from self._wait(game, self._pace.between_keys)
            else:
                return

    def _way(self, game: Game, choice: Choice) -> list[Step]:
        """A place that is now out of reach gives way to the lowest that is not."""
        if game.piece is None:
            return []
        moves, wanted = self._thinker.moves, choice.piece
        reach = Reach(moves, game.well.bits, game.piece, is_instant(game))
        way = reach.way_to(wanted, by_a_turn=True) if choice.spins else None
        if way is None and (way := reach.way_to(wanted)) is None:
            places = [
                moves.piece_at(reach.shape, facing.number, index) for facing, index, _ in reach.landings()
            ]
            lowest = min(
                places,
                key=lambda piece: (piece.y + piece.facing.height, abs(piece.x - wanted.x)),
                default=None,
            )
            way = reach.way_to(lowest) if lowest else None
        return way or []

    def _wait(self, game: Game, ticks: int) -> Iterator[None]:
        for waited in range(ticks):
            if waited >= PATIENCE and _has_landed(game):
                return
            yield


def _has_landed(game: Game) -> bool:
    return game.piece is not None and game.well.is_resting(game.piece)
