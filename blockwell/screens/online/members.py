"""The people and bots in a room, and what its host can do about them."""

from functools import partial

from blockwell.app.app import App
from blockwell.formats import messages
from blockwell.i18n import _, pgettext
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.screens.front.line_up import ATTACK_PERCENTS, handicap_words
from blockwell.screens.online.stay import Stay
from blockwell.ui.kit.widgets import MenuPage, Row
from blockwell.ui.match.roster import Line, roster_panel


def roster_of(room: messages.Room, own: int) -> list[Line]:
    """The players come first, and then the watchers."""
    members = sorted(room.members, key=lambda each: each.watches)
    return [
        Line(_name_in(room, each), _note_on(each, room), each.is_ready, each.watches, each.member == own)
        for each in members
    ]


def _name_in(room: messages.Room, member: messages.Listed) -> str:
    """Names that are alike are numbered, as they are in a round."""
    name = (
        _("{strength} bot").format(strength=_(member.name)) if member.is_bot and member.name else member.name
    )
    alike = [each for each in room.members if (each.name, each.is_bot) == (member.name, member.is_bot)]
    return _("{name} {number}").format(name=name, number=alike.index(member) + 1) if len(alike) > 1 else name


def _note_on(member: messages.Listed, room: messages.Room) -> str:
    if member.seconds_to_return is not None:
        return _("Away {seconds} s").format(seconds=member.seconds_to_return)
    notes = [_("Host")] if member.member == room.host else []
    if member.wins:
        notes.append(_("Won {count}").format(count=member.wins))
    if member.attack_percent != 100:
        notes.append(_("{value}%").format(value=member.attack_percent))
    if not member.is_bot:
        notes.append(_("{value} ms").format(value=member.delay_ms))
    return ", ".join(notes)


class _Following(Menu):
    """A menu that is built again whenever the room changes."""

    def __init__(self, app: App, stay: Stay) -> None:
        super().__init__(app)
        self._stay, self._say = stay, stay.client.say
        self._room = stay.room

    def tick(self) -> None:
        super().tick()
        if self._stay.room != self._room:
            self._room = self._stay.room
            self.refresh()


class PlayersScreen(_Following):
    def __init__(self, app: App, stay: Stay) -> None:
        super().__init__(app, stay)
        self._strength = next_of(list(app.config.bot.strengths), app.settings.game.rival, 0)

    def page(self) -> MenuPage:
        strengths = self.app.config.bot.strengths
        strength = strengths[self._strength]

        def step(way: int) -> None:
            self._strength = next_of(list(strengths), self._strength, way)

        rows = [
            Row(
                _("Add a bot"),
                partial(self._say, messages.AddBot(self._strength)),
                help=_("A room has up to eight wells."),
            ),
            Row(_("Strength"), value=_(strength.title), step=step, help=_(strength.about)),
        ]
        if not self._room.is_playing:
            about = _("Those who are not ready will watch this round. At least two must be ready.")
            rows.append(Row(_("Start now"), partial(self._say, messages.Hurry()), help=about))
        for member in self._room.members:
            rows.append(
                Row(
                    _name_in(self._room, member),
                    partial(self._open, member.member),
                    help=_("Give this player a handicap, or remove them."),
                )
            )
        roster = roster_panel(roster_of(self._room, self._stay.client.member))
        return MenuPage(_("Players"), rows, aside=[roster], hangs_high=True)

    def _open(self, member: int) -> None:
        self.app.push(_MemberScreen(self.app, self._stay, member))


class _MemberScreen(_Following):
    def __init__(self, app: App, stay: Stay, number: int) -> None:
        super().__init__(app, stay)
        self._member = number

    def page(self) -> MenuPage:
        member = next((each for each in self._room.members if each.member == self._member), None)
        if member is None:
            return MenuPage(_("This player has left"), [Row(pgettext("menu", "Back"), self.back)])
        percent = member.attack_percent

        def step(way: int) -> None:
            self._say(
                messages.Handicap(self._member, next_of(sorted({*ATTACK_PERCENTS, percent}), percent, way))
            )

        about = _("Make a stronger player's attacks count for less, or a weaker one's for more.")
        rows = [Row(_("Handicap"), value=handicap_words(percent), step=step, help=about)]
        if self._member != self._stay.client.member:
            remove = partial(self.app.pop_and, partial(self._say, messages.Remove(self._member)))
            rows.append(
                Row(
                    _("Remove from the room"),
                    remove,
                    help=_("Set a password to keep them out.") if not member.is_bot else "",
                )
            )
        return MenuPage(_name_in(self._room, member), rows)
