"""Everything in the player's folder."""

from collections.abc import Callable
from pathlib import Path

from blockwell.formats.settings import Settings
from blockwell.play.records import replays_of_the_best
from blockwell.store.messages import Messages
from blockwell.store.records import RecordStore
from blockwell.store.replays import ReplayStore
from blockwell.store.safe_file import remove_stale_temps
from blockwell.store.settings import SettingsFile
from blockwell.store.valleys import ValleyStore


class Profile:
    """One player's folder: their settings, records, valleys and replays.

    The window opens one as it starts, and must close it at the end so that saves in the background finish.
    A file that cannot be loaded or saved does not stop the game, but is reported in `messages`.
    """

    def __init__(self, folder: Path, defaults: Settings, say: Callable[[str], None] | None = None) -> None:
        self.messages = Messages(say)
        self.folder = folder
        self.rulesets = folder / "rulesets"
        self.settings = SettingsFile(folder, defaults, self.messages.notify)
        self.records = RecordStore(folder, self.messages.notify)
        self.valleys = ValleyStore(folder, self.messages)
        self.replays = ReplayStore(folder, self.messages.notify)

    def prune_replays(self) -> None:
        """Remove the oldest spare replays, except those that belong to records.

        It does nothing if the records cannot be read, since it is then unknown which replays are theirs.
        """
        if (records := self.records.on_disk()) is not None:
            self.replays.prune(replays_of_the_best([*records, *self.records.records]))

    def close(self) -> None:
        self.prune_replays()
        self.replays.close()
        self.valleys.close()
        remove_stale_temps(self.folder)
