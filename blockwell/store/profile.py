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
    def __init__(self, folder: Path, defaults: Settings, say: Callable[[str], None] | None = None) -> None:
        self.messages = Messages(say)
        self.folder, self.rulesets = folder, folder / "rulesets"
        self.settings = SettingsFile(folder, defaults, self.messages.notify)
        self.records = RecordStore(folder, self.messages.notify)
        self.valleys = ValleyStore(folder, self.messages)
        self.replays = ReplayStore(folder, self.messages.notify)

    def prune_replays(self) -> None:
        """Not while it is unknown which of them are records'."""
        if (records := self.records.on_disk()) is not None:
            self.replays.prune(replays_of_the_best([*records, *self.records.records]))

    def close(self) -> None:
        self.prune_replays()
        self.replays.close()
        self.valleys.close()
        remove_stale_temps(self.folder)
