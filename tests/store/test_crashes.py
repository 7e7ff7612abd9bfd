import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from blockwell.app.sizing import first_size
from blockwell.cli import console, main, script
from blockwell.store.crashes import FIRST_LINE, CrashLogs


@pytest.fixture
def with_a_bug(monkeypatch):
    monkeypatch.setattr(script, "run_file", lambda name: 1 / 0)


def test_a_crash_leaves_a_log_and_says_where(with_a_bug, tmp_path, capsys):
    assert main(["--data-dir", str(tmp_path / "mine"), "script", "x"]) == 70
    (log,) = (tmp_path / "mine" / "crashes").iterdir()
    assert "ZeroDivisionError" in log.read_text()
    assert capsys.readouterr().err.endswith(f"A log is in {log}\n")


def test_a_crash_is_logged_even_if_the_players_folder_cannot_be_written(with_a_bug, player_folder, capsys):
    player_folder.write_text("a file in the way")
    main(["script", "x"])
    log = Path(capsys.readouterr().err.rpartition("A log is in ")[2].strip())
    assert "ZeroDivisionError" in log.read_text()
    shutil.rmtree(log.parent)


def test_a_crash_in_native_code_is_logged_and_told_once_at_the_next_start(player_folder):
    code = f"""
import os, pathlib
from blockwell.store.crashes import FIRST_LINE, CrashLogs
with CrashLogs(pathlib.Path({str(player_folder)!r}), "1").watching():
    os.abort()
"""
    subprocess.run([sys.executable, "-c", code], capture_output=True)
    logs = CrashLogs(player_folder, "1")
    assert "Aborted" in logs.take_untold().read_text()
    assert logs.take_untold() is None


def test_a_format_1_log_is_still_recognised(player_folder):
    (player_folder / "crashes").mkdir(parents=True)
    sample = shutil.copy(Path(__file__).parents[1] / "samples" / "crash-1.log", player_folder / "crashes")
    assert CrashLogs(player_folder, "1").take_untold() == Path(sample)


def test_a_clean_run_leaves_no_log(player_folder):
    with CrashLogs(player_folder, "1").watching():
        assert CrashLogs(player_folder, "1").take_untold() is None
    assert list(player_folder.iterdir()) == []


def test_with_no_console_an_error_comes_in_a_message_box(monkeypatch):
    boxes = []
    monkeypatch.setattr(console, "message_box", boxes.append)
    monkeypatch.setattr(console, "_borrow_console", lambda: None)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["play", "--rules", "nes"]) == 2
    assert [box[:21] for box in boxes] == ['unknown ruleset "nes"']


@pytest.mark.parametrize(
    ("display", "zoom", "size"),
    [
        ((1920, 1080), 1, (1280, 720)),
        ((1920, 1080), 1.5, (1632, 918)),
        ((3840, 2160), 1.5, (1920, 1080)),
        ((0, 0), 1, (1280, 720)),
    ],
)
def test_a_new_window_follows_the_scaling_and_fits_the_screen(display, zoom, size):
    assert first_size(display, zoom, share=0.85) == size


HANDLED = 'Windows fatal exception: code 0x8001010d\n\nCurrent thread 0x1:\n  File "a.py", line 1 in f\n'
FATAL = HANDLED.replace("code 0x8001010d", "access violation")


@pytest.mark.parametrize(
    ("logged", "is_a_crash"),
    [
        (HANDLED, False),
        (FATAL + HANDLED, False),
        (HANDLED + FATAL, True),
        (HANDLED.replace("0x8", "0xc"), True),
    ],
)
def test_an_exception_that_windows_went_on_from_is_no_crash(player_folder, logged, is_a_crash):
    (player_folder / "crashes").mkdir(parents=True)
    (player_folder / "crashes" / "killed.log").write_text(f"{FIRST_LINE}\nBlockwell 1\n{logged}")
    assert bool(CrashLogs(player_folder, "1").take_untold()) == is_a_crash


def test_the_log_of_a_game_that_still_runs_or_ended_well_tells_of_no_crash(player_folder):
    with CrashLogs(player_folder, "1").watching():
        (log,) = (player_folder / "crashes").glob("*.log")
        with log.open("a") as file:
            file.write(FATAL)
        assert CrashLogs(player_folder, "1").take_untold() is None
    assert not log.exists()
