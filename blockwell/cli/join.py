"""`blockwell join`: into a room, in a window or as a bot."""

import argparse
import time
from typing import TYPE_CHECKING

from msgspec import structs

from blockwell.cli.games import STRENGTHS
from blockwell.cli.status import FINE
from blockwell.cli.windowed import add_trace_argument, saved_settings, window
from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.formats.result import result_line
from blockwell.formats.typed import choose, convert
from blockwell.host.seating import Seating
from blockwell.play.setup import MOST_SEATS, BuiltInBot
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.store.config import Config, load_config

if TYPE_CHECKING:
    from blockwell.net.client import Client

HELP = "join a room on a server, to play or watch, or as a bot with no window"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", metavar="ADDRESS", help="such as ws://192.168.1.5:7420/room")
    parser.add_argument("--name", metavar="N", help="what the others see")
    parser.add_argument(
        "--password", default="", metavar="P", help="the room's; if you make it, this locks it"
    )
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--watch", action="store_true", help="take no seat")
    kinds.add_argument("--strength", metavar="S", help=f"play one match as our bot: {STRENGTHS}")
    parser.add_argument(
        "--players", type=int, metavar="N", help="in a room that you make, start when N are ready"
    )
    add_trace_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from blockwell.net.address import parse_address
    from blockwell.net.client import Client

    config, address = load_config(), parse_address(arguments.address)
    strength = arguments.strength and choose(arguments.strength, config.bot.strengths, "strength")
    if arguments.players is not None and not 2 <= arguments.players <= MOST_SEATS:
        raise InputError("--players", f"must be from 2 to {MOST_SEATS}")
    if strength and arguments.trace:
        raise InputError("--trace", "goes only with a window")
    given = {"name": _text(arguments.name or strength or ""), "password": _text(arguments.password)}
    hello = convert({"version": messages.VERSION, **given}, messages.Hello)
    hello = structs.replace(hello, watches=arguments.watch, players=arguments.players or 0)
    if strength:
        client = Client(address, hello, time.perf_counter())
        try:
            _play_as_a_bot(client, strength, config)
        finally:
            client.leave()
        return FINE
    if not hello.name:
        hello = structs.replace(hello, name=saved_settings(arguments.folder, config).players.name)
    # A refusal is a message and a status, as any bad input is, so the room is entered before a window opens.
    client = Client(address, hello, time.perf_counter())
    try:
        while client.room is None:
            _poll(client)
        with window(arguments, config) as (router, trace):
            router.game_trace = trace
            router.enter_a_room(client)
    finally:
        client.leave()
    return FINE


def _text(argument: str) -> str:
    """Bytes of a command line that are not text become question marks."""
    return argument.encode(errors="replace").decode()


def _poll(client: "Client") -> None:
    time.sleep(1 / TICKS_PER_SECOND / 2)
    client.poll(time.perf_counter())
    if client.ending and not (client.round and client.round.result):
        raise InputError(client.ending)


def _play_as_a_bot(client: "Client", strength: str, config: Config) -> None:
    """Play until someone has won the match, and print each round's result."""
    asked_at, printed = 0.0, 0
    while True:
        _poll(client)
        played, me = client.round, client.me
        if played and played.seat is not None and played.number != printed:
            if played.result:
                printed = played.number
                print(result_line(played.result, played.setup.seed), flush=True)
                if (
                    played.setup.options.first_to == 1
                    or played.setup.champion_after(played.result.winner) is not None
                ):
                    return
            elif played.pilot is None:
                seats = list(played.setup.seats)
                seats[played.seat] = structs.replace(seats[played.seat], player=BuiltInBot(strength))
                played.pilot = Seating(config.bot).pilot_for(played.setup.with_seats(seats), played.seat)
        elif client.ending:
            raise InputError(client.ending)
        elif me and not me.is_ready and time.perf_counter() > asked_at + 1:
            asked_at = time.perf_counter()
            client.say(messages.Ready())
