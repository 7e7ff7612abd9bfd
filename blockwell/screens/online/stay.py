"""The window's stay in a room."""

from msgspec import structs

from blockwell.app.app import App
from blockwell.app.screen import Screen
from blockwell.formats import messages
from blockwell.formats.messages import LONGEST_CHAT
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _
from blockwell.net.address import Address
from blockwell.net.client import Client
from blockwell.net.hosting import OwnServer
from blockwell.net.round_copy import RoundCopy
from blockwell.screens.common.text_entry import TextScreen
from blockwell.screens.game.standings import match_verdict
from blockwell.screens.online.game_choice import GameChoice
from blockwell.screens.online.routes import OnlineRoutes
from blockwell.ui.kit.widgets import Row


class InARoom(Screen):
    """Marks the screens that are about the room itself, and so give way to whatever happens in it."""

    shows_the_chat = False


class Stay:
    """Keeps in touch with the server whichever screen is open, and opens each round as it starts.

    It owns the round's `Playthrough`, so the replay is whole even if the player stops watching.
    """

    def __init__(self, app: App, routes: OnlineRoutes, client: Client, server: OwnServer | None) -> None:
        self._app, self._routes = app, routes
        self.client, self.server = client, server
        self.play: Playthrough | None = None
        self.round: RoundCopy | None = None
        self._has_ended = False
        self._last_said = client.chat[-1].number if client.chat else -1
        is_usual = structs.replace(app.settings.online, address="") == app.config.settings.online
        if client.is_host and len(self.room.members) == 1 and not is_usual:
            app.show_errors_of(lambda: GameChoice(app).send(client))

    @property
    def room(self) -> messages.Room:
        assert self.client.room
        return self.client.room

    @property
    def me(self) -> messages.Listed:
        return self.client.me or messages.Listed(0, "", watches=True)

    @property
    def address(self) -> Address:
        """What a friend needs in order to join."""
        return self.server.address_to_send() if self.server else self.client.address

    @property
    def is_playing(self) -> bool:
        return self.round is not None and self.round.result is None and not self.client.ending

    def switch_ready(self) -> None:
        self.client.say(messages.Ready(not self.me.is_ready, self._app.settings.handling))

    def chat_row(self) -> Row:
        def say(text: str) -> None:
            if text:
                self.client.say(messages.Say(text))

        def ask() -> None:
            prompt = _("Everyone in the room will see it.")
            self._app.push(TextScreen(self._app, _("Chat"), prompt, "", LONGEST_CHAT, say))

        return Row(_("Chat"), ask, "chat")

    def poll(self) -> None:
        app, client = self._app, self.client
        client.poll(app.now)
        if self.play:
            self._keep_up(self.play)
        if client.round is not self.round:
            self._begin(client.round)
        while client.refusals:
            app.notify(client.refusals.popleft(), seconds=6)
        if client.chat and client.chat[-1].number > self._last_said:
            self._tell_of(client.chat[-1])
        if client.ending and not self._has_ended:
            self._has_ended = True
            self._tell_of_the_end()

    def close(self) -> None:
        self.client.leave()
        self._close_the_round()
        if self.server:
            self.server.close()

    @property
    def _is_looking_at_the_room(self) -> bool:
        return any(isinstance(screen, InARoom) for screen in self._app.screens)

    def _begin(self, started: RoundCopy | None) -> None:
        assert started
        app = self._app
        self._close_the_round()
        self.round = started
        self.play = Playthrough(started.setup, app.config, app.profile, match=started)
        if started.seat is not None or (self._is_looking_at_the_room and not app.screens[-1].takes_text):
            self._routes.online_round()

    def _keep_up(self, play: Playthrough) -> None:
        was_over = play.report is not None
        play.tick(self._app.now)
        if play.report and not was_over and not isinstance(self._app.screens[0], InARoom):
            self._app.notify(match_verdict(play.match, play.report.result)[0], seconds=6)

    def _close_the_round(self) -> None:
        if self.play:
            self.play.tick(self._app.now)
            self.play.close()

    def _tell_of(self, said: messages.Said) -> None:
        self._last_said, top = said.number, self._app.screens[-1]
        own = self.round.own if self.round and self.round.seat is not None else None
        if own and not own.outcome:  # Nothing is put in front of someone who is playing.
            return
        self._app.sounds.play("menu")
        if not (isinstance(top, InARoom) and top.shows_the_chat):
            self._app.notify(_("{name}: {text}").format(name=said.name, text=said.text), seconds=6)

    def _tell_of_the_end(self) -> None:
        self._close_the_round()
        is_reading_a_result = bool(self.play and self.play.report) and isinstance(
            self._app.screens[0], InARoom
        )
        if self._is_looking_at_the_room and not is_reading_a_result:
            self._routes.room()
        else:
            self._app.notify(f"{self.client.ending}.", seconds=10)
