"""Physical keys: which are down, what they mean on a screen, and what is printed on them."""

import panda3d.core as p3d

from blockwell.formats.keys import Keymap
from blockwell.i18n import pgettext
from blockwell.ui.kit.key_help import Cap

_SYMBOLS = {
    "arrow_left": "←",
    "arrow_right": "→",
    "arrow_up": "↑",
    "arrow_down": "↓",
    "pad_dpad_left": "←",
    "pad_dpad_right": "→",
    "pad_dpad_up": "↑",
    "pad_dpad_down": "↓",
    "pad_lshoulder": "LB",
    "pad_rshoulder": "RB",
    "pad_ltrigger": "LT",
    "pad_rtrigger": "RT",
    "pad_lstick": "LS",
    "pad_rstick": "RS",
}
"""The caps that are the same in every language."""
_CONTROLS = ("lcontrol", "rcontrol", "lmeta", "rmeta")
SHORTCUT_KEYS = (*_CONTROLS, "lshift", "rshift")
"""The keys with which a shortcut can begin."""


class Keyboard:
    """Tracks which keys are down, and names keys for display.

    `App` tells it of every key and pad button. A key is known by its physical place, so bindings hold on any
    layout. Only caps and Ctrl shortcuts follow the letters that are printed on the keys.
    """

    def __init__(self, window: p3d.GraphicsOutput) -> None:
        self._window = window
        self.is_pad = False
        """Whether the player last used a gamepad, whose buttons are then the ones to show."""
        self.down: dict[str, str] = {}
        """The keys that are down, in the order pressed, each with what it counts as.

        That is the key itself, or a shortcut such as ctrl+z.
        """

    def put_down(self, key: str, keymap: Keymap) -> str:
        """Record that a key has gone down, and return what it counts as.

        A shortcut counts as that alone until it is released, and never as its letter too.
        """
        self.down[key] = key
        if len(key) == 1 and any(held in self.down for held in _CONTROLS):
            printed = self.cap(key).printed.lower()
            shift = "shift+" if "lshift" in self.down or "rshift" in self.down else ""
            shortcut = f"ctrl+{shift}{printed if printed.isascii() else key}"
            if shortcut in keymap:
                self.down[key] = shortcut
        return self.down[key]

    def held(self, keymap: Keymap) -> list[str]:
        """Return the actions whose keys are down."""
        return [keymap[key] for key in self.down.values() if key in keymap]

    def caps(self, keymap: Keymap, action: str) -> list[Cap]:
        """Return the caps of an action's keys, on the pad or the keyboard, whichever was used last."""
        return [
            self.cap(key)
            for key, bound in keymap.items()
            if bound == action and key.startswith("pad_") == self.is_pad
        ]

    def all_caps(self, keymap: Keymap) -> dict[str, list[Cap]]:
        return {action: self.caps(keymap, action) for action in set(keymap.values())}

    def cap(self, key: str) -> Cap:
        if len(key) > 1:
            name = _key_name(key)
            return Cap(name, name)
        usual = key.title()
        if not isinstance(self._window, p3d.GraphicsWindow):
            return Cap(usual, usual)
        layout = self._window.get_keyboard_map()
        printed = layout.get_mapped_button_label(key) or layout.get_mapped_button(key).get_name()
        return Cap(printed.upper() if len(printed.upper()) == 1 else usual, usual)


def _key_name(key: str) -> str:
    """Return the name of a button, a shortcut, or a key that types no character, in the player's language."""
    if key in _SYMBOLS:
        return _SYMBOLS[key]
    modifiers, _, letter = key.rpartition("+")
    if modifiers == "ctrl":
        return pgettext("key", "Ctrl+{letter}").format(letter=letter.upper())
    if modifiers == "ctrl+shift":
        return pgettext("key", "Ctrl+Shift+{letter}").format(letter=letter.upper())
    names = {
        "escape": pgettext("key", "Esc"),
        "space": pgettext("key", "Space"),
        "enter": pgettext("key", "Enter"),
        "tab": pgettext("key", "Tab"),
        "backspace": pgettext("key", "Backspace"),
        "caps_lock": pgettext("key", "Caps Lock"),
        "pause": pgettext("key", "Pause"),
        "insert": pgettext("key", "Insert"),
        "delete": pgettext("key", "Delete"),
        "home": pgettext("key", "Home"),
        "end": pgettext("key", "End"),
        "page_up": pgettext("key", "Page Up"),
        "page_down": pgettext("key", "Page Down"),
        "lshift": pgettext("key", "Left Shift"),
        "rshift": pgettext("key", "Right Shift"),
        "lcontrol": pgettext("key", "Left Ctrl"),
        "rcontrol": pgettext("key", "Right Ctrl"),
        "lalt": pgettext("key", "Left Alt"),
        "ralt": pgettext("key", "Right Alt"),
        "lmeta": pgettext("key", "Lmeta"),
        "rmeta": pgettext("key", "Rmeta"),
        "pad_start": pgettext("key", "Start"),
        "pad_back": pgettext("key", "Back"),
        "pad_stick_up": pgettext("key", "Stick Up"),
        "pad_stick_down": pgettext("key", "Stick Down"),
        "pad_stick_left": pgettext("key", "Stick Left"),
        "pad_stick_right": pgettext("key", "Stick Right"),
        "pad_rstick_up": pgettext("key", "RS up"),
        "pad_rstick_down": pgettext("key", "RS down"),
        "pad_rstick_left": pgettext("key", "RS left"),
        "pad_rstick_right": pgettext("key", "RS right"),
    }
    # The rest, such as F2 and a pad's A, are named after their codes.
    return names.get(key) or key.removeprefix("pad_").removeprefix("face_").replace("_", " ").title()
