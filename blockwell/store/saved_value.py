"""A file that several windows change, such as the player's records."""

from collections.abc import Callable
from threading import RLock
from typing import Generic, TypeVar

from blockwell.store.messages import Trouble
from blockwell.store.safe_file import SafeFile

T = TypeVar("T")


class SavedValue(Generic[T]):
    """A value in memory, and the file that holds it.

    A change is a function, which is applied again to the file as it then stands, so that no window undoes
    another's. One that cannot be saved waits for the next `sync`, which `Profile` calls every few seconds.
    """

    def __init__(self, file: SafeFile[T], empty: T, notify: Callable[[str], None]) -> None:
        self.now = empty
        self._saved = empty
        self._file = file
        self._trouble = Trouble(notify)
        self._unsaved: list[Callable[[T], T]] = []
        self._mutex = RLock()
        self.sync()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def change(self, change: Callable[[T], T]) -> None:
        with self._mutex:
            self._unsaved.append(change)
            self.now = change(self.now)
            self.sync()

    def sync(self) -> None:
        """Save the changes that wait, and take in those of other windows."""
        with self._mutex, self._trouble.reported():
            if self._unsaved:
                self.now = self._saved = self._file.update(self._changed)
                self._unsaved = []
            elif self._file.has_changed():
                self.now = self._saved = self._changed(self._file.load())

    def _changed(self, on_disk: T | None) -> T:
        value = self._saved if on_disk is None else on_disk
        for change in self._unsaved:
            value = change(value)
        return value
