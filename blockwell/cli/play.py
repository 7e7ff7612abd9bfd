import argparse

from blockwell.cli.games import add_game_arguments, guest_for, ruleset_for
from blockwell.cli.status import FINE
from blockwell.cli.windowed import add_trace_argument, window
from blockwell.errors import InputError, inside
from blockwell.formats.diagrams import position_on
from blockwell.formats.fumen import read_fumen
from blockwell.formats.typed import choose
from blockwell.play.setup import MatchSetup
from blockwell.rules.position import Position
from blockwell.store.config import load_config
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
    parser.add_argument("--fumen", metavar="CODE", help="practise from this fumen code or address")
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    config, ruleset = load_config(), ruleset_for(arguments)
    has_rival = arguments.bot is not None or arguments.strength is not None
    usual = "versus" if has_rival else "endless" if arguments.fumen is None else "practice"
    mode = config.modes[choose(arguments.mode or usual, config.modes, "mode")]
    if has_rival and not mode.attack:
        raise InputError("--bot and --strength go only with --mode versus")
    if mode.attack:
        check_is_modern(ruleset, mode.name)
    pages, position = [], Position()
    if arguments.fumen is not None:
        with inside("--fumen"):
            if mode.attack:
                raise InputError("is for practice, not for a match")
            if mode.garbage:
                raise InputError(f"has a stack of its own, so it cannot go with {mode.name}")
            pages = read_fumen(arguments.fumen)
            mode, position = mode.as_practice(), position_on(pages, 0, ruleset)
    setup = MatchSetup(ruleset, mode, arguments.seed, arguments.level, position)
    setup.new_game(config.settings.handling)  # a wrong level is refused before any window opens
    strengths = config.bot.strengths
    strength = arguments.strength and choose(arguments.strength, strengths, "strength")
    with guest_for(arguments, ruleset, waits=False) as guest, window(arguments, config) as (routes, trace):
        routes.game_trace = trace
        if mode.attack:
            routes.to_match(setup, strength or ("keen" if guest else next(iter(strengths))), guest)
        else:
            routes.play(setup, pages)
    return FINE


def run_from_title(arguments: argparse.Namespace) -> int:
    with window(arguments, load_config()) as (routes, _):
        routes.title()
    return FINE
