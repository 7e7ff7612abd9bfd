"""What a room's host chooses to play."""

from msgspec import structs

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.formats import messages
from blockwell.host.codes import described
from blockwell.i18n import N_, _
from blockwell.net.client import Client
from blockwell.net.terms import check_for_a_room
from blockwell.play.setup import MatchSetup
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.front.game_picker import Entry, GamePicker
from blockwell.screens.front.match_options import FIRST_TO, garbage_row
from blockwell.screens.front.rules_picker import MatchRules
from blockwell.ui.kit.widgets import MenuPage, Row


class GameChoice:
    """The mode, rules and options that the settings remember for a room."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._picker = GamePicker(app, only_looks=True)
        self.rules = MatchRules(app, "online")
        self._entries = {"versus": Entry("versus", app.config.modes["versus"])}
        for group in self._picker.groups:
            self._entries |= {entry.key: entry for entry in group.entries if self._is_offered(entry)}

    @property
    def entry(self) -> Entry:
        return self._entries.get(self._app.settings.online.mode, self._entries["versus"])

    def step_mode(self, way: int) -> None:
        self._app.change("online", "mode", next_of(list(self._entries), self.entry.key, way))

    def setup(self) -> MatchSetup:
        setup = self._picker.setup_of(self.entry, self.rules)
        check_for_a_room(setup)
        return structs.replace(setup, options=self._app.settings.online.options)

    def send(self, client: Client) -> None:
        choice = messages.Choose(structs.replace(described(self.setup()), seats=()))
        if len(messages.encode(choice).encode()) > messages.LONGEST_MESSAGE // 2:
            raise InputError(_("This mode and these rules are too long to be sent to a room"))
        client.say(choice)

    def _is_offered(self, entry: Entry) -> bool:
        try:
            setup = self._picker.setup_of(entry)
            check_for_a_room(setup)
        except InputError:
            return False
        # A shipped fight is the versus mode against one bot or another, and the daily game has its own seed.
        return bool(entry.path) or not (setup.mode.opponents or setup.mode.is_daily)


class GameChoiceScreen(Menu):
    """The room is told once, as this closes, since every change asks all to say again that they are ready."""

    back_says = N_("Done")

    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app)
        self._client, self._choice = client, GameChoice(app)
        self._at_first = app.settings.online

    def page(self) -> MenuPage:
        app, choice = self.app, self._choice
        try:
            mode = choice.setup().mode
            about, is_a_fight, is_wrong = mode.shown(mode.about), bool(mode.opponents), False
        except InputError as error:
            about, is_a_fight, is_wrong = error.sentence, False, True
        rows = [Row(_("Mode"), value=choice.entry.title, step=choice.step_mode, help=about, warns=is_wrong)]
        if choice.entry.file and choice.entry.file.table.rules is None:
            rows += [choice.rules.rules_row(), *choice.rules.size_rows()]
        rows.append(FIRST_TO.in_table("online").row(app))
        if is_a_fight:
            rows.append(garbage_row(app, "online"))
        done = Row(_("Done"), lambda: app.pop_and(lambda: choice.send(self._client)))
        return MenuPage(_("The game"), [*rows, done], hangs_high=True)

    def back(self) -> None:
        self.app.pop()
        if self.app.settings.online != self._at_first:
            self.app.show_errors_of(lambda: self._choice.send(self._client))
