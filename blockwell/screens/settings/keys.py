"""Rebinding the keys and buttons of play."""

from functools import partial

from blockwell.app.app import App
from blockwell.formats.keys import ALWAYS_PAUSE, KEY_NAMES, KEY_TABLES, REBINDABLE, keys_of
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.action_names import ACTION_NAMES
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Cap, Hint, in_words
from blockwell.ui.kit.widgets import MenuPage, Row

MOST_CAPS = 3
PROMPT_TICKS = 6 * TICKS_PER_SECOND


TITLES = {"keys": "Keys", "pit_keys": "Pit keys", "left_keys": "Left player", "right_keys": "Right player"}


def _keys_of(app: App, table: str, action: str) -> tuple[str, ...]:
    return keys_of(action, app.config.keymaps[KEY_TABLES[table]], getattr(app.settings, table))


def _named(app: App, keys: tuple[str, ...]) -> str:
    return (
        ", ".join(in_words(app.keyboard.cap(key), app.fonts, pad=key.startswith("pad_")) for key in keys)
        or "no key"
    )


class KeysScreen(Menu):
    def __init__(self, app: App, table: str = "keys") -> None:
        super().__init__(app)
        self._table = table

    def page(self) -> MenuPage:
        return MenuPage(
            TITLES[self._table],
            [*map(self._row, REBINDABLE[self._table]), Row("Reset every key", self._reset)],
        )

    def _clash(self, key: str, action: str) -> str:
        """With whatever else wants the key."""
        keymaps, screen = self.app.keymaps, KEY_TABLES[self._table]
        if keymaps[screen][key] != action:
            return f"is taken by {ACTION_NAMES[keymaps[screen][key]]}"
        if not screen.endswith("player") or key.startswith("pad_"):
            return ""
        if key in keymaps["left_player"] and key in keymaps["right_player"]:
            return (
                "is taken by the left player"
                if screen == "right_player"
                else "is taken from the right player"
            )
        if keymaps["menu"].get(key) == "mute":
            return "is taken from Mute"
        return "is taken from Pause" if keymaps["play"].get(key) == "pause" else ""

    def _row(self, action: str) -> Row:
        app, keys = self.app, _keys_of(self.app, self._table, action)
        lost = [f"{_named(app, (key,))} {clash}." for key in keys if (clash := self._clash(key, action))]
        caps = [app.keyboard.cap(key) for key in keys if key.startswith("pad_") == app.keyboard.is_pad]
        if len(caps) > MOST_CAPS:
            caps = [*caps[: MOST_CAPS - 1], Cap("...", "...")]
        about = " ".join(lost) or f"{ACTION_NAMES[action]}: {_named(app, keys)}."
        ask = partial(self._ask, action)
        return Row(
            ACTION_NAMES[action], ask, value="None", caps=caps, help=about, warns=bool(lost or not keys)
        )

    def _ask(self, action: str) -> None:
        self.app.push(KeyPrompt(self.app, self._table, action))

    def _reset(self) -> None:
        for action in list(getattr(self.app.settings, self._table)):
            self.app.change(self._table, action, None)


class KeyPrompt(Menu):
    """It gives up by itself after a while, since on a gamepad every button is an answer."""

    def __init__(self, app: App, table: str, action: str) -> None:
        super().__init__(app)
        self._table, self._action, self._ticks_left = table, action, PROMPT_TICKS

    def page(self) -> MenuPage:
        texts = (
            "Press a key or button to add it, or one of these to take it away:",
            _named(self.app, _keys_of(self.app, self._table, self._action)),
        )
        above = [panels.words(text, self.app.fonts, bright=bool(place)) for place, text in enumerate(texts)]
        return MenuPage(ACTION_NAMES[self._action], [Row("Cancel", self.back)], above)

    def hints(self) -> list[Hint]:
        return [Hint([self.app.keyboard.cap(ALWAYS_PAUSE[self.app.keyboard.is_pad])], "Cancel", "back")]

    def capture(self, key: str) -> bool:
        if key in KEY_NAMES:
            self.back()
            if key not in ALWAYS_PAUSE:
                keys = _keys_of(self.app, self._table, self._action)
                self.app.change(
                    self._table,
                    self._action,
                    tuple(each for each in keys if each != key) if key in keys else (*keys, key),
                )
        return True

    def tick(self) -> None:
        self._ticks_left -= 1
        if not self._ticks_left:
            self.back()
