"""The view of each game on a screen, and the keys and drags that move round a pit."""

from collections.abc import Sequence

from blockwell.app.app import App
from blockwell.formats.replay import Player
from blockwell.play.session import Session
from blockwell.rules.ruleset import Ruleset
from blockwell.scene.backdrop.backdrop import AT_A_LOCK, IN_PLAY
from blockwell.ui.game.choose import view_for
from blockwell.ui.game.readout import readout_of
from blockwell.ui.game.view import View

QUARTERS_A_HEIGHT = 3
"""Turned by a drag as long as the window is high."""


class Wells:
    def __init__(self, app: App, ruleset: Ruleset, seats: int) -> None:
        self._app, self._ruleset, self._seats = app, ruleset, seats
        self._dragged_from: float | None = None
        self.views = self._new_views()

    @property
    def first(self) -> View:
        return self.views[0]

    def press(self, action: str) -> bool:
        """False for an action that is not the camera's."""
        if action == "holes":
            self.first.shows_holes = True
        elif action in ("orbit_left", "orbit_right"):
            self.first.orbit = round(self.first.orbit) + (1 if action == "orbit_right" else -1)
        return action in ("holes", "orbit_left", "orbit_right")

    def release(self, action: str) -> None:
        if action == "holes":
            self.first.shows_holes = False

    def grab(self, down: bool) -> None:
        """Let go, a pit settles square, so that each arrow has one plain meaning."""
        self._dragged_from = self._app.pointer[0] if down and self._app.pointer else None
        self.first.orbit = round(self.first.orbit)

    def let_go(self) -> None:
        self.grab(False)
        self.release("holes")

    def point(self) -> None:
        if self._dragged_from is not None and self._app.pointer and self._ruleset.size.is_pit:
            x = self._app.pointer[0]
            self.first.orbit -= (x - self._dragged_from) * QUARTERS_A_HEIGHT / self._app.stage.size[1]
            self._dragged_from = x

    def restyle(self) -> None:
        orbit = self.first.orbit
        for view in self.views:
            view.close()
        self.views = self._new_views()
        self.first.orbit = orbit

    def lay_out(self) -> None:
        for view in self.views:
            view.lay_out(self._app.keyboard.all_caps(self._app.keymaps["pit"]))

    def draw(
        self,
        sessions: Sequence[Session],
        players: Sequence[Player],
        effort: float = IN_PLAY,
        concealed: bool = False,
    ) -> None:
        """`effort` is what the frame can spare for painting the backdrop."""
        is_busy = any(view.has_a_lock_to_show for view in self.views)
        self._app.backdrop.effort = AT_A_LOCK if is_busy else effort
        for view, session, player in zip(self.views, sessions, players, strict=True):
            view.conceal(concealed)
            view.draw(session.game, self._app.now, readout_of(session, player.name))
        self._app.notice.hang(self.first.notice_top)
        self._app.notice.gives_way = self.first.needs_the_foot

    def close(self) -> None:
        for view in self.views:
            view.close()
        self._app.notice.lift, self._app.notice.gives_way = 0, False
        self._app.notice.hang(None)
        self._app.notice.stand("", self._app.fonts)

    def _new_views(self) -> list[View]:
        app = self._app
        return [
            view_for(app.stage, app.assets, app.backdrop, self._ruleset, seat, self._seats)
            for seat in range(self._seats)
        ]
