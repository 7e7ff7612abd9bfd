"""Starts a built archive or wheel as a player would, and checks what it prints.

It needs only Python, so the workflow can run it on each system with nothing installed.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from typing import Any

PROGRAM = "blockwell.exe" if sys.platform == "win32" else "blockwell"
DROP = {"steps": [{"state": {"piece": "O"}}, {"tap": "hard_drop"}]}


class Trial:
    """Runs one copy of the game in an empty folder. A wrong answer ends this program, with the cause."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self._command = command
        self._folder = folder

    def check_everything(self, version: str, needs_opengl: bool) -> None:
        _expect("--version", self._run("--version").stdout.strip(), f"blockwell {version}")
        _expect("a dropped piece", self._observe(DROP)["stack"], ["....OO...."] * 2)
        _expect("a failing script", self._script(DROP | {"expect": {"pieces": 2}}).returncode, 1)
        # A valley needs numpy, and a picture needs Panda3D, which nothing above has loaded.
        _expect("a valley", self._observe({"rules": "valley", "seed": 7})["blocks"], 7809)
        drawing = self._script({"steps": [{"screenshot": "well.png"}]})
        if not needs_opengl and "no working OpenGL" in drawing.stderr:
            _expect("the status with no OpenGL", drawing.returncode, 2)
        else:
            _expect("drawing", (drawing.returncode, drawing.stderr.strip()), (0, "1 passed, 0 failed"))
            _expect("the picture's type", (self._folder / "well.png").read_bytes()[1:4], b"PNG")

    def _observe(self, case: dict[str, Any]) -> Any:
        done = self._script(case)
        _expect("a script", (done.returncode, done.stderr.strip()), (0, "1 passed, 0 failed"))
        return json.loads(done.stdout)["observation"]

    def _script(self, case: dict[str, Any]) -> subprocess.CompletedProcess[str]:
        (self._folder / "case.json").write_text(json.dumps(case), encoding="utf-8")
        # The path is relative, to show that the game stays in the folder that it was started from.
        return self._run("script", "case.json")

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self._command, *arguments],
            cwd=self._folder,
            # A shell would set PWD, and the macOS app needs it.
            env=os.environ | {"BLOCKWELL_HOME": str(self._folder / "player"), "PWD": str(self._folder)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )


def _expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise SystemExit(f"{what}: wanted {wanted!r}, but got {got!r}")
    print(f"{what}: {got!r}")


def _install(file: Path, folder: Path) -> Path:
    """Unpack an archive, or install a wheel into a new venv, and return the program to start."""
    if "macosx" in file.name:
        # Python's own unzipping would lose the permission to run the program.
        subprocess.run(["unzip", "-q", file, "-d", folder], check=True)
        return folder / "blockwell" / "blockwell.app" / "Contents" / "MacOS" / "blockwell"
    if file.suffix != ".whl":
        shutil.unpack_archive(file, folder)
        return folder / "blockwell" / PROGRAM
    venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", file], check=True)
    return programs / PROGRAM


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an archive for this system, or the wheel")
    parser.add_argument(
        "--opengl",
        choices=["needed", "optional"],
        default="needed",
        help="if optional, the game may say that it has no OpenGL in place of drawing a picture",
    )
    arguments = parser.parse_args()
    named = re.match(r"blockwell-([\d.]+)[-_]", arguments.file.name)
    if not named or not arguments.file.is_file():
        parser.error(f"{arguments.file} is not an archive or a wheel of Blockwell")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = _install(arguments.file, folder / "installed")
        Trial([str(program)], folder).check_everything(named[1], arguments.opengl == "needed")


if __name__ == "__main__":
    main()
