"""No real pad is at hand, so these stand in for Panda3D's InputDevice, with its own buttons and axes."""

from types import SimpleNamespace

import panda3d.core as p3d
import pytest

from blockwell.app.gamepads import connected_devices
from blockwell.app.pad import SETTLING_POLLS
from blockwell.screens.settings.gamepad import PROMPTS, QUIET_TICKS
from blockwell.valley.world import ValleyId
from tests.helpers import corner

Axis = p3d.InputDevice.Axis
USUAL = dict.fromkeys(
    [Axis.left_x, Axis.left_y, Axis.right_x, Axis.right_y, Axis.left_trigger, Axis.right_trigger], 0.0
)
SWAPPED = USUAL | {Axis.right_x: -1, Axis.right_y: 1, Axis.left_trigger: 0.5, Axis.right_trigger: 0.5}


class Pad:
    name, vendor_id, product_id = "Odd pad", 0x54C, 0xCE6

    def __init__(self, rests=USUAL):
        self.values, self.events = dict(rests), []
        self.nameless = [False] * 12

    def poll(self):
        self.polled, self.events = self.events, []

    def get_button_events(self):
        return SimpleNamespace(events=self.polled)

    @property
    def axes(self):
        return [SimpleNamespace(axis=axis, value=value, known=True) for axis, value in self.values.items()]

    @property
    def buttons(self):
        return [SimpleNamespace(handle=p3d.ButtonHandle.none(), pressed=each) for each in self.nameless]


class Port:
    def __init__(self, player, rests=USUAL, held=""):
        self.player, self.pad = player, Pad(rests)
        self.plugged = [Pad(), self.pad]  # the first is silent
        self.buttons(held)
        self.poll(SETTLING_POLLS)

    def poll(self, times=1):
        for _ in range(times):
            self.player.app.poll_pads(self.plugged)
            self.player.frame()
        return self.player

    @property
    def down(self):
        return {key.removeprefix("pad_") for key in self.player.app.keyboard.down}

    def buttons(self, words):
        """`face_a` taps, `+face_a` presses and `-face_a` lets go."""
        for word in words.split():
            kinds = {"+": [p3d.ButtonEvent.T_down], "-": [p3d.ButtonEvent.T_up]}
            for kind in kinds.get(word[0], kinds["+"] + kinds["-"]):
                button = p3d.ButtonRegistry.ptr().find_button(word.lstrip("+-"))
                assert button.name == word.lstrip("+-")
                self.pad.events.append(SimpleNamespace(button=button, type=kind))
        return self.poll()

    def stick(self, *values, axis=Axis.left_x):
        for self.pad.values[axis] in values:
            self.poll()
        return self.player


@pytest.fixture
def port(player):
    return Port(player)


def test_the_stand_in_has_only_what_a_real_device_has():
    assert all(hasattr(p3d.InputDevice, name) for name in vars(Pad) if not name.startswith("_"))
    assert hasattr(p3d.ButtonEventList, "events")
    assert all(hasattr(p3d.InputDevice.AxisState, name) for name in vars(Pad().axes[0]))
    assert all(hasattr(p3d.InputDevice.ButtonState, name) for name in vars(Pad().buttons[0]))
    assert all(isinstance(pad, p3d.InputDevice) for pad in connected_devices())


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
    assert port.buttons("face_z lgrip").seen["cells"] == [[3, 20], [4, 19], [4, 20], [5, 19]]


def test_a_pad_alone_gets_from_the_title_into_a_game_and_back_and_is_shown_its_own_buttons(new_player):
    port = Port(new_player(start=True))
    picker = port.buttons("dpad_down face_a").top
    assert [cap.printed for hint in picker.hints() for cap in hint.caps] == list("↑↓←→YB")
    assert port.buttons("face_a").wait_for_play().screen == "play"
    assert port.buttons("start dpad_up face_a face_a").screen == "result"
    assert port.buttons("face_b face_b").top.rows[1].says == "Play"


