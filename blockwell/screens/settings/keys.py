"""The screens on which the keys and gamepad buttons of play are rebound."""

from functools import partial

from blockwell.app.app import App
from blockwell.formats.keys import ALWAYS_PAUSE, KEY_NAMES, KEY_TABLES, REBINDABLE, TWO_PEOPLE, keys_of
from blockwell.i18n import N_, _, pgettext
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.action_names import action_name
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Cap, Hint, in_words
from blockwell.ui.kit.widgets import MenuPage, Row

MOST_CAPS = 3
PROMPT_TICKS = 6 * TICKS_PER_SECOND

TITLES = {
    "keys": N_("Keys"),
    "pit_keys": N_("Pit keys"),
    "left_keys": N_("Left player"),
    "right_keys": N_("Right player"),
    "left_pit_keys": N_("Left player"),
    "right_pit_keys": N_("Right player"),
}
"""The title of the screen for each table of keys in settings.toml."""


def _keys_of(app: App, table: str, action: str) -> tuple[str, ...]:
    """Return the keys given to an action, including any that another action has taken."""
    return keys_of(action, app.config.keymaps[KEY_TABLES[table]], getattr(app.settings, table))


def _key_names(app: App, keys: tuple[str, ...]) -> str:
    """Return the names of these keys as a list that can stand in a sentence."""
    names = [in_words(app.keyboard.cap(key), app.fonts, pad=key.startswith("pad_")) for key in keys]
    return ", ".join(names) or _("no key")


class KeysScreen(Menu):
    """Lists the actions of one table of keys with the keys of each, and warns of clashes."""

    def __init__(self, app: App, table: str = "keys") -> None:
        super().__init__(app)
        self._table = table

    def page(self) -> MenuPage:
        return MenuPage(
            _(TITLES[self._table]),
            [*map(self._row, REBINDABLE[self._table]), Row(_("Reset every key"), self._reset)],
        )

    def _clash(self, key: str, action: str) -> str:
        """Return a sentence that says what else wants this key of `action`, or "" if nothing does."""
        keymaps = self.app.keymaps
        screen = KEY_TABLES[self._table]
        name = _key_names(self.app, (key,))
        owner = keymaps[screen][key]
        if owner != action:
            return _("{key} is already used for {action}.").format(key=name, action=action_name(owner))
        # The other clashes arise only when two players share the keyboard. Each has a gamepad of their own.
        if not screen.endswith("player") or key.startswith("pad_"):
            return ""
        left, right = next(sides for sides in TWO_PEOPLE.values() if screen in sides)
        if key in keymaps[left] and key in keymaps[right]:
            if screen == right:
                return _("{key} is already used by the left player.").format(key=name)
            return _("{key} no longer works for the right player.").format(key=name)
        if keymaps["menu"].get(key) == "mute":
            return _("{key} no longer mutes the sound.").format(key=name)
        if keymaps["play"].get(key) == "pause":
            return _("{key} no longer pauses the game.").format(key=name)
        return ""

    def _row(self, action: str) -> Row:
        app = self.app
        name = action_name(action)
        keys = _keys_of(app, self._table, action)
        clashes = [clash for key in keys if (clash := self._clash(key, action))]
        # The row has caps only for the device in use, while its help names every key.
        caps = [app.keyboard.cap(key) for key in keys if key.startswith("pad_") == app.keyboard.is_pad]
        if len(caps) > MOST_CAPS:
            caps = [*caps[: MOST_CAPS - 1], Cap("...", "...")]
        about = " ".join(clashes) or _("These keys do this: {keys}.").format(keys=_key_names(app, keys))
        return Row(
            name,
            partial(self._ask, action),
            value=pgettext("keys of an action", "None"),
            caps=caps,
            help=about,
            warns=bool(clashes) or not keys,
        )

    def _ask(self, action: str) -> None:
        self.app.push(KeyPrompt(self.app, self._table, action))

    def _reset(self) -> None:
        for action in list(getattr(self.app.settings, self._table)):
            self.app.change(self._table, action, None)


class KeyPrompt(Menu):
    """Waits for a key or button, and adds it to an action, or takes it away if the action has it already.

    It closes by itself after a while, because on a gamepad every button counts as an answer.
    """

    def __init__(self, app: App, table: str, action: str) -> None:
        super().__init__(app)
        self._table = table
        self._action = action
        self._ticks_left = PROMPT_TICKS

    def page(self) -> MenuPage:
        app = self.app
        prompt = _("Press a key or button to add it, or one of these to take it away:")
        keys = _key_names(app, _keys_of(app, self._table, self._action))
        above = [panels.words(prompt, app.fonts, bright=False), panels.words(keys, app.fonts, bright=True)]
        return MenuPage(action_name(self._action), [Row(_("Cancel"), self.back)], above)

    def hints(self) -> list[Hint]:
        key, button = ALWAYS_PAUSE
        cap = self.app.keyboard.cap(button if self.app.keyboard.is_pad else key)
        return [Hint([cap], _("Cancel"), "back")]

    def capture(self, key: str) -> bool:
        """Take every key. Those that always pause cancel the prompt, since they cannot be rebound."""
        if key in KEY_NAMES:
            self.back()
            if key not in ALWAYS_PAUSE:
                self._toggle(key)
        return True

    def tick(self) -> None:
        self._ticks_left -= 1
        if not self._ticks_left:
            self.back()

    def _toggle(self, key: str) -> None:
        keys = _keys_of(self.app, self._table, self._action)
        changed = tuple(each for each in keys if each != key) if key in keys else (*keys, key)
        self.app.change(self._table, self._action, changed)
