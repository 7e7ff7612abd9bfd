"""Everything in the player's folder."""

from collections.abc import Callable
from pathlib import Path

from blockwell.formats.settings import Settings
from blockwell.play.records import replays_of_the_best
from blockwell.store.estate import Estate
from blockwell.store.keeping import sweep_up
from blockwell.store.messages import Messages
from blockwell.store.records import RecordBook
from blockwell.store.replays import Shelf
from blockwell.store.settings import SettingsFile


class Profile:
    def __init__(self, folder: Path, defaults: Settings, say: Callable[[str], None] | None = None) -> None:
        self.messages = Messages(say)
        self.folder, self.rulesets = folder, folder / "rulesets"
        self.settings = SettingsFile(folder, defaults, self.messages.tell)
        self.records = RecordBook(folder, self.messages.tell)
        self.estate = Estate(folder, self.messages)
        self.replays = Shelf(folder, self.messages.tell)

    def prune_replays(self) -> None:
        """Not while it is unknown which of them are records'."""
        if (records := self.records.on_disk()) is not None:
            self.replays.prune(replays_of_the_best([*records, *self.records.records]))

    def close(self) -> None:
        self.prune_replays()
        self.replays.close()
        self.estate.close()
        sweep_up(self.folder)