def test_a_pad_alone_builds_in_the_valley(new_player):
    port = Port(new_player(valley=ValleyId(7, plain=True), size=(320, 200)))
    valley, orbit = port.player.top.work.valley, port.player.top.scene.orbit
    port.buttons("face_a rshoulder face_a face_a face_x")
    assert (valley.dug, valley.placed) == (1, 1)
    heading = orbit.heading
    port.stick(1, 1, 0, axis=Axis.right_x)
    assert orbit.heading > heading


def test_a_hat_is_a_d_pad(port):
    assert port.buttons("+hat_up").seen["pieces"] == 1
    port.buttons("-hat_up +hat_left")
    assert port.down == {"dpad_left"}


def test_a_hat_that_counts_from_one_rests_and_points_the_right_way(player):
    port = Port(player, held="+hat_up")
    assert not port.down and player.seen["pieces"] == 0
    # Panda3D shows 1, which is up, as up and right, and so on round to 8, which it shows as nothing.
    turning = ["+hat_right", "-hat_up", "+hat_down", "-hat_right", "+hat_left", "-hat_down", "+hat_up"]
    ways = ["up", "up right", "right", "right down", "down", "down left", "left", "left up", ""]
    for words, wanted in zip([*turning, "-hat_up -hat_left", "+hat_up"], ways, strict=True):
        port.buttons(words)
        assert port.down == {f"dpad_{way}" for way in wanted.split()}


def test_a_plain_hat_that_was_held_up_at_first_is_not_taken_for_the_other_kind(player):
    port = Port(player, held="+hat_up")
    port.buttons("-hat_up")
    assert not port.down
    port.buttons("+hat_right")
    assert port.down == {"dpad_right"}


def test_a_pad_with_its_right_stick_and_triggers_swapped_rests_and_is_put_right(new_player):
    port = Port(new_player(start=True), SWAPPED)
    assert not port.down
    for axis, value, wanted in [
        (Axis.right_x, 1, "ltrigger"),
        (Axis.right_y, -1, "rtrigger"),
        (Axis.left_trigger, 0, "rstick_left"),
        (Axis.right_trigger, 1, "rstick_down"),
    ]:
        port.stick(value, axis=axis)
        assert port.down == {wanted}
        port.stick(SWAPPED[axis], axis=axis)
        assert not port.down


def test_an_axis_that_rests_at_its_end_never_acts_but_a_stick_that_was_held_comes_back(player):
    port = Port(player, USUAL | {Axis.left_x: 1, Axis.left_y: -1})
    port.stick(0, 1, 0, -1, axis=Axis.left_y)
    port.stick(*[0] * 40)
    assert not port.down and corner(player.game)[0] == 3
    assert corner(port.stick(1, 0).game)[0] == 4


def test_a_pad_that_is_classed_as_a_joystick_plays(player):
    port = Port(player, {Axis.roll: 0, Axis.pitch: 0, Axis.throttle: 1})
    assert corner(port.stick(-1, 0, axis=Axis.roll).game)[0] == 2
    assert port.buttons("trigger").seen["facing"] == 1


def test_a_pad_with_no_names_is_taught_remembered_and_forgotten(new_player):
    def push(port, number):
        for port.pad.nameless[number] in (True, False):
            port.poll()
        return port.poll(QUIET_TICKS)

    port = Port(new_player(start=True))
    port.player.choose("Settings", "Gamepad", "Teach a gamepad")
    for number in (0, 1, 1, 2, 3, 4, *[0] * (len(PROMPTS) - 5)):
        push(port, number)
    assert port.player.top.rows[1].says == "Forget Odd pad"
    port = Port(new_player().wait_for_play())
    assert push(port, 4).seen["pieces"] == 1
    port.player.tap("p").choose("Settings", "Gamepad", "Forget Odd pad")
    assert not new_player().profile.pads.now
