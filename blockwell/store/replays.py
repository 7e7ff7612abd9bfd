"""The player's replays. A suspended game is an unfinished replay, so no other game replaces it."""

import os
import re
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from blockwell.errors import InputError, inside, plain
from blockwell.formats import replay
from blockwell.formats.replay_writer import pack
from blockwell.i18n import _
from blockwell.store.files import read_at_most, trying_to
from blockwell.store.safe_file import write_atomically

SUFFIX = ".replay"
MOST_REPLAYS = 200
"""How many replays pruning leaves, not counting those that are kept, are suspended or belong to a record."""
_OUR_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_[0-9a-f]{6}\.replay")


class ReplayFile(NamedTuple):
    path: Path
    summary: replay.Summary | None
    error: str = ""

    @property
    def is_kept(self) -> bool:
        return self.path.parent.name == "kept"

    @property
    def is_suspended(self) -> bool:
        return self.summary is not None and not self.summary.finished


def load_replay(path: Path) -> replay.Replay:
    with inside(str(path)):
        with trying_to("read"), path.open("rb") as file:
            raw = read_at_most(file, replay.MAX_BYTES)
        return replay.read_replay(raw)


class ReplayStore:
    """Lists, saves and removes the files in the player's replays folder.

    `Profile` owns it. Saving, removing and pruning run in order on one background thread, and a failure
    there goes to `notify` and does not stop the game. Listing and moving wait for that work first.
    """

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder = folder / "replays"
        self.notify = notify
        self._saver = ThreadPoolExecutor(1, "replays")
        self._saving: Future[None] | None = None
        self.has_failed = False
        self._known: dict[tuple[Path, int, int], ReplayFile] = {}

    @property
    def is_busy(self) -> bool:
        return self._saving is not None and not self._saving.done()

    def new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(3).hex()}{SUFFIX}"

    def listed(self) -> list[ReplayFile]:
        """Return every replay file, the newest first."""
        self.wait()
        return self._look()

    def suspended(self) -> list[ReplayFile]:
        return [each for each in self.listed() if each.is_suspended]

    def save(self, path: Path, text: str) -> None:
        """Save a replay in the background, since a disk can take longer than a frame."""
        self._in_turn(lambda: write_atomically(path, pack(text)))

    def remove(self, path: Path) -> None:
        def unlink() -> None:
            with inside(str(path)), trying_to("deleted"), suppress(FileNotFoundError, NotADirectoryError):
                path.unlink()

        self._in_turn(unlink)

    def prune(self, protected: Collection[str]) -> None:
        """Remove the oldest replays beyond MOST_REPLAYS, except those that `protected` names.

        A file is removed only if it is named as the game names it, and is known to be finished.
        """

        def remove_oldest() -> None:
            spare = [
                each.path
                for each in self._look()
                if each.summary and each.summary.finished and not each.is_kept
                if _OUR_NAME.fullmatch(each.path.name) and each.path.name not in protected
            ]
            for path in spare[MOST_REPLAYS:]:
                with suppress(OSError):
                    path.unlink()

        self._in_turn(remove_oldest)

    def keep(self, file: ReplayFile, kept: bool) -> ReplayFile:
        """Move a replay into or out of the `kept` folder, which is never pruned, and return it as moved."""
        self.wait()
        path = (self.folder / "kept" if kept else self.folder) / file.path.name
        with inside(str(file.path)), trying_to("moved"):
            if path.exists():
                raise InputError(
                    _("there is already one of that name in {folder}").format(folder=path.parent)
                )
            path.parent.mkdir(exist_ok=True)
            return file._replace(path=file.path.rename(path))

    def wait(self) -> None:
        if self._saving:
            self._saving.result()  # This raises any bug that the background thread met.

    def close(self) -> None:
        self.wait()
        self._saver.shutdown()

    def _in_turn(self, work: Callable[[], None]) -> None:
        """Run `work` on the background thread, after all that was given to it before."""
        if not self.is_busy:
            self.wait()

        def run() -> None:
            try:
                work()
                self.has_failed = False
            except InputError as error:
                self.has_failed = True
                self.notify(_("{error} The game goes on.").format(error=error.sentence))

        self._saving = self._saver.submit(run)

    def _look(self) -> list[ReplayFile]:
        known = {}
        for path in (*self.folder.glob(f"*{SUFFIX}"), *self.folder.glob(f"kept/*{SUFFIX}")):
            with suppress(OSError):
                stat = path.stat()
                key = (path, stat.st_mtime_ns, stat.st_size)
                known[key] = self._known.get(key) or _file(path)
        self._known = known
        return sorted(
            known.values(),
            key=lambda each: (each.summary.when if each.summary else "", each.path),
            reverse=True,
        )


def _file(path: Path) -> ReplayFile:
    try:
        if not path.is_file():
            raise InputError(_("is not a file"))
        with trying_to("read"), path.open("rb") as file:
            return ReplayFile(path, replay.read_summary(file.read(replay.FIRST_LINE_BYTES)))
    except InputError as error:
        return ReplayFile(path, None, plain(f"{path.name}: {error.sentence}"))
