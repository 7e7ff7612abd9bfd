"""`blockwell replay`: watching, checking or reviewing a replay."""

import argparse
import json
import sys
from pathlib import Path

from blockwell.analysis.review.review import Review
from blockwell.cli.progress import progress_bar
from blockwell.cli.status import CHECK_FAILED, FINE
from blockwell.cli.windowed import window
from blockwell.errors import InputError, plain
from blockwell.formats.replay import Replay
from blockwell.formats.review import review_line
from blockwell.play.observation import observe_session
from blockwell.store.config import load_config
from blockwell.store.replays import load_replay

HELP = "watch a replay, review it, or check that it still plays as it was recorded"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument(
        "--check", action="store_true", help="replay it without a window, and print how it ends"
    )
    jobs.add_argument("--review", action="store_true", help="print its accuracy and its mistakes")
    parser.add_argument("--seat", type=int, metavar="N", help="whom to review in a match (default: 1)")
    parser.set_defaults(trace=None)


def run(arguments: argparse.Namespace) -> int:
    if arguments.seat is not None and not arguments.review:
        raise InputError("--seat", "goes only with --review")
    replay = load_replay(arguments.file)
    if not (arguments.check or arguments.review):
        with window(arguments, load_config()) as (router, _):
            router.watch_replay(replay)
        return FINE
    if arguments.review:
        print(review_line(_review(replay, 1 if arguments.seat is None else arguments.seat)))
    else:
        print(json.dumps(observe_session(replay.timelines[0].session)))
    if replay.mismatch is None:
        return FINE
    print(plain(f"blockwell: {arguments.file}: no longer matches at tick {replay.mismatch}"), file=sys.stderr)
    return CHECK_FAILED


def _review(replay: Replay, seat: int) -> Review:
    if not 1 <= seat <= len(replay.timelines):
        raise InputError("--seat", f"there is no seat {seat}, since this replay has {len(replay.timelines)}")
    review = Review(replay.timelines[seat - 1], load_config().bot)
    with progress_bar(review.pieces, "pieces") as progress:
        while not review.is_done:
            before = len(review.points)
            review.work(seconds=0.1)
            progress.update(len(review.points) - before)
    return review
