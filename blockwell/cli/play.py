"""`blockwell play`, and `blockwell` alone."""

import argparse
from pathlib import Path

from msgspec import structs

from blockwell.analysis.deals import dealt
from blockwell.cli.games import add_game_arguments, programs_for, ruleset_for
from blockwell.cli.status import FINE
from blockwell.cli.windowed import add_trace_argument, window
from blockwell.errors import InputError, inside
from blockwell.formats.diagrams import position_on
from blockwell.formats.fumen import read_fumen
from blockwell.formats.mode import ModeFile
from blockwell.formats.typed import choose
from blockwell.host.seating import PROGRAM_PACE, Seating, seats_for
from blockwell.play.modes import Mode
from blockwell.play.setup import FASTEST_PACE, SLOWEST_PACE, ExternalBot, Seat
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.store.config import Config, load_config
from blockwell.store.modes import find_mode, rules_of, shipped_mode_paths
from blockwell.store.rulesets import check_same_rules

HELP = "go straight into a game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mode",
        metavar="M",
        help=f"{', '.join(shipped_mode_paths())}, or a file (default: endless)",
    )
    add_game_arguments(parser)
    parser.add_argument(
        "--pace", type=float, metavar="P", help="the bot's pieces a second, from 0.3 to 6 (default: its own)"
    )
    parser.add_argument("--level", type=int, metavar="N", help="the level to start on")
    parser.add_argument(
        "--fumen", metavar="CODE", help="start from this fumen code or address, as practice in any mode"
    )
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config()
    file = _mode_file(arguments, config)
    ruleset = _ruleset(arguments, file)
    setup = file.setup(ruleset, arguments.seed, arguments.level)
    mode = setup.mode
    if mode.opponents:
        setup = setup.with_seats(_seats(arguments, mode, config))
    pages = []
    if arguments.fumen is not None:
        with inside("--fumen"):
            if mode.opponents:
                raise InputError("is for practice, not for a match")
            if mode.rubble or mode.dealing or setup.outline or setup.seats[0].position != Position():
                raise InputError(f"has a stack of its own, so it cannot go with {mode.name}")
            pages = read_fumen(arguments.fumen)
            setup = setup.as_practice().with_position(position_on(pages, 0, ruleset))
    # A wrong level, or a drill that cannot be dealt, is refused before any window opens.
    dealt(setup).check()
    with (
        programs_for(arguments, ruleset, seat=1, waits=False) as programs,
        window(arguments, config) as (router, trace),
    ):
        router.game_trace = trace
        router.play(setup, pages, Seating(config.bot, programs))
    return FINE


def _mode_file(arguments: argparse.Namespace, config: Config) -> ModeFile:
    has_rival = (arguments.bot, arguments.strength, arguments.pace) != (None, None, None)
    usual = "endless"
    if has_rival:
        usual = "versus"
    elif arguments.fumen is not None:
        usual = "practice"
    file = find_mode(arguments.mode or usual, config.modes, Path(), arguments.folder / "modes")
    if has_rival and not file.table.opponents:
        raise InputError(
            "--bot, --strength and --pace go only with --mode versus, or another that has an opponent"
        )
    return file


def _ruleset(arguments: argparse.Namespace, file: ModeFile) -> Ruleset:
    own = rules_of(file)
    if own and arguments.rules is None and arguments.size is None:
        return own
    ruleset = ruleset_for(arguments)
    if own:
        check_same_rules(ruleset, own, file.name)
    return ruleset


def _seats(arguments: argparse.Namespace, mode: Mode, config: Config) -> tuple[Seat, ...]:
    strengths, pace = config.bot.strengths, arguments.pace
    if pace is not None and not SLOWEST_PACE <= pace <= FASTEST_PACE:
        raise InputError("--pace", f"must be from {SLOWEST_PACE:g} to {FASTEST_PACE:g} pieces a second")
    if arguments.bot is not None:
        strength = choose(arguments.strength or PROGRAM_PACE, strengths, "strength")
        return Seat(), Seat(player=ExternalBot(strength, pace))
    if arguments.strength:
        strength = choose(arguments.strength, strengths, "strength")
        mode = structs.replace(mode, opponents=(strength,) * len(mode.opponents))
    return seats_for(mode, config.bot, pace)


def run_from_title(arguments: argparse.Namespace) -> int:
    with window(arguments, load_config()) as (router, _):
        router.title()
    return FINE
