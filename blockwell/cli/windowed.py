"""What the commands that open a window share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from blockwell.cli.collecting import collector_paused
from blockwell.errors import InputError, plain
from blockwell.formats.settings import Settings
from blockwell.store.config import Config
from blockwell.store.languages import ENGLISH, speak
from blockwell.store.profile import Profile
from blockwell.store.settings import SettingsFile
from blockwell.store.trace import Trace

if TYPE_CHECKING:
    from blockwell.screens.router import Router


def add_trace_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write each change as a line of JSON")


@contextmanager
def window(arguments: argparse.Namespace, config: Config) -> Iterator[tuple["Router", Trace | None]]:
    with ExitStack() as stack:
        # `launch` lets the collector go on, as soon as the first screen shows.
        stack.enter_context(collector_paused())
        from blockwell.screens.launch import launch  # loads Panda3D

        trace = stack.enter_context(Trace(arguments.trace)) if arguments.trace else None
        # The language comes first, since opening the player's files may already have something to tell them.
        stack.callback(speak, ENGLISH)
        trouble = _speak_the_players_language(arguments.folder, config)
        profile = stack.enter_context(closing(Profile(arguments.folder, config.settings, _say)))
        if trouble:
            profile.messages.say(trouble)
        yield stack.enter_context(launch(config, profile, arguments.crashes)), trace


def saved_settings(folder: Path, config: Config) -> Settings:
    """Read the settings and say nothing of their faults, which the window will tell."""
    return SettingsFile(folder, config.settings, lambda _warning: None).now


def _speak_the_players_language(folder: Path, config: Config) -> str:
    """Return what is wrong with its file, if anything is. The game is then in English."""
    try:
        speak(saved_settings(folder, config).access.language)
    except InputError as error:
        return error.sentence
    return ""


def _say(message: str) -> None:
    # The window shows these too, but is gone by the time of the last save.
    print(f"blockwell: {plain(message)}", file=sys.stderr)
