"""The server that a player starts from the menu.

It is a process of its own, so that its bots' thinking never holds up a frame. It ends with the game, even if
that is killed, since its standard input then closes.
"""

import json
import socket
import subprocess
from contextlib import suppress
from threading import Thread

from blockwell.errors import InputError
from blockwell.i18n import _
from blockwell.net.address import Address, own_networks, parse_address
from blockwell.net.limits import USUAL_PORT
from blockwell.paths import own_command

LOOPBACK = "127.0.0.1"


class OwnServer:
    def __init__(self, is_open: bool, has_one_room: bool = True) -> None:
        """One that `is_open` can be found and joined from the network, and any other only from here."""
        self._is_open = is_open
        self._port: int | None = None
        self._complaint = ""
        host = "0.0.0.0" if is_open else LOOPBACK
        flags = ["--host", host, "--port", str(USUAL_PORT if _is_free(host) else 0), "--for-a-game"]
        if has_one_room:
            flags.append("--one-room")
        try:
            self._process = subprocess.Popen(
                [*own_command(), "serve", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
        except OSError as error:
            raise InputError(_("The server could not be started"), error.strerror or "") from None
        self.process_id = self._process.pid
        self._reader = Thread(target=self._read, name="server", daemon=True)
        self._reader.start()

    def own_address(self) -> Address | None:
        """Return where this game joins it, or None while it starts. Raise InputError if it has failed to."""
        if self._port is None and not self._reader.is_alive():
            raise InputError(_("The server could not be started"), self._complaint)
        return Address(LOOPBACK, self._port) if self._port else None

    def address_to_send(self) -> Address:
        hosts = [str(each.ip) for each in own_networks()] if self._is_open else []
        return Address(next(iter(hosts), LOOPBACK), self._port or USUAL_PORT)

    def close(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._reader.join(5)
        self._process.kill()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if line.startswith('{"listening"'):
                    self._port = parse_address(json.loads(line)["listening"]).port
                else:
                    self._complaint = line.strip().removeprefix("blockwell: ")
        self._process.wait()


def _is_free(host: str) -> bool:
    try:
        socket.create_server((host, USUAL_PORT)).close()
    except OSError:
        return False
    return True
