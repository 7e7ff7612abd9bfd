"""Everything in the player's folder."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from blockwell.formats.history import decode_histories, encode_histories
from blockwell.formats.pads import Layout, decode_pads, encode_pads
from blockwell.formats.settings import Settings
from blockwell.i18n import _
from blockwell.play.history import Histories, History, history_key, rival_key
from blockwell.play.setup import MatchSetup
from blockwell.store.journey import JourneyStore
from blockwell.store.messages import Messages
from blockwell.store.records import RecordStore
from blockwell.store.replays import ReplayStore
from blockwell.store.safe_file import SafeFile, remove_stale_temps
from blockwell.store.saved_value import SavedValue
from blockwell.store.settings import SettingsFile
from blockwell.store.valleys import ValleyStore
from blockwell.store.worker import SAVE_EVERY, Worker


class Profile:
    """One player's folder: their settings, records, progress, valleys and replays.

    The window opens one as it starts, calls `save_if_due` in every frame, and must close it at the end.
    A file that cannot be loaded or saved does not stop the game. It is reported in `messages`, and tried
    again every few seconds. Several windows may have the same folder open.
    """

    def __init__(self, folder: Path, defaults: Settings, say: Callable[[str], None] | None = None) -> None:
        self.messages = Messages(say)
        self.folder = folder
        self.rulesets = folder / "rulesets"
        self.modes = folder / "modes"
        self.photos = folder / "photos"
        self.exports = folder / "exports"
        self.imports = folder / "imports"
        self.settings = SettingsFile(folder, defaults, self.messages.warn)
        self.records = RecordStore(folder, self.messages.warn)
        self.valleys = ValleyStore(folder, self.messages)
        self.journey = JourneyStore(folder, self.valleys.stock, self.messages.warn)
        self.replays = ReplayStore(folder, self.messages.warn)
        self.pads: SavedValue[Mapping[str, Layout]] = SavedValue(
            SafeFile(folder / "pads.json", encode_pads, decode_pads, self.messages.warn),
            {},
            self.messages.warn,
        )
        """The layout that the player has taught for each model of gamepad."""
        self.histories: SavedValue[Histories] = SavedValue(
            SafeFile(folder / "progress.json", encode_histories, decode_histories, self.messages.warn),
            {},
            self.messages.warn,
        )
        self._worker = Worker("profile")
        self._next_save = 0.0

    def save_if_due(self, now: float) -> None:
        """Save what has changed or failed before, and take in what other windows have saved."""
        self.valleys.save_if_due(now)
        if now >= self._next_save and not self._worker.is_busy():
            self._next_save = now + SAVE_EVERY
            self._worker.submit(self.settings.save)
            self._worker.submit(self.records.sync)
            self._worker.submit(self.pads.sync)
            self._worker.submit(self.histories.sync)
            self._worker.submit(self.journey.saved.sync)
            self.replays.retry()

    def history_of(self, setup: MatchSetup) -> History:
        return self.histories.now.get(history_key(setup), History())

    def add_try(self, setup: MatchSetup, day: date, won: bool, stars: int) -> None:
        self._add_to_history(history_key(setup), day, won, stars)

    def record_against(self, strength: str) -> History:
        return self.histories.now.get(rival_key(strength), History())

    def add_round(self, strength: str, day: date, won: bool) -> None:
        self._add_to_history(rival_key(strength), day, won, stars=0)

    def _add_to_history(self, key: str, day: date, won: bool, stars: int) -> None:
        self.histories.change(lambda now: {**now, key: now.get(key, History()).after(day, won, stars)})

    def prune_replays(self) -> None:
        """Remove the oldest spare replays, unless it is unknown which of them belong to records."""
        if (protected := self.records.replays_to_keep()) is not None:
            self.replays.prune(protected)

    def close(self) -> None:
        # The replays go before the valleys, since saving one lets its stock be saved.
        steps = [
            self._worker.close,
            self.settings.save,
            self.records.sync,
            self.pads.sync,
            self.histories.sync,
            self.journey.saved.sync,
            self.replays.close,
            self.valleys.close,
            self._say_what_is_lost,
            self.prune_replays,
        ]
        # The stack runs every step, so that a bug in one does not cost the other saves.
        with ExitStack() as stack:
            for step in reversed(steps):
                stack.callback(step)
        remove_stale_temps(self.folder)

    def _say_what_is_lost(self) -> None:
        values = (self.pads, self.histories, self.journey.saved)
        stores = (self.settings, self.records, self.replays, self.valleys)
        if any(each.has_unsaved for each in values) or any(each.has_unsaved for each in stores):
            lost = _("Some changes could not be saved in {folder} before the game closed.")
            self.messages.warn(lost.format(folder=self.folder))
