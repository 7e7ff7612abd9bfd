"""`blockwell serve`: a server for online play, with no window."""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from blockwell.cli.status import FINE, complain
from blockwell.errors import InputError, inside
from blockwell.formats.result import result_line
from blockwell.host.recorder import write_replay
from blockwell.net.limits import USUAL_PORT
from blockwell.play.match import Match
from blockwell.store.config import load_config
from blockwell.store.files import trying_to, unused_path
from blockwell.store.replays import SUFFIX

HELP = "run a server for online play, and print each match's result"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="where to listen; 0.0.0.0 is every network (default: %(default)s)"
    )
    parser.add_argument(
        "--port", type=int, default=USUAL_PORT, metavar="N", help="0 takes a free one (default: %(default)s)"
    )
    parser.add_argument("--replays", type=Path, metavar="FOLDER", help="keep a replay of every round here")
    parser.add_argument("--one-room", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--for-a-game", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    # They are imported late, since no other command needs asyncio.
    import asyncio

    from blockwell.net.address import Address
    from blockwell.net.hub import Hub
    from blockwell.net.server import run_server

    folder, host = arguments.replays, arguments.host
    if not 0 <= arguments.port <= 65535:
        raise InputError("--port", "must be from 0 to 65535")
    if folder:
        with inside(str(folder)), trying_to("written"):
            folder.mkdir(parents=True, exist_ok=True)

    def on_listening(port: int) -> None:
        print(json.dumps({"listening": Address(host, port).server}), flush=True)

    # A full pipe or a slow disk must not hold up the rooms.
    with ThreadPoolExecutor(1) as writer:

        def on_result(room: str, match: Match) -> None:
            writer.submit(_keep, room, match, folder)

        announces = arguments.for_a_game and host != "127.0.0.1"
        hub = Hub(load_config(), on_result, arguments.one_room)
        asyncio.run(run_server(hub, host, arguments.port, on_listening, announces, arguments.for_a_game))
    return FINE


def _keep(room: str, match: Match, folder: Path | None) -> None:
    assert match.result
    more = {"room": room}
    if folder:
        # No name that a player chose goes into a file's.
        path = unused_path(folder, time.strftime("%Y%m%d-%H%M%S"), SUFFIX)
        try:
            write_replay(match, path)
            more["replay"] = path.name
        except InputError as error:
            complain(error)
    print(result_line(match.result, match.setup.seed, **more), flush=True)
