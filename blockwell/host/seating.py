"""Finds the controller for each seat that no person plays."""

from collections.abc import Mapping

from msgspec import structs

from blockwell.bots.batch.bot import search_for
from blockwell.bots.own_opening import OwnOpening
from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Search
from blockwell.bots.strengths import BotFile, Pace
from blockwell.errors import InputError
from blockwell.formats.typed import choose
from blockwell.i18n import _
from blockwell.play.controller import Controller
from blockwell.play.modes import Mode
from blockwell.play.setup import BuiltInBot, ExternalBot, MatchSetup, Seat
from blockwell.store.course import load_challenge
from blockwell.store.modes import rules_of
from blockwell.tbp.client import TbpBot

PROGRAM_PACE = "keen"
"""The strength at whose pace a bot program plays a match, unless another is asked for."""


def seats_for(mode: Mode, bots: BotFile, pace: float | None = None) -> tuple[Seat, ...]:
    """Return a seat for the player, and one for each of the mode's own opponents."""
    strengths = [
        choose(name, bots.strengths, "strength", f"{mode.name}: opponents") for name in mode.opponents
    ]
    rivals = (Seat(bots.strengths[name].title, BuiltInBot(name, pace), aim="random") for name in strengths)
    return Seat(aim="random"), *rivals


def challenge_setup(name: str, bots: BotFile) -> MatchSetup:
    """Return a game of one of the Journey's challenges, each of which names its own rules."""
    file = load_challenge(name)
    ruleset = rules_of(file)
    assert ruleset
    setup = file.setup(ruleset)
    return setup.with_seats(seats_for(setup.mode, bots))


class Seating:
    """Makes the controllers of a match.

    A `Playthrough` or a command calls it for each game. It starts no program itself: a seat for one can be
    filled only if the command line has started that program and handed it over.
    """

    def __init__(
        self,
        bots: BotFile,
        programs: Mapping[int, TbpBot] | None = None,
        pace: Pace | None = None,
    ) -> None:
        """`programs` are by seat.

        With a `pace`, every bot keeps to that in place of its own, and thinks in no game time.
        That is only for matches with no window, since it would hold up a frame.
        """
        self._bots = bots
        self._programs = programs or {}
        self._pace = pace

    def controllers_for(self, setup: MatchSetup) -> dict[int, Controller]:
        """Return the controllers by seat. The setup must have its seed."""
        controllers: dict[int, Controller] = {}
        for number, seat in enumerate(setup.seats):
            if isinstance(seat.player, BuiltInBot | ExternalBot):
                controllers[number] = self._pilot(setup, number, seat.player)
        return controllers

    def pilot_for(self, setup: MatchSetup, number: int) -> Controller:
        """Return the controller of one seat, in which our own bot sits. Its noise is that seat's alone."""
        player = setup.seats[number].player
        assert isinstance(player, BuiltInBot)
        return self._pilot(structs.replace(setup, seed=(setup.seed or 0) + 8 * number), number, player)

    def _pilot(self, setup: MatchSetup, number: int, player: BuiltInBot | ExternalBot) -> Pilot:
        search: Search
        if isinstance(player, ExternalBot) and number in self._programs:
            search = self._programs[number]
            # With no window a program is waited for, so that the time it takes is not game time.
            takes_time = not self._programs[number].waits
        elif isinstance(player, BuiltInBot) and player.strength in self._bots.all_strengths:
            # Two bots of one strength get the same pieces, so only different noise can tell them apart.
            twins_before = sum(seat.player == player for seat in setup.seats[:number])
            seed = (setup.seed or 0) + twins_before
            strength = self._bots.all_strengths[player.strength]
            search = search_for(strength, setup.rules_in_force(), self._bots, seed)
            if twins_before and len(setup.seats) > 2:
                search = OwnOpening(search, self._bots, strength, seed)
            takes_time = True
        else:
            cause = _("{name} is not here to play on, but the match can be watched in Replays")
            raise InputError(cause.format(name=setup.seats[number].name))
        if self._pace is not None:
            return Pilot(search, self._pace, takes_time=False)
        if player.pace:
            return Pilot(search, Pace.steady(player.pace), takes_time)
        return Pilot(search, self._bots.all_strengths[player.strength].pace, takes_time)
