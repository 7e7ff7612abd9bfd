"""The player's settings.toml, which they may also edit by hand."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from blockwell.errors import InputError, inside
from blockwell.formats.settings import Settings, parse_settings, rewrite_settings
from blockwell.i18n import _
from blockwell.store.files import KIB, read_text
from blockwell.store.safe_file import file_lock, write_atomically

MAX_BYTES = 256 * KIB


class SettingsFile:
    """The player's settings, and the file that they are saved in.

    `Profile` owns it. `now` is always whole and valid, since a bad value falls back to its default. Only
    what the player changes is written, and a file that cannot be read is left as it is. Every failure goes
    to `notify`.
    """

    def __init__(self, folder: Path, defaults: Settings, notify: Callable[[str], None]) -> None:
        self._path = folder / "settings.toml"
        self._notify = notify
        self._unsaved: dict[tuple[str, str], Any] = {}
        self.now = defaults
        try:
            with inside(str(self._path)):
                self.now = parse_settings(self._read(), defaults, self._complain)
        except InputError as error:
            notify(
                _("{error} The defaults are used, and the file is left as it is.").format(
                    error=error.sentence
                )
            )

    def change(self, table: str, key: str, value: Any) -> None:
        """Change one setting and save it at once.

        It is written into the file as it now stands, so that changes made by anyone else survive.
        """
        self.now = self.now.with_value(table, key, value)
        self._unsaved[table, key] = value
        try:
            with file_lock(self._path):
                with inside(str(self._path)):
                    text = rewrite_settings(self._read(), self._unsaved)
                write_atomically(self._path, text.encode())
            self._unsaved.clear()
        except InputError as error:
            self._notify(_("{error} Your changes last only until you quit.").format(error=error.sentence))

    def _read(self) -> str:
        return read_text(self._path, MAX_BYTES, if_missing="")

    def _complain(self, error: InputError) -> None:
        self._notify(_("{path}: {error} It is passed over.").format(path=self._path, error=error.sentence))
