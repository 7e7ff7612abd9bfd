"""Tells a player what they are up against: a mark from a code, or a replay that plays beside them."""

from blockwell.app.app import App
from blockwell.host.playthrough import Playthrough
from blockwell.i18n import _, ngettext
from blockwell.play.marks import counted_in
from blockwell.play.modes import Mode
from blockwell.play.stats import Count
from blockwell.ui.game.count_words import clock_face
from blockwell.ui.kit.sheet import Slot
from blockwell.ui.match.figures import draw_chip, lead_words


def mark_face(mode: Mode, mark: int) -> str:
    if counted_in(mode) is Count.PIECES:
        return ngettext("{count} piece", "{count} pieces", mark).format(count=mark)
    return clock_face(mark, 2) if counted_in(mode) is Count.TICKS else f"{mark:,}"


class GapChip:
    """Shows the gap to a replay, or else the mark to beat. It is drawn again only when its words change."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._slot = Slot(app.stage.overlay, "gap")
        self._slot.node.reparent_to(
            app.stage.overlay, sort=1
        )  # Blocks that fly to the village pass behind it.
        self._shown: object = None

    def draw(self, play: Playthrough, is_between_towers: bool, is_hidden: bool) -> None:
        pacer, mark, words = play.pacer, play.setup.to_beat, ""
        lead = pacer.lead(play.match.own) if pacer else None
        if pacer and lead is not None:
            words = lead_words(lead, Count.TICKS if pacer.is_timed else Count.SCORE)
        elif mark is not None:
            words = _("To beat: {mark}").format(mark=mark_face(play.setup.mode, mark))
        shown = ("" if is_hidden else words, self._app.fonts)
        if shown != self._shown:
            self._shown, sheet = shown, self._app.sheet()
            y = 120 if is_between_towers else 24 - self._app.stage.page[1] / 2
            draw_chip(sheet, words, 0, y, lead > 0 if lead else None)
            self._slot.show(sheet if shown[0] else None)

    def close(self) -> None:
        self._slot.node.remove_node()
