"""Where the shipped files and the player's files are."""

import os
import sys
from pathlib import Path

import platformdirs


def resource(*parts: str) -> Path:
    """A shipped file under `models` or `config`."""
    here = Path(__file__).resolve().parent
    if getattr(sys, "frozen", False):
        root = Path(sys.executable).resolve().parent
        if sys.platform == "darwin":
            root = root.parent / "Resources"
    else:
        root = here if (here / "models").is_dir() else here.parent  # a wheel, else a checkout
    return root.joinpath(*parts)


def player_folder(chosen: Path | None = None) -> Path:
    """`--data-dir`, else BLOCKWELL_HOME, else the system's place for it. It may not exist yet."""
    folder = chosen or os.environ.get("BLOCKWELL_HOME")
    if folder:
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (pathlib's raises on ~nobody)
    return platformdirs.user_data_path("Blockwell", appauthor=False)
