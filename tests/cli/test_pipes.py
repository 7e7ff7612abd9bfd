"""A reader that stops reading, as `head` does, is no crash."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

from blockwell.cli import bot, main
from blockwell.cli.status import BAD_INPUT, CRASHED, PIPE_CLOSED


def run_with_closed(stream, *arguments):
    reading, writing = os.pipe()
    os.close(reading)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | {stream: writing}
    # Buffered output, which is the usual kind, fails later than unbuffered output does.
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    try:
        return subprocess.run([sys.executable, "-m", "blockwell", *arguments], env=environment, **pipes)
    finally:
        os.close(writing)


@pytest.fixture
def case(tmp_path):
    (tmp_path / "case.json").write_text("{}")
    return str(tmp_path / "case.json")


@pytest.mark.parametrize("arguments", [["--version"], ["bot", "--pieces", "1"]])
def test_a_closed_pipe_ends_the_command_without_a_word(arguments, player_folder):
    done = run_with_closed("stdout", *arguments)
    assert (done.returncode, done.stderr) == (PIPE_CLOSED, b"")
    assert not (player_folder / "crashes").exists()


def test_with_standard_error_closed_the_results_and_the_status_still_come(case):
    done = run_with_closed("stderr", "script", case)
    assert (done.returncode, json.loads(done.stdout)["ok"]) == (0, True)
    assert run_with_closed("stderr", "bot", "--rules", "nes").returncode == BAD_INPUT


class ClosedOnWindows(io.TextIOWrapper):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


def test_the_way_that_windows_reports_a_closed_pipe_is_understood(case, tmp_path, monkeypatch, capsys):
    with ClosedOnWindows((tmp_path / "output").open("wb")) as output, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", output)
        assert main(["script", case, case]) == PIPE_CLOSED
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPIPE])
def test_the_same_error_from_anything_but_our_output_is_a_crash(number, monkeypatch):
    def fail(arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(bot, "run", fail)
    assert main(["bot"]) == CRASHED
