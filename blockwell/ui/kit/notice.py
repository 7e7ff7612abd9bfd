"""A short message in the corner of the window."""

from blockwell.scene.base.assets import Assets
from blockwell.scene.base.easing import Stopwatch, share
from blockwell.scene.base.stage import Stage
from blockwell.ui.kit.fonts import BODY, Fonts
from blockwell.ui.kit.sheet import LEFT, Sheet, Slot

FADE_SECONDS = 0.3
LINE_HEIGHT, MARGIN, WIDEST = 22, 10, 440
MOST_LINES = 9


class Notice:
    def __init__(self, stage: Stage, assets: Assets) -> None:
        self._stage, self._assets = stage, assets
        self._slot = Slot(stage.overlay, "notice")
        self._slot.node.reparent_to(stage.overlay, sort=100)
        self._seconds = 0.0
        self._watch = Stopwatch(0)
        self.lift = 0.0
        """How much of the window's foot a screen needs for itself."""
        self.gives_way = False
        """While it does it is hidden, and its time does not run. One that shows progress cannot wait."""
        self._drawn_at = 0.0
        self._top: float | None = None
        self.text = self.standing = ""
        self._progress = 0.0

    def show(self, text: str, fonts: Fonts, now: float, seconds: float, progress: float) -> None:
        self.text, self._seconds, self._progress = text, seconds, progress
        self._watch = Stopwatch(seconds)
        self._watch.start(now)
        self._drawn_at = now
        self.lay_out(fonts)

    def stand(self, text: str, fonts: Fonts) -> None:
        """Shown for as long as there is nothing else to say."""
        if text != self.standing:
            self.standing = text
            self.lay_out(fonts)

    def hang(self, top: float | None) -> None:
        """In the middle, where the corner would hide something. None puts it back."""
        if top != self._top:
            self._top = top
            self.lay_out(self._fonts)

    def lay_out(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self._slot.node.set_alpha_scale(1)
        if not (self.text or self.standing):
            self._slot.show(None)
            return
        sheet, colours, page = Sheet(self._assets, fonts), self._assets.colours, self._stage.page
        lines = fonts.wrapped(
            self.text or self.standing, BODY, min(WIDEST, page[0] - 2 * MARGIN) - 28, MOST_LINES
        )
        width, height = max(fonts.width(line, BODY) for line in lines) + 28, len(lines) * LINE_HEIGHT + 12
        x, y = page[0] / 2 - MARGIN - width, page[1] / 2 - MARGIN - height - self.lift
        if self._top is not None:
            x, y = -width / 2, self._top
        sheet.plate(x, y, width, height, colours.panel, 0.94, cut=5)
        sheet.plate(x + 5, y + height - 4, (width - 10) * self._progress, 3, colours.accent)
        for row, line in enumerate(lines):
            sheet.text(line, x + 14, y + 6 + (row + 0.5) * LINE_HEIGHT, BODY, colours.text, LEFT)
        self._slot.show(sheet)

    def draw(self, now: float) -> None:
        if self.gives_way and not self._progress:
            self._slot.node.hide()
            self._watch.put_back(now - self._drawn_at)
        else:
            self._slot.node.show()
        self._drawn_at = now
        if (elapsed := self._watch.read(now)) is not None:
            self._slot.node.set_alpha_scale(1 - share(elapsed, FADE_SECONDS, self._seconds - FADE_SECONDS))
            if elapsed == self._seconds:
                self.text, self._progress = "", 0
                self.lay_out(self._fonts)

    def close(self) -> None:
        self._slot.node.remove_node()
