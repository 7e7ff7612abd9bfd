"""`blockwell valley`: straight into a valley, or a valley into a file."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from blockwell.cli.status import FINE
from blockwell.cli.windowed import add_trace_argument, window
from blockwell.errors import InputError, plain
from blockwell.store.config import load_config
from blockwell.store.exchange import export_valley, load_valley_or_model
from blockwell.store.journey import JourneyStore
from blockwell.store.messages import Messages
from blockwell.store.valleys import FIRST_VALLEY, ValleyStore
from blockwell.valley.world import Valley, ValleyId

HELP = "go straight into the valley, to dig and build, or export it"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the valley of this seed (default: your last one)"
    )
    parser.add_argument("--plain", action="store_true", help="the bare valley of 32 x 16 x 32 blocks")
    files = parser.add_mutually_exclusive_group()
    files.add_argument(
        "--export", type=Path, metavar="FILE", help="write it as .valley, .vox or .glb, and open no window"
    )
    files.add_argument(
        "--open", type=Path, metavar="FILE", help="open a friend's .valley, or take a .vox as a stamp"
    )
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config()
    seed = FIRST_VALLEY.seed if arguments.seed is None and arguments.plain else arguments.seed
    name = None if seed is None else ValleyId.of(seed, arguments.plain)
    if arguments.export:
        messages = Messages(lambda message: print(f"blockwell: {plain(message)}", file=sys.stderr))
        with closing(ValleyStore(arguments.folder, messages)) as valleys:
            name = name or valleys.home.name
            if not valleys.could_read(name):
                raise InputError(str(arguments.export), f"is not written, since {name} cannot be read")
            valleys.village.raise_to(JourneyStore(arguments.folder, valleys.stock, messages.warn).standing)
            export_valley(valleys.for_export(name), arguments.export, config.theme)
        return FINE
    # The file is read first, so that a bad one is refused without opening a window.
    opened = load_valley_or_model(arguments.open, config.theme) if arguments.open else None
    if isinstance(opened, Valley) and name:
        raise InputError("--open", "a .valley has its own seed, so leave out --seed and --plain")
    with window(arguments, config) as (router, trace):
        router.valley_trace = trace
        router.valley(name, opened)
    return FINE
