"""Presses the keys that bring each piece to the place that a search has chosen."""

import math
from collections.abc import Callable, Generator, Iterator

from blockwell.bots.reach import Reach, Step
from blockwell.bots.search import ForfeitError, Placement, Search
from blockwell.bots.strengths import THINKING_TICKS, Pace
from blockwell.play.controller import SeatView
from blockwell.play.entries import Input, Press, Release, Resign
from blockwell.rules.actions import Action
from blockwell.rules.units import TICKS_PER_SECOND

MOST_DETOURS = 40
USUAL_KEYS = 5
MOST_STEPS_A_TICK = 5
PATIENCE = 8
"""A piece that has landed will soon lock, so it is left alone for no more than so many ticks."""


class Pilot:
    """The `Controller` of every bot, our own or a program.

    A match calls `act` before each tick. The work on one piece is a generator that pauses wherever a tick
    must pass, so the pilot needs no thread, and a match of our own bots is the same on any machine.
    """

    def __init__(self, search: Search, pace: Pace, takes_time: bool = True) -> None:
        """A search that `takes_time` does a little in each tick, so that it never holds up a frame."""
        self._search = search
        self._pace = pace
        self._takes_time = takes_time
        self._steps_a_piece = 0
        """How many steps the search took for the last piece."""
        self._piece_number: int | None = None
        self._work: Iterator[None] = iter(())

    @property
    def name(self) -> str:
        return self._search.name

    def act(self, view: Callable[[], SeatView], send: Callable[[Input], None]) -> None:
        self._look = view
        self._send = send
        self._seen = view()
        if self._seen.piece is None:
            return
        if self._piece_number != self._seen.pieces:
            self._piece_number = self._seen.pieces
            self._work = self._place()
        try:
            next(self._work, None)
        except ForfeitError as error:
            send(Resign(str(error)))

    def stop(self) -> None:
        self._search.stop()

    def close(self) -> None:
        self._search.close()

    def _place(self) -> Iterator[None]:
        if Action.SOFT_DROP in self._seen.keys_down:
            self._send(Release(Action.SOFT_DROP))
        # It looks as late as it can, so as to know of the rows that have been sent meanwhile.
        ticks_needed = self._thinking_ticks() + USUAL_KEYS * self._pace.between_keys
        yield from self._wait(self._ticks_until_due() - ticks_needed)
        placement = yield from self._choose()
        if placement:
            if placement.holds:
                self._tap(Action.HOLD)
                yield from self._wait(self._pace.between_keys)
            yield from self._steer(placement)
        yield from self._wait(max(self._pace.before_the_drop, self._ticks_until_due()))
        if Action.HARD_DROP in self._search.moves.ruleset.actions:
            self._tap(Action.HARD_DROP)
        else:
            self._tap(Action.SONIC_DROP)
            self._send(Press(Action.SOFT_DROP))

    def _ticks_until_due(self) -> int:
        if not self._pace.pieces_a_second:
            return 0
        due = math.ceil((self._seen.pieces + 1) * TICKS_PER_SECOND / self._pace.pieces_a_second)
        return due - self._seen.ticks

    def _thinking_ticks(self) -> int:
        """Return the ticks over which a search is spread so as to keep to the rate, or 0 if there is none."""
        if not (self._takes_time and self._pace.pieces_a_second):
            return 0
        return min(max(self._ticks_until_due() - 1, 1), THINKING_TICKS)

    def _choose(self) -> Generator[None, None, Placement | None]:
        best = None
        began = self._seen.ticks
        ticks = self._thinking_ticks()
        steps_a_tick = min(max(self._steps_a_piece / ticks, 1), MOST_STEPS_A_TICK) if ticks else 1
        for steps, placements in enumerate(self._search.analyse(self._seen), 1):
            self._steps_a_piece = steps
            if placements:
                best = placements[0].placement
            if self._takes_time and steps >= (self._seen.ticks - began + 1) * steps_a_tick:
                if best and self._seen.has_landed and self._seen.ticks - began >= PATIENCE:
                    break
                yield
        yield from self._wait(self._pace.thinking - (self._seen.ticks - began))
        return best

    def _steer(self, placement: Placement) -> Iterator[None]:
        """Press the keys of the shortest way. If the piece falls between two keys, find the way again."""
        for _ in range(MOST_DETOURS):
            for step in self._way_to(placement):
                if self._seen.piece != step.before:
                    break
                self._tap(step.action)
                yield from self._wait(self._pace.between_keys)
            else:
                return

    def _way_to(self, placement: Placement) -> list[Step]:
        """Find the keys for a placement or, if it is now out of reach, for the lowest place that is not."""
        seen, moves, wanted = self._seen, self._search.moves, placement.piece
        if seen.piece is None:
            return []
        reach = Reach(moves, seen.blocks, seen.piece, seen.is_instant)
        way = reach.way_to(wanted, by_a_turn=True) if placement.spins else None
        if way is None:
            way = reach.way_to(wanted)
        if way is None:
            places = [
                moves.piece_at(reach.shape, facing.number, index) for facing, index, _ in reach.landings()
            ]
            if places:
                lowest = min(
                    places, key=lambda piece: (piece.y + piece.facing.height, abs(piece.x - wanted.x))
                )
                way = reach.way_to(lowest)
        return way or []

    def _tap(self, action: Action) -> None:
        self._send(Press(action))
        self._send(Release(action))
        self._seen = self._look()

    def _wait(self, ticks: int) -> Iterator[None]:
        for waited in range(ticks):
            if waited >= PATIENCE and self._seen.has_landed:
                return
            yield
