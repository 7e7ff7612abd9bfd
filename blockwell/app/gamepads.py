"""Reads gamepads as keys, named pad_..., that go down and up."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import panda3d.core as p3d

from blockwell.app.pad import Pad
from blockwell.formats.pads import Layout


class Listener(Protocol):
    def key_down(self, key: str) -> None: ...
    def key_up(self, key: str) -> None: ...
    def lose_focus(self) -> None: ...


class Gamepads:
    """Turns the buttons, sticks and triggers of the pads into key presses for a listener.

    `App` owns it, and `Desktop` polls it once in every frame. Every pad is read, so a silent device that
    claims to be a pad blocks nothing. A key is released only when no pad holds it. When a pad comes or goes,
    the listener is told that it has lost the focus.
    """

    def __init__(self, listener: Listener, taught: Callable[[], Mapping[str, Layout]]) -> None:
        self.learner: Callable[[Pad, str], None] | None = None
        """While it is set, it hears each control that goes down, and the listener does not."""
        self._listener = listener
        self._taught = taught
        self._pads: dict[Any, Pad] | None = None
        self._held: dict[tuple[Pad, str], str] = {}
        """The key of each control that is down."""
        self._in_use: list[Pad] = []

    @property
    def connected(self) -> list[Pad]:
        return list(self._pads.values()) if self._pads else []

    def poll(self, devices: Sequence[Any], dead_zone: float, heard: bool = True, apart: bool = False) -> None:
        """Pass on what has changed since the last poll.

        Presses are dropped unless `heard`, which is False while the window is in the background. If pads are
        kept `apart`, the first that was used sends pad_... keys and the others send pad2_... keys.
        """
        if self._pads is None or set(devices) != set(self._pads):
            self._connect(devices)
        for pad in self.connected:
            for control, is_down in pad.changes(dead_zone):
                if not is_down:
                    self._release(pad, control)
                elif heard and self.learner:
                    self.learner(pad, control)
                elif heard:
                    self._press(pad, control, apart)

    def _connect(self, devices: Sequence[Any]) -> None:
        before = self._pads
        self._pads = {device: (before or {}).get(device) or Pad(device) for device in devices}
        self._in_use = [pad for pad in self._in_use if pad in self.connected]
        self._held = {held: key for held, key in self._held.items() if held[0] in self.connected}
        if before is not None:
            self._listener.lose_focus()

    def _press(self, pad: Pad, control: str, apart: bool) -> None:
        layout = self._taught().get(pad.model) or pad.usual_layout()
        if button := layout.get(control):
            if pad not in self._in_use:
                self._in_use.append(pad)
            prefix = "pad2" if apart and self._in_use.index(pad) > 0 else "pad"
            self._held[pad, control] = f"{prefix}_{button}"
            self._listener.key_down(f"{prefix}_{button}")

    def _release(self, pad: Pad, control: str) -> None:
        key = self._held.pop((pad, control), None)
        if key and key not in self._held.values():
            self._listener.key_up(key)


def connected_devices() -> list[p3d.InputDevice]:
    """Return the gamepads, and the joysticks too, since the system takes many pads for those."""
    manager: Any = p3d.InputDeviceManager.get_global_ptr()
    kinds = p3d.InputDevice.DeviceClass
    return [*manager.get_devices(kinds.gamepad), *manager.get_devices(kinds.flight_stick)]
