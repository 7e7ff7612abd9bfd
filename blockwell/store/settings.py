"""The player's settings.toml, which they may also edit by hand."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Lock
from typing import Any

from blockwell.errors import InputError, inside
from blockwell.formats.settings import Settings, check_can_be_saved, parse_settings, rewrite_settings
from blockwell.i18n import _
from blockwell.store.files import KIB, read_stream, trying_to
from blockwell.store.locks import file_lock, patiently
from blockwell.store.messages import Trouble
from blockwell.store.safe_file import write_atomically

MAX_BYTES = 256 * KIB


class SettingsFile:
    """The player's settings, and the file that they are saved in.

    `Profile` owns it, and calls `save` from a background thread in case a change is still unsaved. `now` is
    always whole and valid, since a bad value falls back to its default. Only what the player changes is
    written, and a file that cannot be read is left as it is. Every failure goes to `notify`.
    """

    def __init__(self, folder: Path, defaults: Settings, notify: Callable[[str], None]) -> None:
        self._path = folder / "settings.toml"
        self._notify = notify
        self._trouble = Trouble(notify)
        self._unsaved: dict[tuple[str, str], Any] = {}
        self._mutex = Lock()
        self._was_read = False
        self.now = defaults
        try:
            with inside(str(self._path)):
                self.now = parse_settings(self._read(), defaults, self._complain)
            self._was_read = True
        except InputError as error:
            notify(
                _("{error} The defaults are used, and the file is left as it is.").format(
                    error=error.sentence
                )
            )

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def change(self, table: str, key: str, value: Any) -> None:
        """Change one setting and save it at once."""
        self.now = self.now.with_value(table, key, value)
        try:
            with inside(str(self._path)), trying_to("saved"):
                check_can_be_saved(self.now, table, key, value)
        except InputError as error:
            self._notify(_("{error} This change lasts only until you quit.").format(error=error.sentence))
            return
        with self._mutex:
            self._unsaved[table, key] = value
        self.save()

    def fill_in(self, table: str, key: str, value: Any) -> None:
        """Choose for the player, but never over a choice of theirs in a file that could not be read."""
        if self._was_read:
            self.change(table, key, value)
        else:
            self.now = self.now.with_value(table, key, value)

    def save(self) -> None:
        """Write the unsaved changes into the file as it now stands, so that anyone else's survive."""
        with self._mutex, self._trouble.reported(), ExitStack() as stack:
            if not self._unsaved:
                return
            with inside(str(self._path)):
                stack.enter_context(file_lock(self._path))
                raw = rewrite_settings(self._read(), self._unsaved).encode()
                if len(raw) > MAX_BYTES:
                    cause = _("cannot be saved: it would be larger than the limit of {limit} KiB")
                    raise InputError(cause.format(limit=MAX_BYTES // KIB))
            write_atomically(self._path, raw)
            self._unsaved.clear()

    def _read(self) -> str:
        with trying_to("read"):
            try:
                with patiently(lambda: self._path.open("rb")) as file:
                    return read_stream(file, MAX_BYTES)
            except (FileNotFoundError, NotADirectoryError):
                return ""

    def _complain(self, error: InputError) -> None:
        self._notify(_("{path}: {error} It is passed over.").format(path=self._path, error=error.sentence))
