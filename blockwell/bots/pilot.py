"""Pressing the keys for whatever does the thinking."""

from collections.abc import Generator, Iterator

from blockwell.bots.reach import Reach, Step
from blockwell.bots.search import Placement, Search, is_instant
from blockwell.bots.strengths import Pace
from blockwell.play.entries import Press, Release
from blockwell.play.timeline import Timeline
from blockwell.rules.actions import Action
from blockwell.rules.game import Game

MOST_DETOURS = 40
PATIENCE = 8
"""Ticks for which a piece that has landed may be left, since it will soon lock."""


class Pilot:
    def __init__(self, timeline: Timeline, search: Search, pace: Pace, takes_time: bool = True) -> None:
        """Thinking that `takes_time` goes one step a tick, so that it never holds up a frame."""
        self._timeline, self._search, self._pace, self._takes_time = timeline, search, pace, takes_time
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
        placement = yield from self._choose(game)
        if placement and placement.holds:
            self._timeline.tap(Action.HOLD)
            yield from self._wait(game, self._pace.between_keys)
        if placement:
            yield from self._steer(game, placement)
        yield from self._wait(game, self._pace.before_the_drop)
        if Action.HARD_DROP in game.ruleset.actions:
            self._timeline.tap(Action.HARD_DROP)
        else:
            self._timeline.tap(Action.SONIC_DROP)
            self._timeline.add(Press(Action.SOFT_DROP))

    def _choose(self, game: Game) -> Generator[None, None, Placement | None]:
        placement, began = None, game.ticks
        for placement in self._search.think(self._timeline.session):
            if self._takes_time:
                if placement and _has_landed(game) and game.ticks - began >= PATIENCE:
                    break
                yield
        yield from self._wait(game, self._pace.thinking - (game.ticks - began))
        return placement

    def _steer(self, game: Game, placement: Placement) -> Iterator[None]:
        """The piece may fall between two keys, and then the way is found again."""
        for _ in range(MOST_DETOURS):
            way = self._way(game, placement)
            for step in way:
                if game.piece != step.before:
                    break
                self._timeline.tap(step.action)
                yield from self._wait(game, self._pace.between_keys)
            else:
                return

    def _way(self, game: Game, placement: Placement) -> list[Step]:
        """A place that is now out of reach gives way to the lowest that is not."""
        if game.piece is None:
            return []
        moves, wanted = self._search.moves, placement.piece
        reach = Reach(moves, game.well.bits, game.piece, is_instant(game))
        way = reach.way_to(wanted, by_a_turn=True) if placement.spins else None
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
