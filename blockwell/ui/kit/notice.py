"""A short message in the corner of the window."""

from typing import NamedTuple

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, share
from blockwell.scene.base.stage import Stage
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.fonts import BODY, Fonts
from blockwell.ui.kit.sheet import LEFT, Sheet, Slot

FADE_SECONDS = 0.3
LINE_HEIGHT, MARGIN, WIDEST = 22, 10, 440.0
MOST_LINES = 9


class NoticePlace(NamedTuple):
    """What a screen asks of the notice in this frame."""

    lift: float = 0
    """How much of the window's foot the screen needs for itself."""
    top: float | None = None
    """If the corner would hide something, the notice hangs in the middle with its top edge here."""
    gives_way: bool = False
    """While this is set, the notice is hidden and its time stands still, unless it shows progress."""
    standing: str = ""
    """Advice that is shown for as long as there is no message."""
    widest: float = WIDEST
    kept_clear: tuple[Box, ...] = ()
    """What it may not cover from a corner. It tries the right one, and then the left."""
    last_resort: float = 0
    """Where its top edge hangs, in the middle, if neither corner will do."""


class Notice:
    """The one place where the window tells the player something.

    The app shows messages in it, and in each frame passes on where the screen wants it. A new message
    replaces the one before.
    """

    def __init__(self, stage: Stage, assets: Assets) -> None:
        self.text = ""
        self._stage = stage
        self._assets = assets
        self._slot = Slot(stage.overlay, "notice")
        self._slot.node.reparent_to(stage.overlay, sort=100)
        self._place = NoticePlace()
        self._seconds = 0.0
        self._watch = Stopwatch(0)
        self._drawn_at = 0.0
        self._progress = 0.0

    @property
    def standing(self) -> str:
        return self._place.standing

    def show(self, text: str, now: float, seconds: float, progress: float) -> None:
        self.text = text
        self._seconds = seconds
        self._progress = progress
        self._watch = Stopwatch(seconds)
        self._watch.start(now)
        self._drawn_at = now
        self._write()

    def lay_out(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._write()

    def draw(self, place: NoticePlace, now: float) -> None:
        if place != self._place:
            self._place = place
            self._write()
        if place.gives_way and not self._progress:
            self._slot.node.hide()
            self._watch.put_back(now - self._drawn_at)
        else:
            self._slot.node.show()
        self._drawn_at = now
        if (elapsed := self._watch.read(now)) is not None:
            self._slot.node.set_alpha_scale(1 - share(elapsed, FADE_SECONDS, self._seconds - FADE_SECONDS))
            if elapsed == self._seconds:
                self.text = ""
                self._progress = 0
                self._write()

    def close(self) -> None:
        self._slot.node.remove_node()

    def _write(self) -> None:
        self._slot.node.set_alpha_scale(1)
        if not (self.text or self.standing):
            self._slot.show(None)
            return
        fonts, colours, page = self._fonts, self._assets.colours, self._stage.page
        room = min(WIDEST, self._place.widest, page[0] - 2 * MARGIN) - 28
        lines = fonts.wrapped(self.text or self.standing, BODY, room, MOST_LINES)
        width = max(fonts.width(line, BODY) for line in lines) + 28
        height = len(lines) * LINE_HEIGHT + 12
        x, y = self._top_left(width, height)
        sheet = Sheet(self._assets, fonts)
        sheet.plate(x, y, width, height, colours.panel, 0.94, cut=5)
        sheet.plate(x + 5, y + height - 4, (width - 10) * self._progress, 3, colours.accent)
        for row, line in enumerate(lines):
            sheet.text(line, x + 14, y + 6 + (row + 0.5) * LINE_HEIGHT, BODY, colours.text, LEFT)
        self._slot.show(sheet)

    def _top_left(self, width: float, height: float) -> tuple[float, float]:
        place, page = self._place, self._stage.page
        if place.top is not None:
            return -width / 2, place.top
        y = page[1] / 2 - MARGIN - height - place.lift
        for x in (page[0] / 2 - MARGIN - width, MARGIN - page[0] / 2):
            if not any(Box(x, y, width, height).overlaps(other) for other in place.kept_clear):
                return x, y
        return -width / 2, place.last_resort
