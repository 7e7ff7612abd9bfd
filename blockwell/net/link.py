"""A game's WebSocket. It never waits, so the window can look at it in every frame.

The library's own clients need the ssl module even for ws://, and the Linux download has none. So this drives
the library's protocol object over a plain socket.
"""

import os
import socket
import sys
from contextlib import suppress
from threading import Thread
from typing import Protocol

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from blockwell.formats.messages import LONGEST_FROM_A_SERVER
from blockwell.i18n import _
from blockwell.net.address import Address

CONNECT_SECONDS = 5
BYTES_A_TURN = 256 * 1024
MOST_UNSENT = 4 * 1024 * 1024


class Line(Protocol):
    """What a `Client` needs of a connection. Tests put a simulated one in its place."""

    @property
    def is_open(self) -> bool: ...

    @property
    def failure(self) -> str:
        """Why it has ended or could not be made, as a part of a sentence. It is empty until then."""

    def send(self, text: str) -> None: ...

    def receive(self) -> list[bytes]: ...

    def close(self) -> None: ...


class Link:
    """Only connecting is done in a thread, since looking up a name can take long."""

    def __init__(self, address: Address) -> None:
        self.failure = ""
        self._protocol = ClientProtocol(parse_uri(str(address)), max_size=LONGEST_FROM_A_SERVER)
        self._protocol.send_request(self._protocol.connect())
        self._socket: socket.socket | None = None
        self._unsent = bytearray()
        self._fragments = bytearray()
        self._would_wait: tuple[type[Exception], ...] = (BlockingIOError,)
        self._is_closed = False
        Thread(target=self._connect, args=(address,), name="connecting", daemon=True).start()

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self.failure

    def send(self, text: str) -> None:
        if self.is_open:
            self._protocol.send_text(text.encode())
            self._write()

    def receive(self) -> list[bytes]:
        if self._socket is None or self.failure:
            return []
        self._read(self._socket)
        self._write()
        texts = []
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._fragments += event.data
                if event.fin:
                    texts.append(bytes(self._fragments))
                    self._fragments.clear()
        if self._protocol.handshake_exc:
            self.failure = _("what answers there is not a Blockwell server")
        elif self._protocol.state in (State.CLOSING, State.CLOSED):
            self.failure = self.failure or _("the connection was closed")
        return texts

    def close(self) -> None:
        self._is_closed = True
        if self.is_open:
            self._protocol.send_close()
            self._write()
        if self._socket:
            # Closing with something unread would reset the connection, and our last words might be lost.
            with suppress(OSError):
                self._socket.recv(BYTES_A_TURN)
            self._socket.close()

    def _connect(self, address: Address) -> None:
        try:
            if address.is_secure:
                opened = self._with_tls(address)
            else:
                opened = socket.create_connection((address.host, address.port), CONNECT_SECONDS)
            opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            opened.setblocking(False)
        except ImportError:
            self.failure = _(
                "this download cannot use wss://, since it has no encryption library; "
                "use a ws:// address, or install the game with pip"
            )
        except OSError as error:
            self.failure = _cause_of(error)
        else:
            self._socket = opened
            if self._is_closed:
                opened.close()

    def _with_tls(self, address: Address) -> socket.socket:
        import ssl

        context = ssl.create_default_context()
        if sys.platform == "darwin" and os.path.exists("/etc/ssl/cert.pem"):  # noqa: PTH110
            context.load_verify_locations("/etc/ssl/cert.pem")  # A frozen Python knows of no certificates.
        self._would_wait += (ssl.SSLWantReadError, ssl.SSLWantWriteError)
        plain = socket.create_connection((address.host, address.port), CONNECT_SECONDS)
        return context.wrap_socket(plain, server_hostname=address.host)

    def _read(self, opened: socket.socket) -> None:
        left = BYTES_A_TURN
        try:
            while left > 0 and self._protocol.state is not State.CLOSED:
                data = opened.recv(left)
                if not data:
                    self._protocol.receive_eof()
                    return
                self._protocol.receive_data(data)
                left -= len(data)
        except self._would_wait:
            pass
        except OSError as error:
            self.failure = _cause_of(error)

    def _write(self) -> None:
        self._unsent += b"".join(self._protocol.data_to_send())
        try:
            while self._unsent and self._socket:
                del self._unsent[: self._socket.send(self._unsent[:16384])]
        except self._would_wait:
            if len(self._unsent) > MOST_UNSENT:
                self.failure = _("it does not answer")
        except OSError:
            self._unsent.clear()  # What the server said before it closed is still to be read.


def _cause_of(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return _("no machine of that name was found")
    if isinstance(error, ConnectionRefusedError):
        return _("no server is running there")
    if isinstance(error, TimeoutError):
        return _("it does not answer")
    if reason := getattr(error, "verify_message", ""):
        return _("its certificate is not trusted ({reason})").format(reason=reason)
    return error.strerror or str(error)
