"""One valley's file, which several windows may be editing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from blockwell.formats.saves import decode_valley, encode_valley
from blockwell.store.messages import Trouble
from blockwell.store.safe_file import SafeFile
from blockwell.valley.blocks import Block
from blockwell.valley.world import Valley, ValleyId, merged


class SharedValley:
    """Keeps a valley and its file in step, cell by cell.

    `ValleyStore` calls `prepare`, then `sync` on its background thread, and then `take_in`. Only the cells
    that this window has changed are written, so it never undoes another window's work. `sync` does not touch
    `valley`, so editing can go on meanwhile.
    """

    def __init__(self, folder: Path, name: ValleyId, notify: Callable[[str], None]) -> None:
        path = folder / f"{'plain' if name.plain else 'valley'}-{name.seed}.json"
        self._file = SafeFile(path, encode_valley, partial(decode_valley, name=name), notify)
        self._trouble = Trouble(notify)
        loaded = None
        with self._trouble.reported():
            loaded = self._file.load()
        self.valley = loaded or Valley(name)
        self._base = self.valley.copy()
        """The valley as the file last had it. Wherever `valley` differs, this window has edited it."""
        self._saved_revision = self._sent_revision = self.valley.revision
        self._sent: Valley | None = None
        self._received: Valley | None = None

    @property
    def has_unsaved(self) -> bool:
        return self.valley.revision != self._saved_revision

    def save_even_if_unedited(self) -> None:
        self._saved_revision = -1

    def prepare(self) -> None:
        self._sent = self.valley.copy() if self.has_unsaved else None
        self._sent_revision = self.valley.revision

    def sync(self) -> None:
        with self._trouble.reported():
            if sent := self._sent:
                self._received = self._file.update(
                    lambda on_disk: merged(self._base, sent, on_disk or self._base)
                )
            elif self._file.has_changed():
                self._received = self._file.load()

    def take_in(self, exchange: Callable[[Block, Block], None]) -> None:
        """Bring other windows' edits into the valley, and tell `exchange` of each block that they replace."""
        if self._received is None:
            return
        is_edited_since = self.valley.revision != self._sent_revision
        self.valley.become(merged(self._sent or self._base, self.valley, self._received), exchange)
        self._base, self._received = self._received, None
        self._saved_revision = -1 if is_edited_since else self.valley.revision
