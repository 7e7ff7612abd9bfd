"""The interface between a screen and whatever shows its game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from blockwell.play import outline
from blockwell.rules import events
from blockwell.rules.game import Game
from blockwell.rules.ruleset import Ruleset
from blockwell.rules.shapes import Cell
from blockwell.scene.backdrop.picture import Shot
from blockwell.scene.base.assets import Assets
from blockwell.scene.base.camera import Flight, Pose
from blockwell.scene.base.stage import Stage
from blockwell.ui.game.callout import Callout
from blockwell.ui.game.countdown import CountdownView
from blockwell.ui.game.readout import Readout
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import Fonts
from blockwell.ui.kit.key_help import Cap


class View(ABC):
    """Shows one game, in a flat well or in a pit.

    A screen gets one from `view_for`, passes each event to `on_event`, and calls `draw` once in every frame.
    Events wait in `happened` until that call. A view never changes the game, and may be given another game of
    the same ruleset at any time.
    """

    fonts: Fonts
    countdown: CountdownView
    notice_top: float | None = None
    _callout: Callout
    _rest: Pose
    _departure: Pose

    def __init__(self, stage: Stage, assets: Assets, ruleset: Ruleset, seat: int, seats: int) -> None:
        self._stage, self._assets, self._ruleset = stage, assets, ruleset
        self._seat, self._seats = seat, seats
        self.happened: list[events.Event] = []
        self.orbit = 0.0
        """How many quarter turns the camera has gone round a pit, to the right."""
        self.shows_holes = False
        self.side_margin = self.foot_margin = 0.0
        """How much of the page the next `lay_out` leaves free at each side, and at the foot."""
        self._target: Sequence[Cell] = []
        self._plan: tuple[outline.Stage, str] | None = None
        self.visibility = 1.0
        """How much of the stack is shown, from 0 to 1."""
        self._game: Game | None = None
        self._flight: Flight | None = None

    @property
    def quarters(self) -> int:
        return round(self.orbit) % 4

    @property
    def has_a_lock_to_show(self) -> bool:
        """Whether a piece locked in this frame. Such a frame is the busiest, so other work should wait."""
        return any(isinstance(each, events.Locked) for each in self.happened)

    @property
    def has_written(self) -> bool:
        """Whether its last `draw` wrote numbers on the boards, which is slow."""
        return False

    @property
    def needs_the_foot(self) -> bool:
        """Whether a callout stands where a notice would."""
        return False

    def on_event(self, event: events.Event) -> None:
        self.happened.append(event)

    def show_target(self, cells: Sequence[Cell]) -> None:
        """Outline where a piece should go."""
        if cells != self._target:
            self._target = cells
            self._outline(cells)

    def show_plan(self, stage: outline.Stage, in_play: str) -> None:
        """Show what is left of an outline. The places for the piece in play are the brightest."""
        plan = (stage, in_play) if stage else None
        if plan != self._plan:
            self._plan = plan
            self._draw_plan(stage, in_play)

    def _call_out(self, game: Game, now: float, readout: Readout | None) -> None:
        """Announce what has just scored. A callout left from another game is cleared first."""
        if game is not self._game:
            self._game = game
            self._callout.clear()
        for event in self.happened:
            if isinstance(event, events.Scored):
                self._callout.show(
                    event, now, game.ruleset.size.is_pit, readout.last_attack if readout else None
                )

    def _fly(self, now: float, reduced_motion: bool) -> Pose:
        """Return the camera's pose, which is on its flight or else at rest."""
        if self._flight and (reduced_motion or self._flight.is_over(now)):
            self._flight = None
        return self._flight.pose(now, self._departure, self._rest) if self._flight else self._rest

    @staticmethod
    def shots(pose: Pose, game: Game, assets: Assets) -> tuple[Shot, Shot | None]:
        """Return the backdrop's shot for this level, and that for the next level if there is one."""
        hour = game.tally.level - game.ruleset.levels.first + 1
        last = assets.theme.daylight[-1].hour
        ahead = None if game.tally.progress() is None else Shot(pose, min(hour + 1, last))
        return Shot(pose, min(hour, last)), ahead

    @abstractmethod
    def lay_out(self, caps: Mapping[str, Sequence[Cap]] | None = None) -> None:
        """Fit the view to the window and the settings. `caps` holds the keys of each action."""

    @abstractmethod
    def kept_clear(self) -> list[Box]:
        """Return what nothing may cover while the camera rests: the well, and then each board."""

    @property
    def level_pose(self) -> Pose | None:
        """The resting camera, if the valley is seen from it, past a tower."""
        return None

    @abstractmethod
    def swing_in(self, seconds: float) -> None: ...

    @abstractmethod
    def conceal(self, concealed: bool) -> None:
        """Hide, or show again, everything that a player could use to plan ahead."""

    @abstractmethod
    def _outline(self, cells: Sequence[Cell]) -> None: ...

    @abstractmethod
    def _draw_plan(self, stage: outline.Stage, in_play: str) -> None: ...

    @abstractmethod
    def draw(self, game: Game, now: float, readout: Readout | None = None) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
