import os
import shutil
import sys

import pytest
from hypothesis import settings

from blockwell.store.languages import ENGLISH, speak
from tests.window.desk import Desk

PROGRAMS = ("Xvfb", "openbox", "xdotool", "setxkbmap", "xclip")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def player_folder(tmp_path, monkeypatch):
    """No test touches the real one."""
    folder = tmp_path / "player"
    monkeypatch.setenv("BLOCKWELL_HOME", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture(autouse=True)
def in_english_afterwards():
    yield
    speak(ENGLISH)


@pytest.fixture(scope="session")
def cannot_run():
    """Skips, saying why; but where the tests must all run, it fails."""

    def give_up(why):
        (pytest.fail if os.environ.get("BLOCKWELL_TEST_EVERYTHING") else pytest.skip)(why)

    return give_up


@pytest.fixture(scope="session")
def screen(cannot_run):
    missing = [name for name in PROGRAMS if not shutil.which(name)]
    if missing or sys.platform != "linux":
        cannot_run(f"the window tests need Linux with {', '.join(missing or PROGRAMS)}")
    desk = Desk()
    yield desk
    desk.close()


@pytest.fixture
def desk(screen, tmp_path):
    screen.folder = tmp_path
    yield screen
    screen.tidy()
