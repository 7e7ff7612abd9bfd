"""What a helper of the play screen can do."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwell.host.playthrough import Playthrough
from blockwell.rules.events import Event
from blockwell.rules.shapes import Cell
from blockwell.screens.common.wells import Wells
from blockwell.ui.kit.widgets import Row


class FootKey(NamedTuple):
    """A key that is named in the bar along the window's foot, where it can also be clicked."""

    says: str
    action: str
    shown_as: Sequence[str] = ()
    """The actions whose keys are drawn, if they are others."""


class Guidance(NamedTuple):
    """What an aid wants shown in this frame. Its text is already translated."""

    advice: str = ""
    target: Sequence[Cell] = ()
    foot_words: str = ""
    foot_keys: Sequence[FootKey] = ()


class Aid:
    """Adds one thing to the play screen, such as teaching or the tools of practice.

    The screen calls each of its aids in turn, and an aid overrides only the calls that it needs. An aid may
    act on the playthrough that it was given, but keeps nothing that decides a game.
    """

    def attach(self, play: Playthrough, wells: Wells) -> None:
        """A game has begun, or has been restarted."""

    def press(self, action: str) -> bool:
        """A key has gone down. Return True to keep it from the game and from the aids after this one."""
        return False

    def on_event(self, event: Event) -> None:
        """Something has happened in a person's game."""

    def on_change(self) -> None:
        """A key or a tick may have changed the game."""

    def tick(self) -> None:
        """1/60 s has passed, with no menu over the game."""

    def guidance(self) -> Guidance:
        return Guidance()

    def pause_rows(self) -> list[Row]:
        return []


def combined(guidances: Sequence[Guidance]) -> Guidance:
    """Join the foot keys of all the aids. For anything else, a later aid wins over an earlier one."""
    result = Guidance()
    for each in guidances:
        if not any(each):
            continue
        result = Guidance(
            each.advice or result.advice,
            each.target or result.target,
            each.foot_words or result.foot_words,
            (*result.foot_keys, *each.foot_keys),
        )
    return result
