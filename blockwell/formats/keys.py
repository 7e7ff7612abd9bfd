"""Which physical key or pad button does what on each screen: config/keys.toml, and the player's own."""

import string
from collections.abc import Mapping
from itertools import product

from msgspec import Struct

from blockwell.errors import InputError
from blockwell.formats.typed import choose, fold
from blockwell.i18n import N_, _
from blockwell.rules.actions import FLAT_ACTIONS, PIT_ACTIONS
from blockwell.valley.blocks import EARNED, EARTH, PAID_FROM, Block
from blockwell.valley.tools import Tool

WAYS = ("left", "right", "up", "down")
PAD_BUTTONS = (
    *("face_a", "face_b", "face_x", "face_y", "start", "back"),
    *(side + button for side in "lr" for button in ("shoulder", "trigger", "stick")),
    *(f"{control}_{way}" for control in ("dpad", "stick", "rstick") for way in WAYS),
)
MODIFIERS = ("shift", "control", "alt", "meta")
KEY_NAMES = (
    *string.ascii_lowercase,
    *string.digits,
    *"`-=[]\\;',./<*+",
    *(f"f{number}" for number in range(1, 13)),
    *(f"arrow_{way}" for way in WAYS),
    *(side + key for side in "lr" for key in MODIFIERS),
    *("space", "enter", "escape", "tab", "backspace", "caps_lock", "pause"),
    *("insert", "delete", "home", "end", "page_up", "page_down"),
    *(f"pad_{button}" for button in PAD_BUTTONS),
    *(f"ctrl+{shift}{letter}" for shift in ("", "shift+") for letter in string.ascii_lowercase),
)
_EXAMPLES = N_("a letter, a digit, or a name such as space, f2, arrow_left, lshift or pad_face_a")
_ALIASES = {"ctrl": "control", "esc": "escape", "return": "enter"} | {way: f"arrow_{way}" for way in WAYS}

EVERYWHERE = ("mute",)
MENU = ("up", "down", "less", "more", "choose", "back")
PALETTE = {
    "dig": (Block.AIR,),
    **{block.word: (block,) for block in EARTH},
    **{
        colour.word: tuple(block for block in PAID_FROM if PAID_FROM[block] is colour)
        for colour in EARNED.values()
    },
}
"""The blocks that each action chooses in turn: a colour's materials, and then the colour itself."""
HOURS = ("earlier", "later", "day_or_night")
STEERING = (*(f"orbit_{way}" for way in WAYS), *(f"pan_{way}" for way in ("left", "right", "ahead", "back")))
CAMERA = (*STEERING, "zoom_in", "zoom_out")
WITHOUT_A_MENU = (
    "play",
    "pit",
    "left_player",
    "right_player",
    "left_pit_player",
    "right_pit_player",
    "match",
    "practice",
    "puzzle",
    "lesson",
    "paint",
    "replay",
    "valley",
    "walk",
    "photo",
    "well_view",
)
SCREEN_ACTIONS = {
    "play": (*map(str, FLAT_ACTIONS), "pause", "restart", "view"),
    "pit": (*map(str, PIT_ACTIONS), "holes", "orbit_left", "orbit_right", "pause", "restart", "view"),
    "left_player": (*map(str, FLAT_ACTIONS), "aim"),
    "right_player": (*map(str, FLAT_ACTIONS), "aim"),
    "left_pit_player": (*map(str, PIT_ACTIONS), "aim"),
    "right_pit_player": (*map(str, PIT_ACTIONS), "aim"),
    "match": ("aim", "skip"),
    "practice": (
        "undo",
        "redo",
        "hint",
        "paint",
        "queue",
        "copy",
        "paste",
        "last_page",
        "next_page",
        "to_review",
    ),
    "puzzle": ("hint", "show_me"),
    "lesson": ("skip",),
    "paint": (*WAYS, "use", "last_colour", "next_colour", "wipe", "undo", "redo", "done"),
    "replay": (
        *("toggle", "slower", "faster", "last_piece", "next_piece", "rewind", "skip", "start"),
        *("take_over", "copy", "menu", "leave", "view", "holes", "orbit_left", "orbit_right"),
        *("review", "next_seat", "clip"),
    ),
    "review": ("watch", "next_seat"),
    "menu": (),
    "pause": ("finish",),
    "question": ("yes", "no"),
    "result": ("valley", "details", "same_deal", "show_me", "review", "copy", "race", "chat"),
    "room": ("chat", "copy"),
    "title": ("paste",),
    "picker": ("options",),
    "journey": ("hint", "solution", "visit"),
    "editor": ("paste", "save"),
    "valley": (
        *PALETTE,
        *map(str, Tool),
        *CAMERA,
        *HOURS,
        *("use", "pick", "last_tool", "next_tool", "last_block", "next_block", "higher", "lower"),
        *("turn", "mirror", "copy", "cut", "paste", "keep", "undo", "redo"),
        *("well_view", "walk", "photo", "help", "menu", "leave"),
    ),
    "walk": (*STEERING, *HOURS, "jump", "photo", "leave"),
    "photo": (*CAMERA, *HOURS, "snap", "leave"),
    "well_view": (*HOURS, "leave"),
    "valleys": ("new", "leave"),
}
TWO_PEOPLE = {
    "two players": ("left_player", "right_player"),
    "two pits": ("left_pit_player", "right_pit_player"),
}
"""The keymaps of two people at one keyboard, each of which joins the keys of two screens."""
KEY_TABLES = {
    "keys": "play",
    "pit_keys": "pit",
    "left_keys": "left_player",
    "right_keys": "right_player",
    "left_pit_keys": "left_pit_player",
    "right_pit_keys": "right_pit_player",
}
"""The screen that each table of settings.toml rebinds."""
REBINDABLE = {
    table: SCREEN_ACTIONS[screen] + (EVERYWHERE if "pause" in SCREEN_ACTIONS[screen] else ())
    for table, screen in KEY_TABLES.items()
}
ALWAYS_PAUSE = ("escape", "pad_start")
"""These keys always pause, so that no rebinding can leave a player with no way out of a game."""
FROM_THE_GAME = {
    "pause": {"pause": "resume", "restart": "restart", "view": "view", "mute": "mute"},
    "result": {"restart": "restart", "mute": "mute"},
}
"""The actions whose keys go on working in the menus over a game, and what they are called there."""

