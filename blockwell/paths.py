"""Where the shipped files and the player's files are."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs


def resource(*parts: str) -> Path:
    """Return the path of a shipped file under `models` or `config`."""
    here = Path(__file__).resolve().parent
    if getattr(sys, "frozen", False):
        root = Path(sys.executable).resolve().parent
        if sys.platform == "darwin":
            root = root.parent / "Resources"
    else:
        # A wheel has the files inside the package, and a checkout has them beside it.
        root = here if (here / "models").is_dir() else here.parent
    return root.joinpath(*parts)


def own_command() -> list[str]:
    """Return what starts this same program again."""
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "blockwell"]


def return_to_starting_folder() -> None:
    """Go back to the folder that the macOS app was started from, so that relative paths work.

    Panda3D's launcher moves into the app's bundle before Python starts. Only the shell's PWD remembers.
    """
    if getattr(sys, "frozen", False) and sys.platform == "darwin":
        with suppress(KeyError, OSError):  # Finder sets no PWD, and the folder may be gone.
            os.chdir(os.environ["PWD"])


def player_folder(chosen: Path | None = None) -> Path:
    """Return the player's folder, which may not exist yet.

    It is the one chosen with `--data-dir`, or else BLOCKWELL_HOME, or else the system's place for it.
    """
    folder = chosen or os.environ.get("BLOCKWELL_HOME")
    if folder:
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (pathlib's raises on ~nobody)
    return platformdirs.user_data_path("Blockwell", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("Blockwell", appauthor=False)
