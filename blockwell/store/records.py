"""The player's records.json."""

from collections.abc import Callable
from pathlib import Path

from blockwell.errors import InputError
from blockwell.formats.saves import decode_records, encode_records
from blockwell.i18n import _
from blockwell.play.records import Record, worth_keeping
from blockwell.store.safe_file import SafeFile, file_lock


class RecordStore:
    """The player's best and latest games.

    A `Playthrough` adds to it, and menus read `records`. A record that cannot be saved stays in memory, and
    is saved with the next one.
    """

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._file = SafeFile(folder / "records.json", decode_records, notify)
        self._notify = notify
        self.records = self._file.load() or []
        self._unsaved: list[Record] = []

    def on_disk(self) -> list[Record] | None:
        """Return the records as the file now has them, or None if there is a file that cannot be read."""
        records = self._file.load() or []
        return None if self._file.is_untouchable else records

    def add(self, record: Record) -> None:
        """Add a record to the file as it now stands, since another copy of the game may have
        added its own.
        """
        self._unsaved.append(record)
        with file_lock(self._file.path):
            on_disk = self._file.load()
            if record.replay and any(each.replay == record.replay for each in on_disk or ()):
                self._unsaved.pop()  # that copy has finished the same suspended game
            self.records = worth_keeping(
                [*self.records, record] if on_disk is None else on_disk + self._unsaved
            )
            try:
                self._file.save(encode_records(self.records))
                self._unsaved = []
            except InputError as error:
                words = _("{error}. The game goes on, and will try again after the next one.")
                self._notify(words.format(error=error))
