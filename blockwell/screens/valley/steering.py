"""How keys, sticks and the mouse move the camera: circling the valley, or on foot in it."""

from collections.abc import Callable, Collection
from typing import Protocol

from blockwell.app.app import App
from blockwell.scene.valley.scene import ValleyScene
from blockwell.valley.picking import Vector, on_plane, pick_or_water
from blockwell.valley.walker import Walker
from blockwell.valley.world import Valley

WHEEL_ZOOM = 1.15
# The camera turns, pans and zooms by this much for each tick that a key is held.
TURN = 1.6
PAN = 0.011
ZOOM = 1.025
SUBJECT_SHARE = 0.8
"""What was last built counts as what the builder looks at while it is in this middle share of the window."""
DEGREES_A_PIXEL = 0.14
KEY_LOOK = 2.0


def axis(held: Collection[str], more: str, less: str) -> int:
    """Return 1 or -1 if just one of two opposite actions is held, and otherwise 0."""
    return int(more in held) - int(less in held)


class Steering(Protocol):
    def tick(self, held: Collection[str]) -> None: ...

    def drag(self, button: str, right: float, down: float) -> None:
        """The pointer has moved by this many pixels with a button down."""

    def let_go(self) -> None:
        """A drag has ended."""

    def wheel(self, steps: int) -> None: ...


class Circling:
    """Moves the orbit. Each turn first finds what the builder is looking at, and circles that."""

    def __init__(
        self, app: App, scene: ValleyScene, valley: Valley, subject: Callable[[], Vector | None]
    ) -> None:
        self._app, self._scene, self._valley = app, scene, valley
        self._subject = subject
        self._about: Vector | None = None
        self._is_turning = self._is_dragged = False

    def tick(self, held: Collection[str]) -> None:
        around, up = axis(held, "orbit_right", "orbit_left"), axis(held, "orbit_up", "orbit_down")
        if around or up:
            self._turn(TURN * around, TURN * up / 2)
        elif not self._is_dragged:
            self._is_turning = False
        if zoom := axis(held, "zoom_in", "zoom_out"):
            self._zoom(ZOOM**zoom, None)
        self.pan(axis(held, "pan_right", "pan_left"), axis(held, "pan_ahead", "pan_back"))

    def pan(self, right: float, ahead: float) -> None:
        """Move for one tick, at these shares of full speed."""
        if right or ahead:
            self._scene.orbit.pan(PAN * right, PAN * ahead)
            self._scene.follow_the_ground()
            self._is_turning = False

    def drag(self, button: str, right: float, down: float) -> None:
        """The middle button pans, and so does Shift with any other. Otherwise a drag circles."""
        height = self._app.stage.size[1]
        if button == "mouse2" or not {"lshift", "rshift"}.isdisjoint(self._app.keyboard.down):
            self.pan(-right / height * 0.75 / PAN, down / height * 1.2 / PAN)
        else:
            self._is_dragged = True
            self._turn(-right / height * 200, down / height * 140)

    def let_go(self) -> None:
        self._is_dragged = self._is_turning = False

    def wheel(self, steps: int) -> None:
        self._zoom(WHEEL_ZOOM**steps, self._app.pointer)

    def looked_at(self, pixel: tuple[float, float] | None = None) -> Vector:
        """Return the point of the valley at a pixel, or else in the middle of the window."""
        width, height = self._app.stage.size
        ray = self._scene.ray(*(pixel or (width / 2, height / 2)))
        if hit := pick_or_water(self._valley, *ray):
            return hit.point
        level = on_plane(*ray, 1, self._scene.orbit.y)
        if level and self._valley.bounds.holds((int(level[0]), 0, int(level[2]))):
            return level
        return self._scene.orbit.target

    def attention(self) -> Vector:
        """Return what was last built if that is well in view, and otherwise what is in the middle."""
        subject = self._subject()
        return subject if subject and self._scene.depth_of(subject, SUBJECT_SHARE) else self.looked_at()

    def _zoom(self, factor: float, pixel: tuple[float, float] | None) -> None:
        self._scene.orbit.zoom(factor, self.looked_at(pixel))
        self._is_turning = False

    def _turn(self, around: float, up: float) -> None:
        orbit = self._scene.orbit
        if not self._is_turning:
            self._is_turning = True
            self._about = self.attention()
            orbit.focus(self._scene.depth_of(self._about, 1) or orbit.distance)
        orbit.turn(around, up, self._about)


class OnFoot:
    """Moves a walker, and opens the doors that they come near."""

    def __init__(self, app: App, scene: ValleyScene, walker: Walker) -> None:
        self._app, self._scene, self.walker = app, scene, walker

    def tick(self, held: Collection[str]) -> None:
        walker = self.walker
        walker.look(
            KEY_LOOK * axis(held, "orbit_left", "orbit_right"),
            KEY_LOOK * 0.7 * axis(held, "orbit_up", "orbit_down"),
        )
        walker.tick(axis(held, "pan_right", "pan_left"), axis(held, "pan_ahead", "pan_back"), "jump" in held)
        doors = walker.doors_within_reach()
        if doors and not self._scene.scenery.open_doors:
            self._app.sounds.play("hold")
        self._scene.scenery.open_doors = doors

    def drag(self, button: str, right: float, down: float) -> None:
        self.walker.look(-right * DEGREES_A_PIXEL, -down * DEGREES_A_PIXEL)

    def let_go(self) -> None:
        """On foot, nothing lasts from one move of the mouse to the next."""

    def wheel(self, steps: int) -> None:
        """On foot there is no zoom."""
