"""Full screen and vertical sync as the game starts, and where they cannot be had."""

import ctypes
import json
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from blockwell.app import vsync
from tests.window.desk import BLOCKWELL, until


@pytest.fixture
def settings_file(player_folder):
    player_folder.mkdir()
    path = player_folder / "settings.toml"
    path.write_text('[video]\nfullscreen = true\nvsync = false\nquality = "low"\n')
    return path


def test_it_starts_in_full_screen(desk, settings_file):
    game = desk.open(*BLOCKWELL)
    until(lambda: desk.xdotool(f"getwindowgeometry {game.window}").endswith("1400x900"))
    desk.xdotool("key alt+F4")
    assert game.communicate(timeout=30) == ("", "")
    assert "fullscreen = true" in settings_file.read_text()


def test_what_the_screen_refuses_is_told_and_the_game_goes_on_in_a_window(desk, settings_file):
    printed, said = desk.start(sys.executable, "-m", "tests.window.awkward_screen").communicate(timeout=60)
    assert printed.count("\n") == 3, said
    at_start, asked_again, with_vsync = map(json.loads, printed.splitlines())
    assert at_start == asked_again
    assert at_start == {
        "said": "Full screen did not work here, so the game stays in a window.",
        "size": [1280, 720],
        "fullscreen": False,
        "intervals": [0],
    }
    assert "fullscreen = false" in settings_file.read_text()
    assert with_vsync["intervals"] == [0, 1]
    assert with_vsync["said"] == "This driver does not let the game change vertical sync."


@pytest.mark.parametrize(
    ("platform", "extension", "outcome", "calls"),
    [
        ("linux", "GLX_EXT_swap_control", "done", [("display", "window", 0)]),
        ("linux", "GLX_MESA_swap_control", "done", [(0,)]),
        ("linux", "GLX_SGI_swap_control", "not_offered", []),
        ("darwin", "", "at_next_start", []),
    ],
)
def test_turning_vertical_sync_off_reports_what_the_driver_did(
    monkeypatch, platform, extension, outcome, calls
):
    swap_interval = Mock(return_value=0)
    gl = Mock(glXGetCurrentDisplay=Mock(return_value="display"))
    gl.glXGetCurrentDrawable.return_value = "window"
    monkeypatch.setattr(vsync, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(ctypes, "CDLL", lambda name: gl)
    monkeypatch.setattr(ctypes, "CFUNCTYPE", lambda *types: lambda address: swap_interval)
    assert vsync.set_vsync(Mock(has_extension=lambda name: name == extension), on=False) == outcome
    assert [call.args for call in swap_interval.call_args_list] == calls


def test_a_real_window_is_drawn_in_parts_and_keeps_no_stale_pixel(desk):
    printed, errors = desk.start(sys.executable, "-m", "tests.window.redrawn").communicate(timeout=60)
    assert (json.loads(printed), errors) == ([0] * 12, "")
