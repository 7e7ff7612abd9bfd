"""The player's replays. A suspended game is an unfinished replay, so no other game replaces it."""

import os
import re
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from blockwell.errors import InputError, inside, plain
from blockwell.formats import replay
from blockwell.formats.replay_writer import pack
from blockwell.i18n import _
from blockwell.store.cache import CachedFile
from blockwell.store.files import read_at_most, trying_to
from blockwell.store.locks import FileLock, file_lock, in_use_error, is_locked, patiently
from blockwell.store.messages import Trouble
from blockwell.store.play_order import PlayOrder
from blockwell.store.safe_file import write_atomically
from blockwell.store.worker import Worker

SUFFIX = ".replay"
MOST_REPLAYS = 200
"""How many replays pruning leaves, not counting those that are kept, are suspended or belong to a record."""
WORTH_REMEMBERING = 20
"""Once so many finished replays have had to be read, the cache is told of them."""
_OUR_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_[0-9a-f]{6}\.replay")
_GLANCE_SECONDS = 0.2
"""A window that only looks whether a game is open holds its lock for less than this."""

Callback = Callable[[], None]


class ReplayFile(NamedTuple):
    path: Path
    summary: replay.Summary | None
    error: str = ""
    is_open: bool = False
    """Whether it is unfinished because a window is playing it."""

    @property
    def is_kept(self) -> bool:
        return self.path.parent.name == "kept"

    @property
    def is_suspended(self) -> bool:
        return self.summary is not None and not self.summary.finished and not self.is_open


@dataclass
class _OpenGame:
    """A replay that this window holds the lock of, until it has left the game and saved all of it."""

    lock: FileLock
    trouble: Trouble
    unsaved: Callback | None = None
    """The write or removal that is still to be done."""
    waiting: list[Callback] = field(default_factory=list)
    is_in_the_order: bool = False
    is_left: bool = False

    def call_those_waiting(self) -> None:
        while self.waiting:
            self.waiting.pop()()


def load_replay(path: Path) -> replay.Replay:
    with inside(str(path)):
        with trying_to("read"), patiently(lambda: path.open("rb")) as file:
            raw = read_at_most(file, replay.MAX_BYTES)
        return replay.read_replay(raw)


