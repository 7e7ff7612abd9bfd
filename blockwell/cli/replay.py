"""`blockwell replay`: watching, checking or reviewing a replay."""

import argparse
import json
import sys
from pathlib import Path

from blockwell.analysis.review.review import Review
from blockwell.cli.clip import make_clip
from blockwell.cli.progress import progress_bar
from blockwell.cli.status import CHECK_FAILED, FINE
from blockwell.cli.windowed import window
from blockwell.errors import InputError, plain
from blockwell.formats.replay import Replay
from blockwell.formats.review import review_line
from blockwell.play.observation import observe_session
from blockwell.store.config import load_config
from blockwell.store.replays import load_replay

HELP = "watch a replay, review it, make a clip of it, or check that it still plays as it was recorded"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument(
        "--check", action="store_true", help="replay it without a window, and print how it ends"
    )
    jobs.add_argument("--review", action="store_true", help="print its accuracy and its mistakes")
    jobs.add_argument(
        "--clip", type=Path, metavar="OUT", help="draw it into a .gif or .webp, with no display"
    )
    parser.add_argument("--from", dest="start", type=float, metavar="SECONDS", help="where the clip begins")
    parser.add_argument("--to", dest="end", type=float, metavar="SECONDS", help="where the clip ends")
    parser.add_argument("--seat", type=int, metavar="N", help="whom to review or film in a match")
    parser.set_defaults(trace=None)


def run(arguments: argparse.Namespace) -> int:
    if arguments.seat is not None and not (arguments.review or arguments.clip):
        raise InputError("--seat", "goes only with --review or --clip")
    if (arguments.start, arguments.end) != (None, None) and not arguments.clip:
        raise InputError("--from and --to go only with --clip")
    replay = load_replay(arguments.file)
    if not (arguments.check or arguments.review or arguments.clip):
        with window(arguments, load_config()) as (router, _):
            router.watch_replay(replay)
        return FINE
    if arguments.review:
        print(review_line(_review(replay, _seat(arguments, replay))))
    elif arguments.clip:
        make_clip(arguments, replay, _seat(arguments, replay))
    else:
        print(json.dumps(observe_session(replay.timelines[0].session)))
    if replay.mismatch is None:
        return FINE
    print(plain(f"blockwell: {arguments.file}: no longer matches at tick {replay.mismatch}"), file=sys.stderr)
    return CHECK_FAILED


def _seat(arguments: argparse.Namespace, replay: Replay) -> int:
    """Return the seat that was asked for, counted from 0, or else the first person's."""
    seat: int | None = arguments.seat
    if seat is None:
        return replay.timelines[0].setup.own_seat
    if not 1 <= seat <= len(replay.timelines):
        raise InputError("--seat", f"there is no seat {seat}, since this replay has {len(replay.timelines)}")
    return seat - 1


def _review(replay: Replay, seat: int) -> Review:
    review = Review(replay.timelines[seat], load_config().bot)
    with progress_bar(review.pieces, "pieces") as progress:
        while not review.is_done:
            before = len(review.points)
            review.work(seconds=0.1)
            progress.update(len(review.points) - before)
    return review
