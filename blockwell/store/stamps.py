"""The player's own stamps, one to a file."""

from collections.abc import Callable
from pathlib import Path

from blockwell.errors import InputError, inside
from blockwell.formats.valleys import decode_stamp, encode_stamp
from blockwell.store.files import MIB, file_stem, read_bytes, trying_to, unused_path
from blockwell.store.safe_file import write_atomically
from blockwell.valley.tools import Stamp

MAX_BYTES = 4 * MIB


class StampStore:
    """Loads, adds and removes stamps. A file that cannot be read is reported, and left as it is."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder = folder
        self._warn = warn
        self.copied: Stamp | None = None
        """What was last copied. It can be pasted in any valley, until the game closes."""

    def load(self) -> dict[Path, Stamp]:
        stamps = {}
        for path in sorted(self._folder.glob("*.json"), key=lambda path: path.stem.casefold()):
            try:
                with inside(str(path)):
                    stamps[path] = decode_stamp(read_bytes(path, MAX_BYTES))
            except InputError as error:
                self._warn(error.sentence)
        return stamps

    def add(self, stamp: Stamp) -> Path:
        """Save a stamp, unless the very same one is there already, and return its file."""
        raw = encode_stamp(stamp)
        for path, kept in self.load().items():
            if encode_stamp(kept) == raw:
                return path
        path = unused_path(self._folder, file_stem(stamp.title, "stamp"), ".json")
        write_atomically(path, raw)
        return path

    def remove(self, path: Path) -> None:
        with inside(str(path)), trying_to("deleted"):
            path.unlink(missing_ok=True)
