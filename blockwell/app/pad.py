"""One gamepad or joystick: its own controls, and which of the game's buttons they usually are."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import panda3d.core as p3d

from blockwell.errors import plain
from blockwell.formats.keys import PAD_BUTTONS, WAYS
from blockwell.formats.pads import Layout

LETS_GO_AT = 0.7
"""A stick is released at this fraction of the dead zone.

The gap keeps a stick that trembles at the edge of the zone from making more than one step.
"""
SETTLING_POLLS = 10
"""A pad's first readings may be made up, so an axis's rest is what it shows after this many."""
RECENTRING_POLLS = 30
"""An axis that stays in the middle for this long was only being held when the pad was connected."""
NEAR = 0.25

_USUAL_BUTTONS = {
    **{name: name for name in PAD_BUTTONS},
    **{f"hat_{way}": f"dpad_{way}" for way in WAYS},
    # A pad that the system takes for a joystick has only numbers.
    "trigger": "face_a",
    "joystick2": "face_b",
    "joystick3": "face_x",
    "joystick4": "face_y",
    "joystick5": "lshoulder",
    "joystick6": "rshoulder",
    "joystick9": "back",
    "joystick10": "start",
}
_USUAL_AXES = {
    "left_x": ("stick_left", "stick_right"),
    "left_y": ("stick_down", "stick_up"),
    "right_x": ("rstick_left", "rstick_right"),
    "right_y": ("rstick_down", "rstick_up"),
    "left_trigger": ("", "ltrigger"),
    "right_trigger": ("", "rtrigger"),
    "roll": ("stick_left", "stick_right"),
    "pitch": ("stick_up", "stick_down"),
}
"""What each axis means as it falls, and as it rises."""
_SWAPPED_AXES = {
    "left_trigger": ("rstick_left", "rstick_right"),
    "right_trigger": ("rstick_up", "rstick_down"),
    "right_x": ("ltrigger", "ltrigger"),
    "right_y": ("rtrigger", "rtrigger"),
}
"""On Windows and macOS, Panda3D swaps the right stick and the triggers of some PlayStation pads."""
_HAT_STEPS = [
    {"hat_up"},
    {"hat_up", "hat_right"},
    {"hat_right"},
    {"hat_right", "hat_down"},
    {"hat_down"},
    {"hat_down", "hat_left"},
    {"hat_left"},
    {"hat_left", "hat_up"},
    set[str](),
]
"""The buttons that Panda3D presses for each number that a hat can report."""


@dataclass
class _Axis:
    name: str
    rest: float = 0
    polls: int = 0
    polls_in_the_middle: int = 0

    def travel(self, value: float) -> float:
        """Take a reading, and return how far it is from rest: -1 or 1 at the ends, and 0 at rest."""
        self.polls += 1
        self.polls_in_the_middle = self.polls_in_the_middle + 1 if abs(value) < NEAR / 2 else 0
        if self.polls <= SETTLING_POLLS:
            self.rest = value if abs(value) > NEAR else 0
            return 0
        if self.polls_in_the_middle > RECENTRING_POLLS and abs(self.rest) > 1 - NEAR:
            self.rest = 0
        lowest = 0 if self.name.endswith("trigger") else -1
        room = 1 - self.rest if value > self.rest else self.rest - lowest
        return (value - self.rest) / room if room > NEAR else 0


class _Hat:
    """A D-pad that reports one number. On macOS, Panda3D misreads one that counts from 1 by a step."""

    def __init__(self) -> None:
        self.pressed: set[str] = set()
        self._counts_from_one = False
        self._has_moved = False

    def take_rest(self) -> None:
        self._counts_from_one = self.pressed == {"hat_up"}

    def directions(self) -> set[str]:
        if not self._counts_from_one or self.pressed not in _HAT_STEPS:
            return self.pressed
        if not self._has_moved and self.pressed != {"hat_up"}:
            self._has_moved = True
            # If its first move is to nothing, it is a plain hat that was held up as it was connected.
            self._counts_from_one = bool(self.pressed)
            return self.directions()
        return _HAT_STEPS[_HAT_STEPS.index(self.pressed) - 1]


class Pad:
    """Reads one of Panda3D's input devices as controls that go down and up.

    A control is a button's name, "button 7" for one with no name, or "axis 2+" for one way of an axis.
    Each is measured from where it rested when the pad was connected, so a pad left alone does nothing.
    """

    def __init__(self, device: Any) -> None:
        self._device = device
        self.name = plain(device.name)[:100]
        self.model = f"{device.vendor_id:04x}:{device.product_id:04x} {self.name}"
        self._axes = [_Axis(p3d.InputDevice.Axis(state.axis).name) for state in device.axes]
        self._hat = _Hat()
        self._polls = 0
        self._down: set[str] = set()

    def changes(self, dead_zone: float) -> Iterator[tuple[str, bool]]:
        """Yield each control that has changed, with whether it is now down."""
        self._device.poll()
        self._polls += 1
        for control, is_down in (*self._button_readings(), *self._axis_readings(dead_zone)):
            if is_down and control not in self._down:
                self._down.add(control)
                yield control, True
            elif not is_down and control in self._down:
                self._down.remove(control)
                yield control, False

    def usual_layout(self) -> Layout:
        """Return our best guess at the layout. An axis that rests where it should not is left out."""
        rests = {axis.name: axis.rest for axis in self._axes}
        is_swapped = all(rests.get(name) for name in _SWAPPED_AXES)
        layout = dict(_USUAL_BUTTONS)
        for number, axis in enumerate(self._axes):
            if is_swapped and axis.name in _SWAPPED_AXES:
                falling, rising = _SWAPPED_AXES[axis.name]
            elif axis.name in _USUAL_AXES and not axis.rest:
                falling, rising = _USUAL_AXES[axis.name]
            else:
                continue
            layout |= {f"axis {number}-": falling, f"axis {number}+": rising}
        return layout

    def _button_readings(self) -> Iterator[tuple[str, bool]]:
        # Named buttons are read as events, not states, so that a tap within one frame is not lost.
        for event in self._device.get_button_events().events:
            name = event.button.name
            if name == "none" or event.type not in (p3d.ButtonEvent.T_down, p3d.ButtonEvent.T_up):
                continue
            if not name.startswith("hat_"):
                yield name, event.type == p3d.ButtonEvent.T_down
            elif event.type == p3d.ButtonEvent.T_down:
                self._hat.pressed.add(name)
            else:
                self._hat.pressed.discard(name)
        if self._polls <= SETTLING_POLLS:
            self._hat.take_rest()
        directions = self._hat.directions()
        for way in WAYS:
            yield f"hat_{way}", f"hat_{way}" in directions
        for number, state in enumerate(self._device.buttons):
            if state.handle.name == "none":
                yield f"button {number}", state.pressed

    def _axis_readings(self, dead_zone: float) -> Iterator[tuple[str, bool]]:
        for number, (axis, state) in enumerate(zip(self._axes, self._device.axes, strict=False)):
            travel = axis.travel(state.value) if state.known else 0
            for control, sign in ((f"axis {number}-", -1), (f"axis {number}+", 1)):
                yield control, travel * sign > dead_zone * (LETS_GO_AT if control in self._down else 1)
