"""The actions that move a piece, and the direction of each."""

from enum import StrEnum


class Action(StrEnum):
    """What a player, a bot or a script can press."""

    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    SONIC_DROP = "sonic_drop"
    HARD_DROP = "hard_drop"
    ROTATE_CW = "rotate_cw"
    ROTATE_CCW = "rotate_ccw"
    ROTATE_180 = "rotate_180"
    HOLD = "hold"
    FORWARD = "forward"
    BACK = "back"
    TIP_LEFT = "tip_left"
    TIP_RIGHT = "tip_right"
    TIP_FORWARD = "tip_forward"
    TIP_BACK = "tip_back"


SHIFTS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.BACK: (0, -1), Action.FORWARD: (0, 1)}
"""Each shift's step in x and z."""

QUARTER_TURNS = {Action.ROTATE_CW: 1, Action.ROTATE_180: 2, Action.ROTATE_CCW: 3}
"""How many clockwise quarter turns each action gives a flat piece."""

TIPS = {
    Action.TIP_LEFT: (-1, 0),
    Action.TIP_RIGHT: (1, 0),
    Action.TIP_BACK: (0, -1),
    Action.TIP_FORWARD: (0, 1),
}
"""The direction in x and z in which each tip rolls the top of a piece."""

TURNS = frozenset((*QUARTER_TURNS, *TIPS))
FLAT_ACTIONS = tuple(action for action in Action if action not in (*TIPS, Action.FORWARD, Action.BACK))
PIT_ACTIONS = tuple(action for action in Action if action is not Action.ROTATE_180)


def facing_away(action: Action, quarters: int) -> Action:
    """Return what a move on the screen is in the pit, with the camera `quarters` turns to the right."""
    for ways in (SHIFTS, TIPS):
        if action in ways:
            dx, dz = ways[action]
            for _ in range(quarters % 4):
                dx, dz = -dz, dx
            return next(other for other, way in ways.items() if way == (dx, dz))
    return action
