"""The bot's strengths and weights, as config/bot.toml gives them."""

from typing import Annotated

from msgspec import Meta, Struct, field

from blockwell.bots.evaluation import Weights

Ticks = Annotated[int, Meta(ge=0, le=600)]


class Pace(Struct, frozen=True):
    thinking: Ticks = 0
    """The least time that passes before the first key of a piece."""
    between_keys: Ticks = 0
    before_the_drop: Ticks = 0


class Strength(Struct, frozen=True):
    about: str
    pace: Pace
    title: str = ""
    holds: bool = True
    attacks: bool = False
    pieces_ahead: Annotated[int, Meta(ge=0, le=7)] = 0
    beam: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many of the best lines are followed to the next piece."""
    noise: Annotated[int, Meta(ge=0, le=10**6)] = field(default=0, name="haze")
    """Each place's score is misjudged by up to so much."""


class Styles(Struct, frozen=True):
    steady: Weights
    attacking: Weights
    pit: Weights


class BotFile(Struct, frozen=True):
    weights: Styles
    alone: Strength
    coach: Strength
    strengths: dict[str, Strength]
    """Those that a player can choose, weakest first."""

    @property
    def all_strengths(self) -> dict[str, Strength]:
        return {"alone": self.alone, "coach": self.coach, **self.strengths}
