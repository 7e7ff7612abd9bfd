"""The player's records.json."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from blockwell.errors import InputError, inside
from blockwell.formats.saves import decode_records, encode_records
from blockwell.i18n import _
from blockwell.play.records import Record, replays_of_the_best, worth_keeping
from blockwell.store.files import MIB
from blockwell.store.safe_file import SafeFile
from blockwell.store.saved_value import SavedValue

MAX_BYTES = 64 * MIB


class RecordStore(SavedValue[list[Record]]):
    """The player's best and latest games. A `Playthrough` adds to it, and menus read `records`."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        file = SafeFile(folder / "records.json", encode_records, _decode_worth_keeping, notify, MAX_BYTES)
        self._notify = notify
        super().__init__(file, [], notify)

    @property
    def records(self) -> list[Record]:
        return self.now

    def add(self, record: Record) -> None:
        try:
            with inside(str(self._file.path)), inside(_("cannot be saved")):
                decode_records(encode_records([record]))
        except InputError as error:
            # Trying again would not help, and would hold back every later record.
            self._notify(error.sentence)
            return
        self.change(partial(_with_record, record))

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


def _decode_worth_keeping(raw: bytes) -> list[Record]:
    return worth_keeping(decode_records(raw))


def _with_record(record: Record, records: list[Record]) -> list[Record]:
    # A game makes one record, even if an earlier copy of its replay is finished again.
    if record.replay and any(each.replay == record.replay for each in records):
        return records
    return worth_keeping([*records, record])
