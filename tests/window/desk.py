"""A virtual screen of our own, with a window manager and real key presses."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

BLOCKWELL = (sys.executable, "-m", "blockwell")


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return outcome


class Desk:
    def __init__(self, *server_flags):
        number = next(n for n in range(140 + os.getpid() % 400, 999) if not Path(f"/tmp/.X{n}-lock").exists())
        self.display = f":{number}"
        self.folder = Path()
        self._games = []
        self._servers = [
            self._serve("Xvfb", self.display, "-screen", "0", "1400x900x24", "-noreset", *server_flags)
        ]
        until(lambda: self._tool("xdotool", "getmouselocation").returncode == 0)
        self._servers.append(self._serve("openbox"))
        until(lambda: self._tool("xdotool", "get_desktop").returncode == 0)

    def xdotool(self, words):
        done = self._tool("xdotool", *words.split())
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def set_layout(self, *layout):
        # The server takes its layout from the last keyboard used, so xdotool's must have been used first.
        self.xdotool("key Shift_L")
        assert self._tool("setxkbmap", *layout).returncode == 0

    def start(self, *command, cwd=None, **environment):
        environment = os.environ | {"DISPLAY": self.display, "ALSOFT_DRIVERS": "null"} | environment
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self._games.append(subprocess.Popen(command, env=environment, cwd=cwd, text=True, **pipes))
        return self._games[-1]

    def open(self, *command, **environment):
        """Start a program, and give its window the keyboard."""
        before = self._windows()
        game = self.start(*command, **environment)
        until(lambda: self._windows() - before or game.poll() is not None)
        assert game.poll() is None, game.stderr.read()
        (game.window,) = self._windows() - before
        self.focus(game)
        return game

    def focus(self, game):
        self.xdotool(f"windowactivate --sync {game.window}")

    def play(self, *flags, program=BLOCKWELL, **environment):
        """Returns once the countdown is over and the piece has fallen a row."""
        game = self.open(*program, "play", "--trace", str(self.folder / "trace.jsonl"), *flags, **environment)
        until(lambda: len(self.trace()) > 1)
        return game

    def trace(self):
        path = self.folder / "trace.jsonl"
        return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []

    def sees(self, **expected):
        return until(lambda: next((line for line in self.trace() if expected.items() <= line.items()), None))

    def tidy(self):
        while self._games:
            game = self._games.pop()
            game.kill()
            game.communicate()
        until(lambda: not self._windows())
        self.set_layout("us", "-variant", "")

    def close(self):
        for server in reversed(self._servers):
            server.terminate()
            server.wait()

    def _windows(self):
        return set(self._tool("xdotool", "search", "--onlyvisible", "--name", "^Blockwell$").stdout.split())

    def _serve(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, env=os.environ | {"DISPLAY": self.display}, **quiet)

    def _tool(self, *command):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30)
