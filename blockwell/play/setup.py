import random

from msgspec import Struct, structs

from blockwell.errors import InputError
from blockwell.play.garbage import Garbage
from blockwell.play.modes import Mode
from blockwell.rules.game import Game
from blockwell.rules.handling import Handling
from blockwell.rules.position import Position
from blockwell.rules.ruleset import Ruleset


class MatchSetup(Struct, frozen=True):
    """What a player chose to play."""

    ruleset: Ruleset
    mode: Mode
    seed: int | None = None
    """None gives every game a fresh one."""
    level: int | None = None
    position: Position = Position()

    def seeded(self) -> "MatchSetup":
        return (
            self
            if self.seed is not None
            else structs.replace(self, seed=random.SystemRandom().getrandbits(32))
        )

    def new_game(self, handling: Handling) -> tuple[Game, Garbage]:
        seed, ruleset, mode = self.seeded().seed or 0, self.ruleset, self.mode.under(self.ruleset)
        if mode.speed == "first" and self.level not in (None, ruleset.levels.first):
            raise InputError("level", f"{mode.name} is always played on the first level")
        if mode.speed != "rising":
            ruleset = ruleset.at_one_speed()
        garbage = Garbage(mode.garbage or 0, ruleset.size, seed)
        position = structs.replace(self.position, layers=(*garbage.top_up(), *self.position.layers))
        return Game(ruleset, seed, self.level, handling, position, mode.forgiving), garbage
