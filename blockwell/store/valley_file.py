"""One valley's file, which several windows may be editing."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from blockwell.formats.valleys import decode_valley, encode_valley
from blockwell.store.messages import Trouble
from blockwell.store.safe_file import SafeFile
from blockwell.store.village import landmark, village_land
from blockwell.valley.stock import Stock, difference
from blockwell.valley.world import Valley, ValleyId, merged
from blockwell.village.sites import SITES
from blockwell.village.village import bare_heights

_FILE_NAME = re.compile(r"(valley|plain)-(0|[1-9][0-9]{0,9})(?:-([1-9][0-9]{0,3}))?\.json(\.spare)?")


def path_of(folder: Path, name: ValleyId) -> Path:
    if name.village:
        return folder / "village.json"
    kind = "plain" if name.plain else "valley"
    return folder / (f"{kind}-{name.seed}-{name.copy}.json" if name.copy else f"{kind}-{name.seed}.json")


def names_in(folder: Path) -> set[ValleyId]:
    matches = (_FILE_NAME.fullmatch(path.name) for path in folder.glob("*.json*"))
    return {
        ValleyId(int(match[2]), match[1] == "plain", int(match[3] or 0))
        for match in matches
        if match and int(match[2]) < 2**32
    }


class SharedValley:
    """Keeps a valley and its file in step, cell by cell.

    `ValleyStore` calls `prepare`, then `sync` on its background thread, and then `take_in`. Only the cells
    that this window has changed are written, so it never undoes another window's work. `sync` does not touch
    `valley`, so editing can go on meanwhile.
    """

    def __init__(self, folder: Path, name: ValleyId, notify: Callable[[str], None]) -> None:
        self._file = SafeFile(path_of(folder, name), encode_valley, partial(decode_valley, name=name), notify)
        self._trouble = Trouble(notify)
        loaded = None
        self.was_read = False
        """Whether the file could be read at first, if there was one. If not, `valley` is a new one."""
        with self._trouble.reported():
            loaded = self._file.load()
            self.was_read = True
        self.valley = loaded or Valley(name, village_land() if name.village else None)
        if name.village:
            self.valley.sites = tuple(landmark(site.key).box for site in SITES)
            self.valley.ground = bare_heights(village_land())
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

    def take_in(self, stock: Stock) -> None:
        """Bring other windows' edits into the valley, and take what they cost from the stock."""
        if self._received is None:
            return
        is_edited_since = self.valley.revision != self._sent_revision
        price = self.valley.price()
        self.valley.become(merged(self._sent or self._base, self.valley, self._received))
        stock.pay(difference(price, self.valley.price()))
        self._base, self._received = self._received, None
        self._saved_revision = -1 if is_edited_since else self.valley.revision
