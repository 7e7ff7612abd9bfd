"""`blockwell match`: bots play each other without a window."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from blockwell.bots.strengths import Pace
from blockwell.cli.games import STRENGTHS, add_rules_arguments, bot_program, ruleset_for
from blockwell.cli.progress import progress_bar
from blockwell.cli.status import FINE
from blockwell.errors import InputError, plain
from blockwell.formats.result import result_line
from blockwell.formats.typed import choose
from blockwell.host.recorder import write_replay
from blockwell.host.seating import PROGRAM_PACE, Seating
from blockwell.play.goals import Threshold
from blockwell.play.match import Match
from blockwell.play.setup import MOST_SEATS, BuiltInBot, ExternalBot, MatchSetup, Seat
from blockwell.play.stats import Count
from blockwell.store.config import Config, load_config

HELP = "let 2 to 8 bots play each other without a window, and print the result"
TIME_LIMIT = Threshold(Count.SECONDS, 20 * 60)
"""Two careful bots could otherwise play for ever."""
MOST_GAMES = 100_000
SLOWEST_PACE, FASTEST_PACE = 0.1, 20


class _Command(NamedTuple):
    """Tells a --bot from a --strength in the one list that keeps their order."""

    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(players=[])
    parser.add_argument(
        "--strength",
        dest="players",
        action="append",
        metavar="S",
        help=f"seat our bot: {STRENGTHS}",
    )
    parser.add_argument(
        "--bot", dest="players", action="append", type=_Command, metavar="COMMAND", help="seat a bot program"
    )
    add_rules_arguments(parser)
    parser.add_argument("--games", type=int, default=1, metavar="N", help="how many to play (default: 1)")
    parser.add_argument("--seed", type=int, metavar="N", help="the first game's seed; each next one adds 1")
    parser.add_argument("--pace", type=float, metavar="P", help="hold every seat to P pieces a second")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay of the last game")


def run(arguments: argparse.Namespace) -> int:
    _check(arguments)
    config = load_config()
    ruleset = ruleset_for(arguments)
    mode = structs.replace(config.modes["versus"].setup(ruleset).mode, limits=(TIME_LIMIT,))
    seats = tuple(_seat(player, config) for player in arguments.players)
    setup = MatchSetup(ruleset, mode, arguments.seed, seats=seats).seeded()
    with ExitStack() as stack:
        programs = {
            number: stack.enter_context(bot_program(player.text, setup.ruleset, waits=True))
            for number, player in enumerate(arguments.players)
            if isinstance(player, _Command)
        }
        pace = None if arguments.pace is None else Pace(pieces_a_second=arguments.pace)
        seating = Seating(config.bot, programs, pace)
        if arguments.record:
            # A file that cannot be written is refused now, and not after all the games.
            write_replay(Match(setup), arguments.record)
        progress = stack.enter_context(progress_bar(arguments.games, "games"))
        for game in range(arguments.games):
            seed = (setup.seed or 0) + game
            match = _play(structs.replace(setup, seed=seed), seating)
            assert match.result is not None
            with progress.external_write_mode():
                print(result_line(match.result, seed), flush=True)
                for seat in match.result.seats:
                    if seat.fault:
                        print(plain(f"blockwell: {seat.fault}"), file=sys.stderr)
            progress.update()
        if arguments.record:
            write_replay(match, arguments.record)
    return FINE


def _check(arguments: argparse.Namespace) -> None:
    if not 2 <= len(arguments.players) <= MOST_SEATS:
        raise InputError(
            f"a match needs from 2 to {MOST_SEATS} bots, not {len(arguments.players)}; "
            "give --strength or --bot once for each"
        )
    if not 1 <= arguments.games <= MOST_GAMES:
        raise InputError("--games", f"must be from 1 to {MOST_GAMES:,}")
    if arguments.pace is not None and not SLOWEST_PACE <= arguments.pace <= FASTEST_PACE:
        raise InputError("--pace", f"must be from {SLOWEST_PACE} to {FASTEST_PACE} pieces a second")


def _seat(player: str | _Command, config: Config) -> Seat:
    if isinstance(player, _Command):
        return Seat(player=ExternalBot(PROGRAM_PACE))
    strength = choose(player, config.bot.strengths, "strength")
    return Seat(strength, BuiltInBot(strength))


def _play(setup: MatchSetup, seating: Seating) -> Match:
    match = Match(setup, seating.controllers_for(setup))
    while match.result is None:
        match.tick()
    return match
