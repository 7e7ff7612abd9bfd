"""`blockwell bot`: a bot plays alone without a window."""

import argparse
import json
import sys
from contextlib import nullcontext
from pathlib import Path

from msgspec import structs

from blockwell.cli.games import add_game_arguments, programs_for, ruleset_for
from blockwell.cli.progress import progress_bar
from blockwell.cli.status import CHECK_FAILED, FINE
from blockwell.cli.windowed import add_trace_argument
from blockwell.errors import InputError, plain
from blockwell.formats.replay import MAX_BYTES
from blockwell.formats.replay_entries import MAX_FRAMES
from blockwell.formats.typed import choose
from blockwell.host.recorder import write_replay
from blockwell.host.seating import Seating
from blockwell.play.match import Match
from blockwell.play.observation import observe_session
from blockwell.play.setup import BuiltInBot, ExternalBot, MatchSetup, Seat
from blockwell.store.config import load_config
from blockwell.store.trace import Trace

HELP = "let the bot play without a window, and print how the game ended"
MOST_PIECES = 100_000
MOST_ENTRIES = MAX_BYTES // 14
"""A bot's entry, with its share of the waits, never takes more than 14 bytes of a replay."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--pieces", type=int, default=1000, metavar="N", help="stop after so many (default: 1000)"
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay")
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.pieces <= MOST_PIECES:
        raise InputError("--pieces", f"must be from 0 to {MOST_PIECES:,}")
    if arguments.trace and arguments.record and arguments.trace.resolve() == arguments.record.resolve():
        raise InputError("--trace", "must not be the same file as --record")
    config = load_config()
    ruleset = ruleset_for(arguments)
    strength = "alone"
    if arguments.strength is not None:
        strength = choose(arguments.strength, config.bot.strengths, "strength")
    mode = config.modes["endless"].setup(ruleset).mode
    seat = Seat("Bot", BuiltInBot(strength))
    if arguments.bot is not None:
        seat = Seat(player=ExternalBot(strength))
    is_for_attack = arguments.bot is None and config.bot.all_strengths[strength].batch > 0
    # Neither the protocol nor the batch search allows for gravity, so their games never speed up.
    if arguments.bot is not None or is_for_attack:
        mode = structs.replace(mode, speed="steady")
    if is_for_attack and not ruleset.size.is_pit:
        # The opponent's seat stays empty. Naming one is what makes the bot, and a review, value attack.
        mode = structs.replace(mode, opponents=(strength,))
    setup = MatchSetup(ruleset, mode, arguments.seed, seats=(seat,)).seeded()
    with (
        Trace(arguments.trace) if arguments.trace else nullcontext() as trace,
        programs_for(arguments, ruleset, seat=0, waits=True) as programs,
    ):
        match = Match(setup, Seating(config.bot, programs, config.bot.alone.pace).controllers_for(setup))
        if trace:
            match.on_change = lambda: trace.note(observe_session(match.session(0)))
            match.on_change()
        if arguments.record:
            # A file that cannot be written is refused now, and not after the game.
            write_replay(match, arguments.record)
        try:
            _play(match, arguments.pieces)
        finally:
            if arguments.record:
                write_replay(match, arguments.record)
    print(json.dumps(observe_session(match.session(0))))
    if match.result and (fault := match.result.seats[0].fault):
        print(plain(f"blockwell: {fault}"), file=sys.stderr)
        return CHECK_FAILED
    return FINE


def _play(match: Match, pieces: int) -> None:
    timeline = match.timelines[0]
    game = timeline.session.game
    with progress_bar(pieces, "pieces") as progress:
        while match.result is None and (game.pieces < pieces or game.marked):
            if timeline.length == MAX_FRAMES or len(timeline.entries) > MOST_ENTRIES:
                progress.write("blockwell: it stops here, at the most that a replay can hold", sys.stderr)
                return
            before = game.pieces
            match.tick()
            if game.pieces > before:
                progress.update(game.pieces - before)
