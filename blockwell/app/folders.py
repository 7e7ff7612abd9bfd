"""Opens folders for the player."""

import subprocess
import sys
from pathlib import Path

from blockwell.errors import inside
from blockwell.store.files import trying_to

_OPENERS = {"win32": "explorer", "darwin": "open"}


def show_folder(folder: Path) -> None:
    """Open the folder in the system's file manager, creating it first if need be."""
    with inside(str(folder)), trying_to("opened"):
        folder.mkdir(parents=True, exist_ok=True)
        nowhere = subprocess.DEVNULL
        subprocess.Popen(
            [_OPENERS.get(sys.platform, "xdg-open"), folder], stdin=nowhere, stdout=nowhere, stderr=nowhere
        )
