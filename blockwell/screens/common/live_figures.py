"""The figures that are shown beside a well while it is played, if the player has asked for them."""

from collections.abc import Sequence

from blockwell.app.app import App
from blockwell.play.figures import Figures
from blockwell.play.session import Session
from blockwell.ui.kit.box import Box
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.match.figures import COLUMN_WIDTH, STRIP, draw_column, draw_strip, split_rows


class LiveFigures:
    """Shows one game's figures in a column at the side or, with no room there, in a strip at the foot."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._slot = Slot(app.stage.overlay, "figures")
        self.node = self._slot.node
        self._shown: object = None
        self.is_a_strip = False
        self.box = Box(0, 0, 0, 0)

    def lay_out(self, well: Box, taken: Sequence[Box], on_the_right: bool, lift: float, room: float) -> None:
        """`room` is the most width that a strip may take."""
        width, height = self._app.stage.page
        x = width / 2 - COLUMN_WIDTH - 8 if on_the_right else 8 - width / 2
        self.box = Box(round(x), 10 - height // 2, COLUMN_WIDTH, 262)
        self.is_a_strip = any(self.box.grown(6).overlaps(other) for other in taken)
        if self.is_a_strip:
            wide = min(STRIP[0], room - 8)
            self.box = Box(
                round(well.middle[0] - wide / 2), height // 2 - lift - STRIP[1] - 3, wide, STRIP[1]
            )
        self._shown = None

    def draw(self, session: Session, best_splits: Sequence[int], is_busy: bool) -> None:
        """It waits for a frame that is not busy with the lock that changed it."""
        shown = (Figures.so_far(session), session.splits)
        if shown != self._shown and not (is_busy and self._shown):
            self._shown, sheet = shown, self._app.sheet()
            splits = split_rows(session.splits, best_splits)
            if self.is_a_strip:
                draw_strip(sheet, self.box, shown[0], splits)
            else:
                draw_column(sheet, self.box.x, self.box.y, shown[0], splits)
            self._slot.show(sheet)

    def close(self) -> None:
        self._slot.node.remove_node()
