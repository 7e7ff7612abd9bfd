"""The `blockwell` command. Results go to standard output, messages to standard error."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from blockwell import __version__
from blockwell.cli.collecting import collector_paused
from blockwell.cli.console import never_unheard
from blockwell.cli.pipes import ReaderGoneError, watching_pipes
from blockwell.cli.status import BAD_INPUT, CRASHED, INTERRUPTED, PIPE_CLOSED, complain
from blockwell.errors import InputError
from blockwell.paths import player_folder, return_to_starting_folder
from blockwell.store.crashes import CrashLogs


def main(argv: Sequence[str] | None = None) -> int:
    return_to_starting_folder()
    try:
        with never_unheard(), watching_pipes():
            with collector_paused():
                arguments = _parser().parse_args(argv)
            arguments.folder = player_folder(arguments.data_dir)
            arguments.crashes = CrashLogs(arguments.folder, __version__)
            return _run(arguments)
    except ReaderGoneError:
        return PIPE_CLOSED


def _run(arguments: argparse.Namespace) -> int:
    try:
        status: int = arguments.run(arguments)
    except InputError as error:
        complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except ReaderGoneError:
        raise  # This is no crash, and `main` deals with it.
    except Exception as error:
        log = arguments.crashes.write(error)
        traceback.print_exc()
        where = f"A log is in {log}" if log else "No log could be written."
        print(f"\nblockwell: Sorry, the game has crashed. {where}", file=sys.stderr)
        return CRASHED
    return status


def commands() -> dict[str, ModuleType]:
    """Return each command's module. They are imported late, so that the collector can be paused."""
    from blockwell.cli import bench, bot, join, match, play, replay, script, serve, solve, valley

    modules = (play, valley, replay, bot, match, join, serve, script, solve, bench)
    return {module.__name__.rpartition(".")[2]: module for module in modules}


def _parser() -> argparse.ArgumentParser:
    modules = commands()
    parser = argparse.ArgumentParser(
        prog="blockwell",
        description="A 3D falling-block game. With no command it opens the title screen.",
        epilog="Exit status: 0 fine, 1 a check failed, 2 bad input.",
        allow_abbrev=False,  # an abbreviation that works today would be promised for good
    )
    parser.set_defaults(run=modules["play"].run_from_title, data_dir=None, trace=None)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    parsers = [parser]
    for name, module in modules.items():
        command = subparsers.add_parser(name, help=module.HELP, description=module.HELP, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
        parsers.append(command)
    for each in parsers:
        each.add_argument("--version", action="version", version=f"blockwell {__version__}")
        each.add_argument(
            "--data-dir",
            type=Path,
            metavar="FOLDER",
            default=argparse.SUPPRESS,
            help="the player's folder (default: BLOCKWELL_HOME, else the system's place for it)",
        )
    return parser
