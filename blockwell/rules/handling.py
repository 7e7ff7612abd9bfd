"""The player's handling settings, and the keys that they act on."""

from copy import copy
from typing import Annotated

from msgspec import Meta, Struct

from blockwell.rules.actions import SHIFTS, TURNS, Action, facing_away
from blockwell.rules.units import MILLISECOND, TICK, nearest_ticks

Milliseconds = Annotated[int, Meta(ge=0, le=10_000)]

TO_THE_WALL = 1_000
"""A number of repeats that is larger than the width of any well."""

_OPPOSITES = {shift: facing_away(shift, 2) for shift in SHIFTS}


class Handling(Struct, frozen=True):
    das_ms: Milliseconds = 150
    arr_ms: Milliseconds = 33
    sdf: Annotated[int, Meta(ge=0, le=10_000)] = 20
    cancel_das: bool = False
    dcd_ms: Milliseconds = 0
    drop_guard_ms: Annotated[int, Meta(ge=0, le=250)] = 0
    ihs: bool = False
    irs: bool = False


class Keys:
    """Which actions are down, and how far each held shift has charged."""

    def __init__(self, handling: Handling) -> None:
        self._das = nearest_ticks(handling.das_ms) * TICK
        self._arr = handling.arr_ms * MILLISECOND
        self._cancel_das = handling.cancel_das
        self.down: dict[Action, int] = {}
        """Each action that is down, in the order pressed, with the time for which it has charged."""

    def copy(self) -> "Keys":
        twin = copy(self)
        twin.down = self.down.copy()
        return twin

    def release(self, action: Action) -> None:
        if self._cancel_das and self.is_leading(action) and _OPPOSITES[action] in self.down:
            self.down[_OPPOSITES[action]] = 0
        self.down.pop(action, None)

    def is_leading(self, action: Action) -> bool:
        """Return whether the action is a held shift whose opposite is up or was pressed before it."""
        if action not in SHIFTS:
            return False
        return (
            next((each for each in reversed(self.down) if each in (action, _OPPOSITES[action])), None)
            is action
        )

    def latest_turn(self) -> Action | None:
        """Return the turn that was pressed last of those that are down."""
        return next((action for action in reversed(self.down) if action in TURNS), None)

    def charge(self) -> None:
        for action in self.down:
            self.down[action] += TICK

    def repeats_this_tick(self, shift: Action) -> int:
        charge = self.down[shift]
        if self._arr == 0:
            return TO_THE_WALL if charge >= self._das else 0
        return self._repeats_by(charge) - self._repeats_by(charge - TICK)

    def _repeats_by(self, charge: int) -> int:
        # Repeats come only on ticks, so even a DAS of 0 has had none before the first.
        if charge < self._das or charge == 0:
            return 0
        return 1 + (charge - self._das) // self._arr
