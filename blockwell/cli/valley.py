"""`blockwell valley`: straight into a valley."""

import argparse

from blockwell.cli.status import FINE
from blockwell.cli.windowed import add_trace_argument, window
from blockwell.store.config import load_config
from blockwell.store.valleys import FIRST_VALLEY
from blockwell.valley.world import ValleyId

HELP = "go straight into the valley, to dig and build"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the valley of this seed (default: your last one)"
    )
    parser.add_argument("--plain", action="store_true", help="the bare valley of 32 x 16 x 32 blocks")
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    seed = FIRST_VALLEY.seed if arguments.seed is None and arguments.plain else arguments.seed
    with window(arguments, load_config()) as (router, trace):
        router.valley_trace = trace
        router.valley(None if seed is None else ValleyId.of(seed, arguments.plain))
    return FINE
