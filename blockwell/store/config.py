"""The shipped files in config/."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from blockwell.bots.strengths import BotFile
from blockwell.errors import inside
from blockwell.formats.keys import Keymap, KeysFile, keymaps
from blockwell.formats.mode import ModeFile
from blockwell.formats.settings import Settings
from blockwell.formats.text import parse_toml
from blockwell.formats.theme import Theme
from blockwell.formats.typed import choose, convert
from blockwell.formats.version import contents
from blockwell.paths import resource
from blockwell.store.files import KIB, read_text
from blockwell.store.modes import shipped_modes


class ModeGroup(Struct, frozen=True):
    title: str
    piece: str
    modes: tuple[str, ...]
    pit: bool = False


class _PickerFile(Struct, frozen=True):
    groups: tuple[ModeGroup, ...]


class Config(Struct, frozen=True):
    """All that ships in config/ except the rulesets. A command loads it once, and it never changes."""

    settings: Settings
    keymaps: Mapping[str, Keymap]
    theme: Theme
    modes: Mapping[str, ModeFile]
    groups: tuple[ModeGroup, ...]
    bot: BotFile


def load_config() -> Config:
    with opened_config("settings.toml") as data:
        settings = convert(data, Settings)
    with opened_config("keys.toml") as data:
        keys = keymaps(convert(data, KeysFile))
    with opened_config("theme.toml") as data:
        theme = convert(data, Theme)
        theme.check()
    modes = shipped_modes()
    with opened_config("picker.toml") as data:
        groups = convert(data, _PickerFile).groups
        for at, group in enumerate(groups):
            choose(group.piece, theme.pieces, "piece", f"groups[{at}].piece")
            for name in group.modes:
                choose(name, modes, "mode", f"groups[{at}].modes")
    with opened_config("bot.toml") as data:
        bot = convert(data, BotFile)
    return Config(settings, keys, theme, modes, groups, bot)


@contextmanager
def opened_config(name: str) -> Iterator[dict[str, Any]]:
    path = resource("config", name)
    with inside(str(path)):
        yield contents(parse_toml(read_text(path, 256 * KIB)), 1)
