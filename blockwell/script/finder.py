"""Finds the rulesets, modes and models that a script's cases name."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from blockwell.errors import InputError
from blockwell.formats.mode import ModeFile, inline_mode
from blockwell.formats.typed import show
from blockwell.rules.ruleset import Ruleset
from blockwell.store.config import load_config
from blockwell.store.exchange import load_model
from blockwell.store.modes import find_mode, rules_of
from blockwell.store.rulesets import find_ruleset, load_ruleset


class Finder:
    """Looks beside one script and then in the current folder, and reads each file only once."""

    def __init__(self, folder: Path) -> None:
        config = load_config()
        self.bots = config.bot
        self._folder = folder
        self.ruleset = cache(lambda name: load_ruleset(find_ruleset(name, folder)))
        self.model = cache(lambda name: load_model(self._beside(name), config.theme).blocks)
        self._mode_named = cache(lambda name: find_mode(name, config.modes, folder, Path()))

    def mode(self, given: object) -> ModeFile:
        if isinstance(given, str):
            return self._mode_named(given)
        if isinstance(given, Mapping):
            return inline_mode(given)
        raise InputError(f"must be a name, a file or a mode's keys in {{ }}, not {show(given)}")

    def rules_of(self, mode: ModeFile) -> Ruleset | None:
        return rules_of(mode, self._folder)

    def _beside(self, name: str) -> Path:
        return self._folder / name if os.path.lexists(self._folder / name) else Path(name)
