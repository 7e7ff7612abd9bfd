"""The ways into a room: hosting one, joining by an address, and looking on the network."""

from functools import partial

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.formats.settings import LONGEST_NAME
from blockwell.i18n import N_, _, ngettext, pgettext
from blockwell.net.address import LONGEST_ADDRESS, Address, parse_address
from blockwell.net.client import Client
from blockwell.net.discovery import Found, Search
from blockwell.net.hosting import OwnServer
from blockwell.screens.common.menu import ListMenu, Menu
from blockwell.screens.common.text_entry import TextScreen
from blockwell.screens.front.line_up import name_row
from blockwell.screens.online.routes import OnlineRoutes
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

ASK_EVERY_SECONDS = 1


def _name_of(app: App) -> str:
    return app.settings.players.name or _("Player")[:LONGEST_NAME]


class OnlineScreen(Menu):
    """Opening it sends nothing. Each row says what it will do on the network before it does it."""

    def __init__(self, app: App, routes: OnlineRoutes) -> None:
        super().__init__(app)
        self._routes = routes

    def page(self) -> MenuPage:
        app, last = self.app, self.app.settings.online.address
        rows = [
            Row(
                _("Host a game"),
                lambda: app.push(ListMenu(app, self._hosting_page)),
                help=_("Run a room on this computer, and send its address to your friends."),
            ),
            Row(
                _("Join by address"),
                self._ask_for_an_address,
                help=_("Paste the address that a host sent you."),
            ),
            Row(
                _("Find games nearby"),
                lambda: app.push(NearbyScreen(app, self._routes)),
                help=_("This asks the computers on your own network whether they host a game."),
            ),
            name_row(app)._replace(value=_name_of(app), help=_("The others in a room see this name.")),
        ]
        if last:
            rows.insert(
                2, Row(_("Join again"), partial(app.show_errors_of, partial(self._join, last)), help=last)
            )
        words = _("Play with up to eight people and bots. You need no account.")
        return MenuPage(_("Online"), rows, [panels.words(words, app.fonts)])

    def _hosting_page(self) -> MenuPage:
        def host(is_open: bool) -> None:
            self.app.pop_and(lambda: self.app.push(JoiningScreen(self.app, self._routes, OwnServer(is_open))))

        words = _(
            "Hosting opens this game to your network. "
            "Anyone who can reach this computer can join, unless you set a password in the room."
        )
        rows = [
            Row(
                _("Open to the network"),
                partial(host, True),
                help=_("Your system may ask you to let the game through its firewall."),
            ),
            Row(
                _("This computer only"),
                partial(host, False),
                help=_("Only another window here, or a tunnel that you set up, can join."),
            ),
        ]
        return MenuPage(_("Host a game"), rows, [panels.words(words, self.app.fonts, bright=True)])

    def _ask_for_an_address(self, text: str = "") -> None:
        app, prompt = self.app, _("Type or paste the address of a room.")
        text = text or app.settings.online.address
        app.push(TextScreen(app, _("Join by address"), prompt, text, LONGEST_ADDRESS, self._join))

    def _join(self, text: str) -> None:
        if not text:
            return
        try:
            address = parse_address(text)
        except InputError:
            self._ask_for_an_address(text)  # What was typed is there to be mended.
            raise
        self.app.change("online", "address", str(address)[:LONGEST_ADDRESS])
        self.app.push(JoiningScreen(self.app, self._routes, address))


class NearbyScreen(Menu):
    def __init__(self, app: App, routes: OnlineRoutes) -> None:
        super().__init__(app)
        self._routes = routes
        self._search = Search()
        self._found: list[Found] = []
        self._next_question = 0.0

    def page(self) -> MenuPage:
        rows = [self._row(found) for found in self._found] or [Row(pgettext("menu", "Back"), self.back)]
        words = _("These games are hosted on your network.")
        if not self._found:
            words = _("No game has answered yet. One that is hosted on your network will appear here.")
        return MenuPage(_("Games nearby"), rows, [panels.words(words, self.app.fonts)])

    def tick(self) -> None:
        super().tick()
        if self.app.now >= self._next_question:
            self._next_question = self.app.now + ASK_EVERY_SECONDS
            self._search.ask()
        if (found := self._search.listen(self.app.now)) != self._found:
            self._found = found
            self.refresh()

    def close(self) -> None:
        super().close()
        self._search.close()

    def _row(self, found: Found) -> Row:
        people = ngettext("{count} person", "{count} people", found.people).format(count=found.people)
        about = _("{address} needs a password.") if found.is_locked else "{address}"
        return Row(
            found.host,
            lambda: self.app.push(JoiningScreen(self.app, self._routes, found.address)),
            value=people,
            help=about.format(address=found.address),
        )


class JoiningScreen(Menu):
    """Waits for a room, at an address or on the player's own server. If it is refused, it offers a way on."""

    back_says = N_("Cancel")

    def __init__(self, app: App, routes: OnlineRoutes, where: Address | OwnServer) -> None:
        super().__init__(app)
        self._routes = routes
        self._server = where if isinstance(where, OwnServer) else None
        self._address = where if isinstance(where, Address) else None
        self._hello = messages.Hello(messages.VERSION, _name_of(app))
        self._client: Client | None = None
        self._failure = ""

    def page(self) -> MenuPage:
        app, cancel = self.app, Row(_("Cancel"), self.back)
        if not self._failure:
            words = (
                _("The server is starting.")
                if self._server
                else _("Connecting to {address}").format(address=self._address)
            )
            return MenuPage(_("Joining"), [cancel], [panels.words(words, app.fonts)])
        reason, words = self._client.reason if self._client else None, self._failure
        way_on = Row(_("Try again"), self._try_again)
        if reason == "password":
            way_on = Row(_("Type the password"), self._ask_for_the_password)
            words = words if self._hello.password else _("This room needs a password.")
        elif reason == "full" and not self._hello.watches:
            way_on = Row(_("Watch instead"), partial(self._try_again, watches=True))
        rows = [cancel] if self._server else [way_on, cancel]
        return MenuPage(_("Not joined"), rows, [panels.words(words, app.fonts, bright=True)])

    def tick(self) -> None:
        super().tick()
        if not self._failure:
            try:
                self._go_on()
            except InputError as error:
                self._failure = error.sentence
                self.refresh()

    def close(self) -> None:
        super().close()
        if self._client:
            self._client.leave()
        if self._server:
            self._server.close()

    def _go_on(self) -> None:
        if self._server:
            self._address = self._server.own_address()
        if self._address is None:
            return
        client = self._client = self._client or Client(self._address, self._hello, self.app.now)
        client.poll(self.app.now)
        if client.ending:
            raise InputError(client.ending)
        if client.room:
            server, self._server, self._client = self._server, None, None
            self._routes.enter_a_room(client, server)

    def _ask_for_the_password(self) -> None:
        def then(text: str) -> None:
            self._try_again(password=text)

        prompt = _("Type the password that the host gave you.")
        self.app.push(TextScreen(self.app, _("Password"), prompt, "", messages.LONGEST_PASSWORD, then))

    def _try_again(self, **changes: object) -> None:
        self._hello = structs.replace(self._hello, **changes)
        self._client, self._failure = None, ""
