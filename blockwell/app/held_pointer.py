"""Turns the mouse into something to look round with."""

import math

import panda3d.core as p3d


class HeldPointer:
    """Hides the pointer and keeps it in the window, so that the mouse can move any distance.

    Panda3D's relative mode does not work on every system. So the pointer is put back in the middle whenever
    it has strayed, and its moves are measured from one frame to the next.
    """

    def __init__(self, window: p3d.GraphicsWindow) -> None:
        self._window = window
        self._is_held = False
        self._last: tuple[float, float] | None = None
        self._was_put_back = False

    def hold(self, held: bool) -> None:
        if held != self._is_held:
            self._is_held = held
            self._last = None
            mode = p3d.WindowProperties.M_confined if held else p3d.WindowProperties.M_absolute
            self._window.request_properties(p3d.WindowProperties(cursor_hidden=held, mouse_mode=mode))

    def moved(self) -> tuple[float, float]:
        """Return how far the mouse has gone right and down since the last call."""
        pointer = self._window.get_pointer(0)
        middle = (self._window.get_x_size() // 2, self._window.get_y_size() // 2)
        leash = min(middle) / 2
        now = (pointer.x, pointer.y)
        last = self._last or now
        # News of where the pointer was before it was put back can arrive a frame late.
        if self._was_put_back and math.dist(now, last) > leash:
            last = now
        self._was_put_back = math.dist(now, middle) > leash and self._window.move_pointer(0, *middle)
        self._last = middle if self._was_put_back else now
        return now[0] - last[0], now[1] - last[1]
