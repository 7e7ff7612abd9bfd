"""The order in which replays were played. Their dates cannot give it, since a clock can be wrong."""

from collections.abc import Callable
from pathlib import Path

from blockwell.errors import InputError
from blockwell.formats.saves import decode_order, encode_order
from blockwell.store.files import trying_to
from blockwell.store.messages import Trouble
from blockwell.store.safe_file import SafeFile

MOST_NAMES = 1000
"""Older names drop off the list. A replay that is not on it counts as older than any that is."""


class PlayOrder:
    """The list in the replays folder's order.json, which `ReplayStore` sorts and prunes by."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder = folder
        self._file = SafeFile(folder / "order.json", encode_order, decode_order, notify)
        self._trouble = Trouble(notify)
        self.unsaved: list[str] = []

    def add(self, name: str) -> None:
        """Make this replay the latest."""
        self.unsaved.append(name)
        self.save()

    def save(self) -> None:
        if self.unsaved:
            with self._trouble.reported():
                self._file.update(self._merged)
                self.unsaved = []

    def places(self) -> dict[str, int] | None:
        """Return each name's place, the oldest first, or None if the list cannot be read."""
        try:
            names = self._file.load() or []
        except InputError:
            return None
        return {name: place for place, name in enumerate([*names, *self.unsaved])}

    def is_whole(self) -> bool:
        return not self._file.has_damaged_copies()

    def _merged(self, on_disk: list[str] | None) -> list[str]:
        with trying_to("read"):
            present = {path.name for path in self._folder.iterdir()}
        present.update(path.name for path in self._folder.glob("kept/*"))
        latest_first = dict.fromkeys(reversed([*(on_disk or ()), *self.unsaved]))
        return [name for name in reversed(latest_first) if name in present][-MOST_NAMES:]
