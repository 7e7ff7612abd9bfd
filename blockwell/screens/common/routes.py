"""The ways from one screen to another."""

from pathlib import Path
from typing import Protocol

from blockwell.play.setup import MatchSetup
from blockwell.valley.world import ValleyId


class Routes(Protocol):
    """Where a screen can send the player.

    Screens call it so that none has to import another's package. `Router` is the only implementation.
    """

    def title(self) -> None: ...

    def play(self, setup: MatchSetup) -> None: ...

    def lesson(self, then: MatchSetup) -> None:
        """Teach the pit's moves, and then play this setup."""

    def resume(self, path: Path) -> None:
        """Open a suspended game exactly as it was left, and paused."""

    def valley(self, name: ValleyId | None = None) -> None:
        """Open a valley: the one behind the game, unless another is named."""

    def leave(self) -> None:
        """Go back to where the player came in: the title, or the command line."""
