"""Who sits in each seat of a match at this machine, as the settings remember it."""

from functools import partial

from msgspec import structs

from blockwell.app.app import App
from blockwell.formats.settings import LONGEST_NAME
from blockwell.i18n import N_, _
from blockwell.play.setup import MOST_SEATS, BuiltInBot, Seat
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import ListMenu
from blockwell.screens.common.seats import A_FRIEND, seat_names, seats_against
from blockwell.screens.common.text_entry import TextScreen
from blockwell.screens.settings.handling import HandlingScreen
from blockwell.screens.settings.keys import KeysScreen
from blockwell.screens.settings.options import Option
from blockwell.ui.kit.widgets import MenuPage, Row

ATTACK_PERCENTS = (25, 50, 75, 100, 150, 200)


def name_row(app: App, key: str = "name") -> Row:
    """Return the row for one of the names in the settings' table of players."""
    name = app.settings.get("players", key)
    then = partial(app.change, "players", key)
    screen = partial(TextScreen, app, _("Name"), _("Type a name."), name, LONGEST_NAME, then)
    return Row(_("Name"), lambda: app.push(screen()), value=name)


class LineUp:
    """Gives the seats of the next match, and the rows and pages that change them."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._strengths = app.config.bot.strengths

    @property
    def rival(self) -> str:
        return next_of([*self._strengths, A_FRIEND], self._app.settings.game.rival, 0)

    @property
    def seats(self) -> tuple[Seat, ...]:
        settings = self._app.settings
        seats = list(seats_against(self.rival, self._app.config, settings.game.rival_pace))
        seats += [Seat(self._strengths[name].title, BuiltInBot(name)) for name in self._more_bots]
        names = (settings.players.name, settings.players.friend_name)
        return tuple(
            structs.replace(
                seat, name=names[number] if seat.is_human else seat.name, attack_percent=percent, aim="random"
            )
            for number, (seat, percent) in enumerate(zip(seats, self._percents, strict=False))
        )

    def wells_row(self) -> Row:
        def step(way: int) -> None:
            bots = self._more_bots
            last = [*([] if self.rival == A_FRIEND else [self.rival]), *bots][-1:] or [
                next(iter(self._strengths))
            ]
            count = (len(bots) + way) % (MOST_SEATS - 1)
            self._app.change("match", "more_bots", tuple((bots + last * MOST_SEATS)[:count]))

        about = _("Bots take the extra wells. Choose the strength of each under Players.")
        return Row(_("Wells"), value=str(2 + len(self._more_bots)), step=step, help=about)

    def page(self, in_pit: bool) -> MenuPage:
        rows = []
        for number, (seat, name) in enumerate(zip(self.seats, seat_names(self.seats), strict=True)):
            page = partial(self._page_of, number, in_pit)
            handicap = "" if seat.attack_percent == 100 else handicap_words(seat.attack_percent)
            rows.append(Row(name, partial(self._open, page), value=handicap))
        return MenuPage(_("Players"), rows)

    @property
    def _more_bots(self) -> list[str]:
        return [next_of(list(self._strengths), name, 0) for name in self._app.settings.match.more_bots]

    @property
    def _percents(self) -> list[int]:
        return [*self._app.settings.match.attack_percents, *[100] * MOST_SEATS][:MOST_SEATS]

    def _open(self, page: "partial[MenuPage]") -> None:
        self._app.push(ListMenu(self._app, page))

    def _page_of(self, number: int, in_pit: bool) -> MenuPage:
        seat = self.seats[number]
        if isinstance(seat.player, BuiltInBot):
            strength = self._strengths[seat.player.strength]
            step = partial(self._step_strength, number, seat.player.strength)
            rows = [Row(_("Strength"), value=_(strength.title), step=step, help=_(strength.about))]
        else:
            rows = self._rows_of_a_person(number, in_pit)
        handicap = Row(
            _("Handicap"),
            value=handicap_words(seat.attack_percent),
            step=partial(self._step_handicap, number),
            help=_("Make a stronger player's attacks count for less, or a weaker one's for more.")
            + " "
            + _("Such a round is left out of your record."),
        )
        return MenuPage(seat_names(self.seats)[number], [*rows, handicap])

    def _rows_of_a_person(self, number: int, in_pit: bool) -> list[Row]:
        app = self._app
        side = ("right" if number else "left") if self.rival == A_FRIEND else ""
        keys = "_".join(part for part in (side, "pit" if in_pit else "", "keys") if part)
        rows = [
            name_row(app, "friend_name" if number else "name"),
            Row(_("Keys"), lambda: app.push(KeysScreen(app, keys))),
        ]
        if number:
            about = N_("With this off, both players have the left player's handling.")
            rows.append(Option("players.friend_has_own_handling", N_("Own handling"), about).row(app))
        if not number or app.settings.players.friend_has_own_handling:
            table = "friend_handling" if number else "handling"
            about = _("Set how fast a held key moves the piece, and try it in a small well.")
            rows.append(Row(_("Handling"), lambda: app.push(HandlingScreen(app, table)), help=about))
        return rows

    def _step_strength(self, number: int, strength: str, way: int) -> None:
        bots, following = self._more_bots, next_of(list(self._strengths), strength, way)
        if number == 1:
            self._app.change("game", "rival", following)
        else:
            bots[number - 2] = following
            self._app.change("match", "more_bots", tuple(bots))

    def _step_handicap(self, number: int, way: int) -> None:
        percents = self._percents
        percents[number] = next_of(sorted({*ATTACK_PERCENTS, percents[number]}), percents[number], way)
        self._app.change("match", "attack_percents", tuple(percents))


def handicap_words(percent: int) -> str:
    return _("None") if percent == 100 else _("Attacks at {percent}%").format(percent=percent)