class ReplayStore:
    """Lists, saves and removes the files in the player's replays folder.

    `Profile` owns it. Saving runs in order on one background thread, where a failure goes to `notify` and
    is kept for `retry`. Everything else waits for that work first. From `claim` or its first `save` until
    `release`, a game is open, and no window can resume, move or delete it.
    """

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder = folder / "replays"
        self.notify = notify
        self._worker = Worker("replays")
        self._order = PlayOrder(self.folder, notify)
        self._open: dict[Path, _OpenGame] = {}
        self._known: dict[tuple[Path, int, int], ReplayFile] = {}
        self._finished_file = CachedFile("finished-replays", folder)

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy()

    @property
    def has_unsaved(self) -> bool:
        return any(game.unsaved for game in list(self._open.values()))

    def new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(3).hex()}{SUFFIX}"

    # A game in play

    def claim(self, path: Path) -> None:
        """Open a suspended game, or raise InputError if it is open already."""
        self.wait()
        game = self._new_game(path)
        if not game.lock.acquire(_GLANCE_SECONDS):
            raise InputError(str(path), str(in_use_error()))
        self._open[path] = game

    def save(self, path: Path, text: str, then: Sequence[Callback] = ()) -> None:
        """Save a replay in the background. `then` is called there once no earlier state can be resumed."""
        self._worker.submit(partial(self._change, path, partial(self._write, path, text), then))

    def discard(self, path: Path, then: Sequence[Callback] = ()) -> None:
        """Remove the replay of this window's own game in the background."""
        self._worker.submit(partial(self._change, path, partial(_unlink, path), then))

    def release(self, path: Path) -> None:
        """Let go of a game, as soon as all of it is saved."""

        def leave() -> None:
            if game := self._open.get(path):
                game.is_left = True
                self._catch_up(path)

        self._worker.submit(leave)

    def retry(self) -> None:
        if not self.is_busy and (self.has_unsaved or self._order.unsaved):
            self._worker.submit(self._catch_up_with_all)

    # The folder

    def listed(self) -> list[ReplayFile]:
        """Return every replay file, the last played first."""
        self.wait()
        return self._look(self._order.places() or {})

    def find(self, name: str) -> Path | None:
        """Return the replay that a record names, wherever the player has moved it in the folder."""
        return next((file.path for file in self.listed() if file.path.name == name), None)

    def suspended(self) -> list[ReplayFile]:
        """Return the suspended games, the last played first, and read no replay known to be finished."""
        self.wait()
        remembered = set((self._finished_file.load() or b"").split(b"\0"))
        marks = self._marks()
        files = self._look_at([Path(path) for mark, path in marks.items() if mark not in remembered])
        unfinished = {str(file.path) for file in files if not (file.summary and file.summary.finished)}
        finished = {mark for mark, path in marks.items() if path not in unfinished}
        if len(finished - remembered) > WORTH_REMEMBERING:
            self._finished_file.save(b"\0".join(finished))
        suspended = [file for file in files if file.is_suspended]
        return _in_order(suspended, self._order.places() or {}) if len(suspended) > 1 else suspended

    def keep(self, file: ReplayFile, kept: bool) -> ReplayFile:
        """Move a replay into or out of the `kept` folder, which is never pruned, and return it as moved."""
        path = (self.folder / "kept" if kept else self.folder) / file.path.name
        with inside(str(file.path)), self._undisturbed(file.path), trying_to("moved"):
            if path.exists():
                raise InputError(
                    _("there is already one of that name in {folder}").format(folder=path.parent)
                )
            path.parent.mkdir(exist_ok=True)
            return file._replace(path=patiently(lambda: file.path.rename(path)))

    def remove(self, path: Path) -> None:
        """Delete a replay, or raise InputError if it is open or cannot be deleted."""
        with inside(str(path)), self._undisturbed(path), trying_to("deleted"):
            patiently(lambda: path.unlink(missing_ok=True))

    def prune(self, protected: Collection[str]) -> None:
        """Remove the replays beyond the last MOST_REPLAYS played, except those that `protected` names.

        A file is removed only if it is named as the game names it, and is known to be finished. None is
        while the order of play is in doubt.
        """
        self.wait()
        places = self._order.places()
        if places is None or not self._order.is_whole():
            return
        spare = [
            each.path
            for each in _in_order(self._look_at(self.folder.glob(f"*{SUFFIX}")), places)
            if each.summary and each.summary.finished
            if _OUR_NAME.fullmatch(each.path.name) and each.path.name not in protected
        ]
        for path in spare[MOST_REPLAYS:]:
            with suppress(InputError):
                self.remove(path)

    # Closing

    def wait(self) -> None:
        self._worker.wait()

    def close(self) -> None:
        """Try every unsaved replay for the last time, and let go of every game."""

        def finish() -> None:
            try:
                self._catch_up_with_all()
            finally:
                for game in self._open.values():
                    game.call_those_waiting()
                    game.lock.release()

        self._worker.submit(finish)
        self._worker.close()

    # On the background thread

    def _new_game(self, path: Path) -> _OpenGame:
        return _OpenGame(FileLock(self._lock_name(path)), Trouble(self.notify))

    def _change(self, path: Path, change: Callback, then: Sequence[Callback]) -> None:
        game = self._open.setdefault(path, self._new_game(path))
        game.unsaved = change
        game.waiting += then
        self._catch_up(path)

    def _catch_up(self, path: Path) -> None:
        game = self._open[path]
        if game.unsaved:
            with game.trouble.reported():
                game.unsaved()
                game.unsaved = None
        if not game.unsaved or not os.path.lexists(path):
            game.call_those_waiting()
        if game.is_left and not game.unsaved:
            self._open.pop(path).lock.release()

    def _catch_up_with_all(self) -> None:
        for path in list(self._open):
            self._catch_up(path)
        self._order.save()

    def _write(self, path: Path, text: str) -> None:
        game = self._open[path]
        if not game.lock.acquire(_GLANCE_SECONDS):
            raise InputError(str(path), str(in_use_error()))
        write_atomically(path, pack(text))
        if not game.is_in_the_order:
            game.is_in_the_order = True
            self._order.add(path.name)

    # Looking

    def _lock_name(self, path: Path) -> Path:
        """Return the path to lock for a replay, which is the same whether or not it is kept."""
        return self.folder / path.name

    @contextmanager
    def _undisturbed(self, path: Path) -> Iterator[None]:
        self.wait()
        with file_lock(self._lock_name(path), _GLANCE_SECONDS):
            yield

    def _look(self, places: Mapping[str, int]) -> list[ReplayFile]:
        return _in_order(self._look_at(map(Path, self._marks().values())), places)

    def _marks(self) -> dict[bytes, str]:
        """Return the path of each replay, under a mark that changes whenever the file does."""
        marks = {}
        for folder in (self.folder, self.folder / "kept"):
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.endswith(SUFFIX):
                        with suppress(OSError):
                            stat = entry.stat()
                            mark = f"{folder.name}/{entry.name} {stat.st_mtime_ns} {stat.st_size}"
                            marks[os.fsencode(mark)] = entry.path
        return marks

    def _look_at(self, paths: Iterable[Path]) -> list[ReplayFile]:
        files, known = [], {}
        for path in paths:
            with suppress(OSError):
                stat = path.stat()
                key = (path, stat.st_mtime_ns, stat.st_size)
                file = self._known.get(key) or _file(path)
                if file.summary:  # One that could not be read is tried again next time.
                    known[key] = file
                files.append(file._replace(is_open=file.is_suspended and is_locked(self._lock_name(path))))
        self._known = known
        return files


def _in_order(files: Iterable[ReplayFile], places: Mapping[str, int]) -> list[ReplayFile]:
    def age(file: ReplayFile) -> tuple[int, str, Path]:
        return places.get(file.path.name, -1), file.summary.when if file.summary else "", file.path

    return sorted(files, key=age, reverse=True)


def _unlink(path: Path) -> None:
    with inside(str(path)), trying_to("deleted"), suppress(FileNotFoundError, NotADirectoryError):
        patiently(path.unlink)


def _file(path: Path) -> ReplayFile:
    try:
        if not path.is_file():
            raise InputError(_("is not a file"))
        with trying_to("read"), patiently(lambda: path.open("rb")) as file:
            return ReplayFile(path, replay.read_summary(file.read(replay.FIRST_LINE_BYTES)))
    except InputError as error:
        return ReplayFile(path, None, plain(f"{path.name}: {error.sentence}"))
