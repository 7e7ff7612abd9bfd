"""The bot's strengths and weights, as config/bot.toml gives them."""

from typing import Annotated

from msgspec import Meta, Struct, field

from blockwell.bots.evaluation import Weights
from blockwell.bots.weight_names import BatchWeights
from blockwell.play.setup import PiecesASecond
from blockwell.rules.units import TICKS_PER_SECOND

THINKING_TICKS = 17
"""A bot that keeps to a rate spreads its thinking over so many ticks, if the rate leaves that long."""
SLOWEST_KEYS = 14

Ticks = Annotated[int, Meta(ge=0, le=600)]


class Pace(Struct, frozen=True):
    thinking: Ticks = 0
    """The least time that passes before the first key of a piece."""
    between_keys: Ticks = 0
    before_the_drop: Ticks = 0
    pieces_a_second: PiecesASecond | None = None
    """With this, no piece is played before that rate allows it."""

    @classmethod
    def steady(cls, pieces_a_second: float) -> "Pace":
        """Return a pace whose keys are as slow as the rate allows, so that they are easy to follow."""
        spare = TICKS_PER_SECOND / pieces_a_second - THINKING_TICKS
        return cls(between_keys=min(max(int(spare / 8), 0), SLOWEST_KEYS), pieces_a_second=pieces_a_second)


class Strength(Struct, frozen=True):
    about: str
    pace: Pace
    title: str = ""
    usual_pace: float = 0
    """The pieces a second that `pace` comes to. It is only shown."""
    holds: bool = True
    attacks: bool = False
    pieces_ahead: Annotated[int, Meta(ge=0, le=7)] = 0
    beam: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many of the best lines are followed to the next piece."""
    batch: Annotated[int, Meta(ge=0, le=1000)] = 0
    """With more than 0 it plays by the batch search wherever it can, and follows so many lines."""
    noise: Annotated[int, Meta(ge=0, le=10**6)] = field(default=0, name="haze")
    """Each place's score is misjudged by up to so much."""


class Styles(Struct, frozen=True):
    steady: Weights
    attacking: Weights
    pit: Weights


class Aims(Struct, frozen=True):
    """The weights of the batch search. Only the review uses those that are not for attack."""

    attack: BatchWeights
    rows: BatchWeights
    dig: BatchWeights


class BotFile(Struct, frozen=True):
    weights: Styles
    batch_weights: Aims
    alone: Strength
    coach: Strength
    strengths: dict[str, Strength]
    """Those that a player can choose, weakest first."""

    @property
    def all_strengths(self) -> dict[str, Strength]:
        return {"alone": self.alone, "coach": self.coach, **self.strengths}
