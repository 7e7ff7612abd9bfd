"""The restart key."""

from collections.abc import Callable

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.rules.game import Game
from blockwell.rules.units import TICKS_PER_SECOND

HOLD_AFTER_TICKS = 120 * TICKS_PER_SECOND
HOLD_TICKS = 40


class RestartKey:
    """A tap restarts a young game. A long one is guarded from a stray finger: the key must be held."""

    def __init__(self, app: App, restart: Callable[[], None], always_held: bool = False) -> None:
        self._app = app
        self._restart = restart
        self._always_held = always_held
        self._held_ticks: int | None = None

    def press(self, game: Game) -> None:
        if game.ticks <= HOLD_AFTER_TICKS and not self._always_held:
            self._restart()
        else:
            self._held_ticks = 0
            self._show_progress()

    def release(self) -> None:
        if self._held_ticks is not None:
            self._held_ticks = None
            self._show_progress()

    def tick(self) -> None:
        if self._held_ticks is None:
            return
        self._held_ticks += 1
        self._show_progress()
        if self._held_ticks == HOLD_TICKS:
            self._held_ticks = None
            self._app.notify("")
            self._restart()

    def _show_progress(self) -> None:
        self._app.notify(_("Keep holding to restart"), (self._held_ticks or 0) / HOLD_TICKS)