Bindings = dict[str, tuple[str, ...]]
Keymap = Mapping[str, str]
"""The action of each key on one screen. An action's first choice of key comes before its others."""


class KeysFile(Struct, frozen=True):
    everywhere: Bindings
    menus: Bindings
    screens: dict[str, Bindings]


def keymaps(file: KeysFile) -> dict[str, Keymap]:
    """Return each screen's keymap. A key that would do two things on one screen is refused."""
    given = {choose(name, SCREEN_ACTIONS, "screen", "screens"): keys for name, keys in file.screens.items()}
    maps: dict[str, Keymap] = {}
    for screen, actions in SCREEN_ACTIONS.items():
        keymap: dict[str, str] = {}
        _bind(keymap, file.everywhere, EVERYWHERE, "everywhere")
        if screen not in WITHOUT_A_MENU:
            _bind(keymap, file.menus, MENU, "menus")
        _bind(keymap, given.get(screen, {}), (*actions, *EVERYWHERE), f"screens.{screen}")
        maps[screen] = keymap
    return maps


def key_names(given: str, place: str) -> list[str]:
    """Return the keys that a name stands for.

    "shift" and the other modifiers stand for two, since keyboards report the left and the right one apart.
    """
    name = _ALIASES.get(fold(given), given)
    if fold(name) in MODIFIERS:
        return [side + fold(name) for side in "lr"]
    return [choose(name, KEY_NAMES, "key", place, _(_EXAMPLES))]


def keys_of(action: str, default: Keymap, own: Bindings) -> tuple[str, ...]:
    """Return the keys that an action is given in play, including any that another action has taken."""
    return own.get(action, tuple(key for key, bound in default.items() if bound == action))


def rebound(default: Keymap, own: Bindings, table: str) -> Keymap:
    """Return the default keymap with the player's own bindings applied.

    Where two actions want a key, the player's choice beats a default. Otherwise the first action gets it.
    """
    keymap: dict[str, str] = {}
    for action in sorted(REBINDABLE[table], key=lambda action: action not in own):
        for key in keys_of(action, default, own):
            keymap.setdefault(key, action)
    return keymap | dict.fromkeys(ALWAYS_PAUSE, "pause")


def in_force(defaults: Mapping[str, Keymap], own: Mapping[str, Bindings]) -> dict[str, Keymap]:
    """Return every screen's keymap, with the player's tables applied.

    Some screens join two keymaps. Where those share a key, the one for playing the game wins.
    """
    maps = dict(defaults) | {
        screen: rebound(defaults[screen], own[table], table) for table, screen in KEY_TABLES.items()
    }
    for extra, well in (*product(("practice", "puzzle", "match"), ("play", "pit")), ("lesson", "pit")):
        free = {
            key: action for key, action in maps[extra].items() if key not in maps[well] and action != "mute"
        }
        maps[f"{well} {extra}"] = {**maps[well], **free}
    for name in ("pit practice", "pit puzzle"):
        maps[name] = {**maps["pit lesson"], **maps[name]}
    pairs = {name: _of_two_people(maps, sides) for name, sides in TWO_PEOPLE.items()}
    games = {"play": maps["play"], "pit": maps["pit"]}
    games |= {name: {**maps["play"], **both} for name, both in pairs.items()}
    for menu, (name, game) in product(FROM_THE_GAME, games.items()):
        maps[f"{menu} over {name}"] = _over_a_game(maps[menu], game, FROM_THE_GAME[menu])
    return maps | pairs


def _of_two_people(maps: Mapping[str, Keymap], sides: tuple[str, str]) -> Keymap:
    """Return a keymap in which each move ends in its person's number. The left player wins any clash."""
    both = {key: action for key, action in maps["play"].items() if action == "pause"} | {
        key: "mute" for key, action in maps["menu"].items() if action == "mute"
    }
    for person in (1, 0):
        for key, action in maps[sides[person]].items():
            own_key = key.replace("pad_", "pad2_") if person else key
            both[own_key] = action if action in ("pause", "mute") else f"{action} {person}"
    return both


def _over_a_game(menu: Keymap, game: Keymap, kept: Mapping[str, str]) -> Keymap:
    """Return the keymap of a menu that is open over a game.

    The keys that work the menu come first, then the game's keys, and then the menu's shortcuts.
    """
    shortcuts = {key: action for key, action in menu.items() if action not in EVERYWHERE}
    from_the_game = {key: kept[action] for key, action in game.items() if action in kept}
    return shortcuts | from_the_game | {key: action for key, action in menu.items() if action in MENU}


def _bind(keymap: dict[str, str], bindings: Bindings, actions: tuple[str, ...], place: str) -> None:
    for name, keys in bindings.items():
        action = choose(name, actions, "action", place)
        for key in (key for given in keys for key in key_names(given, f"{place}.{action}")):
            if keymap.setdefault(key, action) != action:
                raise InputError(f"{place}.{action}", f'the key "{key}" is already bound to {keymap[key]}')
