"""The public API of the rules. It checks its arguments, and offers only what is promised to stay."""

from collections.abc import Mapping
from typing import Any, Self

from blockwell.errors import InputError
from blockwell.formats.typed import convert
from blockwell.rules import game
from blockwell.rules.actions import Action
from blockwell.rules.handling import Handling
from blockwell.rules.observation import observe
from blockwell.rules.ruleset import Ruleset


class Game:
    """One game, with its first piece already in the well. Time passes only in `tick`."""

    __slots__ = ("_game",)

    def __init__(
        self,
        rules: Ruleset,
        seed: int = 0,
        level: int | None = None,
        handling: Mapping[str, int | bool] | None = None,
    ) -> None:
        if not isinstance(rules, Ruleset):
            raise TypeError(f"rules must come from load_ruleset(), not be {rules!r}")
        self._game = game.Game(
            rules,
            convert(seed, int, "seed"),
            None if level is None else convert(level, int, "level"),
            Handling() if handling is None else convert(handling, Handling, "handling"),
        )

    def press(self, action: Action | str) -> None:
        """Put a key down. It acts at once, and stays down until released."""
        self._game.press(_ACTIONS[action])

    def release(self, action: Action | str) -> None:
        """Let a key go."""
        self._game.release(_ACTIONS[action])

    def tap(self, action: Action | str) -> None:
        """Press and release."""
        self._game.tap(_ACTIONS[action])

    def tick(self) -> None:
        """Let 1/60 s pass."""
        self._game.tick()

    @property
    def over(self) -> bool:
        """Whether the game has ended. Once it has, actions and ticks change nothing."""
        return self._game.over

    def observe(self) -> dict[str, Any]:
        """Return the state as plain data, ready for JSON."""
        return observe(self._game)

    def copy(self) -> Self:
        """Return an independent game that goes on exactly as this one would."""
        twin = object.__new__(type(self))
        twin._game = self._game.copy()
        return twin


class _Actions(dict[str, Action]):
    """Finds an action by name, several times faster than calling `Action`, which matters to a bot."""

    def __missing__(self, name: str) -> Action:
        raise InputError(f"unknown action {name!r}; the actions are {', '.join(Action)}")


_ACTIONS = _Actions({action: action for action in Action})
