import os
import subprocess
import sys

import pytest

from blockwell import __version__
from blockwell.cli import commands, main


def blockwell(*arguments, input=None, **environment):
    environment = {key: value for key, value in (os.environ | environment).items() if value is not None}
    command = [sys.executable, "-m", "blockwell", *arguments]
    return subprocess.run(command, input=input, env=environment, capture_output=True, text=True, timeout=200)


def test_version():
    assert blockwell("--version").stdout == f"blockwell {__version__}\n"


@pytest.mark.parametrize("command", [[], *([name] for name in commands())])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([*command, "--help"])
    assert stop.value.code == 0
    assert "--data-dir" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--rules", "nes"], 'unknown ruleset "nes"; it can be arcade, classic, modern, pit, pit-cubes'),
        (["--mode", "race"], 'unknown mode "race"'),
        (["--mode", "sprint", "--level", "9"], "sprint is always played on the first level"),
        (["--size", "8x5x12"], "from 3x3x6 to 7x7x18, not 8x5x12"),
        (["--size", "5 by 5"], "must be width x depth x height, from 3x3x6 to 7x7x18"),
        (["--size", "5x5x12", "--rules", "wide"], "wide is a flat well"),
        (["--rules", "pit", "--mode", "dig"], "dig needs a flat well"),
        (["--rules", "classic", "--mode", "tki"], "tki plays only under the modern rules"),
        (["--fumen", "v115@vhAAgH", "--mode", "dig"], "--fumen: has a stack of its own"),
        (["--fumen", "v105@7eAA4G"], "--fumen: the text is an older version of fumen, v105"),
        (["--fumen", "v115@vhAAgH", "--rules", "wide"], "a fumen needs a flat well 10 wide"),
        (["--mode", "zen", "--bot", "x"], "go only with --mode versus"),
        (["--mode", "versus", "--bot", "./no-such-bot"], "no-such-bot: cannot be started"),
        (["--level", "-2"], "level: must be from 1"),
        (["--trace", "no/such/folder/trace.jsonl"], "trace.jsonl: cannot be written"),
    ],
)
def test_bad_flags_are_refused_before_a_window_opens(flags, message, capsys):
    assert main(["play", *flags]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize("command", [[], ["play"], ["valley"]])
def test_with_no_display_there_is_one_sentence(command):
    done = blockwell(*command, DISPLAY=None)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "blockwell: there is no display to open a window on (DISPLAY is not set)\n"
