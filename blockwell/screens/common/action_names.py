"""The names of the actions of play, the hints for their keys, and what a press of one sends."""

from collections.abc import Collection

from blockwell.app.app import App
from blockwell.i18n import N_, _, pgettext
from blockwell.play.entries import Press, Release
from blockwell.rules.actions import SHIFTS, Action
from blockwell.rules.game import Game
from blockwell.ui.kit.key_help import Hint

MOVES = {str(action): action for action in Action}
"""The actions that move a piece, by their names in a keymap."""
ACTION_NAMES = {
    "left": N_("Left"),
    "right": N_("Right"),
    "forward": N_("Move away"),
    "back": N_("Move nearer"),
    "tip_forward": N_("Tip away"),
    "tip_back": N_("Tip near"),
    "tip_left": N_("Tip left"),
    "tip_right": N_("Tip right"),
    "rotate_cw": N_("Turn"),
    "rotate_ccw": N_("Reverse turn"),
    "rotate_180": N_("Half turn"),
    "soft_drop": N_("Soft drop"),
    "hard_drop": N_("Hard drop"),
    "sonic_drop": N_("Sonic drop"),
    "hold": N_("Hold"),
    "aim": N_("Change aim"),
    "holes": N_("Show holes"),
    "orbit_left": N_("View from the left"),
    "orbit_right": N_("View from the right"),
    "pause": N_("Pause"),
    "restart": N_("Restart"),
    "view": N_("Camera"),
    "mute": N_("Mute"),
}
"""The English name of each action, in the order in which hints list them. Show one with `action_name`."""


def action_name(action: str) -> str:
    """Return the name of an action in the player's language."""
    # These words mean other things elsewhere in the game, so translators are told which sense is meant.
    ambiguous = {
        "left": pgettext("action", "Left"),
        "right": pgettext("action", "Right"),
        "rotate_cw": pgettext("action", "Turn"),
        "hold": pgettext("action", "Hold"),
    }
    return ambiguous.get(action) or _(ACTION_NAMES[action])


def entries_for_press(game: Game, move: Action) -> list[Press | Release]:
    """Return the entries to send to the game when a key for `move` goes down.

    If another key for the same turn, drop or hold is already down, the action is released first, so that
    it acts again. Shifts and soft drop simply stay held.
    """
    again = move in game.keys.down and move not in (*SHIFTS, Action.SOFT_DROP)
    return [Release(move), Press(move)] if again else [Press(move)]


def move_hints(app: App, actions: Collection[Action], keymap: str = "play") -> list[Hint]:
    """Return the hints for the keys that move a piece, in a flat well or in the pit as `keymap` says."""

    def hint(does: str, *names: str) -> Hint:
        return app.hint(keymap, does, *names, keys=2 if len(names) == 1 else 1)

    if "pit" not in keymap:
        others = [name for name in ACTION_NAMES if name in actions and name not in SHIFTS]
        return [
            hint(pgettext("action", "Move"), "left", "right"),
            *(hint(action_name(name), name) for name in others),
        ]
    others = [name for name in ("soft_drop", "hard_drop", "sonic_drop", "hold") if name in actions]
    hints = [
        hint(pgettext("action", "Move"), "left", "right", "forward", "back"),
        hint(_("Tip away, near"), "tip_forward", "tip_back"),
        hint(_("Tip left, right"), "tip_left", "tip_right"),
        hint(pgettext("action", "Spin"), "rotate_cw", "rotate_ccw"),
        *(hint(action_name(name), name) for name in others),
        hint(action_name("holes"), "holes"),
        hint(_("Turn the view"), "orbit_left", "orbit_right"),
    ]
    return [each for each in hints if each.caps]


def pause_hint(app: App, keymap: str = "play") -> Hint:
    return app.hint(keymap, action_name("pause"), "pause")


def comfort_hints(app: App, keymap: str = "play", has_two_cameras: bool = True) -> list[Hint]:
    """Return the hints for the keys that change the camera and mute the sound."""
    names = ("view", "mute") if has_two_cameras else ("mute",)
    return [app.hint(keymap, action_name(name), name, keys=1) for name in names]
