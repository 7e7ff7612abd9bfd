"""A player's valleys and stock, which save by themselves."""

import re
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from blockwell.errors import InputError
from blockwell.formats import saves
from blockwell.i18n import _
from blockwell.store.messages import Messages
from blockwell.store.safe_file import SafeFile, file_lock
from blockwell.valley.blocks import Block
from blockwell.valley.stock import Stock, standing_in
from blockwell.valley.world import Valley, ValleyId

FIRST_VALLEY = ValleyId(7)
SAVE_EVERY = 2.0
"""The seconds between saves, which is the most work that a killed game can lose."""

_FILE_NAME = re.compile(r"(valley|plain)-(0|[1-9][0-9]{0,9})\.json(\.spare)?")


class ValleyStore:
    """Loads a player's valleys and stock, and saves them as they change.

    `Profile` owns it, and the window calls `save_if_due` as it runs. Every saved valley is loaded at the
    start, because the stock is what was earned less what stands in all of them. The background thread saves
    copies, so editing can go on meanwhile. A failed save is reported and tried again.
    """

    def __init__(self, folder: Path, messages: Messages | None = None) -> None:
        self._folder = folder / "valleys"
        self.messages = Messages() if messages is None else messages
        self._notify = self.messages.notify
        self._stock_file = SafeFile(folder / "stock.json", saves.decode_stock, self._notify)
        self._home_file = SafeFile(self._folder / "home.json", saves.decode_home, self._notify)
        self._files: dict[ValleyId, SafeFile[Valley]] = {}
        self._valleys: dict[ValleyId, Valley] = {}
        # Each of these is what the disk is known to hold, and is written only by the saver.
        self._saved_revisions: dict[ValleyId, int] = {}
        self._saved_earnings = self._stock_file.load() or Counter()
        self._saved_home = self._home = self._home_file.load() or FIRST_VALLEY
        self.stock = Stock(self._saved_earnings.copy(), Counter())
        for name in self._names_on_disk():
            self._load(name)
        self._saver = ThreadPoolExecutor(1, "saver")
        self._saving: Future[None] | None = None
        self._next_save = 0.0

    @property
    def home(self) -> Valley:
        """The valley behind the title and the game."""
        return self._open(self._home)

    def names(self) -> list[ValleyId]:
        return sorted({*self._valleys, self._home}, key=lambda name: (name.plain, name.seed))

    def visit(self, name: ValleyId) -> Valley:
        """Return the valley as it was left, or a new one. If it has a well in it, it becomes home."""
        if name not in self._valleys:
            # Save it even if it is never edited, so that the menu still lists it.
            self._saved_revisions[name] = -1
        if not name.plain:
            self._home = name
        return self._open(name)

    def earn(self, blocks: Counter[Block]) -> None:
        self.stock.earned += blocks

    def save_if_due(self, now: float) -> None:
        """Start a save if one is due. It runs in the background, as a disk can take longer than a frame."""
        if now >= self._next_save and (self._saving is None or self._saving.done()):
            self._next_save = now + SAVE_EVERY
            self._start_saving()

    def finish_saving(self) -> None:
        self._start_saving()
        if self._saving:
            self._saving.result()

    def close(self) -> None:
        self.finish_saving()
        self._saver.shutdown()

    def _start_saving(self) -> None:
        if self._saving:
            self._saving.result()  # This waits for the last save, and raises any bug that it met.
        changed = {
            name: (valley.revision, Valley(name, valley.blocks, valley.dug, valley.placed))
            for name, valley in self._valleys.items()
            if valley.revision != self._saved_revisions.get(name, 0)
        }
        unsaved = changed or self.stock.earned != self._saved_earnings or self._home != self._saved_home
        self._saving = None
        if unsaved:
            self._saving = self._saver.submit(self._save, changed, self.stock.earned.copy(), self._home)

    def _save(
        self, valleys: dict[ValleyId, tuple[int, Valley]], earnings: Counter[Block], home: ValleyId
    ) -> None:
        try:
            if earnings != self._saved_earnings:
                # Add to what is there now, since another copy of the game may have earned some too.
                with file_lock(self._stock_file.path):
                    on_disk = self._stock_file.load() or self._saved_earnings
                    self._stock_file.save(saves.encode_stock(on_disk + (earnings - self._saved_earnings)))
                self._saved_earnings = earnings
            for name, (revision, valley) in valleys.items():
                self._file(name).save(saves.encode_valley(valley))
                self._saved_revisions[name] = revision
            if home != self._saved_home:
                self._home_file.save(saves.encode_home(home))
                self._saved_home = home
        except InputError as error:
            self._notify(_("{error}. The game goes on, and will keep trying.").format(error=error))

    def _open(self, name: ValleyId) -> Valley:
        if name not in self._valleys and not self._load(name):
            self._valleys[name] = Valley(name)
        return self._valleys[name]

    def _load(self, name: ValleyId) -> bool:
        valley = self._file(name).load()
        if valley:
            self._valleys[name] = valley
            self._saved_revisions[name] = valley.revision
            self.stock.standing.update(standing_in(valley.blocks))
        return valley is not None

    def _file(self, name: ValleyId) -> SafeFile[Valley]:
        path = self._folder / f"{'plain' if name.plain else 'valley'}-{name.seed}.json"
        return self._files.setdefault(
            name, SafeFile(path, partial(saves.decode_valley, name=name), self._notify)
        )

    def _names_on_disk(self) -> set[ValleyId]:
        matches = (_FILE_NAME.fullmatch(path.name) for path in self._folder.glob("*.json*"))
        return {
            ValleyId(int(match[2]), match[1] == "plain")
            for match in matches
            if match and int(match[2]) < 2**32
        }
