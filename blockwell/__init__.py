"""Blockwell's public API. Every other name in the package is private and may change."""

from blockwell.api import Game
from blockwell.rules.actions import Action
from blockwell.store.rulesets import load_ruleset

__all__ = ["Action", "Game", "load_ruleset"]
__version__ = "0.1.0"
