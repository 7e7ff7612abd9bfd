"""A room between its rounds."""

from functools import partial

from blockwell.app.app import App
from blockwell.app.clipboard import copy_text
from blockwell.formats import messages
from blockwell.i18n import N_, _, ngettext, pgettext
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.question import Question
from blockwell.screens.common.text_entry import TextScreen
from blockwell.screens.online.game_choice import GameChoiceScreen
from blockwell.screens.online.members import PlayersScreen, roster_of
from blockwell.screens.online.routes import OnlineRoutes
from blockwell.screens.online.stay import InARoom, Stay
from blockwell.screens.settings.settings import SettingsScreen
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.ui.match.roster import chat_panel, roster_panel


class RoomScreen(Menu, InARoom):
    """It shows only what the server has said, so a row changes once the server has agreed."""

    keymap = "room"
    back_says = N_("Leave")
    shows_the_chat = True

    def __init__(self, app: App, routes: OnlineRoutes, stay: Stay) -> None:
        super().__init__(app)
        self._routes, self._stay, self._client = routes, stay, stay.client
        self._shown: object = None
        self._address = str(stay.address)

    def page(self) -> MenuPage:
        app, stay, client = self.app, self._stay, self._client
        if client.ending:
            return self._last_page()
        watch = Row(
            _("Your role"),
            value=_("Watch") if stay.me.watches else _("Play"),
            step=lambda _way: client.say(messages.Watch(not stay.me.watches)),
            help=_("A watcher sees every round, and nobody waits for them."),
        )
        copy = partial(copy_text, app, self._address, _("The address is copied. Send it to your friends."))
        rows = [
            self._first_row(),
            *(self._rows_of_the_host() if client.is_host else []),
            stay.chat_row(),
            Row(_("Copy the address"), copy, "copy", help=_("Friends join with this address.")),
            watch,
            Row(_("Settings"), lambda: app.push(SettingsScreen(app))),
        ]
        above = [
            panels.answer(self._address, None),
            panels.words(_terms_words(stay.room.terms), app.fonts, True),
        ]
        aside = [roster_panel(roster_of(stay.room, client.member))]
        said = [(each.name, each.text) for each in client.chat]
        return MenuPage(_("Room"), rows, above, aside=[*aside, chat_panel(said, app.fonts)], hangs_high=True)

    def tick(self) -> None:
        super().tick()
        client = self._client
        shown = (
            client.room,
            tuple(client.chat),
            client.seconds_to_return(self.app.now),
            self._stay.is_playing,
        )
        if shown != self._shown:
            self._shown = shown
            self.refresh()

    def back(self) -> None:
        if self._client.ending:
            self._routes.online()
            return
        words = _("You can join again with the same address.")
        if self._stay.server:
            words = _("The room runs on this computer, so it closes for everyone.")
        self.app.push(Question(self.app, _("Leave the room?"), words, _("Leave"), self._routes.online, True))

    def _first_row(self) -> Row:
        stay, left = self._stay, self._client.seconds_to_return(self.app.now)
        if left is not None:
            about = _("The connection has dropped. Your place is kept for {seconds} s.").format(seconds=left)
            return Row(_("Reconnecting"), help=about, warns=True)
        if stay.is_playing:
            return Row(_("Watch the round"), self._routes.online_round, help=_("A round is being played."))
        if stay.me.watches:
            return Row(_("Waiting for a round"), help=_("It will open here as soon as it starts."))
        about = _("The round starts when every player is ready.")
        if sum(not each.watches for each in stay.room.members) < 2:
            about = _("A round needs two players. Send the address to a friend, or add a bot under Players.")
        if stay.me.is_ready:
            return Row(_("Stop being ready"), stay.switch_ready, value=_("Waiting"), help=about)
        return Row(_("I am ready"), stay.switch_ready, help=about)

    def _rows_of_the_host(self) -> list[Row]:
        app, client, room = self.app, self._client, self._stay.room
        prompt = _("Whoever joins from now on must type this. Leave it empty to have none.")
        lock = partial(
            TextScreen,
            app,
            _("Password"),
            prompt,
            "",
            messages.LONGEST_PASSWORD,
            lambda text: client.say(messages.Lock(text)),
        )
        return [
            Row(
                _("Players"),
                lambda: app.push(PlayersScreen(app, self._stay)),
                help=_(
                    "Add bots, give a handicap, remove someone, or start without those who are not ready."
                ),
            ),
            Row(
                _("The game"),
                lambda: app.push(GameChoiceScreen(app, client)),
                help=_("Choose the mode, the rules and the match's options."),
            ),
            Row(
                _("Password"),
                lambda: app.push(lock()),
                value=pgettext("setting", "On") if room.is_locked else pgettext("setting", "Off"),
                help=_("Without one, anyone who has the address can join."),
            ),
        ]

    def _last_page(self) -> MenuPage:
        app, played = self.app, self._stay.round
        above = [panels.words(f"{self._client.ending}.", app.fonts, bright=True)]
        if played and played.result is None and played.recorded[played.setup.own_seat].session.game.pieces:
            words = _("The round so far is under Replays, and you keep the blocks that you cleared.")
            above.append(panels.words(words, app.fonts))
        return MenuPage(_("Disconnected"), [Row(_("Leave"), self.back)], above)


def _terms_words(terms: messages.Terms) -> str:
    wins = terms.options.first_to
    words = ngettext(
        "{mode}, with the rules “{rules}”. First to {wins} win.",
        "{mode}, with the rules “{rules}”. First to {wins} wins.",
        wins,
    )
    return words.format(
        mode=_(terms.title) if terms.is_shipped else terms.title, rules=terms.rules, wins=wins
    )
