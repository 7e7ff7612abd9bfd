import argparse
import json
import sys
from pathlib import Path

from msgspec import structs

from blockwell.bots.pilot import Pilot
from blockwell.bots.search import Bot
from blockwell.cli.games import add_game_arguments, guest_for, ruleset_for
from blockwell.cli.status import CHECK_FAILED, FINE
from blockwell.errors import InputError, inside, plain
from blockwell.formats import replay
from blockwell.formats.typed import choose
from blockwell.host.recorder import time_stamp
from blockwell.play.match import Match
from blockwell.play.setup import MatchSetup
from blockwell.play.timeline import Timeline
from blockwell.rules.handling import Handling
from blockwell.rules.observation import observe
from blockwell.store.config import load_config
from blockwell.store.safe_file import write_atomically
from blockwell.tbp.client import ForfeitError

HELP = "let the bot play without a window, and print how the game ended"
MOST_PIECES = 100_000
MOST_ENTRIES = replay.MAX_BYTES // 14
"""No entry of a bot's is longer, with its share of the waits."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--pieces", type=int, default=1000, metavar="N", help="stop after so many (default: 1000)"
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a replay")


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.pieces <= MOST_PIECES:
        raise InputError("--pieces", f"must be from 0 to {MOST_PIECES:,}")
    config, ruleset, status = load_config(), ruleset_for(arguments), FINE
    strength = config.bot.alone
    if arguments.strength is not None:
        strength = config.bot.strengths[choose(arguments.strength, config.bot.strengths, "strength")]
    # The protocol has no gravity, so a program's game never speeds up.
    mode = structs.replace(config.modes["endless"], speed="rising" if arguments.bot is None else "steady")
    timeline = Timeline(MatchSetup(ruleset, mode, arguments.seed), Handling())
    with guest_for(arguments, ruleset, waits=True) as guest:
        search = guest or Bot(ruleset, config.bot.weights, strength, timeline.setup.seed or 0)
        _record(timeline, "Bot", arguments.record)  # a file that cannot be written is refused before the game
        try:
            _play(
                Match([timeline], [Pilot(timeline, search, config.bot.alone.pace, takes_time=False)]),
                arguments.pieces,
            )
        except ForfeitError as error:
            print(plain(f"blockwell: {error}"), file=sys.stderr)
            status = CHECK_FAILED
        finally:
            _record(timeline, guest.name if guest else "Bot", arguments.record)
    print(json.dumps(observe(timeline.session.game)))
    return status


def _play(match: Match, pieces: int) -> None:
    from tqdm import tqdm

    timeline = match.timelines[0]
    game = timeline.session.game
    with tqdm(total=pieces, unit=" pieces", mininterval=0.1 if sys.stderr.isatty() else 5) as progress:
        while not game.over and (game.pieces < pieces or game.marked):
            if timeline.length == replay.MAX_FRAMES or len(timeline.entries) > MOST_ENTRIES:
                progress.write("blockwell: it stops here, at the most that a replay can hold", sys.stderr)
                return
            match.tick()
            if game.pieces > progress.n:
                progress.update(game.pieces - progress.n)


def _record(timeline: Timeline, name: str, path: Path | None) -> None:
    if path:
        with inside(str(path)):
            text = replay.ReplayWriter([timeline], [replay.Player(name)], time_stamp()).text(finished=True)
        write_atomically(path, replay.pack(text))
