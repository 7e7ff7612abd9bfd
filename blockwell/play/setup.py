"""All that is chosen before a match begins."""

import random
from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from blockwell.errors import InputError
from blockwell.i18n import _
from blockwell.play.entries import AimRule
from blockwell.play.garbage import Garbage
from blockwell.play.modes import Mode, Start
from blockwell.play.options import MatchOptions
from blockwell.play.outline import Outline
from blockwell.rules.game import REVISION, Game
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.units import nearest_ticks

MOST_SEATS = 8
SLOWEST_PACE, FASTEST_PACE = 0.3, 6.0

PiecesASecond = Annotated[float, Meta(ge=SLOWEST_PACE, le=FASTEST_PACE)]


class Human(Struct, frozen=True):
    """A person at the keys or a pad."""


class Remote(Struct, frozen=True):
    """Whoever plays at the other end of a network."""


class BuiltInBot(Struct, frozen=True):
    strength: str
    pace: float | None = None
    """The pieces a second that a player has chosen, in place of the strength's own pace."""


class ExternalBot(Struct, frozen=True):
    """A bot program. A setup never holds its command, so no file can start a program."""

    strength: str = ""
    """Its keys are pressed at this strength's pace."""
    pace: float | None = None


class Seat(Struct, frozen=True):
    name: str = ""
    """It is only ever shown. A person with no name is called by where they sit."""
    player: Human | Remote | BuiltInBot | ExternalBot = Human()
    handling: Handling = Handling()
    position: Position = Position()
    attack_percent: int = 100
    """A handicap: how much of its attacks' worth it gets."""
    aim: AimRule = "next"

    @property
    def is_human(self) -> bool:
        return isinstance(self.player, Human)


class MatchSetup(Struct, frozen=True):
    """The rules, the mode and the seats of one match. A game alone is a match with one seat.

    Menus, commands and replay files make one, and a `Match` plays it. With a seed, it and the entries of
    its seats decide everything that happens.
    """

    ruleset: Ruleset
    mode: Mode
    seed: int | None = None
    """With None, every game gets a fresh seed."""
    level: int | None = None
    seats: tuple[Seat, ...] = (Seat(),)
    practice: bool = False
    """Whether a mode that would otherwise count is played as practice."""
    revision: int = REVISION
    outline: Outline = ()
    options: MatchOptions = MatchOptions()
    wins: tuple[int, ...] = ()
    """How many earlier rounds of this match each seat has won. It is empty in the first."""
    to_beat: int | None = None
    """The mark that came with a code: ticks, pieces or a score, as the mode ranks its games."""

    @property
    def is_practice(self) -> bool:
        """Practice has no goal or limit, can be undone and rearranged, and earns nothing."""
        return self.practice or self.mode.only_practice

    @property
    def people(self) -> list[int]:
        """The numbers of the seats that people play."""
        return [number for number, seat in enumerate(self.seats) if seat.is_human]

    @property
    def own_seat(self) -> int:
        """The seat that the window, the result and the replay's first line speak of."""
        return next(iter(self.people), 0)

    @property
    def fingerprint(self) -> str:
        """What games of one mode and ruleset have in common, for as long as neither file is edited."""
        return self.ruleset.fingerprint + self.mode.fingerprint

    def seeded(self) -> Self:
        if self.seed is not None:
            return self
        return structs.replace(self, seed=random.SystemRandom().getrandbits(32))

    def as_practice(self, seat: int = 0) -> Self:
        """Return the setup in which a person practises this seat's game alone."""
        alone = structs.replace(self.seats[seat], name="", player=Human())
        options = structs.replace(self.options, first_to=1)
        return structs.replace(self, seats=(alone,), practice=True, options=options, wins=(), to_beat=None)

    def wins_after(self, winner: int | None) -> tuple[int, ...]:
        """Return each seat's wins, with this round's."""
        wins = self.wins or (0,) * len(self.seats)
        return tuple(count + (seat == winner) for seat, count in enumerate(wins))

    def champion_after(self, winner: int | None) -> int | None:
        """Return the seat that has won the whole match with this round, if one has."""
        return winner if max(self.wins_after(winner)) >= self.options.first_to else None

    def next_round(self, winner: int | None) -> Self:
        """Return the round that follows this one or, once the match is decided, the first of a new one."""
        is_over = self.options.first_to == 1 or self.champion_after(winner) is not None
        return structs.replace(self, wins=() if is_over else self.wins_after(winner))

    def with_position(self, position: Position) -> Self:
        return structs.replace(
            self, seats=tuple(structs.replace(seat, position=position) for seat in self.seats)
        )

    def with_seats(self, seats: Sequence[Seat]) -> Self:
        """Seat these players, each at the start that the first seat has now."""
        return structs.replace(self, seats=tuple(seats)).with_position(self.seats[0].position)

    def with_start(self, start: Start) -> Self:
        return structs.replace(self.with_position(start.position), outline=start.outline)

    def with_handling(self, first: Handling, second: Handling | None = None) -> Self:
        """Give the people these handlings, or both the first. Bots keep their own."""
        seats = list(self.seats)
        for number in self.people:
            handling = first if number == self.own_seat else second or first
            seats[number] = structs.replace(seats[number], handling=handling)
        return structs.replace(self, seats=tuple(seats))

    def mode_in_force(self) -> Mode:
        """Return the mode as it is played, which in practice has no goal or limit."""
        return self.mode.without_an_end() if self.is_practice else self.mode

    def rules_in_force(self) -> Ruleset:
        """Return the ruleset as it is played, with the mode's changes."""
        return self.mode.applied_to(self.ruleset)

    def check(self) -> None:
        """Refuse a setup that cannot be played."""
        if not 1 <= len(self.seats) <= MOST_SEATS:
            raise InputError(_("a match has from 1 to {most} players").format(most=MOST_SEATS))
        if len(self.seats) > 1 and not (self.mode.opponents or self.mode.goals or self.mode.limits):
            raise InputError("mode", _("{mode} is for one player").format(mode=self.mode.name))
        if self.wins and len(self.wins) != len(self.seats):
            raise InputError("wins", _("is not for as many players as there are"))
        self.new_game(0)

    def new_game(self, seat: int) -> tuple[Game, Garbage]:
        """Deal a seat's game. Every seat gets the same pieces."""
        self.mode.check(self.ruleset, self.level)
        seed = self.seeded().seed or 0
        ruleset = self.rules_in_force()
        options = self.options
        timer, travel = self.mode.rubble_timer or options.rubble_timer, nearest_ticks(options.travel_ms)
        garbage = Garbage(self.mode.rubble, ruleset.size, seed, timer, travel, options.ragged_percent)
        position = self.seats[seat].position
        position = structs.replace(position, layers=(*garbage.top_up(), *position.layers))
        forgiving = self.mode.when_full == "empty"
        game = Game(ruleset, seed, self.level, self.seats[seat].handling, position, forgiving, self.revision)
        return game, garbage
