"""Has another process make a clip, since a process can draw into only one window."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from blockwell.errors import InputError, inside
from blockwell.formats.replay_writer import ReplayWriter, pack
from blockwell.host.recorder import time_stamp
from blockwell.i18n import _
from blockwell.paths import own_command
from blockwell.play.setup import Seat
from blockwell.play.timeline import Timeline
from blockwell.store.files import trying_to, unused_path

SUFFIXES = (".gif", ".webp")
LONGEST_SECONDS = 120
PROGRESS_LINE = "blockwell: {percent}% of the clip is made"


class ClipJob:
    """Runs `blockwell replay --clip`. A screen reads `progress` and `is_done`, and must call `close`."""

    def __init__(
        self,
        timelines: Sequence[Timeline],
        seats: Sequence[Seat],
        seat: int,
        seconds: tuple[int, int],
        suffix: str,
        folder: Path,
    ) -> None:
        """`folder` is the player's."""
        self.path = unused_path(folder / "clips", time_stamp().replace(":", "-"), suffix)
        self.progress = 0.0
        self._last_words = ""
        text = ReplayWriter([each.standing_at(each.end) for each in timelines], time_stamp()).text(
            True, seats
        )
        with inside(str(self.path)), trying_to("written"):
            self._scratch = TemporaryDirectory()
            replay = Path(self._scratch.name) / "clip.replay"
            replay.write_bytes(pack(text))
            flags = [
                f"--clip={self.path}",
                f"--from={seconds[0]}",
                f"--to={seconds[1]}",
                f"--seat={seat + 1}",
            ]
            self._process = subprocess.Popen(
                [*own_command(), "replay", str(replay), *flags, f"--data-dir={folder}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                errors="replace",
            )
        self._reader = Thread(target=self._read, name="clip", daemon=True)
        self._reader.start()

    @property
    def is_done(self) -> bool:
        return not self._reader.is_alive()

    def check(self) -> None:
        """Raise InputError if it is done and has made no clip."""
        if self._process.returncode:
            raise InputError(_("The clip could not be made"), self._last_words)

    def close(self) -> None:
        self._process.kill()
        self._reader.join()
        self._scratch.cleanup()

    def _read(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in lines:
                if found := re.match(PROGRESS_LINE.format(percent=r"(\d+)"), line):
                    self.progress = int(found[1]) / 100
                elif line.strip():
                    self._last_words = line.strip().removeprefix("blockwell: ")
        self._process.wait()
