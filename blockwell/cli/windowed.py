"""What the commands that open a window share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from blockwell.errors import plain
from blockwell.store.config import Config
from blockwell.store.profile import Profile
from blockwell.store.trace import Trace

if TYPE_CHECKING:
    from blockwell.screens.router import Router


def add_trace_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write each change as a line of JSON")


@contextmanager
def window(arguments: argparse.Namespace, config: Config) -> Iterator[tuple["Router", Trace | None]]:
    from blockwell.screens.launch import launch  # loads Panda3D

    with ExitStack() as stack:
        trace = stack.enter_context(Trace(arguments.trace)) if arguments.trace else None
        profile = stack.enter_context(closing(Profile(arguments.folder, config.settings, _say)))
        yield stack.enter_context(launch(config, profile, arguments.crashes)), trace


def _say(message: str) -> None:
    # The window shows these too, but is gone by the time of the last save.
    print(f"blockwell: {plain(message)}", file=sys.stderr)
