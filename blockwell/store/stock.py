"""The player's stock.json, which counts every block that they have earned."""

from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path

from blockwell.formats.saves import decode_stock, encode_stock
from blockwell.store.messages import Trouble
from blockwell.store.safe_file import SafeFile
from blockwell.valley.blocks import Block


class SharedStock:
    """Adds this window's earnings to the file, and finds those of other windows.

    `ValleyStore` calls `sync` on its background thread. Any thread may add to `incoming`.
    """

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.incoming: deque[Counter[Block]] = deque()
        self._file = SafeFile(folder / "stock.json", encode_stock, decode_stock, notify)
        self._trouble = Trouble(notify)
        self._saved: Counter[Block] = Counter()
        self._unsaved: Counter[Block] = Counter()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved or self.incoming)

    def sync(self) -> Counter[Block]:
        """Save what has come in, and return by how much others have changed the file since last time."""
        while self.incoming:
            self._unsaved += self.incoming.popleft()
        expected = self._saved + self._unsaved
        with self._trouble.reported():
            if self._unsaved:
                self._saved = self._file.update(self._merged)
                self._unsaved = Counter()
            elif self._file.has_changed():
                self._saved = self._merged(self._file.load())
        change = self._saved + self._unsaved
        change.subtract(expected)
        return change

    def _merged(self, on_disk: Counter[Block] | None) -> Counter[Block]:
        return (self._saved if on_disk is None else on_disk) + self._unsaved
