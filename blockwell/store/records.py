"""The player's records.json."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock

from blockwell.errors import InputError, inside
from blockwell.formats.saves import decode_records, encode_records
from blockwell.i18n import _
from blockwell.play.records import Record, replays_of_the_best, worth_keeping
from blockwell.store.files import MIB
from blockwell.store.messages import Trouble
from blockwell.store.safe_file import SafeFile

MAX_BYTES = 64 * MIB


class RecordStore:
    """The player's best and latest games.

    A `Playthrough` adds to it, and menus read `records`. A record that cannot be saved stays in memory
    until `sync` has saved it. `Profile` calls that from a background thread.
    """

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.records: list[Record] = []
        self._file = SafeFile(folder / "records.json", encode_records, decode_records, notify, MAX_BYTES)
        self._notify = notify
        self._trouble = Trouble(notify)
        self._saved: list[Record] = []
        self._unsaved: list[Record] = []
        self._mutex = RLock()
        self.sync()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def add(self, record: Record) -> None:
        try:
            with inside(str(self._file.path)), inside(_("cannot be saved")):
                decode_records(encode_records([record]))
        except InputError as error:
            # Trying again would not help, and would hold back every later record.
            self._notify(error.sentence)
            return
        with self._mutex:
            self._unsaved.append(record)
            self.records = worth_keeping([*self.records, record])
            self.sync()

    def sync(self) -> None:
        """Add the unsaved records to the file as it now stands, and take in those of other windows."""
        with self._mutex, self._trouble.reported():
            if self._unsaved:
                self.records = self._saved = self._file.update(self._merged)
                self._unsaved = []
            elif self._file.has_changed():
                self.records = self._saved = self._merged(self._file.load())

    def replays_to_keep(self) -> set[str] | None:
        """Return the names of the best games' replays, or None if some records may be out of reach."""
        with self._mutex:
            try:
                on_disk = self._file.load() or []
            except InputError:
                return None
            if self._file.has_damaged_copies():
                return None
            return replays_of_the_best(on_disk) | replays_of_the_best(self.records)

    def _merged(self, on_disk: list[Record] | None) -> list[Record]:
        saved = self._saved if on_disk is None else on_disk
        # A game makes one record, even if an earlier copy of its replay is finished again.
        recorded = {record.replay for record in saved if record.replay}
        return worth_keeping(saved + [record for record in self._unsaved if record.replay not in recorded])
