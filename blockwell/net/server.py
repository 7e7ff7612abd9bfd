"""The server's sockets and its clock."""

import asyncio
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from threading import Thread
from urllib.parse import unquote, urlsplit

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.i18n import _
from blockwell.net import limits
from blockwell.net.address import USUAL_ROOM
from blockwell.net.discovery import Announcer
from blockwell.net.hub import Hub
from blockwell.rules.units import TICKS_PER_SECOND

CONGESTED_BYTES = 128 * 1024
CLOSING_SECONDS = 2
_ORDINARY_ENDS = ("closing", "replaced")


class _Socket:
    """A WebSocket as a `Peer`."""

    def __init__(self, connection: ServerConnection, closing: set[asyncio.Task[None]]) -> None:
        self._connection, self._closing = connection, closing

    @property
    def is_congested(self) -> bool:
        return self._connection.transport.get_write_buffer_size() > CONGESTED_BYTES

    def send(self, text: str) -> None:
        # Unlike `send`, this never waits for a slow reader.
        broadcast([self._connection], text)

    def close(self, reason: messages.Reason) -> None:
        code = CloseCode.GOING_AWAY if reason in _ORDINARY_ENDS else CloseCode.POLICY_VIOLATION
        task = asyncio.create_task(self._close(code, reason))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)

    async def _close(self, code: CloseCode, reason: str) -> None:
        try:
            await asyncio.wait_for(self._connection.close(code, reason), CLOSING_SECONDS)
        except TimeoutError:
            self._connection.transport.abort()


async def run_server(
    hub: Hub,
    host: str,
    port: int,
    on_listening: Callable[[int], None],
    announces: bool,
    ends_with_input: bool,
) -> None:
    """Serve until a signal comes or, if it `ends_with_input`, until standard input is closed."""
    # The library would log a traceback for every stranger who knocks.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    closing: set[asyncio.Task[None]] = set()
    stops = _stops(ends_with_input)

    async def attend(connection: ServerConnection) -> None:
        assert connection.request
        room = unquote(urlsplit("/" + connection.request.path.lstrip("/")).path).strip("/") or USUAL_ROOM
        visitor = hub.connect(_Socket(connection, closing), room, time.monotonic())
        try:
            async for text in connection:
                hub.receive(visitor, text, time.monotonic())
        except ConnectionClosed as error:
            if error.sent and error.sent.code in (CloseCode.MESSAGE_TOO_BIG, CloseCode.INVALID_DATA):
                hub.expel(visitor, "rubbish", time.monotonic())
        finally:
            hub.disconnect(visitor)

    try:
        server = await serve(
            attend,
            host,
            port,
            compression=None,
            server_header=None,
            max_size=messages.LONGEST_MESSAGE,
            open_timeout=limits.HELLO_SECONDS,
            ping_interval=None,
            close_timeout=CLOSING_SECONDS,
            backlog=limits.MOST_CONNECTIONS,
        )
    except (OSError, UnicodeError) as error:
        cause = (
            os.strerror(error.errno or 0)
            if isinstance(error, OSError) and (error.errno or 0) > 0
            else str(error)
        )
        raise InputError(f"{host}:{port}", _("cannot be listened on ({cause})").format(cause=cause)) from None
    async with server:
        with ExitStack() as stack:
            port = next(iter(server.sockets)).getsockname()[1]
            announcer = stack.enter_context(Announcer(hub, port)) if announces else None
            on_listening(port)
            period = limits.FRAMES_A_MESSAGE / TICKS_PER_SECOND
            while not stops:
                hub.advance(time.monotonic())
                if announcer:
                    announcer.answer()
                await asyncio.sleep(period - time.monotonic() % period)
        hub.close()
        await asyncio.gather(*closing)


def _stops(ends_with_input: bool) -> list[object]:
    """Return a list that gains an item once the server should stop."""
    stops: list[object] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and (name != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN):
            signal.signal(getattr(signal, name), lambda number, _frame: stops.append(number))
    if ends_with_input:
        Thread(target=lambda: stops.append(os.read(sys.stdin.fileno(), 1)), daemon=True).start()
    return stops
