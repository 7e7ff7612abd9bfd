"""Keeps the valley behind the title from one start to the next, since painting it takes seconds."""

from pathlib import Path
from threading import Thread

from blockwell.scene.backdrop.backdrop import Backdrop
from blockwell.scene.backdrop.stand_in import StandIn
from blockwell.store.cache import CachedFile


class TitlePicture:
    def __init__(self, backdrop: Backdrop, folder: Path) -> None:
        self._backdrop, self._file = backdrop, CachedFile("title-picture", folder)
        self._kept: object = None
        self._saving: Thread | None = None

    def show(self) -> None:
        """Call this when the title has no picture. The valley that was last painted may be a game's."""
        if self._backdrop.scenery:
            self._backdrop.show_instead(StandIn.from_bytes(self._file.load() or b"") or StandIn.shipped())

    def keep(self) -> None:
        """Call this in each frame of the title. It saves the picture once it is finished, if it is new."""
        painted = self._backdrop.painted
        is_saving = self._saving and self._saving.is_alive()
        if (
            painted
            and painted != self._kept
            and not is_saving
            and (picture := self._backdrop.valley_picture())
        ):
            self._kept = painted
            self._saving = Thread(target=self._file.save, args=(picture.to_bytes(),), name="title picture")
            self._saving.start()
