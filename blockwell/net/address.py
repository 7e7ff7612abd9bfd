"""Where a room is."""

import re
from ipaddress import IPv4Interface
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

import ifaddr

from blockwell.errors import InputError
from blockwell.formats.typed import show
from blockwell.i18n import _
from blockwell.net.limits import LONGEST_ROOM_NAME, USUAL_PORT

USUAL_ROOM = "room"
LONGEST_ADDRESS = 300


class Address(NamedTuple):
    host: str
    port: int = USUAL_PORT
    room: str = USUAL_ROOM
    is_secure: bool = False

    def __str__(self) -> str:
        return f"{self.server}/{quote(self.room)}"

    @property
    def server(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        if self.is_secure:
            return f"wss://{host}" if self.port == 443 else f"wss://{host}:{self.port}"
        return f"ws://{host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read an address as people send it: inside a sentence, or without its ws://, its port or its room."""
    found = re.search(r"wss?://[^\s<>\"'`]+", text[: 10 * LONGEST_ADDRESS], re.IGNORECASE)
    whole = found[0].rstrip(".,;!?)") if found else f"ws://{text.strip()}"
    wrong = InputError(
        show(text), _("is not an address such as {example}").format(example="ws://192.168.1.5:7420/room")
    )
    try:
        parts = urlsplit(whole)
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise wrong from None
    if (
        len(whole) > LONGEST_ADDRESS
        or port == 0
        or "://" in whole[6:]
        or not re.fullmatch(r"[\w.:%-]+", host)
    ):
        raise wrong
    room, is_secure = unquote(parts.path).strip("/") or USUAL_ROOM, parts.scheme == "wss"
    if len(room) > LONGEST_ROOM_NAME or not room.isprintable():
        raise InputError(_("A room's name has at most {most} letters").format(most=LONGEST_ROOM_NAME))
    return Address(host, port or (443 if is_secure else USUAL_PORT), room, is_secure)


def own_networks() -> list[IPv4Interface]:
    """Return this machine's addresses on its networks, the likeliest to be a home's first."""
    found = [
        IPv4Interface(f"{each.ip}/{each.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: not str(each).startswith("192.168."))
