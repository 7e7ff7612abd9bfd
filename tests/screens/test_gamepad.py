"""No real pad is at hand, so these stand in for Panda3D's InputDevice, with its own buttons and axes."""

from types import SimpleNamespace

import panda3d.core as p3d
import pytest

from blockwell.app.gamepads import Gamepads, connected_pads
from blockwell.valley.world import ValleyId
from tests.helpers import corner

Axis = p3d.InputDevice.Axis


class Pad:
    def __init__(self):
        self.axes, self.events = {}, []

    def poll(self):
        self.polled, self.events = self.events, []

    def get_button_events(self):
        return SimpleNamespace(events=self.polled)

    def find_axis(self, axis):
        return SimpleNamespace(value=self.axes.get(axis, 0.0))


class Port:
    def __init__(self, player):
        self.player, self.pad = player, Pad()
        self.plugged = [Pad(), self.pad]  # the first is silent
        self._pads = Gamepads(lambda: self.plugged, player.app)

    def poll(self):
        self._pads.poll(self.player.app.settings.access.dead_zone / 100)
        return self.player.frame()

    def buttons(self, words):
        """`face_a` taps, `+face_a` presses and `-face_a` lets go."""
        for word in words.split():
            kinds = {"+": [p3d.ButtonEvent.T_down], "-": [p3d.ButtonEvent.T_up]}
            for kind in kinds.get(word[0], kinds["+"] + kinds["-"]):
                self.pad.events.append(
                    SimpleNamespace(button=getattr(p3d.GamepadButton, word.lstrip("+-"))(), type=kind)
                )
        return self.poll()

    def stick(self, *values, axis=Axis.left_x):
        for self.pad.axes[axis] in values:
            self.poll()
        return self.player


@pytest.fixture
def port(player):
    return Port(player)


def test_the_stand_in_has_only_what_a_real_device_has():
    assert all(hasattr(p3d.InputDevice, name) for name in vars(Pad) if not name.startswith("_"))
    assert hasattr(p3d.ButtonEventList, "events") and hasattr(p3d.InputDevice.AxisState, "value")
    assert all(isinstance(pad, p3d.InputDevice) for pad in connected_pads())


def test_a_resting_stick_neither_moves_the_piece_nor_answers_a_prompt(port):
    assert corner(port.stick(0.2, 0.2).game) == (3, 19)
    port.player.tap("p").choose("Settings", "Keys", "Hold").app.change("access", "dead_zone", 25)
    assert port.stick(0.21, 0.19).app.settings.keys == {}
    assert port.stick(0.9).app.settings.keys["hold"][-1] == "pad_stick_right"


def test_a_stick_that_trembles_at_its_threshold_makes_one_step(port):
    assert corner(port.stick(0.48, 0.52, 0.47, 0.53, 0.45, 0.51, 0).game) == (4, 19)


def test_rolling_from_up_to_up_left_and_back_is_one_hard_drop(port):
    assert port.buttons("+dpad_up +dpad_left -dpad_left -dpad_up").seen["pieces"] == 1


def test_plugging_pauses_and_lets_go_and_five_times_over_a_press_is_one_action(port):
    port.buttons("+dpad_left")
    for _ in range(5):
        port.plugged.remove(port.pad)
        assert port.poll().screen == "pause"
        port.plugged.append(port.pad)
        port.poll()
    assert corner(port.buttons("start").wait_for_play().wait(20).game) == (2, 19)
    assert port.buttons("face_a").seen["facing"] == 1


def test_unknown_buttons_are_ignored(port):
    assert port.buttons("face_z lgrip hat_up").seen["cells"] == [[3, 20], [4, 19], [4, 20], [5, 19]]


def test_a_pad_alone_gets_from_the_title_into_a_game_and_back_and_is_shown_its_own_buttons(new_player):
    port = Port(new_player(start=True))
    assert [cap.printed for hint in port.buttons("face_a").top.hints() for cap in hint.caps] == list("↑↓AB")
    assert port.buttons("face_a").wait_for_play().screen == "play"
    assert port.buttons("start dpad_up face_a face_a").screen == "result"
    assert port.buttons("face_b face_b").top.rows[0].says == "Play"


def test_a_pad_alone_builds_in_the_valley(new_player):
    port = Port(new_player(valley=ValleyId(7, plain=True), size=(320, 200)))
    valley, orbit = port.player.top.builder.valley, port.player.top.scene.orbit
    port.buttons("face_a rshoulder face_a face_a face_x")
    assert (valley.dug, valley.placed) == (1, 1)
    heading = orbit.heading
    port.stick(1, 1, 0, axis=Axis.right_x)
    assert orbit.heading > heading
