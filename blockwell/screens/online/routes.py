"""The ways between the online screens."""

from typing import Protocol

from blockwell.net.client import Client
from blockwell.net.hosting import OwnServer
from blockwell.screens.common.routes import Routes


class OnlineRoutes(Routes, Protocol):
    def enter_a_room(self, client: Client, server: OwnServer | None = None) -> None:
        """Stay in the room that the client has joined, until the title screen. Both are then closed."""

    def room(self) -> None: ...

    def online_round(self) -> None:
        """Show the room's latest round, to play in it or to watch it."""
