"""`blockwell play`, and `blockwell` alone."""

import argparse

from msgspec import structs

from blockwell.cli.games import add_game_arguments, programs_for, ruleset_for
from blockwell.cli.status import FINE
from blockwell.cli.windowed import add_trace_argument, window
from blockwell.errors import InputError, inside
from blockwell.formats.diagrams import position_on
from blockwell.formats.fumen import read_fumen
from blockwell.formats.typed import choose
from blockwell.host.seating import PROGRAM_PACE, Seating
from blockwell.play.modes import Mode
from blockwell.play.setup import BuiltInBot, ExternalBot, MatchSetup, Seat
from blockwell.store.config import Config, load_config
from blockwell.store.rulesets import check_is_modern

HELP = "go straight into a game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mode",
        metavar="M",
        help="endless (the default), marathon, sprint, ultra, dig, dig-18, dig-100, zen, practice or versus",
    )
    add_game_arguments(parser)
    parser.add_argument("--level", type=int, metavar="N", help="the level to start on")
    parser.add_argument(
        "--fumen", metavar="CODE", help="start from this fumen code or address, as practice in any mode"
    )
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config()
    ruleset = ruleset_for(arguments)
    mode = _mode(arguments, config)
    setup = MatchSetup(ruleset, mode, arguments.seed, arguments.level)
    if mode.attack:
        check_is_modern(ruleset, mode.name)
        setup = structs.replace(setup, seats=_seats(arguments, config))
    pages = []
    if arguments.fumen is not None:
        with inside("--fumen"):
            if mode.attack:
                raise InputError("is for practice, not for a match")
            if mode.rubble:
                raise InputError(f"has a stack of its own, so it cannot go with {mode.name}")
            pages = read_fumen(arguments.fumen)
            setup = setup.as_practice().with_position(position_on(pages, 0, ruleset))
    # A wrong level is refused before any window opens.
    setup.check()
    with (
        programs_for(arguments, ruleset, seat=1, waits=False) as programs,
        window(arguments, config) as (router, trace),
    ):
        router.game_trace = trace
        router.play(setup, pages, Seating(config.bot, programs))
    return FINE


def _mode(arguments: argparse.Namespace, config: Config) -> Mode:
    has_rival = arguments.bot is not None or arguments.strength is not None
    usual = "endless"
    if has_rival:
        usual = "versus"
    elif arguments.fumen is not None:
        usual = "practice"
    mode = config.modes[choose(arguments.mode or usual, config.modes, "mode")]
    if has_rival and not mode.attack:
        raise InputError("--bot and --strength go only with --mode versus")
    return mode


def _seats(arguments: argparse.Namespace, config: Config) -> tuple[Seat, Seat]:
    strengths = config.bot.strengths
    usual = next(iter(strengths)) if arguments.bot is None else PROGRAM_PACE
    strength = choose(arguments.strength or usual, strengths, "strength")
    if arguments.bot is None:
        return Seat(), Seat(strengths[strength].title, BuiltInBot(strength))
    return Seat(), Seat(player=ExternalBot(strength))


def run_from_title(arguments: argparse.Namespace) -> int:
    with window(arguments, load_config()) as (router, _):
        router.title()
    return FINE
