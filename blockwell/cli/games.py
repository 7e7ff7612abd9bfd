"""What the commands that start a game share: their flags, and the running of bot programs."""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from blockwell.formats.ruleset import parse_size, resized
from blockwell.rules.ruleset import Ruleset
from blockwell.store.rulesets import find_ruleset, load_ruleset, shipped_rulesets
from blockwell.tbp.client import TbpBot

STRENGTHS = "novice, casual, keen, strong, master or grandmaster"


def add_rules_arguments(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(shipped_rulesets())
    parser.add_argument("--rules", metavar="R", help=f"{names}, or a file (default: modern)")
    parser.add_argument(
        "--size", metavar="WxDxH", help="a pit's width, depth and height, from 3x3x6 to 7x7x18"
    )


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_arguments(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same pieces")
    parser.add_argument("--strength", metavar="S", help=f"the bot's: {STRENGTHS}")
    parser.add_argument("--bot", metavar="COMMAND", help="a bot program to play in place of ours")


def ruleset_for(arguments: argparse.Namespace) -> Ruleset:
    usual = "modern" if arguments.size is None else "pit"
    name = usual if arguments.rules is None else arguments.rules
    ruleset = load_ruleset(find_ruleset(name, Path(), arguments.folder / "rulesets"))
    return ruleset if arguments.size is None else resized(ruleset, parse_size(arguments.size))


@contextmanager
def programs_for(
    arguments: argparse.Namespace, ruleset: Ruleset, seat: int, waits: bool
) -> Iterator[dict[int, TbpBot]]:
    """Start the program that --bot names, if there is one, and give it by its seat."""
    if arguments.bot is None:
        yield {}
    else:
        with bot_program(arguments.bot, ruleset, waits) as program:
            yield {seat: program}


@contextmanager
def bot_program(command: str, ruleset: Ruleset, waits: bool) -> Iterator[TbpBot]:
    """Start a bot program, and end it however the command ends."""
    # The program runs in a process group of its own, so these signals would end us and leave it running.
    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name))
    endings = [each for each in known if signal.getsignal(each) != signal.SIG_IGN]
    with ExitStack() as undo:
        for each in endings:
            handler = signal.signal(each, lambda number, _: sys.exit(128 + number))
            undo.callback(signal.signal, each, handler)
        program = TbpBot(command, ruleset, waits)
        undo.callback(program.shut_down)
        yield program
