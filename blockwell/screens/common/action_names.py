"""The actions of play, in a player's words."""

from collections.abc import Collection

from blockwell.app.app import App
from blockwell.play.entries import Press, Release
from blockwell.rules.actions import SHIFTS, Action
from blockwell.rules.game import Game
from blockwell.ui.kit.key_help import Hint

MOVES = {str(action): action for action in Action}
ACTION_NAMES = {
    "left": "Left",
    "right": "Right",
    "forward": "Away",
    "back": "Near",
    "tip_forward": "Tip away",
    "tip_back": "Tip near",
    "tip_left": "Tip left",
    "tip_right": "Tip right",
    "rotate_cw": "Turn",
    "rotate_ccw": "Turn back",
    "rotate_180": "Half turn",
    "soft_drop": "Soft drop",
    "hard_drop": "Hard drop",
    "sonic_drop": "Sonic drop",
    "hold": "Hold",
    "holes": "Show holes",
    "orbit_left": "Circle left",
    "orbit_right": "Circle right",
    "pause": "Pause",
    "restart": "Restart",
    "view": "Camera",
    "mute": "Mute",
}


def entries_for_press(game: Game, move: Action) -> list[Press | Release]:
    """The second key of a turn, a drop or hold acts again. Shifts and soft drop are simply held."""
    again = move in game.keys.down and move not in (*SHIFTS, Action.SOFT_DROP)
    return [Release(move), Press(move)] if again else [Press(move)]


def move_hints(app: App, actions: Collection[Action], keymap: str = "play") -> list[Hint]:
    def hint(does: str, *names: str) -> Hint:
        return app.hint(keymap, does, *names, keys=2 if len(names) == 1 else 1)

    if not keymap.startswith("pit"):
        others = [name for name in ACTION_NAMES if name in actions and name not in SHIFTS]
        return [hint("Move", "left", "right"), *(hint(ACTION_NAMES[name], name) for name in others)]
    return [
        hint("Move", "left", "right", "forward", "back"),
        hint("Tip away, near", "tip_forward", "tip_back"),
        hint("Tip left, right", "tip_left", "tip_right"),
        hint("Spin", "rotate_cw", "rotate_ccw"),
        *(hint(ACTION_NAMES[name], name) for name in ("soft_drop", "hard_drop", "hold") if name in actions),
        hint("Show holes", "holes"),
        hint("Circle", "orbit_left", "orbit_right"),
    ]


def pause_hint(app: App, keymap: str = "play") -> Hint:
    return app.hint(keymap, "Pause", "pause")


def comfort_hints(app: App, keymap: str = "play") -> list[Hint]:
    return [app.hint(keymap, ACTION_NAMES[name], name, keys=1) for name in ("view", "mute")]
