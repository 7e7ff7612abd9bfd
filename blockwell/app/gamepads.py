"""Reads gamepads as keys, named pad_..., that go down and up."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, Protocol

import panda3d.core as p3d

from blockwell.formats.keys import PAD_BUTTONS

_Axis = p3d.InputDevice.Axis
_AXES = {
    "stick_left": (_Axis.left_x, -1),
    "stick_right": (_Axis.left_x, 1),
    "stick_down": (_Axis.left_y, -1),
    "stick_up": (_Axis.left_y, 1),
    "rstick_left": (_Axis.right_x, -1),
    "rstick_right": (_Axis.right_x, 1),
    "rstick_down": (_Axis.right_y, -1),
    "rstick_up": (_Axis.right_y, 1),
    "ltrigger": (_Axis.left_trigger, 1),
    "rtrigger": (_Axis.right_trigger, 1),
}
LETS_GO_AT = 0.7
"""A stick is released at this fraction of the dead zone.

The gap keeps a stick that trembles at the edge of the zone from making more than one step.
"""


class Listener(Protocol):
    def key_down(self, key: str) -> None: ...
    def key_up(self, key: str) -> None: ...
    def lose_focus(self) -> None: ...


class Gamepads:
    """Turns the buttons, sticks and triggers of the pads into key presses for a listener.

    `Desktop` polls it once in every frame. Every pad is read, so a silent device that claims to be a pad
    blocks nothing. A key is released only when no pad holds it. When a pad comes or goes, the listener is
    told that it has lost the focus.
    """

    def __init__(self, find: Callable[[], Iterable[Any]], listener: Listener) -> None:
        self._find, self._listener = find, listener
        self._held: dict[Any, dict[tuple[str, bool], str]] = {pad: {} for pad in find()}
        """For each pad, the key of each button or axis that is down. Some triggers count as both."""
        self._in_use: list[Any] = []

    def poll(self, dead_zone: float, heard: bool = True, apart: bool = False) -> None:
        """Pass on what has changed since the last poll.

        Presses are dropped unless `heard`, which is False while the window is in the background. If pads are
        kept `apart`, the first that was used sends pad_... keys and the others send pad2_... keys.
        """
        pads = list(self._find())
        if set(pads) != set(self._held):
            self._held = {pad: self._held.get(pad, {}) for pad in pads}
            self._in_use = [pad for pad in self._in_use if pad in pads]
            self._listener.lose_focus()
        for pad, held in self._held.items():
            for source, is_down in _changes(pad, held, dead_zone):
                if is_down:
                    if pad not in self._in_use:
                        self._in_use.append(pad)
                    prefix = "pad2" if apart and self._in_use.index(pad) > 0 else "pad"
                    held[source] = f"{prefix}_{source[0]}"
                    if heard:
                        self._listener.key_down(held[source])
                elif (key := held.pop(source, None)) and not any(
                    key in each.values() for each in self._held.values()
                ):
                    self._listener.key_up(key)


def connected_pads() -> list[p3d.InputDevice]:
    manager: Any = p3d.InputDeviceManager.get_global_ptr()
    return list(manager.get_devices(p3d.InputDevice.DeviceClass.gamepad))


def _changes(
    pad: Any, held: Container[tuple[str, bool]], dead_zone: float
) -> Iterator[tuple[tuple[str, bool], bool]]:
    """Yield each control that has changed, as its name and whether it is an axis, with whether it is down."""
    pad.poll()
    # Buttons are read as events, not states, so that a tap within one frame is not lost.
    for event in pad.get_button_events().events:
        if event.button.name in PAD_BUTTONS and event.type in (p3d.ButtonEvent.T_down, p3d.ButtonEvent.T_up):
            yield (event.button.name, False), event.type == p3d.ButtonEvent.T_down
    for name, (axis, sign) in _AXES.items():
        was_down = (name, True) in held
        if was_down != (pad.find_axis(axis).value * sign > dead_zone * (LETS_GO_AT if was_down else 1)):
            yield (name, True), not was_down
