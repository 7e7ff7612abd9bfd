"""`blockwell script`: running cases without a window."""

import argparse
import json
import sys

from blockwell.cli.status import BAD_INPUT, CHECK_FAILED, FINE, complain
from blockwell.errors import InputError
from blockwell.script.files import run_file

HELP = "play set-up moments without a window and check what happens"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help=".json (one case), .jsonl (one a line) or - (standard input)"
    )


def run(arguments: argparse.Namespace) -> int:
    passed = failed = unreadable = 0
    for name in arguments.files:
        for outcome in run_file(name):
            if isinstance(outcome, InputError):
                complain(outcome)
                unreadable += 1
            else:
                print(json.dumps(outcome), flush=True)
                passed += outcome["ok"]
                failed += not outcome["ok"]
    print(f"{passed} passed, {failed} failed", file=sys.stderr)
    return BAD_INPUT if unreadable else CHECK_FAILED if failed else FINE
