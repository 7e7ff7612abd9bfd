"""The seats of a match in the window, and what they are called there."""

from collections.abc import Sequence

from blockwell.i18n import _, pgettext
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.store.config import Config

A_FRIEND = "friend"
"""The rival that settings.toml names when two people play each other."""


def seats_against(rival: str, config: Config, pace: float | None = None) -> tuple[Seat, Seat]:
    """Return the seats of a person and their rival, which is a strength of the bot or A_FRIEND."""
    if rival == A_FRIEND:
        return Seat(), Seat()
    return Seat(), Seat(config.bot.strengths[rival].title, BuiltInBot(rival, pace))


def seat_names(seats: Sequence[Seat]) -> list[str]:
    """Return each seat's name in the player's language. Those that are alike are numbered."""
    people = sum(seat.is_human for seat in seats)
    names = []
    for number, seat in enumerate(seats):
        if isinstance(seat.player, BuiltInBot):
            name, pace = _(seat.name), seat.player.pace
            names.append(_("{name} {pace:g}/s").format(name=name, pace=pace) if pace else name)
        elif seat.name:
            names.append(seat.name)
        elif people == 1:
            names.append(_("You"))
        else:
            names.append(pgettext("player", "Right") if number else pgettext("player", "Left"))
    return [
        _("{name} {number}").format(name=name, number=names[:place].count(name) + 1)
        if names.count(name) > 1
        else name
        for place, name in enumerate(names)
    ]
