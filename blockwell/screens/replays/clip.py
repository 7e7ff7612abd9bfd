"""Saving a part of a replay as an animation."""

import math
from collections.abc import Sequence
from functools import partial

from blockwell.app.app import App
from blockwell.app.folders import show_folder
from blockwell.host.clips import LONGEST_SECONDS, SUFFIXES, ClipJob
from blockwell.i18n import _
from blockwell.play.setup import Seat
from blockwell.play.timeline import Timeline
from blockwell.rules.units import TICKS_PER_SECOND
from blockwell.screens.common.choices import next_of
from blockwell.screens.common.menu import Menu
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.kit import panels
from blockwell.ui.kit.widgets import MenuPage, Row

USUAL_SECONDS = 10


class ClipScreen(Menu):
    """Lies over the viewer. It begins with the seconds that lead up to the moment at which that stands."""

    may_rest = False

    def __init__(self, app: App, timelines: Sequence[Timeline], seats: Sequence[Seat], seat: int) -> None:
        super().__init__(app)
        self._timelines, self._seats, self._seat = timelines, seats, seat
        self._length = max(math.ceil(timelines[seat].length / TICKS_PER_SECOND), 1)
        self._to = min(
            max(math.ceil(timelines[seat].now.frame / TICKS_PER_SECOND), USUAL_SECONDS), self._length
        )
        self._from = max(self._to - USUAL_SECONDS, 0)
        self._suffix = SUFFIXES[0]
        self._job: ClipJob | None = None
        self._saved = ""
        self._shown_progress = 0.0

    def page(self) -> MenuPage:
        app, title = self.app, _("Save a clip")
        if self._job:
            above = [panels.progress(_("Drawing the clip..."), self._job.progress)]
            return MenuPage(title, [Row(_("Cancel"), self._stop)], above)
        open_it = partial(app.show_errors_of, partial(show_folder, app.profile.folder / "clips"))
        rows = [
            Row(_("Save"), partial(app.show_errors_of, self._start)),
            Row(_("From"), value=clock_face(self._from * TICKS_PER_SECOND), step=self._step_from),
            Row(_("To"), value=clock_face(self._to * TICKS_PER_SECOND), step=self._step_to),
            Row(
                _("Format"),
                value="GIF" if self._suffix == ".gif" else "WebP",
                step=self._step_format,
                help=_("A GIF plays everywhere. WebP has better colours."),
            ),
            Row(_("Open the folder"), open_it),
        ]
        above = [panels.answer(_("Saved as {name}").format(name=self._saved), True)] if self._saved else []
        return MenuPage(title, rows, above)

    def tick(self) -> None:
        super().tick()
        if job := self._job:
            if job.is_done:
                self._saved = job.path.name if job.path.exists() else ""
                self.app.show_errors_of(job.check)
                self._stop()
            elif job.progress != self._shown_progress:
                self._shown_progress = job.progress
                self.refresh()

    def close(self) -> None:
        self._stop()
        super().close()

    def _start(self) -> None:
        span, self._saved = (self._from, self._to), ""
        self._job = ClipJob(
            self._timelines, self._seats, self._seat, span, self._suffix, self.app.profile.folder
        )

    def _stop(self) -> None:
        if self._job:
            self._job.close()
            self._job = None
            self.refresh()

    def _step_from(self, way: int) -> None:
        self._from = min(max(self._from + way, 0), self._length - 1)
        self._to = min(max(self._to, self._from + 1), self._from + LONGEST_SECONDS)

    def _step_to(self, way: int) -> None:
        self._to = min(max(self._to + way, 1), self._length)
        self._from = max(min(self._from, self._to - 1), self._to - LONGEST_SECONDS)

    def _step_format(self, way: int) -> None:
        self._suffix = next_of(SUFFIXES, self._suffix, way)
